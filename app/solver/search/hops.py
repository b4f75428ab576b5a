"""The rules again, on packed states: which hops are worth trying, and what each does.

A hop is one move of a card or a run, together with the draws that it takes to reach the card.
Each comment that begins "Pruning" says what is left out, and under which policies that is sound.
"""

from functools import cache, lru_cache
from math import ceil

from app.engine.cards import Rank
from app.engine.legality import building_objection
from app.engine.rules import Building, Rules, Runs, Shows, Spaces
from app.engine.safety import safe_faces
from app.solver.search.state import (
    CARDS,
    DRAWING,
    FACES,
    NEXT_IN_SUIT,
    NOTHING,
    TO_FOUNDATION,
    TO_SPACE,
    TWIN,
    Hop,
    State,
    card_of,
    copies_of,
    number_of,
)
from app.solver.search.talon import Reach, reach

# Each card as a pile of one, made once.
ALONE = [bytes([card]) for card in CARDS]


class Hopper:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        # A card that is built on is a host, and the card on it is its guest.
        self.guests = guests_of(rules.building, rules.decks)
        self.all_home = NOTHING * rules.decks
        self.has_twins = rules.decks > 1
        self._building = rules.building
        # For each number of redeals left.
        self._draw_sizes = {
            None if rules.redeals is None else rules.redeals - used: rules.draw_size_after(used)
            for used in range((rules.redeals or 0) + 1)
        }
        # Where a redeal changes the size of a draw, it is a choice, and so a hop of its own.
        self.redeal_is_hop = rules.draw_shrinks
        # Where the waste refills a space, a draw chooses the refill, and is a hop of its own.
        self.draw_is_hop = rules.spaces is Spaces.REFILLED_THEN_FROM_WASTE
        self._carry_over = rules.carry_over
        self._moves_any_tail = rules.runs is Runs.ANY_TAIL
        self._moves_top_card = rules.runs in (Runs.TOP_CARD, Runs.WHOLE_PILE_OR_TOP_CARD)
        self._moves_piles = rules.runs is not Runs.TOP_CARD
        self._pile_limit = rules.pile_limit or len(rules.cards)
        self.reserve_tops = _last_card if rules.reserve_shows is Shows.LAST else _tops_of
        self._refills = rules.refills
        self._reserve_first = rules.spaces is Spaces.RESERVE_THEN_WASTE
        # The search and its guide ask about the same tableau, one after the other.
        self.ends = lru_cache(maxsize=1024)(self._ends)

    def reach(self, state: State) -> Reach:
        size, redeals = len(state.talon), 0 if self.redeal_is_hop else state.redeals_left
        draw_size = self._draw_sizes[state.redeals_left]
        return reach(draw_size, self._carry_over, size, state.cursor, redeals)

    def hops(self, state: State) -> list[Hop]:
        """Every hop there is, or just one if it can do no harm."""
        tableau, reserves, wanted, talon, cursor, redeals_left, _ = state
        reserve_tops = self.reserve_tops(reserves)
        exposed, bottoms, tails = self.ends(tableau)
        in_sight = exposed + reserve_tops
        safe = safe_cards(self._building, wanted)
        chooses_refill = self.draw_is_hop and (cursor < len(talon) or redeals_left != 0)
        if chooses_refill:
            # A safe card that lies alone, or may come to, can wait for the right refill.
            safe = bytes(card for card in safe if card in exposed and card not in bottoms)
        # Pruning: a safe card in sight goes home at once. Sound because a space that it leaves
        # may stay open, and a card that refills it can still go wherever it could.
        for card in safe:
            if card in in_sight:
                return [(card, TO_FOUNDATION)]

        # Pruning: draws are made only to reach a card, and as few as reach it. Sound because
        # each other use of a draw has the hop `DRAWING`.
        at_hand = self.reach(state).places.translate(talon.ljust(256))  # A quick lookup of many.
        hops = []
        # Pruning: the same for a safe card in the talon. Sound only when drawing one. In larger
        # draws, taking a card out changes which others come up.
        if safe and self._draw_sizes[redeals_left] == 1:
            for index, card in enumerate(at_hand):
                if card in safe:
                    # It goes home as soon as it turns up, so no hop draws past it.
                    hops.append((card, TO_FOUNDATION))
                    if index == 0:
                        return hops
                    at_hand = at_hand[:index]
                    break
        for card in _twins_wanted(wanted) if self.has_twins else wanted:
            if card in in_sight or card in at_hand:
                hops.append((card, TO_FOUNDATION))

        # Pruning: only the first space is tried, and never for a whole pile. Sound while no rule
        # tells one tableau pile from another. What would refill the pile can go there itself.
        loose = reserve_tops + at_hand + tails
        if not tableau[0]:
            for card in (reserve_tops or at_hand) if self._reserve_first else loose:
                hops.append((card, TO_SPACE))
        movable = loose + bottoms
        for pile in tableau:
            if 0 < len(pile) < self._pile_limit:
                for card in self.guests[pile[-1]]:
                    if card in movable and card not in pile:
                        hops.append((card, pile[-1]))
        if chooses_refill and not reserves and any(card in bottoms for card, _ in hops):
            hops.append(DRAWING)
        if self.redeal_is_hop and redeals_left and talon:
            hops.append(DRAWING)
        return hops

    def _ends(self, tableau: tuple[bytes, ...]) -> tuple[bytes, bytes, bytes]:
        """The exposed cards, those that move as a whole pile, and those that leave part of one."""
        exposed = bottoms = tails = b""
        for pile in tableau:
            if pile:
                exposed += ALONE[pile[-1]]
                if self._moves_piles or len(pile) == 1:
                    bottoms += ALONE[pile[0]]
                if self._moves_any_tail:
                    tails += pile[1:]
                elif self._moves_top_card and len(pile) > 1:
                    tails += ALONE[pile[-1]]
        return exposed, bottoms, tails

    def moves_in(self, state: State, hop: Hop) -> int:
        """How many moves the player makes for this hop."""
        if hop == DRAWING and self.redeal_is_hop:
            return 1 + ceil(
                (len(state.talon) - state.cursor) / self._draw_sizes[state.redeals_left]
            )
        place = state.talon.find(hop[0])
        return 1 if place < 0 else 1 + self.reach(state).draws[place]

    def after(self, state: State, hop: Hop) -> State:
        tableau, reserves, wanted, talon, cursor, redeals_left, base = state
        if hop == DRAWING:
            if self.draw_is_hop and cursor < len(talon):
                return state._replace(
                    cursor=min(cursor + self._draw_sizes[redeals_left], len(talon))
                )
            return state._replace(cursor=0, redeals_left=redeals_left and redeals_left - 1)
        card, target = hop
        piles = list(tableau)
        lifted = ALONE[card]
        if card in talon:
            cursor = talon.index(card)
            if redeals_left and not self.redeal_is_hop:
                redeals_left = self.reach(state).redeals_left[cursor]
            talon = talon.replace(lifted, b"")
        else:
            for index, pile in enumerate(tableau):
                if card in pile:
                    depth = pile.index(card)
                    piles[index], lifted = pile[:depth], pile[depth:]
                    if not depth and self._refills and reserves:
                        piles[index] = max(reserves, key=len)[-1:]
                        reserves = without_top(reserves, piles[index])
                    elif not depth and self.draw_is_hop and cursor:
                        cursor -= 1
                        piles[index] = ALONE[talon[cursor]]
                        talon = talon.replace(piles[index], b"")
                    break
            else:
                reserves = without_top(reserves, lifted)

        if target == TO_FOUNDATION:
            face = card % TWIN
            wanted = wanted.replace(ALONE[face], ALONE[face + NEXT_IN_SUIT], 1)
        elif target == TO_SPACE:
            piles[0] = lifted  # Spaces sort first.
        else:
            for index, pile in enumerate(tableau):
                if target in pile:
                    piles[index] += lifted
                    break
        piles.sort()
        return State(tuple(piles), reserves, wanted, talon, cursor, redeals_left, base)


@lru_cache(maxsize=8192)
def safe_cards(building: Building, wanted: bytes) -> bytes:
    """The engine's `safe_faces`, as numbers."""
    home = tuple(min(wanted[suit::NEXT_IN_SUIT]) // NEXT_IN_SUIT for suit in range(NEXT_IN_SUIT))
    safe = (number_of(face, Rank.ACE) for face in safe_faces(building, Rank.ACE, home))
    return copies_of(safe, decks=len(wanted) // NEXT_IN_SUIT)


@lru_cache(maxsize=8192)
def _twins_wanted(wanted: bytes) -> bytes:
    """Both cards of each wanted face, once each even if two foundations want it."""
    return copies_of(dict.fromkeys(wanted), decks=2)


@cache
def guests_of(building: Building, decks: int) -> tuple[tuple[int, ...], ...]:
    """For each card, those that may lie on it.

    The base makes no difference where ranks are a ring, and where they are not it is the ace.
    """
    deck = [card_of(face, Rank.ACE) for face in FACES]
    by_face = {
        face: copies_of(
            (g for g in FACES if not building_objection(building, deck[g], host)), decks
        )
        for face, host in enumerate(deck)
    }
    return tuple(tuple(by_face.get(card % TWIN, b"")) for card in CARDS)


@lru_cache(maxsize=1024)
def _tops_of(reserves: tuple[bytes, ...]) -> bytes:
    return bytes(pile[-1] for pile in reserves)


def _last_card(reserves: tuple[bytes, ...]) -> bytes:
    return b"".join([pile for pile in reserves if len(pile) == 1])


@lru_cache(maxsize=1024)
def without_top(reserves: tuple[bytes, ...], top: bytes) -> tuple[bytes, ...]:
    return tuple([pile.removesuffix(top) for pile in reserves if pile != top])
