"""Winning lines are shown as hints, so they must look sensible."""

from functools import cache
from itertools import count, islice, pairwise

import pytest

from app.engine.actions import DRAW, read_action
from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.engine.moves import play_line
from app.engine.piles import Area
from app.solver.kernel.binding import Layout, Search
from app.solver.solve import MOST_BYTES, glance, solve
from tests.support.records import position_of, recorded_games

# A line is shortened by way of the hops, and tests of their own hold those to each game's rules.
each_kind_of_talon = pytest.mark.parametrize(
    "game", ["danish-canfield", "glenwood", "canfield", "canfield-rush", "gate", "double-canfield"]
)


@cache
def won_deals(game):
    """A win can take long to find, so each game also sets out from some way into a recorded one."""
    recorded = next(half_way(r) for r in recorded_games() if r["game"] == game and r["won"])
    starts = [recorded, *(deal(GAMES[game], f"lines-{number}") for number in range(4))]
    solved = ((start, solve(start, most_states=5000).line) for start in starts)
    found = list(islice(((start, line) for start, line in solved if line), 3))
    assert found
    return found


def half_way(record):
    steps = record["steps"][: len(record["steps"]) // 2]
    return play_line(position_of(record), (read_action(step["move"]) for step in steps))[-1]


@each_kind_of_talon
def test_a_line_never_returns_to_a_position(game):
    for opening, line in won_deals(game):
        assert len(set(play_line(opening, line))) == len(line) + 1


@each_kind_of_talon
def test_no_card_is_moved_to_one_pile_and_straight_on_to_another(game):
    lines = [[move for move in line if move != DRAW] for _, line in won_deals(game)]
    pairs = [pair for line in lines for pair in pairwise(line)]
    onward = [b for a, b in pairs if (a.target, a.size) == (b.source, b.size)]
    assert pairs
    assert [move for move in onward if move.target.area is Area.TABLEAU] == []


@pytest.mark.parametrize("game", ["danish-canfield", "canfield"])
def test_shortening_saves_a_sixth_of_the_moves_where_draws_are_unlimited(game):
    deals = won_deals(game)
    as_found = sum(len(glance(opening, 5000).line) for opening, _ in deals)
    assert sum(len(line) for _, line in deals) < as_found * 5 / 6


def test_the_rambling_win_of_an_exhaustive_search_is_made_short():
    openings = (deal(GAMES["danish-canfield"], f"lines-{number}") for number in count())
    for opening in openings:
        with Search(None, MOST_BYTES) as search:
            search.start(Layout(opening))
            search.run(20_000)
            if as_found := search.win(shortened=False):
                shortened = search.win(shortened=True)
                break
    assert play_line(opening, shortened)[-1].is_won
    assert len(shortened) < 0.8 * len(as_found)
