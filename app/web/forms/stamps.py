"""The hidden fields that say whom a form was shown to, and tell one showing from another."""

import secrets
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass

from markupsafe import Markup
from starlette.datastructures import FormData

from app.errors import OtherPlayer
from app.people.players import Player

_NOBODY = "nobody"

# Whom the page that is being rendered is for. A macro cannot see the page's own variables.
find_viewer: ContextVar[Callable[[], Player | None]] = ContextVar("find_viewer")


@dataclass(frozen=True)
class Stamp:
    """Both are empty in a post that came from no page of ours."""

    shown_to: str = ""
    ticket: str = ""

    def is_for(self, player: Player | None) -> bool:
        return self.shown_to in ("", *marks_of(player))


def viewer() -> Player | None:
    return find_viewer.get()()


def read_stamp(form: FormData) -> Stamp:
    return Stamp(str(form.get("shown_to", "")), str(form.get("ticket", "")))


def write_stamp(*, ticket: bool = True) -> Markup:
    """A move or a question is safe to repeat by itself, and is spared the cost of a ticket."""
    fields = f'<input type="hidden" name="shown_to" value="{_mark_of(viewer())}">'
    if ticket:
        fields += f'<input type="hidden" name="ticket" value="{secrets.token_hex(16)}">'
    return Markup(fields)


def other_player(player: Player | None) -> OtherPlayer:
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
    if player and not player.has_recovery_code:
        # Signing in takes a code, so a player with none is that same visitor, who has begun.
        return [_mark_of(player), _NOBODY]
    return [_mark_of(player)]


def _mark_of(player: Player | None) -> str:
    return str(player.id) if player else _NOBODY
