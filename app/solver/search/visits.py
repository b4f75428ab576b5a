"""The states that a search has been to."""

from app.solver.search.hops import Hopper
from app.solver.search.state import NEXT_IN_SUIT, State

# What the foundations want, and whatever else tells two states apart but for drawing.
Arrangement = tuple[bytes, object, object, object, object, object]


class Visits:
    def __init__(self, hopper: Hopper) -> None:
        self._hopper = hopper
        # For each arrangement of the cards, the talon cards that were within reach there.
        self._reached: dict[Arrangement, int] = {}

    def __len__(self) -> int:
        return len(self._reached)

    def add(self, state: State) -> bool:
        """Records the visit, and says whether it offers anything that earlier ones did not.

        Pruning: the cursor matters only for which talon card is played next, and playing that
        card sets it anew. Sound but for what `DRAWING` changes, so that is compared too.
        """
        # With one deck the talon is whatever is nowhere else. With two, either twin may be home.
        talon = state.talon if self._hopper.has_twins else None
        drawn = (
            self._hopper.draw_is_hop and state.cursor,
            (self._hopper.draw_is_hop or self._hopper.redeal_is_hop) and state.redeals_left,
        )
        arrangement = state.wanted, state.tableau, state.reserves, talon, state.base, drawn
        within_reach = self._hopper.reach(state).bits
        before = self._reached.get(arrangement)
        if before is not None and not within_reach & ~before:
            return False
        self._reached[arrangement] = within_reach | (before or 0)
        return True

    def best_score(self) -> int:
        """The most cards that were home in any of them."""
        return max(sum(face // NEXT_IN_SUIT for face in wanted) for wanted, *_ in self._reached)
