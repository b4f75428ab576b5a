"""The rules again, on packed states: which steps are worth trying, and what each does."""

from functools import cache, lru_cache

from app.engine.cards import Rank
from app.engine.legality import building_objection
from app.engine.rules import Build, Rules, Runs, Spaces
from app.solver.search.state import (
    CARDS,
    NEXT_IN_SUIT,
    NOTHING,
    TO_FOUNDATION,
    TO_SPACE,
    State,
    Step,
    card_of,
)
from app.solver.search.talon import Reach, reach

# Each card as a pile of one, made once.
ALONE = [bytes([card]) for card in (*CARDS, *NOTHING)]


class Stepper:
    def __init__(self, rules: Rules) -> None:
        # A card that is built on is a host, and the card on it is its guest.
        self.guests = guests_of(rules.build)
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

    def steps(self, state: State) -> list[Step]:
        """Every step there is, or just one if it can do no harm."""
        tableau, reserves, wanted, talon, _, _, _ = state
        reserve_tops = tops_of(reserves)
        exposed, bottoms, tails = self.ends(tableau)
        in_sight = exposed + reserve_tops
        safe = safe_cards(self._build, wanted)
        for card in safe:
            if card in in_sight:
                return [(card, TO_FOUNDATION)]

        # The quickest way to look up many places at once: the talon as a translation table.
        at_hand = self.reach(state).places.translate(talon.ljust(256))
        steps = []
        # When drawing three, taking a card out changes which others come up, so none is safe.
        if safe and self._draw_size == 1:
            for index, card in enumerate(at_hand):
                if card in safe:
                    # It goes home as soon as it turns up, so no step draws past it.
                    steps.append((card, TO_FOUNDATION))
                    if index == 0:
                        return steps
                    at_hand = at_hand[:index]
                    break
        for card in wanted:
            if card in in_sight or card in at_hand:
                steps.append((card, TO_FOUNDATION))

        # A whole pile in another space would be the same state, so it is not among these.
        loose = reserve_tops + at_hand + tails
        if not tableau[0]:
            for card in (reserve_tops or at_hand) if self._reserve_first else loose:
                steps.append((card, TO_SPACE))
        movable = loose + bottoms
        for pile in tableau:
            if pile:
                for card in self.guests[pile[-1]]:
                    if card in movable and card not in pile:
                        steps.append((card, pile[-1]))
        return steps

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

    def moves_in(self, state: State, step: Step) -> int:
        """How many moves the player makes for this step."""
        place = state.talon.find(step[0])
        return 1 if place < 0 else 1 + self.reach(state).draws[place]

    def after(self, state: State, step: Step) -> State:
        tableau, reserves, wanted, talon, cursor, redeals_left, base = state
        card, target = step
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
            wanted = wanted.replace(lifted, ALONE[card + NEXT_IN_SUIT])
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
    """The wanted cards that the tableau will never need.

    Whatever could be built on such a card is home, or is just as safe to send there.
    """
    guests = guests_of(build)

    def is_done_with(card: int) -> bool:
        if card < wanted[card % NEXT_IN_SUIT]:
            return True
        return card in wanted and all(map(is_done_with, guests[card]))

    return bytes(card for card in wanted if card in CARDS and is_done_with(card))


@cache
def guests_of(build: Build) -> tuple[tuple[int, ...], ...]:
    """For each card, those that may lie on it. The base makes no difference: ranks are a ring."""
    deck = [card_of(number, Rank.ACE) for number in CARDS]
    return tuple(
        tuple(guest for guest in CARDS if not building_objection(build, deck[guest], onto=host))
        for host in deck
    )


@lru_cache(maxsize=1024)
def tops_of(reserves: tuple[bytes, ...]) -> bytes:
    return bytes(pile[-1] for pile in reserves)


@lru_cache(maxsize=1024)
def _without(reserves: tuple[bytes, ...], top: bytes) -> tuple[bytes, ...]:
    return tuple([pile.removesuffix(top) for pile in reserves if pile != top])
