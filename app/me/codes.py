"""Recovery codes. Only a code's hash is stored.

A code is worked out from a device's token and a random ticket. So a form that is sent twice makes
the same code twice, and the device can show it again for as long as it has the ticket.
"""

import hmac
import re
import secrets
from textwrap import wrap

from sqlalchemy import Connection

from app.engine.errors import Unreadable
from app.people import players
from app.people.players import Device, Player

# Crockford's base 32, which leaves out the letters that look like digits. 20 of them: 100 bits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LENGTH = 20
_LOOKALIKES = str.maketrans("OIL", "011")


def new_ticket() -> str:
    return secrets.token_hex(16)


def make(tx: Connection, device: Device, ticket: str) -> str:
    """Replaces any other code of the player's."""
    code = _work_out(device, ticket)
    players.set_code(tx, device.player.id, code)
    return _in_groups(code)


def recall(tx: Connection, device: Device, ticket: str) -> str | None:
    """The code that the device made with this ticket, if it is the player's current one."""
    code = _work_out(device, ticket)
    return _in_groups(code) if players.with_code(tx, code) else None


def owner(tx: Connection, typed: str) -> Player:
    code = re.sub(r"[^0-9A-Z]", "", typed.upper()).translate(_LOOKALIKES)
    if not (player := players.with_code(tx, code)):
        raise Unreadable("No player has that recovery code. Check it, and try again.")
    return player


def _work_out(device: Device, ticket: str) -> str:
    noise = hmac.digest(device.token.encode(), ticket.encode(), "sha256")
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in noise[:_LENGTH])


def _in_groups(code: str) -> str:
    return "-".join(wrap(code, 4))
