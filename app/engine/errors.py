"""The ways a request can be turned down."""

from typing import ClassVar


class Refusal(Exception):
    """A reason that a person can act on.

    The English template and its values stay apart, so that the web layer can translate them.
    """

    code: ClassVar[str]

    def __init__(self, template: str, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template % self.values


class Unreadable(Refusal):
    """The input does not describe what was asked for."""

    code = "unreadable"


class Illegal(Refusal):
    """The action is well formed, but the rules do not allow it now."""

    code = "illegal"


def quoted(text: str, limit: int = 40) -> str:
    """Someone's input, made short and printable enough to repeat in a message."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:limit])
    return f"“{shown}…”" if len(text) > limit else f"“{shown}”"
