"""A player's devices: what each is, when it was last used, and signing one out from another."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from app.clock import MINUTE, Millis
from app.people.players import Device, digest
from app.store.tables import devices

# A use is noted no more often than this, so that a move is still one write.
NOTED_EVERY = 10 * MINUTE

# What a `User-Agent` holds, and what people call that. Each claims to be the later ones too.
_MACHINES = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}
_BROWSERS = {
    "Edg": "Edge",
    "SamsungBrowser": "Samsung Internet",
    "OPR": "Opera",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}


@dataclass(frozen=True)
class ListedDevice:
    id: str
    # Neither is known of a device that has not been used since an upgrade.
    kind: str | None
    used_at: Millis | None
    is_this_one: bool


def kind_of(user_agent: str) -> str | None:
    """Such as "iPhone, Safari". Only our own words are kept, never the browser's."""
    found = (
        next((name for mark, name in names.items() if mark in user_agent), None)
        for names in (_MACHINES, _BROWSERS)
    )
    return ", ".join(filter(None, found)) or None


def is_due_a_note(device: Device, now: Millis) -> bool:
    return device.used_at is None or now >= device.used_at + NOTED_EVERY


def note_use(tx: Connection, token: str, user_agent: str, now: Millis) -> None:
    this_one = devices.update().filter_by(token_hash=digest(token))
    tx.execute(this_one.values(kind=kind_of(user_agent), used_at=now))


def listed_for(tx: Connection, device: Device) -> list[ListedDevice]:
    """This one first, and then its player's others by last use."""
    own = digest(device.token)
    rows = tx.execute(
        select(devices)
        .filter_by(player_id=device.player.id)
        .order_by(devices.c.token_hash != own, devices.c.used_at.desc().nulls_last())
        .order_by(devices.c.token_hash)
    )
    return [ListedDevice(r.token_hash, r.kind, r.used_at, r.token_hash == own) for r in rows]


def sign_out_another(tx: Connection, device: Device, other_id: str) -> None:
    """The player must be locked."""
    if other_id != digest(device.token):
        tx.execute(devices.delete().filter_by(token_hash=other_id, player_id=device.player.id))
