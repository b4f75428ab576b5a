"""A game in progress: an opening plus a log of actions, with undo and redo."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import chain

from app.engine.actions import Action, Command, Move
from app.engine.cards import Card
from app.engine.ending import finishing_line
from app.engine.errors import Illegal
from app.engine.moves import play
from app.engine.piles import WASTE
from app.engine.position import Position

# Undo replays the moves since the last position that was kept. Keeping all would take ten times
# the memory, and a server holds many games.
_MOVES_BETWEEN_CHECKPOINTS = 24


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Link:
    """A link in a chain of moves. Games share links, so an action costs the same at any length."""

    move: Move
    rest: "Link | None"
    # In the chain of past moves: now and then, the position that the move was made in.
    checkpoint: Position | None = None

    def __iter__(self) -> Iterator["Link"]:
        link: Link | None = self
        while link:
            yield link
            link = link.rest


@dataclass(frozen=True, slots=True)
class Game:
    opening: Position
    position: Position
    # Where each card lay in the opening, counting through its piles.
    places: Mapping[Card, int]
    # Every card that has been in the waste. Undo and restart do not unsee one.
    seen: frozenset[Card]
    # The moves to undo and to redo, nearest first.
    past: Link | None = None
    future: Link | None = None
    # How many moves there are to undo.
    depth: int = 0
    # Accepted actions of every kind.
    step: int = 0
    # Moves made or redone, including those since taken back.
    moves: int = 0

    def line(self) -> tuple[Move, ...]:
        """The moves that lead from the opening to the position."""
        return tuple(link.move for link in self.past or ())[::-1]


def begin(opening: Position) -> Game:
    places = {card: place for place, card in enumerate(chain(*opening.piles.values()))}
    return Game(opening, opening, places, seen=frozenset(opening[WASTE]))


def act(game: Game, action: Action) -> Game:
    """The game after the action. Raises `Illegal` with the reason."""
    if game.position.is_won:
        raise Illegal("This game is already won.")
    position, past, future, depth = game.position, game.past, game.future, game.depth
    line: tuple[Move, ...] = ()
    match action:
        case Command.UNDO:
            if past is None:
                raise Illegal("There is nothing to undo.")
            position, future = _position_before(past), Link(past.move, future)
            past, depth = past.rest, depth - 1
        case Command.REDO:
            if future is None:
                raise Illegal("There is nothing to redo.")
            line, future = (future.move,), future.rest
        case Command.RESTART:
            position, past, future, depth = game.opening, None, None, 0
        case Command.FINISH:
            line, future = finishing_line(position), None
            if not line:
                raise Illegal("Finish needs every card face up and ready to go to a foundation.")
        case Move():
            line, future = (action,), None
    for move in line:
        past = Link(move, past, None if depth % _MOVES_BETWEEN_CHECKPOINTS else position)
        position, depth = play(position, move), depth + 1
    seen = game.seen if game.seen.issuperset(position[WASTE]) else game.seen.union(position[WASTE])
    step, moves = game.step + 1, game.moves + len(line)
    return Game(game.opening, position, game.places, seen, past, future, depth, step, moves)


def _position_before(last: Link) -> Position:
    since: list[Move] = []
    for link in last:
        since.append(link.move)
        if link.checkpoint:
            return reduce(play, reversed(since[1:]), link.checkpoint)
    raise AssertionError("A game's first move always has a checkpoint.")
