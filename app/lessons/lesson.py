"""A lesson, and how it answers a move.

Each step has one right move, so a step's number is all that there is to know about a learner.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import reduce

from app.engine.actions import DRAW, Action, Command, Move, read_line
from app.engine.cards import read_cards, write_cards
from app.engine.catalogue import GAMES
from app.engine.errors import Illegal, Refusal
from app.engine.game import Game, act, begin
from app.engine.layout import read_layout
from app.engine.legality import objection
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
    def move(self) -> Move:
        (only,) = read_line(self.right)
        return only

    def objection(self, move: Move) -> Wrong | None:
        """For a legal move."""
        # Written out, since `f` and the card's own foundation are the same target.
        if str(move) == self.right:
            return None
        for moves, reason in self.wrong.items():
            if str(move) in moves.split():
                return reason
        if move == DRAW:
            return Wrong("No need to draw just now.")
        return Wrong("Allowed, but this step needs another move.")


@dataclass(frozen=True)
class Lesson:
    title: Words
    opening: Position
    steps: tuple[Step, ...]
    moral: Words

    def game_at(self, step: int) -> Game:
        return reduce(act, (done.move for done in self.steps[:step]), begin(self.opening))

    def answer(self, step: int, action: Action) -> int | Refusal:
        """The step that the action leads to, or the reason to try again."""
        if action is Command.RESTART:
            return 0
        if action is Command.UNDO:
            return step - 1 if step else Illegal("There is nothing to undo.")
        if step == len(self.steps):
            return DONE
        if not isinstance(action, Move):
            return Wrong("A lesson takes one move at a time.")
        position = self.game_at(step).position
        return objection(position, action) or self.steps[step].objection(action) or step + 1


def lay_out(game: str, rest: str = "s", **piles: str) -> Position:
    """These piles, bottom card first. All other cards go under the pile named by `rest`."""
    rules, placed = GAMES[game], read_cards(" ".join(piles.values()))
    others = write_cards(card for card in rules.cards if card not in placed)
    return read_layout(rules, piles | {rest: f"{others} {piles.get(rest, '')}"})
