"""The one check of whether a move is legal. Everything else asks it."""

from collections.abc import Iterable, Iterator, Sequence

from app.engine.actions import DRAW, Move
from app.engine.cards import RANK_ABOVE, Card, Rank
from app.engine.errors import Illegal
from app.engine.piles import HOME, STOCK, WASTE, Area, Pile
from app.engine.position import Position
from app.engine.rules import Build, Building, Runs, Spaces


def objection(position: Position, move: Move) -> Illegal | None:
    """Why the move is illegal, or None. The reason never depends on a face-down card."""
    going_home = move.target.area is Area.FOUNDATIONS
    if position.base_rank is None and not (going_home and move.source in position.rules.reserves):
        return Illegal("First choose the base: move the top card of a reserve to a foundation.")
    if move == DRAW:
        return _draw_objection(position)
    if reason := lifting_objection(position, move):
        return reason
    card = position[move.source][-move.size]
    if move.target != HOME and move.target not in position.piles:
        return Illegal("This game has no pile %(pile)s.", pile=move.target)
    if going_home:
        return _foundation_objection(position, move, card)
    if move.target.area is not Area.TABLEAU:
        return Illegal("Cards go only to the tableau and the foundations.")
    if move.target == move.source:
        return Illegal("The %(card)s is already in that pile.", card=card)
    if reason := run_objection(position, move):
        return reason
    if not (pile := position[move.target]):
        return space_objection(position, move)
    if reason := building_objection(position.rules.building, card, onto=pile[-1]):
        return reason
    if (limit := position.rules.pile_limit) and len(pile) + move.size > limit:
        return Illegal("That pile is full: it holds %(number)s cards at most.", number=limit)
    return None


def legal_moves(position: Position) -> list[Move]:
    draws = [DRAW] if objection(position, DRAW) is None else []
    return draws + moves_from(position, position.rules.sources)


def moves_from(position: Position, sources: Iterable[Pile]) -> list[Move]:
    """The legal moves that take cards from these piles."""
    return [move for move in _candidates(position, sources) if objection(position, move) is None]


def building_objection(building: Building, card: Card, onto: Card) -> Illegal | None:
    build, king_on_ace = building
    if card.rank is Rank.KING and not king_on_ace:
        return Illegal("A king goes on no other card in this game.")
    rank = RANK_ABOVE[card.rank]
    if build is Build.SAME_SUIT:
        if onto.face != (needed := Card(rank, card.suit)):
            return Illegal("The %(card)s needs the %(needed)s.", card=card, needed=needed)
    elif build is Build.ANY_SUIT:
        if onto.rank != rank:
            return Illegal("The %(card)s needs any %(rank)s.", card=card, rank=rank)
    elif onto.rank != rank or onto.is_red == card.is_red:
        if card.is_red:
            return Illegal("The %(card)s needs a black %(rank)s.", card=card, rank=rank)
        return Illegal("The %(card)s needs a red %(rank)s.", card=card, rank=rank)
    return None


def _candidates(position: Position, sources: Iterable[Pile]) -> Iterator[Move]:
    """A superset of the legal moves: those where the ranks fit, whatever else is wrong."""
    piles = position.piles
    spaces = [pile for pile in position.rules.tableau if not piles[pile]]
    exposed = [(pile, piles[pile][-1].rank) for pile in position.rules.tableau if piles[pile]]
    for source in sources:
        if not (cards := piles[source]):
            continue
        top = cards[-1]
        if position.home_of(top):
            yield Move(source, HOME)
        sizes = _sizes(position.rules.runs, len(cards)) if source.area is Area.TABLEAU else (1,)
        for target in spaces:
            for size in sizes:
                yield Move(source, target, size)
        for target, rank in exposed:
            for size in sizes:
                # A tableau pile falls one rank a card.
                if (top.rank + size) % 13 == rank:
                    yield Move(source, target, size)


def _sizes(runs: Runs, held: int) -> Sequence[int]:
    return range(1, held + 1) if runs is Runs.ANY_TAIL or held == 1 else (1, held)


def _draw_objection(position: Position) -> Illegal | None:
    if position[STOCK]:
        return None
    if not position[WASTE]:
        return Illegal("The stock and the waste are both empty.")
    if position.redeals_left == 0:
        return Illegal("The stock is empty, and there are no redeals left.")
    return None


def lifting_objection(position: Position, move: Move) -> Illegal | None:
    source = move.source
    if source == STOCK:
        return Illegal("Cards leave the stock only by drawing.")
    if source.area is Area.FOUNDATIONS:
        return Illegal("A card never leaves a foundation.")
    if source not in position.piles:
        return Illegal("This game has no pile %(pile)s.", pile=source)
    if not (held := len(position.piles[source])):
        return Illegal("There is no card in %(pile)s.", pile=source)
    if move.size > 1 and source.area is not Area.TABLEAU:
        return Illegal("Only the top card of a reserve or the waste can be played.")
    if position.face_down_count(source) == held:
        return Illegal("The reserve only fills spaces, until its last card turns face up.")
    if move.size > held:
        return Illegal("There are not that many cards in %(pile)s.", pile=source)
    return None


def _foundation_objection(position: Position, move: Move, card: Card) -> Illegal | None:
    if move.size > 1:
        return Illegal("Cards go to a foundation one at a time.")
    if move.target.suit not in (None, card.suit):
        return Illegal("The %(card)s belongs on the foundation of its own suit.", card=card)
    if position.home_of(card):
        return None
    wanted = map(position.next_rank, position.rules.foundations_of[card.suit])
    # Of two foundations, the one that is closer below the card.
    rank = min((rank for rank in wanted if rank is not None), key=lambda r: (card.rank - r) % 13)
    return Illegal("The foundation needs the %(needed)s first.", needed=Card(rank, card.suit))


def run_objection(position: Position, move: Move) -> Illegal | None:
    if position.rules.runs is Runs.TOP_CARD and move.size > 1:
        return Illegal("Only one card moves at a time in this game.")
    if move.source.area is not Area.TABLEAU or move.size == len(position[move.source]):
        return None
    if position.rules.runs is Runs.WHOLE_PILE:
        return Illegal("Only a whole pile moves within the tableau.")
    if position.rules.runs is Runs.WHOLE_PILE_OR_TOP_CARD and move.size > 1:
        return Illegal("Move either the whole pile or its exposed card alone.")
    return None


def space_objection(position: Position, move: Move) -> Illegal | None:
    if position.rules.spaces is not Spaces.RESERVE_THEN_WASTE:
        return None
    if move.source.area is Area.TABLEAU:
        return Illegal("Tableau cards never enter a space in this game.")
    if move.source == WASTE and position.has_reserve_cards:
        return Illegal("A space takes a waste card only once the reserves are empty.")
    return None
