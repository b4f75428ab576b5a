"""A quick proof of loss: an easier game, in which the reserve still cannot be emptied.

In the easier game every talon card is always at hand, and may be used any number of times
until its foundation passes it. Such cards only bridge the gaps between the others, so they are
never put anywhere, and there are few states. Every real line is also a line of this game once
its talon cards are left out.

That holds for one deck, under every way of building, moving runs, filling spaces and drawing.
With twins, leaving out a talon card hides which foundation it went to, so nothing is tried.
"""

from collections.abc import Iterator

from app.solver.budget import Budget
from app.solver.search.hops import ALONE, Hopper
from app.solver.search.state import NEXT_IN_SUIT, TO_FOUNDATION, TO_SPACE, State

# A proof is nearly always far smaller than this, or there is none.
MOST_STATES = 1000


def reserve_is_trapped(
    hopper: Hopper, start: State, budget: Budget, most_states: int = MOST_STATES
) -> bool:
    """True is a proof that the state is lost. False says nothing."""
    if hopper.has_twins:
        return False
    stack = [start._replace(talon=b"", cursor=0)]
    seen = set(stack)
    while stack:
        state = stack.pop()
        if not state.reserves or len(seen) > most_states:
            return False
        budget.check()
        fresh = [after for after in _next_states(hopper, state, start.talon) if after not in seen]
        seen.update(fresh)
        # Those with the fewest reserve cards are tried first.
        stack += sorted(fresh, key=lambda after: -sum(map(len, after.reserves)))
    return True


def _next_states(hopper: Hopper, state: State, talon: bytes) -> Iterator[State]:
    piles = [pile for pile in state.tableau if pile]
    exposed, bottoms, tails = hopper.ends(state.tableau)
    loose = hopper.reserve_tops(state.reserves) + tails
    if len(piles) < len(state.tableau):
        for card in loose:
            yield hopper.after(state, (card, TO_SPACE))

    movable = set(loose + bottoms)
    bridges = {card for card in talon if card >= state.wanted[card % NEXT_IN_SUIT]}
    for pile in piles:
        for card in movable.intersection(_bridged_guests(hopper, pile[-1], bridges)):
            if card not in pile:
                yield hopper.after(state, (card, pile[-1]))

    in_sight = exposed + hopper.reserve_tops(state.reserves)
    for wanted in state.wanted:
        card = wanted
        while card in talon:
            card += NEXT_IN_SUIT
        if card in in_sight:
            bridged = state._replace(wanted=state.wanted.replace(ALONE[wanted], ALONE[card]))
            yield hopper.after(bridged, (card, TO_FOUNDATION))


def _bridged_guests(hopper: Hopper, host: int, bridges: set[int]) -> set[int]:
    """The cards that can lie on the host, directly or with bridges in between."""
    guests: set[int] = set()
    hosts = [host]
    while hosts:
        fresh = set(hopper.guests[hosts.pop()]) - guests
        guests |= fresh
        hosts += fresh & bridges
    return guests
