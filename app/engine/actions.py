"""What a player can do, and how it is written."""

import re
from enum import StrEnum
from typing import NamedTuple

from app.engine.errors import Unreadable, quoted
from app.engine.piles import HOME, STOCK, WASTE, Area, Pile, read_pile
from app.engine.typed import tidy


class Move(NamedTuple):
    source: Pile
    target: Pile
    size: int = 1

    def __str__(self) -> str:
        if self == DRAW:
            return "draw"
        target = HOME if self.target.area is Area.FOUNDATIONS else self.target
        return f"{self.source}-{target}" + (f":{self.size}" if self.size > 1 else "")


# Size 0, because the rules decide how many cards turn.
DRAW = Move(STOCK, WASTE, 0)


class Command(StrEnum):
    UNDO = "undo"
    REDO = "redo"
    RESTART = "restart"
    FINISH = "finish"
    COLLECT = "collect"
    SEEK = "seek"


MOST_DRAWS = 100


class Draws(NamedTuple):
    """Two or more draws as one action. The log holds a `seek` as the draws that it made."""

    times: int

    def __str__(self) -> str:
        return f"{DRAW}:{self.times}"


def drawing(times: int) -> Move | Draws:
    return DRAW if times == 1 else Draws(times)


class Collected(NamedTuple):
    """A `collect` as the log holds it: with its moves, since a later release may find more."""

    moves: tuple[Move, ...]

    def __str__(self) -> str:
        return f"{Command.COLLECT} {write_line(self.moves)}"


Action = Move | Draws | Command | Collected

_WORDS: dict[str, Action] = {"draw": DRAW, **{command.value: command for command in Command}}
_MOVE = re.compile(r"([^-–:]+)[-–]([^-–:]+)(?::([1-9][0-9]?))?")


def read_action(text: str) -> Action:
    compact = "".join(tidy(text).split()).strip(",")
    if compact in _WORDS:
        return _WORDS[compact]
    if compact.startswith("draw:"):
        return drawing(_read_times(compact.removeprefix("draw:")))
    if match := _MOVE.fullmatch(compact):
        source, target, size = match.groups()
        return Move(read_pile(source), read_pile(target), int(size or 1))
    raise Unreadable(
        "%(text)s is not an action. Write a move such as draw, draw:3, w-f or t1-t3:4,"
        " or seek, undo, redo, restart, finish or collect.",
        text=quoted(text),
    )


def _read_times(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,3}", text) or not 1 <= int(text) <= MOST_DRAWS:
        raise Unreadable(
            "%(text)s is not a number of draws. Write a whole number from 1 to %(most)s,"
            " as in draw:3.",
            text=quoted(text),
            most=MOST_DRAWS,
        )
    return int(text)


def read_logged(text: str) -> Action:
    """An entry of a game's log. Unlike a player, it can say which moves a `collect` makes."""
    action, _, moves = text.partition(" ")
    return Collected(read_line(moves)) if moves else read_action(action)


def read_line(text: str) -> tuple[Move, ...]:
    """A series of moves, separated by spaces or commas."""
    moves = []
    for word in text.replace(",", " ").split():
        action = read_action(word)
        if not isinstance(action, Move):
            raise Unreadable("%(text)s is not a move.", text=quoted(word))
        moves.append(action)
    return tuple(moves)


def write_line(moves: tuple[Move, ...]) -> str:
    return " ".join(map(str, moves))
