"""Finding the reason that a move lost. Work is counted in states, so the answer is repeatable."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice, takewhile
from math import inf
from operator import itemgetter
from typing import NamedTuple

from app.engine.actions import DRAW, Move, write_line
from app.engine.cards import Card
from app.engine.moves import play, play_line
from app.engine.piles import STOCK, WASTE, Area
from app.engine.position import Position
from app.engine.rules import Spaces
from app.solver.analysis import Line
from app.solver.kernel.binding import Layout, hops
from app.solver.reasons.clashes import Clash, claim_of, clashes, granted
from app.solver.reasons.reason import Claim, Kind, Mistake, Reason
from app.solver.reasons.steps import (
    CardStep,
    cards_moved,
    moves_of,
    pile_of,
    sequels,
    shortcuts,
    steps_of,
)
from app.solver.reasons.stuck import has_stuck_reserves, stuck_card
from app.solver.solve import is_winnable, solve


class Effort(NamedTuple):
    # How far into a win the difference is looked for, in moves that are not draws.
    steps: int
    # How many other ways to begin are tried, if the given win shows no reason.
    other_wins: int
    states_a_search: int
    # A reason that takes more such moves to show is kept only if no nearer one is found.
    near: float = inf


THOROUGH = Effort(steps=40, other_wins=8, states_a_search=20_000, near=6)
BRISK = Effort(steps=40, other_wins=1, states_a_search=5000)

_COVERED = Claim.COVERED_BEFORE_HOME, Claim.COVERED_BEFORE_MOVING, Claim.COVERED_BEFORE_SPACE
# What is still true where the one step is not proved to be all that the lost position lacks.
_MORE_MODEST = {
    Claim.HOST_SENT_HOME: Claim.HOST_WORTH_KEEPING,
    Claim.LAST_HOST_SENT_HOME: Claim.HOST_WORTH_KEEPING,
    Claim.SPACE_TAKEN: Claim.SPACE_TAKEN,
    Claim.HOST_TAKEN: Claim.PLACE_WORTH_KEEPING,
    Claim.HOST_TAKEN_FROM_RESERVE: Claim.PLACE_WORTH_KEEPING,
    **dict.fromkeys(_COVERED, Claim.WORTH_PLAYING_FIRST),
}


# A reason, and the win that it belongs to.
_Explained = tuple[Reason, Line]


def explain(mistake: Mistake, effort: Effort = THOROUGH) -> Mistake:
    """With its reason, if a simple one is found. Its win may then come to the point sooner."""
    seen = set(mistake.before.rules.cards) if mistake.seen is None else mistake.seen
    found = _Finder(mistake.before, mistake.move, seen, effort).find(mistake.win)
    reason, win = found or (None, mistake.win)
    return replace(mistake, reason=reason, win=win)


@dataclass(frozen=True)
class FindReason:
    """A task, for a player who is waiting."""

    mistake: Mistake
    seconds: float = 0.25

    def run(self) -> Reason | None:
        return explain(self.mistake, BRISK).reason


@dataclass(frozen=True)
class _Finder:
    before: Position
    move: Move
    seen: Set[Card]
    effort: Effort

    @cached_property
    def _losing(self) -> CardStep:
        return next(steps_of(self.before, [self.move]))

    def find(self, win: Line) -> _Explained | None:
        if self.before.base_rank is None:
            return self._wrong_base(win)
        candidates = []
        for line, latest in chain.from_iterable(map(self._sooner, self._wins(win))):
            for reason, is_enough in self._reasons_in(line, latest):
                distance = cards_moved(line[: reason.point])
                flaws = distance > self.effort.near, not is_enough, reason.is_luck
                if not any(flaws):
                    return self._with_why_it_matters(reason, line), line
                candidates.append(((flaws, distance), reason, line))
        if candidates:
            _, reason, line = min(candidates, key=itemgetter(0))
            return self._with_why_it_matters(reason, line), line
        return self._left_in_reserve(win)

    def _wins(self, win: Line) -> Iterator[Line]:
        yield win
        starts = hops(Layout(self.before), only_worth_trying=True)
        others = (hop for hop in starts if hop[0] != self.move and hop != win[: len(hop)])
        for hop in islice(sorted(others, key=len), self.effort.other_wins):
            if rest := self._win_from(play_line(self.before, hop)[-1]):
                yield hop + rest

    def _sooner(self, win: Line) -> Iterator[tuple[Line, int]]:
        """Wins that put off moves that the point does not depend on, and last the win as it is.

        Each comes with the latest move at which a reason in it is worth having.
        """
        if self.move == DRAW:
            point = reason.point if (reason := self._passed(win)) else 0
        else:
            point = next((clash.step.number for clash, _ in self._clashes(win)), 0)
        routes = list(shortcuts(self.before, list(steps_of(self.before, win[:point]))))
        # The shortest, and then some that put off fewer.
        for count in dict.fromkeys(len(routes) * quarters // 4 for quarters in (4, 3, 2)):
            if count and (rest := self._win_from((way := routes[count - 1]).end)):
                yield way.line + rest, len(way.line)
        yield win, len(win)

    def _win_from(self, position: Position) -> Line:
        return solve(position, most_states=self.effort.states_a_search).line

    def _reasons_in(self, win: Line, latest: int) -> Iterator[tuple[Reason, bool]]:
        """Each with whether it is proved to be all that went wrong."""
        if self.move == DRAW:
            if reason := self._passed(win):
                yield reason, True
            return
        for clash, claim in self._clashes(win):
            if clash.step.number > latest:
                continue
            if self._decides(clash):
                yield self._reason(claim, clash, win), True
            elif claim in _MORE_MODEST:
                yield self._reason(_MORE_MODEST[claim], clash, win), False

    def _clashes(self, win: Line) -> Iterator[tuple[Clash, Claim]]:
        """A card with nowhere at all to go makes the plainest reason, so it comes first."""
        found = clashes(self.before, self._losing, win, self.effort.steps)
        for clash in sorted(found, key=lambda clash: clash.has_way_round):
            if claim := claim_of(self.before, self._losing, clash):
                yield clash, claim

    def _decides(self, clash: Clash) -> bool:
        """Whether that one step is all that the lost position lacks."""
        states = self.effort.states_a_search
        return any(is_winnable(position, states) for position in granted(self._losing, clash))

    def _reason(self, claim: Claim, clash: Clash, win: Line) -> Reason:
        losing, needy, host = self._losing, clash.step.card, None
        if losing.host and clash.step.host == losing.host and not clash.is_skipped:
            host = losing.host
        elif claim in _COVERED and (host := self._other_host(win)):
            claim = Claim.WRONG_HOST
        point, dead_end = clash.step.number, write_line(clash.way.line)
        is_luck = needy not in self.seen
        return Reason(claim, needy, losing.card, host, point, dead_end, is_luck=is_luck)

    def _other_host(self, win: Line) -> Card | None:
        """Where the win puts the card instead, if it could have gone there at once."""
        losing = self._losing
        step = next(step for step in steps_of(self.before, win) if losing.card in step.run)
        targets = (move.target for move in moves_of(self.before, losing.card))
        hosts = [self.before[t][-1] for t in targets if t.area is Area.TABLEAU and self.before[t]]
        is_instead = step.card == losing.card and step.host != losing.host
        return step.host if is_instead and step.host in hosts else None

    def _passed(self, win: Line) -> Reason | None:
        """A draw and a move that leaves the waste alone can be made in either order.

        So if drawing loses, every win plays the waste's top card before it draws.
        """
        if self.before.rules.spaces is Spaces.REFILLED_THEN_FROM_WASTE:
            return None
        steps = steps_of(self.before, takewhile(lambda move: move != DRAW, win))
        step = next(step for step in steps if step.move.source == WASTE)
        if self.before.redeals_left != 0:
            claim = Claim.PASSED_EARLY if self.before[STOCK] else Claim.TURNED_BACK
        elif step.host in self.seen:
            return Reason(Claim.PASSED_HOST, step.card, host=step.host, point=step.number)
        elif step.host:
            return None
        else:
            claim = Claim.PASSED_HOME if step.goes_home else Claim.PASSED_SPACE
        return Reason(claim, step.card, point=step.number)

    def _wrong_base(self, win: Line) -> _Explained | None:
        if not has_stuck_reserves(play(self.before, self.move)):
            return None
        played, better = (self.before[move.source][-1] for move in (self.move, win[0]))
        return Reason(Claim.WRONG_BASE, better, played), win

    def _left_in_reserve(self, win: Line) -> _Explained | None:
        if not (card := stuck_card(play(self.before, self.move))):
            return None
        for number, position in enumerate(play_line(self.before, win)):
            if pile_of(position, card).area is not Area.RESERVES:
                is_luck = card not in self.seen
                return Reason(Claim.LEFT_IN_RESERVE, card, point=number, is_luck=is_luck), win
        return None

    def _with_why_it_matters(self, reason: Reason, win: Line) -> Reason:
        """Only by a card that the player had seen, so that it adds no luck."""
        if reason.is_luck:
            return reason
        stuck = None if reason.kind is Kind.PASSED else stuck_card(play(self.before, self.move))
        if stuck in self.seen:
            return replace(reason, stuck=stuck)
        known = (each for each in sequels(self.before, win, reason.point) if each.card in self.seen)
        return replace(reason, sequel=next(known, None))
