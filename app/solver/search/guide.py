"""Which hops look best. This only orders the search, so it can never make a verdict wrong."""

from collections import defaultdict
from functools import cache
from math import inf, log2

from app.engine.rules import Building, Rules
from app.solver.search.hops import Hopper, guests_of
from app.solver.search.state import CARDS, NEXT_IN_SUIT, TO_FOUNDATION, TO_SPACE, TWIN, Hop, State
from app.solver.search.weights import Weights

# How many ranks above a card another may be, and still count as a foothold for it.
FOOTHOLD_RANKS = 4


class Guide:
    """Lower costs are better. Whatever the search has met often costs more each time."""

    def __init__(self, rules: Rules, hopper: Hopper, weights: Weights) -> None:
        self._hopper = hopper
        self._weights = weights
        self._footholds = _footholds(rules.building, rules.decks)
        # Counted apart for each number of reserve cards left.
        self._times_met: defaultdict[int, defaultdict[object, int]] = defaultdict(
            lambda: defaultdict(int)
        )

    def costs(
        self, state: State, hops: list[Hop], passed_over: list[Hop]
    ) -> list[tuple[float, Hop]]:
        """`passed_over` are the hops that there were to choose from one hop earlier."""
        if len(hops) <= 1:
            return [(-inf, hop) for hop in hops]
        weights = self._weights
        tableau, reserves, wanted, talon, _, redeals_left, _ = state
        reserve_cards = len(b"".join(reserves))
        times_met = self._times_met[reserve_cards]
        exposed, bottoms, _ = self._hopper.ends(tableau)
        times_met[wanted] += 1
        times_met[exposed] += 1
        shared = (
            weights.reserve_card * reserve_cards
            + weights.talon_card * len(talon)
            + weights.card_home * sum(wanted) / NEXT_IN_SUIT
            + weights.lowest_foundation * (min(wanted) // NEXT_IN_SUIT)
            + weights.space * tableau.count(b"")
            + weights.choices * log2(1 + len(hops))
            + weights.same_foundations * log2(times_met[wanted])
            + weights.same_exposed_cards * log2(times_met[exposed])
        )
        if redeals_left is not None:
            shared += self._cost_of_waste(state)

        reserve_tops = self._hopper.reserve_tops(reserves)
        footholds = 0
        for card in reserve_tops + bottoms:
            footholds |= self._footholds[card]
        draws = self._hopper.reach(state).draws
        costs = []
        for hop in hops:
            card, target = hop
            times_met[hop] = times = times_met[hop] + 1
            cost = shared + weights.same_hop * log2(times)
            if card in talon:
                if target == TO_FOUNDATION:
                    cost += weights.talon_to_foundation
                elif footholds >> card & 1:
                    cost += weights.talon_to_foothold
                else:
                    cost += weights.talon_to_tableau
                place = talon.index(card)
                cost += weights.talon_place * place + weights.draw * (1 + draws[place])
                if hop in passed_over:
                    cost += weights.passed_over
            elif card in reserve_tops:
                cost += weights.from_reserve
            elif target != TO_FOUNDATION:
                cost += weights.whole_pile if card in bottoms else weights.tail
            if target == TO_SPACE:
                cost += weights.into_space
            costs.append((cost, hop))
        return costs

    def _cost_of_waste(self, state: State) -> float:
        """Where passes are limited, a card left in the waste may never come up again."""
        weights = self._weights
        if state.redeals_left:
            return weights.redeal * state.redeals_left + weights.waste_card * state.cursor
        blockers = _blockers(state.talon[: state.cursor])
        return weights.last_waste_card * state.cursor + weights.waste_blocker * blockers


def _blockers(pile: bytes) -> int:
    """How many cards lie above one of their own suit that must go home first."""
    lowest = [TWIN] * NEXT_IN_SUIT
    count = 0
    for card in pile:
        if (face := card % TWIN) > lowest[suit := card % NEXT_IN_SUIT]:
            count += 1
        else:
            lowest[suit] = face
    return count


@cache
def _footholds(building: Building, decks: int) -> list[int]:
    """For each card, as bits, the cards from which a short run could be built down to it."""
    guests = guests_of(building, decks)
    footholds = [0] * len(CARDS)
    for foothold in CARDS:
        run = {foothold}
        for _ in range(FOOTHOLD_RANKS):
            run = {guest for card in run for guest in guests[card]}
            for card in run:
                footholds[card] |= 1 << foothold
    return footholds
