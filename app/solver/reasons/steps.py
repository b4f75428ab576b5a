"""Moves told by their cards and not their piles, so that they can be tried on another table."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from app.engine.actions import DRAW, Move
from app.engine.cards import Card, Cards
from app.engine.legality import objection
from app.engine.moves import draws, play, play_line
from app.engine.piles import HOME, STOCK, WASTE, Area, Pile
from app.engine.position import Position
from app.solver.analysis import Line
from app.solver.reasons.reason import Gain, Sequel

# A move that comes any later is no sequel: a player would not see the connection.
_SOON = 4


class CardStep(NamedTuple):
    """A move that is not a draw."""

    # Bottom first.
    run: Cards
    move: Move
    # The card that it goes on, if it goes neither home nor to a space.
    host: Card | None
    # A redeal that the line had not spent by then is not to be spent on reaching the card.
    redeals_used: int
    # Its place in the line, from 1.
    number: int

    @property
    def card(self) -> Card:
        return self.run[0]

    @property
    def goes_home(self) -> bool:
        return self.move.target.area is Area.FOUNDATIONS

    @property
    def fills_a_space(self) -> bool:
        return not self.goes_home and self.host is None


class Way(NamedTuple):
    line: Line
    end: Position

    def then(self, move: Move) -> "Way":
        return Way((*self.line, move), play(self.end, move))


def steps_of(position: Position, line: Iterable[Move]) -> Iterator[CardStep]:
    for number, move in enumerate(line, start=1):
        if move != DRAW:
            under = position[move.target] if move.target.area is Area.TABLEAU else ()
            run, host = position[move.source][-move.size :], under[-1] if under else None
            yield CardStep(run, move, host, position.redeals_used, number)
        position = play(position, move)


def cards_moved(line: Line) -> int:
    return sum(move != DRAW for move in line)


def pile_of(position: Position, card: Card) -> Pile:
    return next(pile for pile, cards in position.piles.items() if card in cards)


def is_made(position: Position, step: CardStep) -> bool:
    """Whether its card lies where the step puts it, or is home already."""
    pile = pile_of(position, step.card)
    if pile.area is not Area.TABLEAU or step.goes_home:
        return pile.area is Area.FOUNDATIONS
    place = position[pile].index(step.card)
    return step.host == (position[pile][place - 1] if place else None)


def brought_up(way: Way, step: CardStep) -> Way | None:
    """With the draws that put the card on top of the waste, if it needs any. None if none do."""
    if pile_of(way.end, step.card) not in (STOCK, WASTE):
        return way
    for count, drawn in enumerate(chain([way.end], draws(way.end))):
        if drawn.redeals_used > step.redeals_used:
            break
        if drawn[WASTE][-1:] == (step.card,):
            return Way(way.line + (DRAW,) * count, drawn)
    return None


def moves_of(position: Position, card: Card) -> list[Move]:
    """The legal moves of the card, with any that lie on it."""
    source = pile_of(position, card)
    size = len(position[source]) - position[source].index(card)
    moves = (Move(source, target, size) for target in (HOME, *position.rules.tableau))
    return [move for move in moves if objection(position, move) is None]


def move_for(position: Position, step: CardStep) -> Move | None:
    under = (step.host,) if step.host else ()
    for move in moves_of(position, step.card):
        goes_home = move.target == HOME
        if goes_home == step.goes_home and (goes_home or position[move.target][-1:] == under):
            return move
    return None


def taken(position: Position, steps: Iterable[CardStep]) -> Way | None:
    """None unless each of the steps can be made in its turn."""
    way = Way((), position)
    for step in steps:
        if not (ready := brought_up(way, step)) or not (move := move_for(ready.end, step)):
            return None
        way = ready.then(move)
    return way


def shortcuts(position: Position, steps: list[CardStep]) -> Iterator[Way]:
    """Ever shorter ways to the last step, each leaving out one more that it does not depend on."""
    for index in reversed(range(len(steps) - 1)):
        fewer = steps[:index] + steps[index + 1 :]
        if way := taken(position, fewer):
            steps = fewer
            yield way


def sequels(position: Position, win: Line, number: int) -> Iterator[Sequel]:
    """What the move with that number, from 1, is for: the later moves that it makes possible."""
    start, rest = play_line(position, win[: number - 1])[-1], win[number - 1 :]
    first, *later = islice(steps_of(start, rest), 1 + _SOON)
    source = first.move.source
    under, in_tableau = start[source][: -first.move.size][-1:], source.area is Area.TABLEAU
    for step in later:
        # After a draw, it is the draw that brought the card up.
        is_drawn = source == WASTE and DRAW in rest[: step.number]
        if under == (step.card,) and not is_drawn:
            gain = Gain.UNCOVERS
        elif step.host == first.card and not in_tableau:
            gain = Gain.HOLDS
        elif step.fills_a_space and step.move.target == source and not under:
            gain = Gain.LEAVES_A_SPACE
        elif first.goes_home and step.goes_home and step.card.suit == first.card.suit:
            gain = Gain.LEADS_HOME
        else:
            continue
        yield Sequel(gain, step.card, number - 1 + step.number)
