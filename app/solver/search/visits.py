"""The states that a search has been to."""

from operator import attrgetter
from typing import Any

from app.solver.search.hops import Hopper
from app.solver.search.state import NEXT_IN_SUIT, State


class Visits:
    def __init__(self, hopper: Hopper) -> None:
        self._reach = hopper.reach
        # With one deck the talon is whatever is nowhere else. With two, either twin may be home.
        compared = {
            "talon": hopper.has_twins,
            "cursor": hopper.draw_is_hop,
            "redeals_left": hopper.draw_is_hop or hopper.redeal_is_hop,
        }
        self._arrangement = attrgetter(
            "wanted", "reserves", "tableau", "base", *filter(compared.get, compared)
        )
        # For each arrangement of the cards, the talon cards that were within reach there.
        self._reached: dict[tuple[Any, ...], int] = {}

    def __len__(self) -> int:
        return len(self._reached)

    def add(self, state: State) -> bool:
        """Records the visit, and says whether it offers anything that earlier ones did not.

        Pruning: the cursor matters only for which talon card is played next, and playing that
        card sets it anew. Sound but for what `DRAWING` changes, so that is compared too.
        """
        arrangement, within_reach = self._arrangement(state), self._reach(state).bits
        before = self._reached.get(arrangement)
        if before is not None and not within_reach & ~before:
            return False
        self._reached[arrangement] = within_reach | (before or 0)
        return True

    def furthest(self) -> tuple[int, int]:
        """The most cards that were home in any of them, and the fewest in the reserves."""
        wanted, reserves = ({met[field] for met in self._reached} for field in (0, 1))
        return (
            max(sum(face // NEXT_IN_SUIT for face in faces) for faces in wanted),
            min(sum(map(len, piles)) for piles in reserves),
        )
