"""The kernel's copy of the rules says what the engine says."""

from random import Random

import pytest

from app.engine.actions import DRAW, Move
from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.engine.legality import legal_moves, moves_from
from app.engine.moves import draws, play, play_line, refilling_pile
from app.engine.piles import HOME, WASTE
from app.engine.rules import Spaces
from app.engine.safety import next_to_collect
from app.solver.kernel.binding import Layout, hops
from tests.engine.shapes import each_shape
from tests.solver.plain import late_position
from tests.support.records import ending_with, position_of


def every_hop(position):
    return hops(Layout(position), only_worth_trying=False)


def arrangement(position):
    """No rule tells one pile from another, and the talon is whatever is nowhere else."""
    rules, faces = position.rules, position.faces()
    tableau = tuple(sorted(faces[pile] for pile in rules.tableau))
    return tableau, *(faces[pile] for pile in (*rules.reserves, *rules.foundations))


def by_the_engine(position):
    """After draws, only the moves that take a card from the waste, if only as a refill."""
    rules, found = position.rules, [(position, m) for m in legal_moves(position) if m != DRAW]
    sources = rules.sources if rules.spaces is Spaces.REFILLED_THEN_FROM_WASTE else [WASTE]
    for drawn in draws(position):
        moves = moves_from(drawn, sources)
        found += [(drawn, m) for m in moves if WASTE in (m.source, refilling_pile(drawn, m))]
    return {arrangement(play(at, move)) for at, move in found}


def by_the_kernel(position):
    for line in every_hop(position):
        after = play_line(position, line)[-1]
        yield from by_the_kernel(after) if line[-1] == DRAW else [arrangement(after)]


@each_shape
def test_hops_are_legal_and_lead_to_the_same_arrangements_as_the_engines_moves(rules):
    random, compared = Random(1), 0
    # A whole stock takes long to go through, and a late position has the rarer moves.
    for position, length in (deal(rules, "1"), 6), (late_position(rules, random, 24), 25):
        for _ in range(length):
            lines = every_hop(position)
            assert len(set(lines)) == len(lines)
            assert set(by_the_kernel(position)) ^ by_the_engine(position) <= {arrangement(position)}
            compared += len(lines)
            if not lines:
                break
            position = play_line(position, random.choice(lines))[-1]
    assert compared > 10


@each_shape
def test_a_card_that_the_engine_calls_safe_is_the_only_kind_that_is_forced(rules):
    random, forced = Random(2), 0
    for _ in range(30):
        position = late_position(rules, random, random.randint(10, 30))
        worth_trying = hops(Layout(position), only_worth_trying=True)
        every = set(every_hop(position))
        assert set(worth_trying) <= every
        left_out = every - set(worth_trying)
        if any(len(line) == 1 for line in left_out) and worth_trying[0][0].source in rules.tableau:
            assert next_to_collect(position)
            assert [line[0].target for line in worth_trying] == [HOME]
            forced += 1
    assert forced


@pytest.mark.parametrize(
    ("piles", "is_forced"),
    [
        # The black queens are home, so nothing can need a red king.
        ({"t1": "KH", "t2": "KD"}, True),
        # The jack of spades may need the queen.
        ({"t1": "QH", "t2": "KS", "r1": "TS JS QS KH"}, False),
    ],
)
def test_a_card_goes_home_at_once_only_if_nothing_could_need_it(piles, is_forced):
    position = position_of({"game": "danish-canfield", "layout": ending_with(**piles)})
    lines = hops(Layout(position), only_worth_trying=True)
    assert (Move(GAMES["danish-canfield"].tableau[0], HOME),) in lines
    assert (len(lines) == 1) == is_forced
