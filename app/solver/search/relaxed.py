"""A quick proof of loss: an easier game, in which the reserve still cannot be emptied.

In the easier game every talon card is always at hand. So none is played until another card needs
it as a *bridge*: to a pile that it does not fit, or to its foundation. That leaves few states.

A bridge has no identity, only a *kind*, such as a red seven. A state is possible while no kind is
used more often than the talon holds it. An uncovered bridge that could go anywhere else goes back
to the talon. One that could not stays in the way.

Every real line is a line of this game once its talon cards are left out. That holds under every
policy, since none lets the talon touch the reserve, and the game ends when the reserve does.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from app.engine.rules import Building, Runs
from app.solver.budget import Budget
from app.solver.search.hops import ALONE, Hopper, guests_of, without_top
from app.solver.search.state import FACES, NEXT_IN_SUIT, TWIN, State

# A proof is nearly always far smaller than this, or there is none.
MOST_STATES = 1200
# A bridge's number is this much more than the first face of its kind.
BRIDGE = 2 * TWIN


class Easier(NamedTuple):
    tableau: tuple[bytes, ...]
    reserves: tuple[bytes, ...]
    wanted: bytes
    # The faces of the talon cards that are not home, sorted.
    spare: bytes


class Lift(NamedTuple):
    rest: Easier
    cards: bytes
    # The index of the tableau pile that they come from, if they do.
    source: int | None
    may_be_built: bool


def reserve_is_trapped(
    hopper: Hopper, start: State, budget: Budget, most_states: int = MOST_STATES
) -> bool:
    """True is a proof that the state is lost. False says nothing."""
    game = _EasierGame(hopper)
    spare = bytes(sorted(card % TWIN for card in start.talon))
    stack = [Easier(start.tableau, start.reserves, start.wanted, spare)]
    seen = set(stack)
    while stack:
        state = stack.pop()
        if not state.reserves or len(seen) > most_states:
            return False
        budget.check()
        fresh = [after for after in dict.fromkeys(game.next_states(state)) if after not in seen]
        seen.update(fresh)
        # Those with the fewest reserve cards are tried first.
        stack += sorted(fresh, key=lambda after: -sum(map(len, after.reserves)))
    return True


class _EasierGame:
    def __init__(self, hopper: Hopper) -> None:
        self._rules = hopper.rules
        self._reserve_tops = hopper.reserve_tops
        self._kinds = _kinds(hopper.rules.building)
        self._bridges = _bridges(hopper.rules.building)
        self._pile_limit = hopper.rules.pile_limit or len(hopper.rules.cards)

    def next_states(self, state: Easier) -> Iterator[Easier]:
        for lift in self._lifts(state):
            for after in self._drops(lift):
                yield self._with_bridges_cleared(after)

    def _lifts(self, state: Easier) -> Iterator[Lift]:
        tableau, reserves, wanted, spare = state
        for card in self._reserve_tops(reserves):
            rest = Easier(tableau, without_top(reserves, ALONE[card]), wanted, spare)
            yield Lift(rest, ALONE[card], None, may_be_built=True)
        for index, pile in enumerate(tableau):
            for depth in range(len(pile)):
                may_be_built = self._may_be_built(pile, depth)
                if may_be_built or depth == len(pile) - 1:
                    left, others = pile[:depth], reserves
                    if not left and self._rules.refills:
                        left = max(reserves, key=len)[-1:]
                        others = without_top(reserves, left)
                    rest = Easier(_with_pile(tableau, index, left), others, wanted, spare)
                    yield Lift(rest, pile[depth:], index, may_be_built)

    def _may_be_built(self, pile: bytes, depth: int) -> bool:
        runs, is_whole, is_top = self._rules.runs, depth == 0, depth == len(pile) - 1
        if runs is Runs.WHOLE_PILE:
            return is_whole
        return is_top or runs is Runs.ANY_TAIL or (is_whole and runs is not Runs.TOP_CARD)

    def _drops(self, lift: Lift) -> Iterator[Easier]:
        """Where the lifted cards can go. A space takes anything, whatever the rules say."""
        rest, lifted, source, may_be_built = lift
        if len(lifted) == 1:
            yield from filter(self._is_possible, self._sent_home(rest, lifted[0]))
        if not may_be_built:
            return
        kind = self._kinds[lifted[0]]
        for index, pile in enumerate(rest.tableau):
            bridge = self._bridges.get((self._kinds[pile[-1]], kind)) if pile else b""
            if index != source and bridge is not None:
                built = pile + bridge + lifted
                after = rest._replace(tableau=_with_pile(rest.tableau, index, built))
                if len(built) <= self._pile_limit and self._is_possible(after):
                    yield after

    def _sent_home(self, rest: Easier, card: int) -> Iterator[Easier]:
        """With the talon cards that have to go before it. A bridge may be any face of its kind."""
        for index, wanted in enumerate(rest.wanted):
            face = card % TWIN // NEXT_IN_SUIT * NEXT_IN_SUIT + wanted % NEXT_IN_SUIT
            if face < wanted or card not in (face, face + TWIN, self._kinds[face]):
                continue
            spare, taken = rest.spare, range(wanted, face + (card >= BRIDGE), NEXT_IN_SUIT)
            if all(below in spare for below in taken):
                for below in taken:
                    spare = spare.replace(ALONE[below], b"", 1)
                raised = rest.wanted[:index] + ALONE[face + NEXT_IN_SUIT] + rest.wanted[index + 1 :]
                yield rest._replace(wanted=raised, spare=spare)

    def _is_possible(self, state: Easier) -> bool:
        used = b"".join(state.tableau).translate(None, _NOT_BRIDGES)
        held = state.spare.translate(self._kinds)
        return all(used.count(kind) <= held.count(kind) for kind in used)

    def _with_bridges_cleared(self, state: Easier) -> Easier:
        for index, pile in enumerate(state.tableau):
            if pile and pile[-1] >= BRIDGE:
                rest = state._replace(tableau=_with_pile(state.tableau, index, pile[:-1]))
                lift = Lift(rest, pile[-1:], index, self._may_be_built(pile, len(pile) - 1))
                if len(pile) == 1 or any(self._drops(lift)):
                    return self._with_bridges_cleared(rest)
        return state._replace(tableau=tuple(sorted(state.tableau)))


_NOT_BRIDGES = bytes(range(BRIDGE))


def _with_pile(tableau: tuple[bytes, ...], index: int, pile: bytes) -> tuple[bytes, ...]:
    return (*tableau[:index], pile, *tableau[index + 1 :])


@cache
def _kinds(building: Building) -> bytes:
    """For each number, the bridge that can stand for it. Cards of one kind build alike."""
    guests = guests_of(building, decks=1)

    def ties(face: int) -> object:
        return guests[face], [host for host in FACES if face in guests[host]]

    first_alike = [next(other for other in FACES if ties(other) == ties(face)) for face in FACES]
    return bytes(BRIDGE + face for face in first_alike).ljust(TWIN) * (256 // TWIN)


@cache
def _bridges(building: Building) -> dict[tuple[int, int], bytes]:
    """For the kinds of a host and of a card, the fewest bridges between them."""
    guests, kinds = guests_of(building, decks=1), _kinds(building)
    bridges: dict[tuple[int, int], bytes] = {}
    for host in FACES:
        between, lowest = b"", host
        while guests[lowest] and len(between) < len(FACES):
            lowest = guests[lowest][0]
            bridges.setdefault((kinds[host], kinds[lowest]), between)
            between += bytes([kinds[lowest]])
    return bridges
