"""Refusals that arise outside the engine."""

from app.engine.errors import Refusal


class NotFound(Refusal):
    code = "not_found"


class Stale(Refusal):
    """The action was meant for a position that the game has left."""

    code = "stale_step"


class GameTooLong(Refusal):
    code = "game_too_long"


class Sealed(Refusal):
    """The answer would spoil a daily deal or a challenge that still counts."""

    code = "sealed"


class Closed(Refusal):
    """The tournament takes no new attempts."""

    code = "closed"


class OtherPlayer(Refusal):
    """The form was shown to someone other than the device's present player."""

    code = "other_player"


class SentBefore(Refusal):
    code = "sent_before"


class Collision(Refusal):
    code = "collision"


def collision() -> Collision:
    return Collision("Something else changed this at the same moment. Try again.")


class NotFounder(Refusal):
    code = "not_founder"


class NoRoom(Refusal):
    """A club has all its members, or a player all their clubs."""

    code = "no_room"


class NotReady(NotFound):
    """It will be there in a moment."""


class DeadLink(NotFound):
    """A sign-in link or an invitation that has ended, or never was one."""


class Private(Refusal):
    code = "private"


def private() -> Private:
    return Private("This site is private. You need an invitation from its host.")


class HostError(Exception):
    """A fault for the host to mend. Commands print it as one line, without a traceback."""
