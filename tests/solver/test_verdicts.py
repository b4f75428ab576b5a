"""No verdict is ever wrong. Searches end by their size, so the machine's speed plays no part."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from math import inf
from random import Random

import pytest

from app.engine.actions import read_line
from app.engine.cards import Rank
from app.engine.catalogue import GAMES, every_rule_set, read_rules
from app.engine.deal import deal
from app.engine.layout import read_layout
from app.engine.moves import play, play_line
from app.engine.rules import Build, Runs, Spaces
from app.solver.analysis import UNDECIDED, Analysis, Verdict, checked_win
from app.solver.budget import Budget, OutOfBudget
from app.solver.search.guide import Guide
from app.solver.search.hops import Hopper
from app.solver.search.relaxed import reserve_is_trapped
from app.solver.search.state import TO_FOUNDATION, pack
from app.solver.search.sweep import Search
from app.solver.search.visits import Visits
from app.solver.search.weights import weights_for
from app.solver.solve import glance, solve, starts_of
from tests.engine.shapes import (
    MADE_UP,
    NARROW,
    TWO_DECKS,
    TWO_DECKS_IN_SUIT,
    ending_of,
    made_up,
    name_of,
)
from tests.solver.plain import can_be_won, late_position
from tests.support.records import POSITIONS, layout_with, position_of, recorded_games, records

TRIES = 2000
# With many piles a small position is hardly ever lost, so those games keep their policies on three.
each_small_shape = pytest.mark.parametrize(
    "rules",
    [
        replace(rules, tableau_count=3) if rules.tableau_count > 4 else rules
        for rules in (*every_rule_set(), *NARROW)
    ],
    ids=name_of,
)
SOLVED = records("solved-deals.jsonl.gz")
TRAPS = records("solver-traps.jsonl")


def wins(position, line):
    return play_line(position, line)[-1].is_won


@pytest.fixture
def without_shortening(monkeypatch):
    """It takes most of an easy deal's time, and has no say in the verdict."""
    monkeypatch.setattr("app.solver.solve.shorten", lambda hopper, start, hops, budget: hops)


@pytest.mark.usefixtures("without_shortening")
def test_no_verdict_contradicts_the_solved_deals():
    found = Counter()
    for record in SOLVED:
        position = position_of(record)
        analysis = solve(position, inf, most_in_memory=4000)
        found[record["verdict"], analysis.verdict] += 1
        assert bool(analysis.line) == (analysis.verdict is Verdict.WINNABLE)
    assert found["winnable", "lost"] == found["lost", "winnable"] == 0
    assert found["winnable", "winnable"] > 350
    assert found["lost", "lost"] > 25


@pytest.mark.usefixtures("without_shortening")
@pytest.mark.parametrize("trap", TRAPS, ids=lambda trap: f"{trap['game']}: {trap['shortcut']}")
def test_a_position_that_a_shortcut_would_lose_is_won(trap):
    assert solve(position_of(trap), inf).verdict is Verdict.WINNABLE


@pytest.mark.usefixtures("without_shortening")
@each_small_shape
def test_late_positions_get_the_verdict_of_a_plain_search(rules):
    random, compared = Random(name_of(rules)), Counter()
    for _ in range(TRIES):
        position = late_position(rules, random, cards_left=random.randint(10, 18))
        if (expected := can_be_won(position, most_positions=120)) is not None:
            verdict = Verdict.WINNABLE if expected else Verdict.LOST
            assert solve(position, inf).verdict is verdict, position
            compared[expected] += 1
        if min(compared[True], compared[False]) >= 4:
            return
    pytest.fail(f"Too few positions of one kind were compared: {compared}")


@pytest.mark.usefixtures("without_shortening")
@pytest.mark.parametrize("rules", [r for r in MADE_UP if r is not TWO_DECKS_IN_SUIT], ids=name_of)
def test_a_whole_deal_of_another_shape_is_won(rules):
    openings = (deal(rules, f"shape-{number}") for number in range(30))
    solved = ((opening, solve(opening, inf, most_in_memory=10_000)) for opening in openings)
    assert any(wins(opening, analysis.line) for opening, analysis in solved)


def with_twins(rules, **piles):
    return read_layout(rules, ending_of(rules, **piles))


def test_the_twin_that_frees_the_way_takes_the_one_place_that_there_is():
    rules = made_up(
        "twins",
        decks=2,
        tableau_count=3,
        build=Build.SAME_SUIT,
        base=Rank.ACE,
        runs=Runs.WHOLE_PILE,
        spaces=Spaces.RESERVE_THEN_WASTE,
    )
    # One foundation wants a Q♣. The other wants the J♣, which lies under the reserve's Q♣.
    position = with_twins(rules, r1="QD QH KC JC QC", t1="KC QC", t2="KD", t3="KH")
    assert can_be_won(position, 1000)
    assert str(solve(position, inf).line[0]) == "r1-f"


def test_it_matters_which_twin_has_left_the_talon():
    position = with_twins(TWO_DECKS, w="QC KC QC KC")
    hopper, start = Hopper(TWO_DECKS), pack(position)
    visits = Visits(hopper)
    queen, king, other_queen, other_king = start.talon
    # The same places are within reach in both, but other cards lie there.
    rest = start._replace(wanted=hopper.after(start, (queen, TO_FOUNDATION)).wanted, cursor=0)
    lost = rest._replace(talon=bytes([king, other_queen, other_king]))
    won = rest._replace(talon=bytes([king, other_king, queen]))
    assert visits.add(lost)
    assert visits.add(won)
    assert not visits.add(won)


def test_the_reserve_is_never_called_trapped_along_a_winning_line():
    for record in [record for record in SOLVED if record.get("line")][::6] + TRAPS:
        positions = play_line(position_of(record), read_line(record["line"]))
        hopper = Hopper(positions[0].rules)
        for position in positions[1::12]:
            assert not reserve_is_trapped(hopper, pack(position), Budget(inf))


@pytest.mark.parametrize("game", GAMES)
def test_no_position_on_the_way_to_a_recorded_win_is_called_lost(game):
    wins = [record for record in recorded_games() if record["game"] == game and record["won"]]
    for record in wins[:4]:
        line = read_line(" ".join(step["move"] for step in record["steps"]))
        for position in play_line(position_of(record), line)[1::9]:
            assert glance(position, most_states=60).verdict is not Verdict.LOST
            assert not reserve_is_trapped(Hopper(position.rules), pack(position), Budget(inf), 60)


@each_small_shape
def test_the_reserve_is_never_called_trapped_where_a_search_can_empty_it(rules):
    hopper, random, trapped = Hopper(rules), Random(name_of(rules)), 0
    for _ in range(TRIES):
        for start in starts_of(late_position(rules, random, cards_left=random.randint(16, 26))):
            if reserve_is_trapped(hopper, start, Budget(inf), most_states=100):
                trapped += 1
                search = Search(hopper, Guide(hopper, weights_for(rules)), [start])
                with suppress(OutOfBudget):
                    assert search.find_win(Budget(inf, most_states=300)) is None
                assert search.furthest()[1] > 0
        if trapped >= 4:
            return
    pytest.fail("Too few positions were trapped.")


def test_a_trapped_reserve_proves_a_loss_without_a_search():
    position = deal(read_rules("danish-canfield"), "tune-1")
    assert solve(position, inf, most_in_memory=0) == Analysis(Verdict.LOST)


def test_the_trap_is_won_by_the_ten_and_lost_by_the_queen():
    trap = position_of(POSITIONS["trap"])
    ten, queen = read_line("t1-f t3-f")
    assert solve(trap, inf).line[0] == ten
    assert solve(play(trap, queen), inf) == Analysis(Verdict.LOST)


def test_shuttling_the_queen_is_not_offered_as_a_way_on():
    assert solve(position_of(POSITIONS["shuttle"]), inf) == Analysis(Verdict.LOST)


def test_a_position_that_only_looks_dead_gets_the_verdict_of_a_plain_search():
    late = position_of(POSITIONS["late"])
    expected = {True: Verdict.WINNABLE, False: Verdict.LOST}[can_be_won(late, 100_000)]
    assert solve(late, inf).verdict is expected


def test_a_won_position_is_winnable_with_nothing_left_to_do():
    record = next(record for record in SOLVED if record.get("line"))
    won = play_line(position_of(record), read_line(record["line"]))[-1]
    assert solve(won, inf) == Analysis(Verdict.WINNABLE, ())


def test_a_base_that_can_never_be_chosen_is_a_loss():
    assert solve(read_layout(read_rules("glenwood"), layout_with()), inf).verdict is Verdict.LOST


def test_a_search_that_is_cut_short_says_unknown():
    position = deal(read_rules("rainbow"), "1")
    assert solve(position, -1) == UNDECIDED
    assert solve(position, inf, most_in_memory=0) == UNDECIDED


@pytest.mark.parametrize("line", ["t1-f", "t2-t3:9"], ids=["unfinished", "illegal"])
def test_a_line_that_the_engine_does_not_confirm_is_no_proof(line):
    assert checked_win(position_of(POSITIONS["trap"]), read_line(line)) == UNDECIDED
