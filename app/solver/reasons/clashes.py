"""Where a win stops working after the losing move, and what it would take to go on."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from app.engine.cards import Card
from app.engine.legality import building_objection
from app.engine.moves import play
from app.engine.piles import HOME, STOCK, WASTE, Area
from app.engine.position import Position
from app.solver.analysis import Line
from app.solver.reasons.reason import Claim
from app.solver.reasons.steps import (
    CardStep,
    Way,
    brought_up,
    is_made,
    move_for,
    moves_of,
    pile_of,
    steps_of,
)


class Clash(NamedTuple):
    """A step of the win that cannot be made."""

    step: CardStep
    # From the position after the losing move, by the win's earlier steps.
    way: Way
    # Whether its place is free, but no draw brings its card up.
    is_skipped: bool = False
    # Whether the card could go somewhere else.
    has_way_round: bool = False


def clashes(before: Position, losing: CardStep, win: Line, most_steps: int) -> Iterator[Clash]:
    """Follows the win after the losing move. A card whose place is gone takes any other."""
    way = Way((), play(before, losing.move))
    for step in islice(steps_of(before, win), most_steps):
        if is_made(way.end, step):
            continue
        if not (ready := brought_up(way, step)):
            yield Clash(step, way, is_skipped=bool(move_for(_on_top(way.end, step.card), step)))
            return
        if move := move_for(ready.end, step):
            way = ready.then(move)
        elif step.card != losing.card or step.goes_home:
            others = [] if step.goes_home else moves_of(ready.end, step.card)
            yield Clash(step, ready, has_way_round=bool(others))
            if not others:
                return
            builds = [move for move in others if move.target == HOME or ready.end[move.target]]
            way = ready.then((builds or others)[0])


def claim_of(before: Position, losing: CardStep, clash: Clash) -> Claim | None:
    """None unless it is the losing move itself that stands in the way."""
    step, position = clash.step, clash.way.end
    if clash.is_skipped:
        shifts_the_count = losing.move.source == WASTE and before.draw_size > 1
        return Claim.COUNT_SHIFTED if shifts_the_count else None
    if not is_made(position, losing):
        return None
    if losing.goes_home:
        return _sent_home(before, step) if step.host == losing.card else None
    if losing.fills_a_space:
        has_no_space = all(position[pile] for pile in position.rules.tableau)
        return Claim.SPACE_TAKEN if step.fills_a_space and has_no_space else None
    if step.host == losing.host:
        sources = pile_of(before, step.card).area, losing.move.source.area
        if sources[0] is Area.RESERVES and sources[1] is not Area.RESERVES:
            return Claim.HOST_TAKEN_FROM_RESERVE
        return Claim.HOST_TAKEN
    if step.card != losing.host:
        return None
    if not step.goes_home:
        return Claim.COVERED_BEFORE_MOVING
    lies_alone = all(p[pile_of(p, step.card)][0] == step.card for p in (before, position))
    leaves_a_space = lies_alone and not before.rules.refills
    return Claim.COVERED_BEFORE_SPACE if leaves_a_space else Claim.COVERED_BEFORE_HOME


def _sent_home(before: Position, step: CardStep) -> Claim:
    rules = before.rules
    hosts = [
        card for card in rules.cards if not building_objection(rules.building, step.card, card)
    ]
    left = [card for card in hosts if pile_of(before, card).area is not Area.FOUNDATIONS]
    is_by_colour = len({card.suit for card in hosts}) == 2
    return Claim.LAST_HOST_SENT_HOME if is_by_colour and len(left) == 1 else Claim.HOST_SENT_HOME


def granted(losing: CardStep, clash: Clash) -> Iterator[Position]:
    """The positions that would follow if the rules were bent for that one step."""
    step, position = clash.step, clash.way.end
    if clash.is_skipped:
        if move := move_for(position := _on_top(position, step.card), step):
            yield play(position, move)
        return
    source = pile_of(position, step.card)
    run = tuple(card for card in step.run if card in position[source])
    lifted = position.with_piles({source: tuple(c for c in position[source] if c not in run)})
    if step.goes_home:
        if home := lifted.home_of(step.card):
            yield lifted.with_piles({home: lifted[home] + run})
    elif losing.goes_home or step.card == losing.host:
        yield lifted.with_piles({step.move.target: lifted[step.move.target] + run})
    elif losing.card not in run:
        # The two cards share the place that they both want, and either may lie on top.
        cards = lifted[target := pile_of(lifted, losing.card)]
        for place in len(cards), cards.index(losing.card):
            yield lifted.with_piles({target: cards[:place] + run + cards[place:]})


def _on_top(position: Position, card: Card) -> Position:
    """As if the draws had stopped at the card."""
    talon = position[WASTE] + position[STOCK][::-1]
    drawn = talon.index(card) + 1
    return position.with_piles({WASTE: talon[:drawn], STOCK: talon[drawn:][::-1]})
