"""Where every card lies."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.engine.cards import RANK_ABOVE, Card, Cards, Rank
from app.engine.piles import STOCK, Pile
from app.engine.rules import Rules, Shows


@dataclass(frozen=True, slots=True)
class Position:
    rules: Rules
    # Every pile of the game, in the order of `rules.piles`; cards bottom first.
    piles: Mapping[Pile, Cards]
    # Stays 0 where redeals are unlimited, so that a position that comes round again is equal.
    redeals_used: int = 0

    def __getitem__(self, pile: Pile) -> Cards:
        return self.piles[pile]

    def __hash__(self) -> int:
        return hash((*self.piles.values(), self.redeals_used))

    def with_piles(self, changed: Mapping[Pile, Cards]) -> "Position":
        return Position(self.rules, {**self.piles, **changed}, self.redeals_used)

    def faces(self) -> "Position":
        """For comparing. Two positions that differ only by swapped twins have equal faces."""
        if self.rules.decks == 1:
            return self
        return self.with_piles(
            {pile: tuple(card.face for card in cards) for pile, cards in self.piles.items()}
        )

    def next_rank(self, foundation: Pile) -> Rank | None:
        """What the foundation takes next. None if it is full, or the base is yet to be chosen."""
        if not (cards := self.piles[foundation]):
            return self.base_rank
        return RANK_ABOVE[cards[-1].rank] if len(cards) < len(RANK_ABOVE) else None

    def home_of(self, card: Card) -> Pile | None:
        """The first foundation that takes the card."""
        for foundation in self.rules.foundations_of[card.suit]:
            wanted = self.next_rank(foundation)
            # Until the base is chosen, an empty one takes any rank.
            if wanted == card.rank or (wanted is None and not self.piles[foundation]):
                return foundation
        return None

    @property
    def base_rank(self) -> Rank | None:
        """None until the player has chosen it."""
        for foundation in self.rules.foundations:
            if cards := self.piles[foundation]:
                return cards[0].rank
        return self.rules.base if isinstance(self.rules.base, Rank) else None

    @property
    def score(self) -> int:
        return sum([len(self.piles[foundation]) for foundation in self.rules.foundations])

    @property
    def is_won(self) -> bool:
        return self.score == self.rules.winning_score

    @property
    def redeals_left(self) -> int | None:
        return None if self.rules.redeals is None else self.rules.redeals - self.redeals_used

    @property
    def draw_size(self) -> int:
        return self.rules.draw_size_after(self.redeals_used)

    @property
    def money(self) -> int | None:
        """What the player is ahead by, in a game with a wager."""
        wager = self.rules.wager
        return None if wager is None else wager.for_a_card * self.score - wager.stake

    @property
    def has_reserve_cards(self) -> bool:
        return any(self.piles[reserve] for reserve in self.rules.reserves)

    def playable_piles(self) -> list[Pile]:
        """The sources that have a face-up card on top."""
        return [p for p in self.rules.sources if len(self.piles[p]) > self.face_down_count(p)]

    def face_up_cards(self) -> list[Card]:
        piles = self.piles.items()
        return [card for pile, cards in piles for card in cards[self.face_down_count(pile) :]]

    def face_down_count(self, pile: Pile) -> int:
        """How many cards at the bottom of the pile are hidden from the player."""
        if pile not in self.rules.reserves:
            return len(self.piles[pile]) if pile == STOCK else 0
        size, shows = len(self.piles[pile]), self.rules.reserve_shows
        if shows is Shows.ALL or size <= 1:
            return 0
        return size - 1 if shows is Shows.TOP else size
