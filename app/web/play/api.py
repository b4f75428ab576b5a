"""The calls about games and daily deals."""

from fastapi import Response

from app.clubs import clubs
from app.contests import leaderboard
from app.daily import days as daily
from app.daily import service as daily_service
from app.deals import service as dealing
from app.deals.openings import Opened
from app.engine.catalogue import read_rules
from app.engine.errors import Unreadable
from app.help import hints
from app.people.limits import Limit
from app.play import games
from app.play import service as playing
from app.reviews import reviews
from app.solver.rating.levels import read_level
from app.web.common.routing import Router
from app.web.common.visit import Visit, Visiting
from app.web.play import models

router = Router()

_LEADERBOARD_ENTRIES = 100


@router.post("/games/{id}/actions")
def take_action(visit: Visiting, id: str, body: models.NewAction) -> models.State:
    """A stale step gives 409. The last action again, with the step it had, is a harmless retry."""
    return models.State.of(
        playing.take_action(visit, visit.services.solver, id, body.step, body.action).saved
    )


@router.post("/games", status_code=201)
def start_game(visit: Visiting, body: models.NewGame) -> models.State:
    """If no winnable deal is found in time, any deal is given and `proven` is false.

    If none of the level is found, `level` is null.
    """
    visit.spend(Limit.GAMES)
    opening, seed = _opening(visit, body)
    with visit.db.write() as tx:
        saved = games.start(tx, visit.enrol(tx).id, opening, visit.now, seed=seed)
    return models.State.of(saved)


@router.get("/games/{id}")
def read_game(visit: Visiting, id: str) -> models.State:
    """404 to anyone but its player."""
    return models.State.of(playing.own_game(visit, id))


@router.post("/games/{id}/analysis")
def analyse_game(visit: Visiting, id: str) -> models.Analysis:
    """A verdict that is news marks the game as helped. 403 while it is sealed."""
    analysis = hints.advise(visit.visitor, visit.asker, playing.own_game(visit, id))
    hint = str(analysis.line[0]) if analysis.line else None
    return models.Analysis(verdict=analysis.verdict, hint=hint)


@router.post(
    "/games/{id}/review",
    responses={202: {"model": models.Review, "description": "Not ready: what is known so far."}},
)
def review_game(visit: Visiting, id: str, response: Response) -> models.Review:
    """Where the game was lost, and why. It is worked out in the background: ask again on a 202."""
    report = reviews.request(visit.visitor, visit.asker, playing.own_game(visit, id))
    if report.is_working:
        response.status_code, response.headers["Retry-After"] = 202, "1"
    return models.Review.of(report)


@router.post("/daily/{game}")
def start_daily(visit: Visiting, game: str) -> models.State:
    """Starts today's ranked attempt, or resumes it."""
    return models.State.of(daily_service.start_or_resume(visit, game))


@router.get("/daily/{game}/{day}/leaderboard")
def read_leaderboard(visit: Visiting, game: str, day: str, club: str = "") -> models.Leaderboard:
    """The best 100 of a day, written yyyy-mm-dd. With the id of a club of yours, of its members."""
    with visit.db.read() as tx:
        among = clubs.chosen(tx, club, visit.player_id(tx))
        contest = daily.on_day(tx, read_rules(game), day, visit.now)
        top = leaderboard.top(tx, contest, _LEADERBOARD_ENTRIES, among)
    return models.Leaderboard(entries=[models.Entry.model_validate(entry) for entry in top])


def _opening(visit: Visit, body: models.NewGame) -> Opened:
    winnable, level = body.winnable is not False, None
    if body.level is not None:
        if body.seed is not None or body.layout is not None or not winnable:
            raise Unreadable("A level goes with a new winnable deal, not a seed or a layout.")
        level = read_level(read_rules(body.game, body.rules or ()), body.level)
    return body.open(
        lambda rules: (
            dealing.fresh_deal(visit, visit.asker, rules, winnable=winnable, level=level).seed
        )
    )
