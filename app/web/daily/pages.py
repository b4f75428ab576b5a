"""The daily deal, its leaderboard and its archive."""

from datetime import date
from math import ceil

from fastapi import Response
from sqlalchemy import Connection

from app.clock import ONE_DAY, SECOND, Millis
from app.clubs import clubs
from app.contests import attempts, leaderboard
from app.contests.contest import Contest
from app.daily import archive, streaks
from app.daily import days as daily
from app.daily import service as daily_service
from app.engine.catalogue import read_rules
from app.engine.errors import Refusal
from app.play import games
from app.play.access import GRACE
from app.web.common import code_suggestion
from app.web.common.routing import Router
from app.web.common.visit import Visit, Visiting

router = Router()

_TOP_ENTRIES = 20
_ARCHIVE_DAYS = 60
_SCORES_PER_BAR = 4


@router.get("/daily/{game}/archive")
def archive_page(visit: Visiting, game: str, until: date = date.max) -> Response:
    rules = read_rules(game)
    with visit.db.read() as tx:
        if not (days := daily.latest(tx, rules, visit.now, _ARCHIVE_DAYS + 1, until)):
            raise daily.no_such_day(rules)
        player_id = visit.player_id(tx)
        scores = streaks.streak(tx, player_id, rules, days[0].day, visit.now).scores
        best_scores = archive.best_scores(tx, player_id, rules)
    return visit.page(
        "daily/archive.html",
        rules=rules,
        days=days[:_ARCHIVE_DAYS],
        older=days[_ARCHIVE_DAYS:],
        scores=scores,
        best_scores=best_scores,
    )


@router.get("/daily/{game}")
def todays_page(visit: Visiting, game: str, club: str = "") -> Response:
    return _daily_page(visit, game, None, club)


@router.get("/daily/{game}/{day}")
def days_page(visit: Visiting, game: str, day: str, club: str = "") -> Response:
    return _daily_page(visit, game, day, club)


@router.post("/daily/{game}")
def start_today(visit: Visiting, game: str) -> Response:
    return visit.redirect(visit.url.game(daily_service.start_or_resume(visit, game).record))


@router.post("/daily/{game}/{day}")
def start_day(visit: Visiting, game: str, day: str) -> Response:
    try:
        return visit.redirect(
            visit.url.game(daily_service.start_or_resume(visit, game, day).record)
        )
    except attempts.TooLate as refusal:
        # Start was pressed on a page from before midnight.
        return _daily_page(visit, game, None, refusal=refusal)


def _daily_page(
    visit: Visit, game: str, day: str | None, club_id: str = "", refusal: Refusal | None = None
) -> Response:
    with visit.db.read() as tx:
        deal, player = daily.on_day(tx, read_rules(game), day, visit.now), visit.player(tx)
        player_id = player.id if player else None
        club = clubs.chosen(tx, club_id, player_id)
        newest = deal if deal.takes_attempts else daily.latest(tx, deal.rules, visit.now, 1)[0]
        earlier = daily.latest(tx, deal.rules, visit.now, 1, until=deal.day - ONE_DAY)
        previous = earlier[0] if earlier else None
        board = leaderboard.board(tx, deal, player_id, _TOP_ENTRIES, club)
        streak = streaks.streak(tx, player_id, deal.rules, newest.day, visit.now)
        # When a day ends, or its extra hour, the page has something else to say.
        changes = [newest.closes_at, *(of.closes_at + GRACE for of in (deal, previous) if of)]
        coming = [moment for moment in changes if moment > visit.now]
        return visit.page(
            "daily/page.html",
            404 if refusal else 200,
            refusal=refusal,
            deal=deal,
            previous=previous,
            following=None if deal is newest else daily.following(tx, deal, visit.now),
            seconds_to_next=_seconds_until(newest.closes_at, visit.now),
            seconds_to_change=_seconds_until(min(coming), visit.now) if coming else None,
            best_score=archive.best_scores(tx, player_id, deal.rules).get(deal.day),
            player=player,
            attempt=_attempt(tx, visit, deal, player_id),
            late_attempt=previous and _attempt(tx, visit, previous, player_id),
            streak=streak,
            suggests_code=code_suggestion.is_due(tx, visit, player, streak.current),
            club=club,
            own_clubs=clubs.of_player(tx, player_id),
            board=board,
            bars=board.histogram(_SCORES_PER_BAR),
        )


def _seconds_until(moment: Millis, now: Millis) -> int:
    return max(ceil((moment - now) / SECOND), 0)


def _attempt(
    tx: Connection, visit: Visit, deal: Contest, player_id: int | None
) -> games.Record | None:
    game_id = attempts.game_of(tx, deal, player_id)
    return games.find(tx, game_id, visit.now) if game_id else None
