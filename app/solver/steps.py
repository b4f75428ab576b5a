"""The rules again, on packed states: which steps are worth trying, and what each does."""

from functools import cache, lru_cache

from app.engine.cards import Rank
from app.engine.legality import building_objection
from app.engine.rules import Build, Rules, Runs, Spaces
from app.solver.state import CARDS, NEXT_IN_SUIT, TO_FOUNDATION, TO_SPACE, State, Step, card_of
from app.solver.talon import Reach, reach


class Stepper:
    def __init__(self, rules: Rules) -> None:
        self.guests = guests_of(rules.build)
        self.draw_size = rules.draw_size
        self.carry_over = rules.carry_over
        self.moves_any_tail = rules.runs is Runs.ANY_TAIL
        self.moves_top_card = rules.runs is Runs.WHOLE_PILE_OR_TOP_CARD
        self.refills = rules.spaces is Spaces.REFILLED
        self.reserve_first = rules.spaces is Spaces.RESERVE_THEN_WASTE
        self.safe_cards = lru_cache(maxsize=None)(self._safe_cards)

    def reach(self, state: State) -> Reach:
        size = len(state.talon)
        return reach(self.draw_size, self.carry_over, size, state.cursor, state.redeals_left)

    def steps(self, state: State) -> list[Step]:
        """Every step there is, or just one if it can do no harm."""
        tableau, reserves, wanted, talon, cursor, _ = state
        exposed = [pile[-1] for pile in tableau if pile]
        reserve_tops = [pile[-1] for pile in reserves]
        for card in self.safe_cards(wanted):
            if card in exposed or card in reserve_tops:
                return [(card, TO_FOUNDATION)]
            # When drawing three, taking a card out changes which others come up.
            if self.draw_size == 1 and cursor and card == talon[cursor - 1]:
                return [(card, TO_FOUNDATION)]

        loose = reserve_tops + [talon[place] for place in self.reach(state).places]
        steps = [(card, TO_FOUNDATION) for card in wanted if card in exposed or card in loose]
        tails = self.tails(tableau)
        movable = {*loose, *tails, *[pile[0] for pile in tableau if pile]}
        for pile in tableau:
            if pile:
                for card in self.guests[pile[-1]]:
                    if card in movable and card not in pile:
                        steps.append((card, pile[-1]))
        if len(exposed) < len(tableau):
            # A whole pile in another space is the same state, so only tails go there.
            fillers = (reserve_tops or loose) if self.reserve_first else loose + tails
            steps += [(card, TO_SPACE) for card in fillers]
        return steps

    def tails(self, tableau: tuple[bytes, ...]) -> list[int]:
        """The cards that may be lifted off a pile, with those on them, leaving some behind."""
        if self.moves_top_card:
            return [pile[-1] for pile in tableau if len(pile) > 1]
        if self.moves_any_tail:
            return [card for pile in tableau for card in pile[1:]]
        return []

    def after(self, state: State, step: Step) -> State:
        tableau, reserves, wanted, talon, cursor, redeals_left = state
        card, target = step
        piles = list(tableau)
        lifted = bytes((card,))
        if card in talon:
            cursor = talon.index(card)
            redeals_left = self.reach(state).places[cursor]
            talon = talon.replace(lifted, b"")
        else:
            for index, pile in enumerate(tableau):
                if card in pile:
                    depth = pile.index(card)
                    piles[index], lifted = pile[:depth], pile[depth:]
                    if not depth and self.refills and reserves:
                        piles[index] = reserves[0][-1:]
                        reserves = _without(reserves, piles[index])
                    break
            else:
                reserves = _without(reserves, lifted)

        if target == TO_FOUNDATION:
            wanted = wanted.replace(lifted, bytes((card + NEXT_IN_SUIT,)))
        elif target == TO_SPACE:
            piles[0] = lifted  # Spaces sort first.
        else:
            for index, pile in enumerate(tableau):
                if target in pile:
                    piles[index] += lifted
                    break
        piles.sort()
        return State(tuple(piles), reserves, wanted, talon, cursor, redeals_left)

    def _safe_cards(self, wanted: bytes) -> list[int]:
        """The wanted cards that the tableau will never need.

        Whatever could be built on such a card is home, or is just as safe to send there.
        """

        def is_done_with(card: int) -> bool:
            if card < wanted[card % NEXT_IN_SUIT]:
                return True
            return card in wanted and all(map(is_done_with, self.guests[card]))

        return [card for card in wanted if card in CARDS and is_done_with(card)]


@cache
def guests_of(build: Build) -> tuple[tuple[int, ...], ...]:
    """For each card, those that may lie on it. The base makes no difference: ranks are a ring."""
    deck = [card_of(number, Rank.ACE) for number in CARDS]
    return tuple(
        tuple(guest for guest in CARDS if not building_objection(build, deck[guest], onto=host))
        for host in deck
    )


def _without(reserves: tuple[bytes, ...], top: bytes) -> tuple[bytes, ...]:
    return tuple([pile.removesuffix(top) for pile in reserves if pile != top])
