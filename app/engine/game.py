"""A game in progress: an opening plus a log of actions, with undo and redo."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from itertools import accumulate, chain

from app.engine.actions import DRAW, Action, Collected, Command, Draws, Move, drawing
from app.engine.cards import Card, Cards
from app.engine.drawing import draws_objection, draws_to_seek
from app.engine.errors import Illegal
from app.engine.finish import finishing_line
from app.engine.moves import play
from app.engine.piles import WASTE
from app.engine.position import Position
from app.engine.rules import Shows
from app.engine.safety import collecting_line

# Undo replays the moves since the last position that was kept. Keeping all would take ten times
# the memory, and a server holds many games.
_MOVES_BETWEEN_CHECKPOINTS = 24


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Link:
    """What one undo takes back. Games share links, so an action costs the same at any length."""

    # Several after a `collect`, a `finish` or a `draw:N`.
    moves: tuple[Move, ...]
    rest: "Link | None"
    # In the chain of past moves: now and then, the position that these were made in.
    checkpoint: Position | None = None
    # In that chain too: how many cards the player had seen when they made them.
    cards_seen: int = 0
    # And how many moves lie between the last checkpoint and these.
    since_checkpoint: int = 0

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
    # Every card that has been face up. Undo and restart do not unsee one.
    seen: frozenset[Card]
    # The same cards, in the order in which they first showed.
    sightings: Cards
    # The moves to undo and to redo, nearest first.
    past: Link | None = None
    future: Link | None = None
    # Accepted actions of every kind.
    step: int = 0
    # Moves made or redone, including those since taken back.
    moves: int = 0
    # The draws after the first of each `draw:N` that was made or redone.
    further_draws: int = 0

    @property
    def actions_counted(self) -> int:
        """What a limit on a game's length goes by, since each draw costs a replay as much."""
        return self.step + self.further_draws

    def line(self) -> tuple[Move, ...]:
        """The moves that lead from the opening to the position."""
        return tuple(chain(*[link.moves for link in self.past or ()][::-1]))

    def seen_before_each_move(self) -> tuple[frozenset[Card], ...]:
        """Along the line."""
        counts = [link.cards_seen for link in self.past or () for _ in link.moves][::-1]
        sets = {count: frozenset(self.sightings[:count]) for count in set(counts)}
        return tuple(sets[count] for count in counts)

    def undos_to(self, length: int) -> int:
        """How many undos leave a line of at most that many moves."""
        extra = len(self.line()) - length
        taken_back = accumulate((len(link.moves) for link in self.past or ()), initial=0)
        return next(undos for undos, moves in enumerate(taken_back) if moves >= extra)


def begin(opening: Position, remembered: Cards = ()) -> Game:
    """`remembered` are face-down cards that count as seen from the start."""
    places = {card: place for place, card in enumerate(chain(*opening.piles.values()))}
    seen = (*opening.face_up_cards(), *remembered)
    return Game(opening, opening, places, frozenset(seen), seen)


def settle(game: Game, action: Action) -> Action:
    """The action in the form that replays the same for ever."""
    if action not in (Command.COLLECT, Command.SEEK) or game.position.is_won:
        return action
    if action is Command.SEEK:
        return drawing(draws_to_seek(game.position))
    if not (line := collecting_line(game.position)):
        raise Illegal("No card is safe to send home: each might still be needed.")
    return Collected(line)


def was_settled_as(game: Game, action: Action, last: Action) -> bool:
    """Whether the action is what the game's log ends with as `last`, and so may be a retry."""
    if action is Command.COLLECT and isinstance(last, Collected):
        return True
    if action is Command.SEEK and game.past and (last == DRAW or isinstance(last, Draws)):
        with suppress(Illegal):
            action = drawing(draws_to_seek(position_before(game.past)))
    # Written out, since `f` and the card's own foundation are the same target.
    return str(action) == str(last)


def most_counted(game: Game, action: Action) -> int:
    """What the action may add to `actions_counted`, as far as the player can tell."""
    if action is Command.SEEK and not game.position.is_won:
        return draws_to_seek(game.position, among=game.seen)
    if action is Command.REDO and game.future and game.future.moves[-1] == DRAW:
        return len(game.future.moves)
    return action.times if isinstance(action, Draws) else 1


def act(game: Game, action: Action) -> Game:
    """The game after the action. Raises `Illegal` with the reason."""
    if game.position.is_won:
        raise Illegal("This game is already won.")
    match action:
        case Command.UNDO:
            return _undo(game)
        case Command.REDO:
            if game.future is None:
                raise Illegal("There is nothing to redo.")
            return _make(game, game.future.moves, future=game.future.rest)
        case Command.RESTART:
            return replace(game, position=game.opening, past=None, future=None, step=game.step + 1)
        case Command.FINISH:
            if not (line := finishing_line(game.position, game.seen)):
                raise Illegal(
                    "Finish works once you have seen every card, and only need to draw and"
                    " send cards home."
                )
            return _make(game, line)
        case Command.COLLECT | Command.SEEK:
            return act(game, settle(game, action))
        case Collected():
            return _make(game, action.moves)
        case Draws():
            if reason := draws_objection(game.position, action.times):
                raise reason
            return _make(game, (DRAW,) * action.times)
        case Move():
            return _make(game, (action,))


def _make(game: Game, line: tuple[Move, ...], future: Link | None = None) -> Game:
    position, seen, sightings = game.position, game.seen, game.sightings
    for move in line:
        position = play(position, move)
        if new := [card for card in _may_be_new(position) if card not in seen]:
            seen, sightings = seen.union(new), (*sightings, *new)
    past = _link(game, line)
    # No `collect` or `finish` ends with a draw.
    further_draws = game.further_draws + (len(line) - 1 if line[-1] == DRAW else 0)
    counts = game.step + 1, game.moves + len(line), further_draws
    return Game(game.opening, position, game.places, seen, sightings, past, future, *counts)


def _link(game: Game, line: tuple[Move, ...]) -> Link:
    last = game.past
    if last and (since := last.since_checkpoint + len(last.moves)) < _MOVES_BETWEEN_CHECKPOINTS:
        return Link(line, last, None, len(game.seen), since)
    return Link(line, last, game.position, len(game.seen))


def _may_be_new(position: Position) -> list[Card]:
    """A card first shows in the waste, on top of a reserve, or as a hidden reserve's refill."""
    if position.rules.reserve_shows is Shows.LAST:
        return position.face_up_cards()
    tops = [card for reserve in position.rules.reserves for card in position[reserve][-1:]]
    return [*position[WASTE], *tops]


def _undo(game: Game) -> Game:
    if (last := game.past) is None:
        raise Illegal("There is nothing to undo.")
    return replace(
        game,
        position=position_before(last),
        past=last.rest,
        future=Link(last.moves, game.future),
        step=game.step + 1,
    )


def position_before(last: Link) -> Position:
    since: list[tuple[Move, ...]] = []
    for link in last:
        since.append(link.moves)
        if link.checkpoint:
            return reduce(play, chain(*reversed(since[1:])), link.checkpoint)
    raise AssertionError("A game's first move always has a checkpoint.")
