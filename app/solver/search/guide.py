"""Which hops look best. This only orders the search, so it can never make a verdict wrong."""

from collections import defaultdict
from functools import cache, lru_cache, partial
from math import inf, log2

from app.engine.rules import Building
from app.solver.search.hops import Hopper, guests_of
from app.solver.search.state import (
    CARDS,
    DRAWING,
    NEXT_IN_SUIT,
    TO_FOUNDATION,
    TO_SPACE,
    TWIN,
    Hop,
    State,
)
from app.solver.search.weights import Weights

# How many ranks above a card another may be, and still count as a foothold for it.
FOOTHOLD_RANKS = 4
_BLOCKERS_ALONE = Weights(waste_blocker=1)


class Guide:
    """Lower costs are better. Whatever the search has met often costs more each time."""

    def __init__(self, hopper: Hopper, weights: Weights) -> None:
        self._hopper = hopper
        self._weights = weights
        self._footholds = _footholds(hopper.rules.building, hopper.rules.decks)
        # Counted apart for each number of reserve cards left.
        self._times_met: defaultdict[int, defaultdict[object, int]] = defaultdict(
            lambda: defaultdict(int)
        )
        self._last_wastes = lru_cache(maxsize=1024)(partial(_last_wastes, weights))

    def costs(
        self, state: State, hops: list[Hop], passed_over: list[Hop]
    ) -> list[tuple[float, Hop]]:
        """`passed_over` are the hops that there were to choose from one hop earlier."""
        if len(hops) <= 1:
            return [(-inf, hop) for hop in hops]
        weights, hopper = self._weights, self._hopper
        tableau, reserves, wanted, talon, cursor, redeals_left, _ = state
        reserve_cards = len(b"".join(reserves))
        times_met = self._times_met[reserve_cards]
        exposed, bottoms, _ = hopper.ends(tableau)
        times_met[wanted] = same_foundations = times_met[wanted] + 1
        times_met[exposed] = same_exposed_cards = times_met[exposed] + 1
        times_met[talon] = same_talon = times_met[talon] + 1
        lowest = min(wanted) // NEXT_IN_SUIT
        shared = (
            weights.reserve_card * reserve_cards
            + weights.talon_card * len(talon)
            + weights.card_home * sum(wanted) / NEXT_IN_SUIT
            + weights.lowest_foundation * lowest
            + weights.space * tableau.count(b"")
            + weights.pile_blocker * sum(map(_blockers_in, tableau))
            + weights.choices * log2(1 + len(hops))
            + weights.same_foundations * log2(same_foundations)
            + weights.same_exposed_cards * log2(same_exposed_cards)
            + weights.same_talon * log2(same_talon)
        )
        waste_as_it_is = self._cost_of_waste(talon, cursor, redeals_left)

        reserve_tops = hopper.reserve_tops(reserves)
        footholds = 0
        for card in reserve_tops + bottoms:
            footholds |= self._footholds[card]
        _, draws, redeals_at, _ = hopper.reach(state)
        costs = []
        for hop in hops:
            card, target = hop
            times_met[hop] = times = times_met[hop] + 1
            cost = shared + weights.same_hop * log2(times)
            if (place := talon.find(card)) >= 0:
                if target == TO_FOUNDATION:
                    cost += weights.talon_to_foundation
                elif footholds >> card & 1:
                    cost += weights.talon_to_foothold
                else:
                    cost += weights.talon_to_tableau
                cost += weights.talon_place * place + weights.draw * (1 + draws[place])
                if hop in passed_over:
                    cost += weights.passed_over
                if place and talon[place - 1] % TWIN in wanted:
                    cost += weights.uncovers_wanted
                if redeals_left is not None:
                    left = redeals_left if hopper.redeal_is_hop else redeals_at[place]
                    cost += self._cost_of_waste(talon, place, left)
            elif hop == DRAWING:
                drawn = hopper.after(state, hop) if hopper.redeal_is_hop else state
                cost += weights.drawing
                cost += self._cost_of_waste(talon, drawn.cursor, drawn.redeals_left)
            else:
                cost += waste_as_it_is
                if target != TO_FOUNDATION and card in reserve_tops:
                    cost += weights.from_reserve
                elif target != TO_FOUNDATION:
                    cost += weights.whole_pile if card in bottoms else weights.tail
            if target == TO_FOUNDATION:
                cost += weights.ahead * (card % TWIN // NEXT_IN_SUIT - lowest)
            elif target == TO_SPACE:
                cost += weights.into_space
            costs.append((cost, hop))
        return costs

    def _cost_of_waste(self, talon: bytes, size: int, redeals_left: int | None) -> float:
        """Where passes are limited, a card left in the waste may never come up again."""
        if redeals_left:
            return self._weights.redeal * redeals_left + self._weights.waste_card * size
        return 0 if redeals_left is None else self._last_wastes(talon)[size]


def _last_wastes(weights: Weights, talon: bytes) -> list[float]:
    """What the waste costs in the last pass, for each size that it can have."""
    lowest, total, costs = [TWIN] * NEXT_IN_SUIT, 0.0, [0.0]
    for card in talon:
        face = card % TWIN
        total += weights.last_waste_card + weights.low_waste_card * (6 - face // NEXT_IN_SUIT) / 4
        if face > lowest[suit := card % NEXT_IN_SUIT]:
            total += weights.waste_blocker
        else:
            lowest[suit] = face
        costs.append(total)
    return costs


@lru_cache(maxsize=4096)
def _blockers_in(pile: bytes) -> int:
    """How many cards lie above one of their own suit that must go home first."""
    return round(_last_wastes(_BLOCKERS_ALONE, pile)[-1])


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
