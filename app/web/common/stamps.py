"""The hidden fields that say whom a form was shown to, and tell one showing from another."""

import secrets
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass

from fastapi import Request
from markupsafe import Markup
from sqlalchemy import Connection

from app.clock import Millis
from app.errors import OtherPlayer
from app.people.players import Player
from app.people.visitor import Visitor
from app.play import games

_NOBODY = "nobody"

# Whom the page that is being rendered is for. A macro cannot see the page's own variables.
shown_to: ContextVar[Visitor] = ContextVar("shown_to")


@dataclass(frozen=True)
class Stamp:
    """Both are empty in a request that came from no form of ours."""

    shown_to: str = ""
    ticket: str = ""

    def require(self, request: Request, now: Millis, tx: Connection, player: Player | None) -> None:
        if self.shown_to in ("", *marks_of(player)):
            return
        # A merge changes whose a game is, and a table that was open plays on.
        game_id = request.path_params.get("game_id")
        if not (player and game_id and games.find(tx, game_id, now).player_id == player.id):
            raise _other_player(player)


def viewer() -> Player | None:
    return shown_to.get().known_as


def read_stamp(form: Mapping[str, object]) -> Stamp:
    return Stamp(str(form.get("shown_to", "")), str(form.get("ticket", "")))


def write_stamp(*, ticket: bool = True) -> Markup:
    """A move or a question is safe to repeat by itself, and is spared the cost of a ticket."""
    fields = f'<input type="hidden" name="shown_to" value="{_mark_of(viewer())}">'
    if ticket:
        fields += f'<input type="hidden" name="ticket" value="{secrets.token_hex(16)}">'
    return Markup(fields)


def _other_player(player: Player | None) -> OtherPlayer:
    if not player:
        return OtherPlayer(
            "Nobody is signed in on this device now, so nothing was done."
            " Open the page again to go on."
        )
    return OtherPlayer(
        "This device plays as %(player)s now, so nothing was done. Open the page again to go on.",
        player=player.name,
    )


def marks_of(player: Player | None) -> list[str]:
    """The mark that their forms get now, and then any other that may be theirs."""
    if player and not player.may_have_signed_in:
        # They are that same visitor, who has begun.
        return [_mark_of(player), _NOBODY]
    return [_mark_of(player)]


def _mark_of(player: Player | None) -> str:
    return str(player.id) if player else _NOBODY
