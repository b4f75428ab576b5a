"""The waste and the stock as the player has seen them. Like a `View`, it holds no unseen card."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.actions import DRAW, Draws, Move, drawing
from app.engine.cards import Card, write_cards
from app.engine.drawing import Stop, draws_to_each, fits, stops
from app.engine.game import Game, position_before
from app.engine.legality import moves_from, space_objection
from app.engine.moves import play, play_line
from app.engine.piles import STOCK, WASTE
from app.engine.position import Position
from app.engine.view import Shown, shown


class Later(NamedTuple):
    """A card that would come up once another had been played."""

    draws: int
    # Whether it is seen and would fit, with the other in any of the places that it can go to.
    plays: bool


class Place(NamedTuple):
    # As for a `Shown`. An unseen card has one too, since the stock keeps its order.
    id: int
    # None is a card that has never been seen.
    card: Shown | None
    # Whether a foundation or a tableau card would take it now, whether or not it comes up.
    fits: bool
    # The fewest that bring it to the top of the waste: 0 if it is there, None if none do.
    draws: int | None
    # How many of a limited number of redeals those draws spend.
    redeals: int
    # If it were drawn to and played: the places that would come up, the nearest first.
    # Empty for an unseen card, and where cards are drawn one by one.
    then: Mapping[int, Later]

    @property
    def plays(self) -> bool:
        return self.fits and self.draws is not None

    @property
    def action(self) -> Move | Draws | None:
        """What brings it up."""
        return drawing(self.draws) if self.draws else None


@dataclass(frozen=True, slots=True)
class SeenStock:
    # In the order of drawing: the waste from the bottom up, then the stock from the top down.
    places: tuple[Place, ...]
    waste_size: int
    # Whether a space would take any card that comes up. No card is said to fit for that.
    has_space: bool


class Flick(NamedTuple):
    """What a run of draws brought to the top of the waste."""

    # Turning the waste back brings up none.
    cards: tuple[Shown, ...]
    # Whether the last one fits, which is what a `seek` looks for.
    found: bool


def seen_stock(game: Game) -> SeenStock:
    position = game.position
    row = position[WASTE] + position[STOCK][::-1]
    numbers, reached = {card: number for number, card in enumerate(row)}, stops(position)
    places = tuple(_place(game, card, reached.get(card), numbers) for card in row)
    spaces = (Move(WASTE, pile) for pile in position.rules.tableau if not position[pile])
    has_space = any(space_objection(position, move) is None for move in spaces)
    return SeenStock(places, len(position[WASTE]), has_space and position.base_rank is not None)


def write_seen_stock(game: Game) -> str:
    """The stock as in a layout, with `??` for each card that has not been seen."""
    return write_cards(card if card in game.seen else None for card in game.position[STOCK])


def last_flick(game: Game) -> Flick | None:
    """For the moves that an undo would take back, if they are draws."""
    if not game.past or game.past.moves[-1] != DRAW:
        return None
    _, *drawn = play_line(position_before(game.past), game.past.moves)
    cards = tuple(shown(game, card) for position in drawn for card in position[WASTE][-1:])
    return Flick(cards, any(fits(game.position, top) for top in game.position[WASTE][-1:]))


def _place(game: Game, card: Card, stop: Stop | None, numbers: Mapping[Card, int]) -> Place:
    draws = stop.draws if stop else None
    redeals = stop.position.redeals_used - game.position.redeals_used if stop else 0
    if card not in game.seen:
        return Place(game.places[card], None, fits=False, draws=draws, redeals=redeals, then={})
    later = _once_played(game, stop.position) if stop and game.position.draw_size > 1 else {}
    then = {numbers[other]: how for other, how in later.items()}
    return Place(
        game.places[card], shown(game, card), fits(game.position, card), draws, redeals, then
    )


def _once_played(game: Game, drawn: Position) -> dict[Card, Later]:
    """For the waste's top card. One that has nowhere to go yet is just taken away."""
    taken = drawn.with_piles({WASTE: drawn[WASTE][:-1]})
    tables = [play(drawn, move) for move in moves_from(drawn, [WASTE])] or [taken]
    return {
        card: Later(draws, card in game.seen and any(fits(table, card) for table in tables))
        for card, draws in draws_to_each(taken).items()
    }
