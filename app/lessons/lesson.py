"""A lesson, and how it answers a move.

Each step has one right move, so a step's number is all that there is to know about a learner.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import reduce

from app.engine.actions import DRAW, Action, Command, Draws, Move, read_action
from app.engine.cards import read_cards, write_cards
from app.engine.catalogue import GAMES
from app.engine.drawing import draws_objection
from app.engine.errors import Illegal, Refusal
from app.engine.game import Game, act, begin
from app.engine.layout import read_layout
from app.engine.legality import objection
from app.engine.piles import STOCK
from app.engine.position import Position
from app.lessons.words import Words, Wrong

DONE = Wrong("This lesson is done.")


@dataclass(frozen=True)
class Step:
    task: Words
    right: str
    # Legal moves that tempt, separated by spaces where they share a reason.
    wrong: Mapping[str, Wrong] = field(default_factory=dict)

    @property
    def move(self) -> Action:
        return read_action(self.right)

    def objection(self, move: Move | Draws) -> Wrong | None:
        """For a legal move."""
        # Written out, since `f` and the card's own foundation are the same target.
        if str(move) == self.right:
            return None
        for moves, reason in self.wrong.items():
            if str(move) in moves.split():
                return reason
        if move == DRAW or isinstance(move, Draws):
            if isinstance(self.move, Draws):
                return Wrong("Tap the card that this step asks for, in the row below.")
            return Wrong("No need to draw just now.")
        return Wrong("Allowed, but this step needs another move.")


@dataclass(frozen=True)
class Lesson:
    title: Words
    opening: Position
    steps: tuple[Step, ...]
    moral: Words
    # Whether every card of the stock counts as seen, and the table keeps the seen stock open.
    shows_stock: bool = False

    def game_at(self, step: int) -> Game:
        start = begin(self.opening, remembered=self.opening[STOCK] if self.shows_stock else ())
        return reduce(act, (done.move for done in self.steps[:step]), start)

    def answer(self, step: int, action: Action) -> int | Refusal:
        """The step that the action leads to, or the reason to try again."""
        if action is Command.RESTART:
            return 0
        if action is Command.UNDO:
            return step - 1 if step else Illegal("There is nothing to undo.")
        if step == len(self.steps):
            return DONE
        position = self.game_at(step).position
        if isinstance(action, Move):
            illegal = objection(position, action)
        elif isinstance(action, Draws) and self.shows_stock:
            illegal = draws_objection(position, action.times)
        else:
            return Wrong("A lesson takes one move at a time.")
        return illegal or self.steps[step].objection(action) or step + 1


def lay_out(game: str, rest: str = "s", redeals_used: int = 0, **piles: str) -> Position:
    """These piles, bottom card first. All other cards go under the pile named by `rest`."""
    rules, placed = GAMES[game], read_cards(" ".join(piles.values()))
    others = write_cards(card for card in rules.cards if card not in placed)
    return read_layout(rules, piles | {rest: f"{others} {piles.get(rest, '')}"}, redeals_used)
