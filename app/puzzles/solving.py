"""A puzzle part-way through. Its address holds the actions so far, so no move is stored."""

from dataclasses import dataclass, replace
from functools import cache, cached_property, reduce

from app.engine.actions import Action, Command, Draws, Move, read_action
from app.engine.errors import Illegal, Unreadable, quoted
from app.engine.game import Game, act, begin, settle
from app.engine.piles import STOCK
from app.engine.rules import Rules, Shows
from app.puzzles.puzzles import StoredPuzzle
from app.solver.analysis import Line
from app.solver.stretches import actions_of, moves_in

# Each request plays them all again. Every draw counts.
MOST_MOVES = 300


@dataclass(frozen=True)
class Solving:
    stored: StoredPuzzle
    actions: tuple[Move | Draws, ...] = ()

    @property
    def written(self) -> str:
        return ",".join(map(str, self.actions))

    @cached_property
    def line(self) -> Line:
        return tuple(move for action in self.actions for move in moves_in(action))

    @cached_property
    def game(self) -> Game:
        """With every card open."""
        position = self.stored.puzzle.position
        opening = replace(position, rules=_with_open_reserves(position.rules))
        return reduce(act, self.actions, begin(opening, remembered=opening[STOCK]))

    @cached_property
    def is_solved(self) -> bool:
        """Provided that its moves have kept the win."""
        return self.stored.puzzle.point_in(self.line) is not None

    def after(self, action: Action) -> "Solving":
        """Raises `Illegal`, and does not judge."""
        if action is Command.RESTART:
            return Solving(self.stored)
        if self.is_solved:
            raise Illegal("This puzzle is solved.")
        if action is Command.UNDO:
            if not self.actions:
                raise Illegal("There is nothing to undo.")
            return self.taken_back()
        if action is Command.SEEK:
            action = settle(self.game, action)
        if not isinstance(action, Move | Draws):
            raise Illegal("In a puzzle, you make each move yourself.")
        return _checked(Solving(self.stored, (*self.actions, action)))

    def taken_back(self) -> "Solving":
        return Solving(self.stored, self.actions[:-1])

    def hint(self) -> tuple["Solving", Move | Draws]:
        """Where the player was last on the solution's way, and what it does there."""
        puzzle = self.stored.puzzle
        lengths = reversed(range(len(self.actions) + 1))
        on_the_way = (Solving(self.stored, self.actions[:length]) for length in lengths)
        for earlier in on_the_way:
            if win := puzzle.win_from(replace(earlier.game.position, rules=puzzle.position.rules)):
                break
        return earlier, actions_of(win)[0]


def read_solving(stored: StoredPuzzle, written: str) -> Solving:
    actions = []
    for word in written.replace(",", " ").split():
        if not isinstance(action := read_action(word), Move | Draws):
            raise Unreadable("%(text)s is not a move.", text=quoted(word))
        actions.append(action)
    return _checked(Solving(stored, tuple(actions)))


def _checked(solving: Solving) -> Solving:
    if len(solving.line) > MOST_MOVES:
        raise Illegal("That is too many moves for a puzzle. Take some back, or restart it.")
    # Playing the moves refuses any that is illegal.
    solving.game  # noqa: B018
    return solving


@cache
def _with_open_reserves(rules: Rules) -> Rules:
    return replace(rules, reserve_shows=Shows.ALL)
