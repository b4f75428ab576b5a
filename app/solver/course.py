"""The moves that hints hand out, kept from one hint to the next.

The fair player, asked in the middle of a plan, might begin another that takes the first one back.
So hints keep to a course until it ends, or the player leaves it or sees a card that it did not.
"""

from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, Self

from app.engine.actions import read_line, write_line
from app.engine.cards import Card
from app.engine.game import Game, act, begin
from app.engine.knowledge import knowledge_of
from app.engine.layout import read_layout, write_layout
from app.engine.moves import play_line
from app.engine.position import Position
from app.engine.rules import Rules
from app.solver.analysis import Verdict
from app.solver.stretches import Line, Stretch, joined


class Hint(NamedTuple):
    # What is left of the stretch that the player is in.
    plan: Stretch
    # Whether it was chosen without any unseen card.
    is_fair: bool
    # A win that begins with the plan, if one is known. The rest of it rests on unseen cards.
    win: Line


@dataclass(frozen=True)
class Course:
    start: Position
    seen: frozenset[Card]
    # About the start. It is `winnable` only if the stretches and the rest are a win.
    verdict: Verdict
    stretches: tuple[Stretch, ...] = ()
    is_fair: bool = False
    rest: Line = ()

    def hint(self, game: Game) -> Hint | None:
        """None unless the game is on the course, with the same cards seen."""
        known, hint = knowledge_of(game.position, game.seen), None
        at = begin(self.start, remembered=tuple(self.seen.difference(self.start.face_up_cards())))
        ahead = joined(self.stretches) + self.rest
        for goal, line in self.stretches:
            for made, move in enumerate(line):
                # Of two visits the later counts, which leaves out the circle between them.
                if knowledge_of(at.position, at.seen) == known:
                    win = ahead[at.moves :] if self.verdict is Verdict.WINNABLE else ()
                    hint = Hint(Stretch(goal, line[made:]), self.is_fair, win)
                at = act(at, move)
        return hint

    def win_from(self, position: Position) -> Line:
        """Empty unless the position lies on the course's win, whatever has been seen."""
        if self.verdict is not Verdict.WINNABLE:
            return ()
        return rest_of(self.start, joined(self.stretches) + self.rest, position)

    def to_json(self) -> dict[str, Any]:
        """It names every card, so it is for the server alone."""
        cards = chain(*self.start.piles.values())
        return {
            "layout": write_layout(self.start.piles),
            "redeals_used": self.start.redeals_used,
            # By place, since a layout does not tell twins apart.
            "unseen": [place for place, card in enumerate(cards) if card not in self.seen],
            "verdict": self.verdict.value,
            "stretches": [stretch.to_json() for stretch in self.stretches],
            "is_fair": self.is_fair,
            "rest": write_line(self.rest),
        }

    @classmethod
    def from_json(cls, rules: Rules, stored: dict[str, Any]) -> Self:
        start = read_layout(rules, stored["layout"], stored["redeals_used"])
        cards = enumerate(chain(*start.piles.values()))
        return cls(
            start,
            frozenset(card for place, card in cards if place not in stored["unseen"]),
            Verdict(stored["verdict"]),
            tuple(map(Stretch.from_json, stored["stretches"])),
            stored["is_fair"],
            read_line(stored["rest"]),
        )


def rest_of(start: Position, line: Line, position: Position) -> Line:
    """What follows the line's last visit to the position. Empty if it makes none."""
    faces, path = position.faces(), play_line(start, line)
    visits = [made for made, at in enumerate(path) if at.faces() == faces]
    return line[visits[-1] :] if visits else ()
