"""Winning lines are shown as hints, so they must look sensible."""

from functools import cache
from itertools import count, islice, pairwise
from math import inf

import pytest

from app.engine.actions import DRAW, read_action
from app.engine.catalogue import CANFIELD, GAMES, MAIN_GAMES
from app.engine.deal import deal
from app.engine.moves import play_line
from app.engine.piles import Area
from app.solver.budget import Budget
from app.solver.search.hops import Hopper
from app.solver.search.shorten import shorten
from app.solver.search.state import TO_FOUNDATION, TO_SPACE, pack
from app.solver.solve import solve
from tests.support.records import position_of, recorded_games


@cache
def won_deals(game):
    """A win can take long to find, so most games set out from some way into a recorded one."""
    if GAMES[game] in (*MAIN_GAMES, CANFIELD):
        starts, wins = (deal(GAMES[game], f"lines-{number}") for number in count()), 6
    else:
        starts, wins = (half_way(r) for r in recorded_games() if r["game"] == game and r["won"]), 1
    solved = ((start, solve(start, inf, most_in_memory=5000).line) for start in starts)
    found = list(islice(((start, line) for start, line in solved if line), wins))
    assert len(found) == wins
    return found


def half_way(record):
    steps = record["steps"][: len(record["steps"]) // 2]
    return play_line(position_of(record), (read_action(step["move"]) for step in steps))[-1]


@pytest.mark.parametrize("game", GAMES)
def test_a_line_never_returns_to_a_position(game):
    for opening, line in won_deals(game):
        assert len(set(play_line(opening, line))) == len(line) + 1


@pytest.mark.parametrize("game", GAMES)
def test_no_card_is_moved_to_one_pile_and_straight_on_to_another(game):
    for _, line in won_deals(game):
        for first, second in pairwise(move for move in line if move != DRAW):
            if first.target == second.source and first.size == second.size:
                assert second.target.area is not Area.TABLEAU


@pytest.mark.parametrize("game", ["danish-canfield", "canfield"])
def test_shortening_saves_a_quarter_of_the_moves_where_draws_are_unlimited(game, monkeypatch):
    deals = won_deals(game)
    monkeypatch.setattr("app.solver.solve.shorten", lambda hopper, start, hops, budget: hops)
    as_found = sum(len(solve(opening, inf).line) for opening, _ in deals)
    assert sum(len(line) for _, line in deals) < 0.75 * as_found


def test_a_detour_is_dropped_unless_the_budget_has_ended():
    home = {f"f{suit}": " ".join(rank + suit for rank in "A23456789T") for suit in "CDHS"}
    piles = {"t1": "KC QD", "t2": "KD QC", "r1": "KH KS QH QS JC JD JH JS", **home}
    position = position_of({"game": "danish-canfield", "layout": piles})
    hopper, start = Hopper(position.rules), pack(position)
    king, queen = start.tableau[2]
    hops = [(queen, TO_SPACE), (queen, king)]
    state = start
    while options := [hop for hop in hopper.hops(state) if hop[1] == TO_FOUNDATION]:
        hops.append(options[0])
        state = hopper.after(state, options[0])

    assert len(hops) == 2 + 12
    assert shorten(hopper, start, hops, Budget(-1)) == hops
    assert sorted(shorten(hopper, start, hops, Budget(inf))) == sorted(hops[2:])
