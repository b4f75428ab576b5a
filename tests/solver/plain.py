"""A second opinion that shares nothing with the solver, and positions small enough for it."""

from app.engine.cards import DECK, SUITS, Rank
from app.engine.legality import building_objection, legal_moves
from app.engine.moves import play
from app.engine.piles import HOME, STOCK, WASTE
from app.engine.position import Position

_TWINS = {card: card._replace(copy=1) for card in DECK}
_SUIT = {suit: [card for card in DECK if card.suit == suit] for suit in SUITS}


def can_be_won(position, most_positions):
    """Tries every legal move of the engine. None if that takes too many positions."""
    stack, seen = [position], {position.faces()}
    while stack:
        current = stack.pop()
        if current.is_won:
            return True
        if len(seen) > most_positions:
            return None
        for move in sorted(legal_moves(current), key=lambda move: move.target == HOME):
            if (faces := (after := play(current, move)).faces()) not in seen:
                seen.add(faces)
                stack.append(after)
    return False


def late_position(rules, random, cards_left):
    """A valid position with that many cards not yet home. Many are lost, or only just won."""
    base = rules.base if isinstance(rules.base, Rank) else random.choice(list(Rank))
    piles = {pile: [] for pile in rules.piles}
    for pile in rules.foundations:
        piles[pile] = _SUIT[pile.suit][base:] + _SUIT[pile.suit][:base]
    # With two decks, only two suits are left to play, so that many of the cards are twins.
    suits = random.sample(SUITS, len(SUITS) // rules.decks)
    shares = [random.random() * (pile.suit in suits) for pile in rules.foundations]
    loose = []
    while len(loose) < cards_left:
        if foundation := piles[random.choices(rules.foundations, shares)[0]]:
            loose.append(foundation.pop())

    # The cards that are needed soonest tend to be dealt first, and so buried deepest.
    loose.sort(key=lambda card: -((card.rank - base) % 13) + random.gauss(0, 2.5))
    talon_share = random.uniform(0.1, 0.7)
    exposed = [loose.pop(random.randrange(len(loose))) for _ in rules.tableau]
    for pile, card in zip(rules.tableau, exposed, strict=True):
        piles[pile].append(card)
    for card in reversed(loose):
        hosts = [
            pile
            for pile in rules.tableau
            if not building_objection(rules.building, card, piles[pile][-1])
            and len(piles[pile]) != rules.pile_limit
        ]
        with_room = [p for p in rules.reserves if len(piles[p]) < rules.reserve_size]
        if hosts and random.random() < 0.3:
            piles[random.choice(hosts)].append(card)
        elif with_room and random.random() > talon_share:
            piles[with_room[0]].append(card)
        else:
            piles[random.choice([STOCK, WASTE, WASTE])].append(card)
    if not rules.refills and random.random() < 0.15:
        piles[WASTE] += piles[rules.tableau[-1]]
        piles[rules.tableau[-1]] = []
    return Position(rules, _with_twins_told_apart(piles), random.randint(0, rules.redeals or 0))


def _with_twins_told_apart(piles):
    """As `read_layout` would, whose checks take several times as long as making the position."""
    met = set()
    return {
        pile: tuple([_TWINS[card] if card in met else met.add(card) or card for card in cards])
        for pile, cards in piles.items()
    }
