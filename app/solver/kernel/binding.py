"""The kernel's functions and structures as Python sees them. kernel.c is the other side.

Python's lock is released during a call, so a search does not hold up other threads.
"""

import ctypes
from collections.abc import Mapping, Sequence
from ctypes import POINTER, Structure, c_bool, c_char_p, c_int, c_int32, c_uint8, c_uint32, c_void_p
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

from app.engine.actions import DRAW, Move
from app.engine.cards import DECK, SUITS, Card
from app.engine.knowledge import Knowledge
from app.engine.piles import ALL_FOUNDATIONS, ALL_RESERVES, ALL_TABLEAU, HOME, STOCK, WASTE
from app.engine.position import Position
from app.engine.rules import Rules
from app.solver.analysis import Line

# The build makes it from the C files beside it. With two dots, Python takes it for no module.
LIBRARY = Path(__file__).with_name("kernel.ctypes.so")

# For each feature of guide.h or promise.h.
Weights = Mapping[str, int]

_MOST_CARDS, _LONGEST_LINE, _UNKNOWN, _NONE, _BAD_INPUT = 104, 5000, 63, 255, -1
_NUMBERS: dict[Card | None, int] = {None: _UNKNOWN} | {
    Card(rank, suit, copy): rank * len(SUITS) + SUITS.index(suit)
    for rank, suit, _ in DECK
    for copy in range(2)
}
# By the numbers that hops.h gives them.
_PLACES = (*ALL_TABLEAU, WASTE, *ALL_RESERVES, HOME)


class BadInput(ValueError):
    """The kernel was given something that the engine would not have let through."""


class Outcome(IntEnum):
    UNDECIDED, WON, LOST, OUT_OF_MEMORY = range(4)


class Goal(IntEnum):
    """What a plan achieves. The kernel's plans have the first four."""

    NOTHING, TURN_THE_STOCK, FREE_THE_RESERVE, SCORE, WIN = range(5)


class Aim(IntEnum):
    """What a simple player's move is for. players.h explains them."""

    RESERVE_HOME, RESERVE_TO_TABLEAU, OPEN_A_SPACE, TABLEAU_HOME = range(4)
    UNCOVER, WASTE_HOME, WASTE_TO_TABLEAU, SPEND_A_SPACE = range(4, 8)


class Style(NamedTuple):
    # How keen the player is on each aim. An aim that is left out is never pursued.
    keenness: Mapping[Aim, int]
    # At how many choices in a hundred they overlook everything and draw.
    slips: int
    # Whether they choose as the base the rank that they can see most of, or any.
    studies_base: bool


class Progress(Structure):
    outcome: int
    states: int
    most_home: int
    fewest_in_reserve: int
    _fields_ = [(name, c_int32) for name in __annotations__]


class _Line(Structure):
    _fields_ = [("length", c_int32), ("moves", c_uint8 * (3 * _LONGEST_LINE))]

    def read(self) -> Line:
        spelled = ctypes.string_at(self.moves, 3 * self.length)
        return tuple(map(_move, spelled[::3], spelled[1::3], spelled[2::3]))


@cache
def _move(source: int, target: int, count: int) -> Move:
    return Move(_PLACES[source], _PLACES[target], count) if count else DRAW


if not LIBRARY.exists():
    raise SystemExit(
        "The solver's kernel is not built. Run `make run`, or install Kabale with pip."
    )
_kernel = ctypes.CDLL(str(LIBRARY))
_LAYOUT, _NUMBERS_IN, _LINE_OUT = c_char_p, POINTER(c_int32), POINTER(_Line)
for _name, _result, *_arguments in (
    ("guide_features", c_char_p),
    ("promise_features", c_char_p),
    ("largest_weight", c_int),
    ("hop", c_int, _LAYOUT, c_bool, c_int, _LINE_OUT),
    ("new_search", c_void_p, _NUMBERS_IN, c_uint32),
    ("start_search", c_int, c_void_p, _LAYOUT),
    ("run_search", None, c_void_p, c_int32, POINTER(Progress)),
    ("win", c_int, c_void_p, c_bool, _LINE_OUT),
    ("free_search", None, c_void_p),
    ("is_reserve_trapped", c_int, _LAYOUT, c_int32),
    ("plan", c_int, _LAYOUT, _NUMBERS_IN, c_int, _LINE_OUT),
    ("rehearse", c_int, _LAYOUT, _NUMBERS_IN, c_int, c_void_p),
    ("play_simply", c_int, _LAYOUT, _NUMBERS_IN, ctypes.c_uint64, _LINE_OUT),
    ("tempting_move", c_int, _LAYOUT, _LINE_OUT),
):
    _function = getattr(_kernel, f"kabale_{_name}")
    _function.restype, _function.argtypes = _result, _arguments

GUIDE_FEATURES: list[str] = _kernel.kabale_guide_features().decode().split()
PROMISE_FEATURES: list[str] = _kernel.kabale_promise_features().decode().split()
LARGEST_WEIGHT: int = _kernel.kabale_largest_weight()


class Layout:
    """A position, or what is known of one, packed once for any number of calls.

    This checks what packing needs, and `read_layout` in state.c checks the rest.
    """

    def __init__(self, position: Position | Knowledge) -> None:
        rules, piles = position.rules, position.piles
        if piles.keys() != set(rules.piles):
            raise BadInput("The layout does not have the piles of its game.")
        in_play = [piles.get(pile, ()) for pile in (*ALL_TABLEAU, WASTE)]
        in_play += [piles[STOCK][::-1], *(piles.get(pile, ()) for pile in ALL_RESERVES)]
        try:
            header = [
                *_policies(rules),
                _NONE if position.base_rank is None else position.base_rank,
                _NONE if rules.redeals is None else rules.redeals - position.redeals_used,
                *(len(piles.get(pile, ())) for pile in ALL_FOUNDATIONS),
                *map(len, in_play),
            ]
            cards = bytes([_NUMBERS[card] for pile in in_play for card in pile])
            # ctypes passes an object's attribute of this name in its place.
            self._as_parameter_ = bytes(header) + cards.ljust(_MOST_CARDS, b"\0")
        except (KeyError, ValueError) as error:
            raise BadInput(f"The layout cannot be packed: {error}.") from error


class Search:
    """With weights it sweeps, which finds wins soonest. Without them it is exhaustive.

    Its memory is given back at the end of a `with` block. Only one thread may use it at a time.
    """

    def __init__(self, weights: Weights | None, most_bytes: int) -> None:
        if not 0 <= most_bytes < 2**31:
            raise BadInput("A search may have up to 2 GB.")
        guide = None if weights is None else _weights(weights, GUIDE_FEATURES)
        self._address: int | None = _kernel.kabale_new_search(guide, most_bytes)
        if not self._address:
            raise MemoryError
        self._is_started = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._address:
            _kernel.kabale_free_search(self._address)
        self._address = None

    def start(self, layout: Layout) -> None:
        """After a loss, a start from earlier in the same game skips the states known to be lost."""
        _checked(_kernel.kabale_start_search(self._open(), layout))
        self._is_started = True

    def start_after_rehearsal(self, layout: Layout, weights: Weights, width: int) -> int:
        """The fair player plays while any card is unknown. Returns how many still are."""
        promise = _weights(weights, PROMISE_FEATURES)
        unknown = _checked(_kernel.kabale_rehearse(layout, promise, _clamped(width), self._open()))
        self._is_started = True
        return unknown

    def run(self, until_states: int) -> Progress:
        if not self._is_started:
            raise BadInput("The search has not been started.")
        progress = Progress()
        _kernel.kabale_run_search(self._open(), _clamped(until_states), progress)
        return progress

    def win(self, *, shortened: bool) -> Line | None:
        """None if there is none, or it is longer than a game may be."""
        line = _Line()
        return line.read() if _kernel.kabale_win(self._open(), shortened, line) else None

    def _open(self) -> int:
        if not self._address:
            raise BadInput("The search has been closed.")
        return self._address


def hops(layout: Layout, *, only_worth_trying: bool) -> list[Line]:
    """The moves of each hop, so that they can be compared with the engine's."""
    lines = [
        _Line() for _ in range(_checked(_kernel.kabale_hop(layout, only_worth_trying, -1, None)))
    ]
    for index, line in enumerate(lines):
        _kernel.kabale_hop(layout, only_worth_trying, index, line)
    return [line.read() for line in lines]


def is_reserve_trapped(layout: Layout, most_states: int) -> bool:
    """True is a proof that the position is lost. False says nothing."""
    return bool(_checked(_kernel.kabale_is_reserve_trapped(layout, _clamped(most_states))))


def plan(layout: Layout, weights: Weights, width: int) -> tuple[Goal, Line]:
    line = _Line()
    promise = _weights(weights, PROMISE_FEATURES)
    goal = Goal(_checked(_kernel.kabale_plan(layout, promise, _clamped(width), line)))
    return goal, line.read() if goal else ()


def play_simply(layout: Layout, style: Style, luck: int) -> tuple[bool, Line]:
    """Whether the player won, and every move that they made."""
    numbers = [*(style.keenness.get(aim, 0) for aim in Aim), style.slips, style.studies_base]
    line = _Line()
    is_won = _checked(_kernel.kabale_play_simply(layout, _array(numbers), luck, line))
    return bool(is_won), line.read()


def tempting_move(layout: Layout) -> Move | None:
    line = _Line()
    _checked(_kernel.kabale_tempting_move(layout, line))
    return next(iter(line.read()), None)


def _policies(rules: Rules) -> list[int]:
    """`Rules` in state.h."""
    return [
        *(rules.decks, rules.tableau_count, rules.reserve_count),
        *(p.value - 1 for p in (rules.build, rules.runs, rules.spaces, rules.reserve_shows)),
        *(rules.king_on_ace, rules.pile_limit or _MOST_CARDS),
        *(rules.draw_size, rules.draw_shrinks, rules.carry_over),
        _NONE if rules.redeals is None else rules.redeals,
    ]


def _weights(weights: Weights, features: list[str]) -> "ctypes.Array[c_int32]":
    if strays := weights.keys() - features:
        raise BadInput(f"The kernel has no feature called {min(strays)}.")
    if max(map(abs, weights.values()), default=0) > LARGEST_WEIGHT:
        raise BadInput(f"A weight may be at most {LARGEST_WEIGHT}.")
    return _array([weights.get(feature, 0) for feature in features])


def _array(numbers: Sequence[int]) -> "ctypes.Array[c_int32]":
    return (c_int32 * len(numbers))(*numbers)


def _clamped(count: int) -> int:
    """Of a number that is too large for C, ctypes would silently keep the low bits."""
    return min(max(count, 0), 2**31 - 1)


def _checked(result: int) -> int:
    if result == _BAD_INPUT:
        raise BadInput("The kernel refuses this: its rules, cards or sizes do not add up.")
    return result
