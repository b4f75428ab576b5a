"""A review's stages: the move that lost, and its cause."""

from dataclasses import replace
from random import Random

import pytest

from app.engine.actions import DRAW, Command, read_line
from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.engine.game import act, begin
from app.engine.moves import play_line
from app.engine.piles import STOCK
from app.solver.analysis import UNDECIDED, Analysis, Verdict
from app.solver.review import stages
from app.solver.review.boundary import Boundary
from app.solver.review.findings import Findings, Stage
from app.solver.review.odds import MOST_SHUFFLES, Cause, Odds, shuffled, with_another_shuffle
from app.solver.review.stages import Review
from app.solver.solve import glance
from benchmarks import casual_player
from tests.support.records import POSITIONS, position_of


def reviewed(game):
    line = game.line()
    nothing_known = Findings(-1, len(line) + 1)
    review = Review(game.opening, line, game.seen_before_each_move(), nothing_known, True)
    while review.found.stage is not Stage.DONE:
        review = replace(review, found=review.run())
    return review.found


def trap_review(found, knows_par=True):
    trap = position_of(POSITIONS["trap"])
    return Review(trap, read_line("t3-f t1-f"), (set(), set()), found, knows_par)


def casual_loss(name, seed):
    return casual_player.play(deal(GAMES[name], seed), Random(seed))


@pytest.mark.parametrize(
    ("name", "seed", "cause"),
    [
        ("danish-canfield", "lost-1", Cause.MISTAKE),
        ("danish-canfield", "lost-10", Cause.LUCK),
        ("glenwood", "lost-7", Cause.MISTAKE),
    ],
)
def test_the_losing_move_is_proved_from_both_sides_and_has_its_cause(name, seed, cause):
    game = casual_loss(name, seed)
    found, path = reviewed(game), play_line(game.opening, game.line())
    number = found.losing_move(len(game.line()))
    assert play_line(path[number - 1], read_line(found.win))[-1].is_won
    assert glance(path[number], 50_000).verdict is Verdict.LOST
    assert found.odds.cause is cause


@pytest.mark.parametrize(("better", "keeps_odds"), [("t1-f r1-t1", True), ("draw t1-f", False)])
def test_odds_are_dropped_if_the_reason_has_another_better_move(better, keeps_odds, monkeypatch):
    monkeypatch.setattr(stages, "explain", lambda it: replace(it, win=read_line(better)))
    found = Findings(0, 1, "t1-f", odds=Odds(unseen=0), stage=Stage.REASON)
    assert (trap_review(found).run().odds is not None) == keeps_odds


@pytest.mark.parametrize(
    ("found", "knows_par", "after", "stage"),
    [
        (Findings(-1, 3), True, None, Stage.GLANCE),
        (Findings(0, 2), True, Stage.GLANCE, Stage.LOOK),
        (Findings(0, 2), False, Stage.LAST_TRY, Stage.PAR),
        (Findings(0, 1), True, Stage.GLANCE, Stage.BETTER),
        (Findings(0, 1), True, Stage.BETTER, Stage.REASON),
        (Findings(0, 1), True, Stage.CAUSE, Stage.DONE),
        (Findings(2, 3, solution="t1-f"), False, None, Stage.DONE),
        (Findings(-1, 0), False, None, Stage.DONE),
    ],
)
def test_a_stage_with_nothing_to_do_is_passed_over(found, knows_par, after, stage):
    assert trap_review(found, knows_par).moved_on(found, after).stage is stage


@pytest.mark.parametrize(
    ("stage", "last_winnable", "first_lost"),
    [(Stage.GLANCE, 0, 1), (Stage.LOOK, 0, 1), (Stage.DIG, 0, 1), (Stage.LAST_TRY, -1, 2)],
)
def test_each_stage_of_the_search_narrows_what_is_undecided(stage, last_winnable, first_lost):
    found = trap_review(Findings(-1, 3, stage=stage)).run()
    assert (found.last_winnable, found.first_lost) == (last_winnable, first_lost)


def test_a_trapped_reserve_is_traced_back_while_there_is_time():
    path = play_line(position_of(POSITIONS["trap"]), read_line("t3-f t1-f"))
    for seconds, first_lost in (600, 1), (-1, 3):
        boundary = Boundary(path, Findings(-1, 3), seconds)
        boundary.look_for_a_trapped_reserve(1000)
        assert boundary.found == Findings(-1, first_lost)


def test_a_trapped_reserve_is_looked_for_where_no_search_decides(monkeypatch):
    for search in "glance", "analysis_of":
        monkeypatch.setattr(f"app.solver.review.boundary.{search}", lambda *_, **__: UNDECIDED)
    assert trap_review(Findings(-1, 3, stage=Stage.LOOK)).run().first_lost == 1


def test_bisecting_goes_round_a_position_that_it_cannot_decide(monkeypatch):
    verdicts = [Verdict.WINNABLE] * 3 + [Verdict.UNKNOWN] * 2 + [Verdict.LOST] * 4
    monkeypatch.setattr("app.solver.review.boundary.glance", lambda it, *_: Analysis(it))
    boundary = Boundary(verdicts, Findings(-1, 9))
    boundary.bisect(states=1, searches=9)
    assert (boundary.found, boundary.found.losing_move(8)) == (Findings(2, 5), None)


def test_a_win_that_there_is_no_time_to_tidy_is_kept(monkeypatch):
    monkeypatch.setattr(stages, "_USUAL_SECONDS", -1)
    assert trap_review(Findings(0, 1, "t1-f", stage=Stage.BETTER)).run().win == "t1-f"


@pytest.mark.parametrize(
    ("moves", "wins"),
    [("t3-f t1-f", (0, 1, 1)), ("t1-f t3-f", (1, 0, 1)), ("t3-f t3-f", (0, 0, 0))],
)
def test_a_shuffle_counts_for_each_move_that_wins_it(moves, wins):
    trap = position_of(POSITIONS["trap"])
    odds = with_another_shuffle(Odds(0), trap, set(trap.rules.cards), read_line(moves))
    assert odds == Odds(0, 1, *wins)


def test_odds_are_taken_up_where_they_were_left_until_they_are_enough(monkeypatch):
    odds = Odds(9, MOST_SHUFFLES - 1, played=3, better=3, either=3)
    review = trap_review(Findings(0, 1, "t1-f", odds=odds, stage=Stage.CAUSE))
    for seconds, shuffles, stage in (0, 47, Stage.CAUSE), (600, 48, Stage.DONE):
        monkeypatch.setattr(stages, "_USUAL_SECONDS", seconds)
        found = review.run()
        assert (found.odds.shuffles, found.stage) == (shuffles, stage)


def test_walking_back_stops_at_the_first_position_that_is_not_lost():
    path = play_line(position_of(POSITIONS["trap"]), read_line("t3-f t1-f"))
    for states, last_winnable, first_lost in (1000, 0, 1), (0, -1, 3):
        boundary = Boundary(path, Findings(-1, 3), seconds=600)
        boundary.walk_back(states)
        found = boundary.found
        assert (found.last_winnable, found.first_lost) == (last_winnable, first_lost)
        assert play_line(path[0], read_line(found.win))[-1].is_won == (last_winnable == 0)


def test_shuffles_owe_nothing_to_where_the_unseen_cards_lie_and_move_no_seen_card():
    game = begin(deal(GAMES["danish-canfield"], "1"))
    for action in DRAW, DRAW, Command.RESTART:
        game = act(game, action)
    real, seen = game.position, game.seen
    other = shuffled(real, seen, Random(1))
    assert other != real
    assert shuffled(other, seen, Random(2)) == shuffled(real, seen, Random(2))
    # The six cards that were drawn are face down again, but the player knows where they are.
    assert other[STOCK][-6:] == real[STOCK][-6:]
    assert other[STOCK][:-6] != real[STOCK][:-6]


def test_a_move_is_judged_by_what_had_been_seen_when_it_was_last_made():
    game = begin(deal(GAMES["danish-canfield"], "1"))
    for action in DRAW, DRAW, Command.UNDO, Command.UNDO, Command.REDO, DRAW, DRAW, DRAW:
        game = act(game, action)
    assert [len(seen) for seen in game.seen_before_each_move()] == [18, 18, 18, 21]


@pytest.mark.parametrize(
    ("odds", "cause", "is_enough"),
    [
        (Odds(unseen=1), Cause.MISTAKE, True),
        (Odds(unseen=2), Cause.UNKNOWN, False),
        (Odds(20, shuffles=5, played=0, better=5, either=5), Cause.UNKNOWN, False),
        (Odds(20, shuffles=6, played=0, better=6, either=6), Cause.MISTAKE, True),
        (Odds(20, shuffles=12, played=11, better=11, either=12), Cause.LUCK, True),
        (Odds(20, shuffles=6, played=5, better=6, either=6), Cause.LUCK, False),
        (Odds(20, MOST_SHUFFLES, played=0, better=3, either=3), Cause.UNKNOWN, True),
        (Odds(20, MOST_SHUFFLES, played=28, better=40, either=40), Cause.UNKNOWN, True),
    ],
)
def test_a_cause_is_named_only_on_clear_evidence(odds, cause, is_enough):
    assert (odds.cause, odds.is_enough) == (cause, is_enough)
    assert Findings(0, 1, odds=odds).cause is (cause if is_enough else Cause.UNKNOWN)


def test_even_clear_odds_want_two_dozen_shuffles_unless_there_is_nothing_to_shuffle():
    clear = [Odds(20, shuffles, played=0, better=20, either=20) for shuffles in (23, 24)]
    assert [odds.wants_more for odds in (*clear, Odds(unseen=1))] == [True, False, False]
