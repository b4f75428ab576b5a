"""Making a challenge, and its page and board."""

from typing import Annotated

from fastapi import Form, Query, Response

from app.challenges import challenges, rivalry
from app.challenges import lists as challenge_lists
from app.challenges import service as challenging
from app.clubs import clubs
from app.deals import service as dealing
from app.deals.choices import Choices
from app.engine.catalogue import read_rules
from app.engine.errors import Unreadable
from app.people import names, players
from app.play import service as playing
from app.web.common.reply import Mistyped
from app.web.common.routing import Router
from app.web.common.visit import Visit, Visiting
from app.web.play.table import require_cookie

router = Router()

# Empty or missing is to go on under the name that the player has.
Name = Annotated[str, Form()]

_PER_PAGE = 20
_LAST_PAGE = 100_000


@router.get("/challenges")
def challenges_page(visit: Visiting, choices: Annotated[Choices, Query()]) -> Response:
    return _overview(visit, choices, page=1)


@router.get("/challenges/{page}")
def older_challenges_page(visit: Visiting, page: int) -> Response:
    return _overview(visit, Choices(), min(max(page, 1), _LAST_PAGE))


@router.post("/challenges")
def challenge_on_fresh_deal(visit: Visiting, choices: Annotated[Choices, Form()]) -> Response:
    rules = read_rules(choices.game, choices.rules)
    level = choices.level_or(visit.level_choice).level_in(rules)
    return _go_to(visit, *challenging.on_fresh_deal(visit, visit.asker, rules, level))


@router.post("/game/{game_id}/challenge")
def challenge_from_game(
    visit: Visiting, game_id: str, name: Name = "", was_asked: Annotated[bool, Form()] = False
) -> Response:
    require_cookie(visit)
    record = playing.own_game(visit, game_id).record
    challenges.seed_to_share(record)
    with visit.db.read() as tx:
        player = visit.player(tx)
        must_ask = not was_asked and challenge_lists.is_due_a_name(tx, player)
    mistyped = _take_name(visit, name)
    if must_ask or mistyped:
        status = 422 if mistyped else 200
        return visit.page("challenges/name.html", status, record=record, mistyped=mistyped)
    return _go_to(visit, challenging.from_game(visit, game_id))


@router.get("/challenge/{challenge_id}")
def challenge_page(visit: Visiting, challenge_id: str) -> Response:
    return _page(visit, challenge_id)


@router.post("/challenge/{challenge_id}")
def start_challenge(visit: Visiting, challenge_id: str, name: Name = "") -> Response:
    try:
        chosen = names.read_name(name) if name.strip() else None
    except Unreadable as refusal:
        return _page(visit, challenge_id, Mistyped(name, refusal))
    record = challenging.start_or_resume(visit, challenge_id).record
    if chosen:
        with visit.db.write() as tx:
            players.rename(tx, visit.enrol(tx).id, chosen)
    return visit.redirect(visit.url.game(record))


@router.get("/challenge/{challenge_id}/board")
def challenge_board(visit: Visiting, challenge_id: str, brief: bool = False) -> Response:
    """The part of a page that refreshes itself."""
    with visit.db.read() as tx:
        seen = rivalry.of(tx, challenge_id, visit.player_id(tx), visit.now, brief=brief)
    response = visit.page("challenges/board_reply.html", rivalry=seen)
    response.headers["X-Robots-Tag"] = "noindex"
    return response


@router.post("/challenge/{challenge_id}/resign")
def give_up(visit: Visiting, challenge_id: str) -> Response:
    challenging.resign(visit, challenge_id)
    return visit.redirect(visit.url.challenge(challenge_id))


@router.post("/challenge/{challenge_id}/rematch")
def rematch(visit: Visiting, challenge_id: str) -> Response:
    return _go_to(visit, *challenging.rematch(visit, visit.asker, challenge_id))


def _page(visit: Visit, link_id: str, mistyped: Mistyped | None = None) -> Response:
    with visit.db.read() as tx:
        player = visit.player(tx)
        player_id = player.id if player else None
        return visit.page(
            "challenges/page.html",
            422 if mistyped else 200,
            rivalry=rivalry.of(tx, link_id, player_id, visit.now),
            own_clubs=clubs.of_player(tx, player_id),
            player=player,
            asks_name=challenge_lists.is_due_a_name(tx, player),
            mistyped=mistyped,
        )


def _overview(visit: Visit, choices: Choices, page: int) -> Response:
    with visit.db.read() as tx:
        listed = challenge_lists.liveliest(
            tx, visit.player_id(tx), visit.now, _PER_PAGE + 1, skip=(page - 1) * _PER_PAGE
        )
    return visit.page(
        "challenges/list.html",
        rules=choices.chosen,
        chosen_level=choices.level_or(visit.level_choice),
        listed=listed[:_PER_PAGE],
        page=page,
        has_older=len(listed) > _PER_PAGE,
    )


def _take_name(visit: Visit, typed: str) -> Mistyped | None:
    try:
        if typed.strip():
            chosen = names.read_name(typed)
            with visit.db.write() as tx:
                players.rename(tx, visit.enrol(tx).id, chosen)
    except Unreadable as refusal:
        return Mistyped(typed, refusal)
    return None


def _go_to(
    visit: Visit, challenge: challenges.Challenge, shortfall: dealing.Shortfall = ""
) -> Response:
    return visit.redirect(visit.url.challenge(challenge.link_id) + shortfall)
