"""A simulated casual player of any game. It sees only the view, and never plans or undoes."""

from collections.abc import Iterator
from random import Random

from app.engine.actions import DRAW, Move
from app.engine.cards import RANK_ABOVE, Card
from app.engine.game import Game, act, begin
from app.engine.piles import STOCK, WASTE, Area
from app.engine.position import Position
from app.engine.view import Placement, Status, View, view

SLIP_CHANCE = 0.1


def turns(opening: Position, chance: Random) -> Iterator[tuple[Game, View, Move]]:
    """The game, its view and the move chosen, before each move."""
    game, idle_draws = begin(opening), 0
    while (table := view(game)).status is Status.PLAYING:
        move = _choose(table, chance, will_draw=table.can_draw and _has_patience(table, idle_draws))
        if move is None:
            return
        yield game, table, move
        game, idle_draws = act(game, move), idle_draws + 1 if move == DRAW else 0


def play(opening: Position, chance: Random) -> Game:
    """The game as it ended: won, stuck or given up."""
    made = list(turns(opening, chance))
    if not made:
        return begin(opening)
    game, _, move = made[-1]
    return act(game, move)


def _has_patience(table: View, idle_draws: int) -> bool:
    # When the count carries over, it takes three rounds for every card to come up.
    rounds = 3 if table.rules.carry_over else 2
    cards = len(table.piles[STOCK]) + len(table.piles[WASTE])
    return idle_draws * table.draw_size < rounds * cards


def _choose(table: View, chance: Random, *, will_draw: bool) -> Move | None:
    appeal = _base_appeal if table.base_rank is None else _appeal
    liked = {option.move: worth for option in table.placements if (worth := appeal(table, option))}
    moves = sorted(liked, key=lambda move: (-liked[move], chance.random()))
    if will_draw:
        moves.append(DRAW)
    if len(moves) > 1 and chance.random() < SLIP_CHANCE:
        return moves[1]
    return moves[0] if moves else None


def _base_appeal(table: View, option: Placement) -> int:
    """Favours the rank with most cards in sight, and then one whose next rank shows too."""
    ranks = [card.face.rank for pile in table.rules.sources for card in table.piles[pile] if card]
    rank = option.card.face.rank
    return 3 * ranks.count(rank) + ranks.count(RANK_ABOVE[rank])


def _appeal(table: View, option: Placement) -> int:
    """How much the player likes a move. It never makes one of 0."""
    source = option.move.source
    if option.pile.area is Area.FOUNDATIONS:
        return 9 if source.area is Area.RESERVES else 7
    if source.area is Area.RESERVES:
        return 8 if option.onto else 5
    if source == WASTE:
        saving_spaces = any(table.piles[reserve] for reserve in table.rules.reserves)
        return 3 if option.onto else 0 if saving_spaces else 2
    left_behind = table.piles[source][: -option.move.size]
    if not left_behind:
        return 6 if option.onto else 0
    # Covering one playable card to free another could go back and forth for ever.
    if option.onto and _is_wanted(table, option.onto.face):
        return 0
    return 4 if left_behind[-1] and _is_wanted(table, left_behind[-1].face) else 0


def _is_wanted(table: View, card: Card) -> bool:
    """Whether a foundation needs this card next."""
    return table.base_rank is not None and any(
        len(table.piles[foundation]) == (card.rank - table.base_rank) % 13
        for foundation in table.rules.foundations_of[card.suit]
    )
