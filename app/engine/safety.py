"""Cards that no win can need in the tableau. Every judgement here goes by face-up cards alone."""

from collections import defaultdict
from functools import lru_cache

from app.engine.actions import DRAW, Move
from app.engine.cards import DECK, SUITS, Card, Cards, Rank
from app.engine.legality import building_objection
from app.engine.moves import play
from app.engine.piles import HOME, STOCK, WASTE, Area, Pile
from app.engine.position import Position
from app.engine.rules import Building, Spaces


@lru_cache(maxsize=8192)
def safe_faces(building: Building, base: Rank, cards_home: tuple[int, ...]) -> Cards:
    """The cards that are wanted next at home, and that the tableau will never need.

    A card's only use in the tableau is to be built on. So it is safe if whatever could be built on
    it is home, or is wanted next and safe too. With the black fours home, the 5♥ is safe. A base
    card is not, where ranks wrap and the highest builds on it.

    `cards_home` counts each suit's lowest foundation. With two decks, a card that just the higher
    one wants could take the place that its twin needs.
    """
    home = dict(zip(SUITS, cards_home, strict=True))

    def places_away(card: Card) -> int:
        return (card.rank - base) % len(Rank) - home[card.suit]

    def is_safe(card: Card) -> bool:
        guests = (guest for guest in _guests(building, card) if places_away(guest) >= 0)
        return places_away(card) == 0 and all(map(is_safe, guests))

    wanted = (Card(Rank((base + count) % len(Rank)), suit) for suit, count in home.items())
    return tuple(filter(is_safe, wanted))


def collecting_line(position: Position) -> tuple[Move, ...]:
    """Sends home each safe card, and each that this uncovers or makes safe."""
    line = []
    while move := next_to_collect(position):
        line.append(move)
        position = play(position, move)
    return tuple(line)


def next_to_collect(position: Position) -> Move | None:
    safe = _safe_in(position)
    for pile in position.playable_piles() if safe else ():
        if position[pile][-1].face in safe and _is_harmless_to_take_from(position, pile):
            return Move(pile, HOME)
    return None


def can_collect(position: Position, legal: list[Move]) -> bool:
    return any(
        _sends_a_safe_card(position, move) and _is_harmless_to_take_from(position, move.source)
        for move in legal
    )


def _is_harmless_to_take_from(position: Position, pile: Pile) -> bool:
    if position.rules.spaces is Spaces.REFILLED_THEN_FROM_WASTE and (
        position[STOCK] or position.redeals_left != 0
    ):
        # Alone in a pile, even a safe card has a use: it leaves when the right refill is on top
        # of the waste. A card in a reserve or the waste may yet come to lie alone.
        return pile.area is Area.TABLEAU and len(position[pile]) > 1
    # In larger draws, taking a card out of the waste changes which others come up.
    return pile != WASTE or position.draw_size == 1


def obvious_moves(position: Position, legal: list[Move]) -> list[Move]:
    """For a player who has chosen which cards to move: the moves that leave nothing to ask.

    Those are home for a safe card, a run's only destination, and the first of several spaces. Two
    piles that take the same card are a real choice, since each covers another card.
    """
    if position.base_rank is None:
        return []
    by_run = defaultdict(list)
    for move in legal:
        if move != DRAW and not _only_changes_place(position, move):
            by_run[move.source, move.size].append(move)
    # A card's move home comes before its others.
    return [
        first
        for first, *others in by_run.values()
        if not others
        or _sends_a_safe_card(position, first)
        or all(_enters_space(position, move) for move in (first, *others))
    ]


def _sends_a_safe_card(position: Position, move: Move) -> bool:
    return move.target == HOME and position[move.source][-1].face in _safe_in(position)


def _safe_in(position: Position) -> Cards:
    if (base := position.base_rank) is None:
        return ()
    by_suit = position.rules.foundations_of.values()
    cards_home = tuple([min([len(position[pile]) for pile in piles]) for piles in by_suit])
    return safe_faces(position.rules.building, base, cards_home)


def _enters_space(position: Position, move: Move) -> bool:
    return move.target.area is Area.TABLEAU and not position[move.target]


def _only_changes_place(position: Position, move: Move) -> bool:
    is_whole_pile = move.source.area is Area.TABLEAU and move.size == len(position[move.source])
    return is_whole_pile and _enters_space(position, move)


@lru_cache(maxsize=256)
def _guests(building: Building, host: Card) -> list[Card]:
    return [card for card in DECK if not building_objection(building, card, onto=host)]
