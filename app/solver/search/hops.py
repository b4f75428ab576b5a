"""The rules again, on packed states: which hops are worth trying, and what each does.

A hop is one move of a card or a run, together with the draws that it takes to reach the card.
Each comment that begins "Pruning" says what is left out, and under which policies that is sound.
"""

from functools import cache, lru_cache

from app.engine.cards import Rank
from app.engine.legality import building_objection
from app.engine.rules import Build, Rules, Runs, Spaces
from app.engine.safety import safe_faces
from app.solver.search.state import (
    CARDS,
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
        # A card that is built on is a host, and the card on it is its guest.
        self.guests = guests_of(rules.build, rules.decks)
        self.all_home = NOTHING * rules.decks
        self.has_twins = rules.decks > 1
        self._build = rules.build
        self._draw_size = rules.draw_size
        self._carry_over = rules.carry_over
        self._moves_any_tail = rules.runs is Runs.ANY_TAIL
        self._moves_top_card = rules.runs is Runs.WHOLE_PILE_OR_TOP_CARD
        self._refills = rules.spaces is Spaces.REFILLED
        self._reserve_first = rules.spaces is Spaces.RESERVE_THEN_WASTE
        # The search and its guide ask about the same tableau, one after the other.
        self.ends = lru_cache(maxsize=1024)(self._ends)

    def reach(self, state: State) -> Reach:
        size = len(state.talon)
        return reach(self._draw_size, self._carry_over, size, state.cursor, state.redeals_left)

    def hops(self, state: State) -> list[Hop]:
        """Every hop there is, or just one if it can do no harm."""
        tableau, reserves, wanted, talon, _, _, _ = state
        reserve_tops = tops_of(reserves)
        exposed, bottoms, tails = self.ends(tableau)
        in_sight = exposed + reserve_tops
        safe = safe_cards(self._build, wanted)
        # Pruning: a safe card in sight goes home at once. Sound under every policy: a space that
        # it leaves may stay open, and a card that refills it can still go wherever it could.
        for card in safe:
            if card in in_sight:
                return [(card, TO_FOUNDATION)]

        # Pruning: draws are made only to reach a card, and as few as reach it. Sound while no
        # move but a waste card's depends on the talon, which holds for every policy of `Spaces`.
        at_hand = self.reach(state).places.translate(talon.ljust(256))  # A quick lookup of many.
        hops = []
        # Pruning: the same for a safe card in the talon. Sound only when drawing one. In larger
        # draws, taking a card out changes which others come up.
        if safe and self._draw_size == 1:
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
        # tells one tableau pile from another, and no space is open while a refill is possible.
        loose = reserve_tops + at_hand + tails
        if not tableau[0]:
            for card in (reserve_tops or at_hand) if self._reserve_first else loose:
                hops.append((card, TO_SPACE))
        movable = loose + bottoms
        for pile in tableau:
            if pile:
                for card in self.guests[pile[-1]]:
                    if card in movable and card not in pile:
                        hops.append((card, pile[-1]))
        return hops

    def _ends(self, tableau: tuple[bytes, ...]) -> tuple[bytes, bytes, bytes]:
        """The exposed cards, the bottom cards, and those that may be lifted off part of a pile."""
        exposed = bottoms = tails = b""
        for pile in tableau:
            if pile:
                exposed += ALONE[pile[-1]]
                bottoms += ALONE[pile[0]]
                if self._moves_any_tail:
                    tails += pile[1:]
                elif self._moves_top_card and len(pile) > 1:
                    tails += ALONE[pile[-1]]
        return exposed, bottoms, tails

    def moves_in(self, state: State, hop: Hop) -> int:
        """How many moves the player makes for this hop."""
        place = state.talon.find(hop[0])
        return 1 if place < 0 else 1 + self.reach(state).draws[place]

    def after(self, state: State, hop: Hop) -> State:
        tableau, reserves, wanted, talon, cursor, redeals_left, base = state
        card, target = hop
        piles = list(tableau)
        lifted = ALONE[card]
        if card in talon:
            cursor = talon.index(card)
            if redeals_left:
                redeals_left = self.reach(state).redeals_left[cursor]
            talon = talon.replace(lifted, b"")
        else:
            for index, pile in enumerate(tableau):
                if card in pile:
                    depth = pile.index(card)
                    piles[index], lifted = pile[:depth], pile[depth:]
                    if not depth and self._refills and reserves:
                        piles[index] = reserves[0][-1:]
                        reserves = _without(reserves, piles[index])
                    break
            else:
                reserves = _without(reserves, lifted)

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
def safe_cards(build: Build, wanted: bytes) -> bytes:
    """The engine's `safe_faces`, as numbers."""
    home = tuple(min(wanted[suit::NEXT_IN_SUIT]) // NEXT_IN_SUIT for suit in range(NEXT_IN_SUIT))
    safe = (number_of(face, Rank.ACE) for face in safe_faces(build, Rank.ACE, home))
    return copies_of(safe, decks=len(wanted) // NEXT_IN_SUIT)


@lru_cache(maxsize=8192)
def _twins_wanted(wanted: bytes) -> bytes:
    """Both cards of each wanted face, once each even if two foundations want it."""
    return copies_of(dict.fromkeys(wanted), decks=2)


@cache
def guests_of(build: Build, decks: int) -> tuple[tuple[int, ...], ...]:
    """For each card, those that may lie on it. The base makes no difference: ranks are a ring."""
    deck = [card_of(face, Rank.ACE) for face in FACES]
    by_face = {
        face: copies_of((g for g in FACES if not building_objection(build, deck[g], host)), decks)
        for face, host in enumerate(deck)
    }
    return tuple(tuple(by_face.get(card % TWIN, b"")) for card in CARDS)


@lru_cache(maxsize=1024)
def tops_of(reserves: tuple[bytes, ...]) -> bytes:
    return bytes(pile[-1] for pile in reserves)


@lru_cache(maxsize=1024)
def _without(reserves: tuple[bytes, ...], top: bytes) -> tuple[bytes, ...]:
    return tuple([pile.removesuffix(top) for pile in reserves if pile != top])
