"""Choosing the line that hints take: the fair player's, unless that would throw a win away.

Hints cannot go in circles. A line of the fair player's ends with a new card seen or a higher
score, and one of the solver's with less left of the same win. Nor do they lose a game once a win is
known, since they leave one win only for another.
"""

from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, Self

from app.engine.actions import DRAW
from app.engine.cards import Card
from app.engine.game import Game, act, begin
from app.engine.knowledge import knowledge_of
from app.engine.layout import read_layout, write_layout
from app.engine.moves import play_line
from app.engine.position import Position
from app.engine.rules import Rules
from app.solver.analysis import UNDECIDED, Analysis, Line, Verdict, wins_along
from app.solver.fair import plan, play_fairly
from app.solver.solve import solve
from app.solver.stretches import Stretch, joined, stretches_of

# The fair player's whole game would hold up the quick questions behind a shorter turn.
_LEAST_SECONDS_FOR_A_FAIR_GAME = 1.0


class NextStretch(NamedTuple):
    # What is left of the one that the player is in.
    stretch: Stretch
    # Whether it was chosen without any unseen card.
    is_fair: bool


@dataclass(frozen=True)
class HintLine:
    """The moves that hints hand out, kept from one hint to the next.

    The fair player, asked in the middle of a plan, might begin another that takes the first back.
    So hints keep to a line until it ends, or the player leaves it or sees a card that it did not.
    """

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
                # No card leaves a foundation, so most of a long line is ruled out by its score.
                if (ahead := at.position.score - game.position.score) > 0:
                    return found
                # Of two visits the later counts, which leaves out the circle between them.
                if not ahead and knowledge_of(at.position, at.seen) == known:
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


class Advice(NamedTuple):
    # Of the position. Its win begins with the hint line.
    analysis: Analysis
    hint_line: HintLine | None = None
    # False if a search ran out of time, so that more might give a better line.
    is_settled: bool = True


@dataclass(frozen=True)
class Advise:
    """A task, for a game that is not won. The fair player's thinking comes on top of `seconds`."""

    position: Position
    seen: frozenset[Card]
    # The one that was found last, if it passes through the position. Changing between two wins can
    # go in circles.
    win: Line
    seconds: float

    def run(self) -> Advice:
        position, seen = self.position, self.seen
        if self.win and is_all_seen(position, seen):
            return along_win(position, seen, self.win)
        line = plan(knowledge_of(position, seen)).line
        after = self._after(line) if line else Analysis(Verdict.LOST)
        fair = HintLine(position, seen, stretches_of(position, seen, line), is_fair=True)
        if after.verdict is Verdict.WINNABLE:
            return Advice(Analysis(Verdict.WINNABLE, line + after.line), fair)
        now = UNDECIDED if self.win else solve(position, self.seconds / 2)
        if win := self.win or now.line:
            return along_win(position, seen, win)._replace(is_settled=after.verdict is Verdict.LOST)
        if now.verdict is after.verdict is Verdict.UNKNOWN:
            return Advice(UNDECIDED, fair, is_settled=False)
        return Advice(now, is_settled=now.verdict is Verdict.LOST)

    def _after(self, line: Line) -> Analysis:
        """Whether the game can be won once the fair player's plan is made."""
        end = play_line(self.position, line)[-1]
        rest = wins_along(self.position, self.win).get(end.faces(), ())
        if rest or end.is_won:
            return Analysis(Verdict.WINNABLE, rest)
        analysis = solve(end, self.seconds / 2)
        if analysis != UNDECIDED or self.seconds < _LEAST_SECONDS_FOR_A_FAIR_GAME:
            return analysis
        # A deal has a level only if the fair player wins it, so there this proof never fails.
        game = play_fairly(end, self.seen)
        return Analysis(Verdict.WINNABLE, game.line) if game.is_won else UNDECIDED


def along_win(position: Position, seen: frozenset[Card], win: Line) -> Advice:
    """While a card is unseen it covers one card's move, so the fair player soon has another try."""
    if is_fair := is_all_seen(position, seen):
        stretches = stretches_of(position, seen, win)
    else:
        draws = next(made for made, move in enumerate(win) if move != DRAW)
        stretches = stretches_of(position, seen, win[: draws + 1])[:1]
    return Advice(Analysis(Verdict.WINNABLE, win), HintLine(position, seen, stretches, is_fair))


def is_all_seen(position: Position, seen: frozenset[Card]) -> bool:
    return len(seen) == len(position.rules.cards)
