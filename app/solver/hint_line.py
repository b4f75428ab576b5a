"""The moves that hints hand out, kept from one hint to the next.

The fair player, asked in the middle of a plan, might begin another that takes the first one back.
So hints keep to a line until it ends, or the player leaves it or sees a card that it did not.
"""

from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, Self

from app.engine.cards import Card
from app.engine.game import Game, act, begin
from app.engine.knowledge import knowledge_of
from app.engine.layout import read_layout, write_layout
from app.engine.moves import play_line
from app.engine.position import Position
from app.engine.rules import Rules
from app.solver.stretches import Stretch, joined


class NextStretch(NamedTuple):
    # What is left of the one that the player is in.
    stretch: Stretch
    # Whether it was chosen without any unseen card.
    is_fair: bool


@dataclass(frozen=True)
class HintLine:
    start: Position
    seen: frozenset[Card]
    stretches: tuple[Stretch, ...]
    is_fair: bool

    @property
    def end(self) -> Position:
        return play_line(self.start, joined(self.stretches))[-1]

    def next_in(self, game: Game) -> NextStretch | None:
        """None unless the game is on the line, with the same cards seen."""
        known, found = knowledge_of(game.position, game.seen), None
        at = begin(self.start, remembered=tuple(self.seen.difference(self.start.face_up_cards())))
        for goal, line in self.stretches:
            for made, move in enumerate(line):
                # Of two visits the later counts, which leaves out the circle between them.
                if knowledge_of(at.position, at.seen) == known:
                    found = NextStretch(Stretch(goal, line[made:]), self.is_fair)
                at = act(at, move)
        return found

    def to_json(self) -> dict[str, Any]:
        """It names every card, so it is for the server alone."""
        cards = chain(*self.start.piles.values())
        return {
            "layout": write_layout(self.start.piles),
            "redeals_used": self.start.redeals_used,
            # By place, since a layout does not tell twins apart.
            "unseen": [place for place, card in enumerate(cards) if card not in self.seen],
            "stretches": [stretch.to_json() for stretch in self.stretches],
            "is_fair": self.is_fair,
        }

    @classmethod
    def from_json(cls, rules: Rules, stored: dict[str, Any]) -> Self:
        start = read_layout(rules, stored["layout"], stored["redeals_used"])
        cards = enumerate(chain(*start.piles.values()))
        return cls(
            start,
            frozenset(card for place, card in cards if place not in stored["unseen"]),
            tuple(map(Stretch.from_json, stored["stretches"])),
            stored["is_fair"],
        )
