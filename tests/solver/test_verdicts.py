"""No verdict is ever wrong. Searches end by their size, so the machine's speed plays no part."""

from collections import Counter
from dataclasses import replace
from itertools import count, islice
from random import Random

import pytest

from app.engine.actions import read_line
from app.engine.cards import Rank
from app.engine.catalogue import GAMES, every_rule_set, read_rules
from app.engine.deal import deal
from app.engine.layout import read_layout, write_layout
from app.engine.legality import legal_moves
from app.engine.moves import play, play_line
from app.engine.rules import Build, Runs, Spaces
from app.solver.analysis import UNDECIDED, Analysis, Verdict, checked_win
from app.solver.kernel.binding import Layout, Outcome, Search, is_reserve_trapped
from app.solver.rating.panel import panel_games
from app.solver.solve import MOST_BYTES, glance, solve
from app.solver.weights import weights_for
from tests.engine.shapes import (
    MADE_UP,
    NARROW,
    TWO_DECKS_IN_SUIT,
    ending_of,
    made_up,
    name_of,
)
from tests.solver.plain import can_be_won, late_position
from tests.support.records import (
    POSITIONS,
    ending_with,
    layout_with,
    position_of,
    recorded_games,
    records,
)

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


def exhaustively(position, most_states):
    with Search(None, MOST_BYTES) as search:
        search.start(Layout(position))
        return search.run(most_states)


def swept(position, most_states):
    """What `solve` begins with. It spares the replay of a win, which is most of the cost."""
    with Search(weights_for(position.rules).guide, MOST_BYTES) as search:
        search.start(Layout(position))
        return search.run(most_states).outcome


def test_no_deal_with_a_known_win_is_called_lost():
    positions = [position_of(record) for record in SOLVED if record["verdict"] == "winnable"]
    outcomes = Counter(swept(position, 3000) for position in positions)
    assert outcomes.keys() == {Outcome.WON, Outcome.UNDECIDED}
    assert outcomes[Outcome.WON] > 400
    assert not any(is_reserve_trapped(Layout(position), 1000) for position in positions)


def test_most_deals_that_are_known_to_be_lost_are_proved_so():
    lost = [position_of(record) for record in SOLVED if record["verdict"] == "lost"]
    found = Counter(glance(position, 10_000) for position in lost)
    assert found.keys() <= {Analysis(Verdict.LOST), UNDECIDED}
    assert found[Analysis(Verdict.LOST)] > 35


@pytest.mark.parametrize("trap", TRAPS, ids=lambda trap: f"{trap['game']}: {trap['shortcut']}")
def test_a_position_that_a_shortcut_would_lose_is_won(trap):
    assert solve(position_of(trap)).verdict is Verdict.WINNABLE


@each_small_shape
def test_late_positions_get_the_verdict_of_a_plain_search(rules):
    """The engine plays through each win that `solve` claims, so only losses are searched."""
    random, compared = Random(name_of(rules)), Counter()
    for _ in range(TRIES):
        position = late_position(rules, random, cards_left=random.randint(10, 18))
        outcome = exhaustively(position, 10**6).outcome
        if outcome == Outcome.WON:
            assert swept(position, 10**6) == Outcome.WON, position
            if compared["won"] < 3:
                assert solve(position).verdict is Verdict.WINNABLE, position
            compared["won"] += 1
        else:
            assert (outcome, solve(position).verdict) == (Outcome.LOST, Verdict.LOST), position
            is_won = can_be_won(position, most_positions=120)
            assert not is_won, position
            compared["lost"] += is_won is False
        if min(compared["won"], compared["lost"]) >= 3:
            return
    pytest.fail(f"Too few positions of one kind were compared: {compared}")


@each_small_shape
def test_a_late_position_is_one_that_the_engine_would_take(rules):
    position = late_position(rules, Random(name_of(rules)), cards_left=20)
    assert read_layout(rules, write_layout(position.piles), position.redeals_used) == position


@pytest.mark.parametrize("rules", [r for r in MADE_UP if r is not TWO_DECKS_IN_SUIT], ids=name_of)
def test_a_whole_deal_of_another_shape_is_won(rules):
    openings = (deal(rules, f"shape-{number}") for number in range(30))
    solved = ((opening, glance(opening, 10_000)) for opening in openings)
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
    assert str(solve(position).line[0]) == "r1-f"


def test_a_search_that_starts_again_trusts_its_losses_only_for_the_same_cards():
    # The same cards are out of the talon in both, but the reserve's lie in another order.
    rules = replace(GAMES["acme"], tableau_count=1)
    lost, won = (
        read_layout(rules, ending_with(t1="KC", r1=reserve))
        for reserve in ("TC 9C QC JC", "QC JC TC 9C")
    )
    with Search(None, MOST_BYTES) as search:
        for position in lost, won, lost:
            search.start(Layout(position))
            assert (search.run(1000).outcome == Outcome.WON) == can_be_won(position, 1000)
    assert can_be_won(won, 1000)
    assert not can_be_won(lost, 1000)


@pytest.mark.parametrize("game", ["glenwood", "casino-canfield", "chameleon", "gate", "acme"])
def test_the_waste_is_called_buried_only_where_a_plain_search_loses(game):
    rules, random, buried = replace(GAMES[game], tableau_count=2), Random(game), 0
    for _ in range(TRIES):
        position = late_position(rules, random, cards_left=random.randint(12, 24))
        position = replace(position, redeals_used=rules.redeals)
        if exhaustively(position, 0).outcome == Outcome.LOST and legal_moves(position):
            buried += (is_won := can_be_won(position, 300)) is False
            assert not is_won, position
        if buried == 25:
            return
    pytest.fail(f"Only {buried} wastes were buried.")


@pytest.mark.parametrize("game", ["glenwood", "rainbow", "rainfall", "canfield-rush", "storehouse"])
def test_no_waste_is_called_buried_on_the_way_to_a_simple_players_win(game):
    """Those players owe nothing to the prunings, and pile up long wastes."""
    openings = (deal(GAMES[game], f"buried-{number}") for number in count())
    games = ((opening, one) for opening in openings for one in islice(panel_games(opening), 8))
    won = islice((play_line(opening, one.line) for opening, one in games if one.is_won), 25)
    on_the_last_pass = [at for path in won for at in path[::2] if not at.redeals_left]
    assert on_the_last_pass
    for position in on_the_last_pass:
        assert exhaustively(position, 0).outcome != Outcome.LOST


def test_the_reserve_is_never_called_trapped_along_a_winning_line():
    wins = [record for record in SOLVED if record.get("line")][::6]
    assert min(len(wins), len(TRAPS)) > 20
    for record in wins + TRAPS:
        positions = play_line(position_of(record), read_line(record["line"]))
        for position in positions[1::12]:
            assert not is_reserve_trapped(Layout(position), 20_000)


@pytest.mark.parametrize("game", GAMES)
def test_no_position_on_the_way_to_a_recorded_win_is_called_lost(game):
    wins = [record for record in recorded_games() if record["game"] == game and record["won"]]
    assert wins
    for record in wins[:4]:
        line = read_line(" ".join(step["move"] for step in record["steps"]))
        for position in play_line(position_of(record), line)[1::9]:
            assert swept(position, 300) != Outcome.LOST
            assert not is_reserve_trapped(Layout(position), 1000)


@each_small_shape
def test_the_reserve_is_never_called_trapped_where_a_search_can_empty_it(rules):
    random, trapped = Random(name_of(rules)), 0
    for _ in range(TRIES):
        position = late_position(rules, random, cards_left=random.randint(16, 26))
        if is_reserve_trapped(Layout(position), most_states=1000):
            trapped += 1
            assert exhaustively(position, 20_000).fewest_in_reserve > 0
        if trapped >= 10:
            return
    pytest.fail("Too few positions were trapped.")


def test_a_trapped_reserve_proves_a_loss_without_a_search():
    position = deal(read_rules("danish-canfield"), "tune-1")
    assert exhaustively(position, 300).outcome == Outcome.UNDECIDED
    assert solve(position, most_states=300) == Analysis(Verdict.LOST)


def test_the_trap_is_won_by_the_ten_and_lost_by_the_queen():
    trap = position_of(POSITIONS["trap"])
    ten, queen = read_line("t1-f t3-f")
    assert solve(trap).line[0] == ten
    assert solve(play(trap, queen)) == Analysis(Verdict.LOST)


def test_a_sweep_that_runs_out_of_memory_leaves_the_verdict_to_a_plainer_search(monkeypatch):
    monkeypatch.setattr("app.solver.solve._BYTES_FOR_A_SWEEP", 0)
    trap = position_of(POSITIONS["trap"])
    verdicts = [solve(play(trap, move)).verdict for move in read_line("t1-f t3-f")]
    assert verdicts == [Verdict.WINNABLE, Verdict.LOST]


def test_shuttling_the_queen_is_not_offered_as_a_way_on():
    assert solve(position_of(POSITIONS["shuttle"])) == Analysis(Verdict.LOST)


def test_a_position_that_only_looks_dead_gets_the_verdict_of_a_plain_search():
    late = position_of(POSITIONS["late"])
    expected = {True: Verdict.WINNABLE, False: Verdict.LOST}[can_be_won(late, 100_000)]
    assert solve(late).verdict is expected


def test_a_won_position_is_winnable_with_nothing_left_to_do():
    record = next(record for record in SOLVED if record.get("line"))
    won = play_line(position_of(record), read_line(record["line"]))[-1]
    assert solve(won) == Analysis(Verdict.WINNABLE, ())


def test_a_base_that_can_never_be_chosen_is_a_loss():
    assert solve(read_layout(read_rules("glenwood"), layout_with())).verdict is Verdict.LOST


def test_a_search_that_is_cut_short_says_unknown():
    position = deal(read_rules("rainbow"), "1")
    assert solve(position, -1) == UNDECIDED
    assert solve(position, most_states=5) == UNDECIDED


@pytest.mark.parametrize("line", ["t1-f", "t2-t3:9"], ids=["unfinished", "illegal"])
def test_a_line_that_the_engine_does_not_confirm_is_no_proof(line):
    assert checked_win(position_of(POSITIONS["trap"]), read_line(line)) == UNDECIDED
