"""Puzzles, played on the table."""

from dataclasses import replace

from fastapi import Response

from app.engine.actions import read_action
from app.engine.errors import Illegal, Unreadable
from app.puzzles import service
from app.puzzles.solving import Solving
from app.solver.puzzles.judge import Ruling
from app.solver.reasons.reason import Kind
from app.solver.reasons.sentences import tell
from app.web.common.routing import Asking, Replying, Router, Text, Visiting
from app.web.play.news import NO_NEWS, Hint, Refused, Tapped, as_seen, moved
from app.web.puzzles.table import Resumed, show, table_of

router = Router(prefix="/puzzles")

UNDECIDED = Illegal("The computer could not tell whether that move wins, so it is taken back.")


@router.get("")
def puzzles_page(
    visitor: Visiting, asker: Asking, reply: Replying, kind: Kind | None = None
) -> Response:
    stored = service.next_puzzle(visitor, asker, None, kind)
    return show(reply, table_of(reply, Solving(stored), kind))


@router.get("/{game}")
def puzzles_of_game(
    visitor: Visiting, asker: Asking, reply: Replying, game: str, kind: Kind | None = None
) -> Response:
    stored = service.next_puzzle(visitor, asker, service.read_game(game), kind)
    return show(reply, table_of(reply, Solving(stored), kind))


@router.get("/{game}/{puzzle_id}")
def puzzle_page(reply: Replying, solving: Resumed, kind: Kind | None = None) -> Response:
    return show(reply, table_of(reply, solving, kind))


@router.post("/{game}/{puzzle_id}")
def puzzle_move(
    visitor: Visiting,
    asker: Asking,
    reply: Replying,
    before: Resumed,
    action: Text,
    kind: Kind | None = None,
) -> Response:
    try:
        after, judgement = service.take_action(visitor, asker, before, made := read_action(action))
    except (Unreadable, Illegal) as refusal:
        return show(reply, table_of(reply, before, kind), Refused(refusal))
    table = table_of(reply, after, kind)
    if judgement.ruling is Ruling.LOST:
        return show(reply, replace(table, missed=tell(judgement.reason)))
    if judgement.ruling is Ruling.UNKNOWN:
        return show(reply, table, Refused(UNDECIDED))
    if not reply.browser.is_htmx:
        return reply.redirect(table.link)
    return show(reply, table, moved(before.game, made, after.game))


@router.post("/{game}/{puzzle_id}/hint")
def puzzle_hint(
    visitor: Visiting, reply: Replying, solving: Resumed, kind: Kind | None = None
) -> Response:
    earlier, move = service.hint(visitor, solving)
    table = replace(table_of(reply, earlier, kind), went_back=earlier != solving)
    return show(reply, table, Hint(as_seen(earlier.game, move)))


@router.get("/{game}/{puzzle_id}/hint")
def back_to_puzzle(reply: Replying, solving: Resumed, kind: Kind | None = None) -> Response:
    """Without JavaScript, this address can be left in the address bar."""
    return reply.redirect(table_of(reply, solving, kind).link)


@router.get("/{game}/{puzzle_id}/needs")
def needs_in_puzzle(
    reply: Replying, solving: Resumed, tapped: Tapped, kind: Kind | None = None
) -> Response:
    news = NO_NEWS if solving.is_solved else tapped.why_not(solving.game.position)
    return show(reply, table_of(reply, solving, kind), news)


@router.post("/{game}/{puzzle_id}/next")
def leave_puzzle(
    visitor: Visiting, reply: Replying, game: str, puzzle_id: str, kind: Kind | None = None
) -> Response:
    service.skip(visitor, game, puzzle_id)
    return reply.redirect(reply.url("puzzles_of_game", game=game, kind=kind))
