"""Making puzzles, and judging the moves in them."""

from dataclasses import replace
from itertools import count

import pytest

from app.engine.actions import DRAW, read_line
from app.engine.cards import read_card
from app.engine.catalogue import GAMES, MAIN_GAMES
from app.engine.deal import deal
from app.engine.legality import legal_moves
from app.engine.moves import play, play_line
from app.engine.piles import WASTE
from app.solver.analysis import Verdict
from app.solver.puzzles import maker
from app.solver.puzzles.judge import JudgeMoves, Ruling
from app.solver.puzzles.maker import FindPuzzle, Wanted, kinds_in, puzzle_of
from app.solver.puzzles.puzzle import LONGEST_SOLUTION, puzzle_from, shows_soon
from app.solver.rating.panel import panel_games
from app.solver.reasons.reason import Claim, Kind, Mistake, Reason
from app.solver.reasons.steps import cards_moved, steps_of
from app.solver.solve import glance
from tests.puzzles.samples import PASSED, SAMPLES, SPACE
from tests.support.playing import TWO_BASES
from tests.support.records import position_of


@pytest.mark.parametrize("rules", MAIN_GAMES, ids=lambda rules: rules.name)
def test_a_new_puzzle_can_be_won_and_its_trap_loses(rules):
    puzzle = FindPuzzle(Wanted(rules, 2, Kind.SPACE), "test", seconds=60).run()
    assert (puzzle.reason.kind, puzzle.difficulty in (1, 2, 3)) == (Kind.SPACE, True)
    assert play_line(puzzle.position, read_line(puzzle.win))[-1].is_won
    trapped = play(puzzle.position, read_line(puzzle.trap)[0])
    assert glance(trapped, 10**6).verdict is Verdict.LOST
    assert cards_moved(puzzle.solution) <= LONGEST_SOLUTION


def test_a_puzzle_is_easiest_if_simple_players_solve_it_and_otherwise_goes_by_its_length():
    made = [puzzle_of(GAMES["danish-canfield"], seed) for seed in ("g124", "g7", "g19", "g74")]
    assert [puzzle.difficulty for puzzle in made] == [1, 2, 3, 4]
    _, one, few, many = (cards_moved(puzzle.solution) for puzzle in made)
    assert 1 == one < few <= 3 < many


@pytest.mark.parametrize(
    ("seed", "kind", "is_made"),
    [
        pytest.param("g85", None, True, id="one count in four is kept"),
        pytest.param("g14", None, False, id="the others are not"),
        pytest.param("g50", Kind.COUNT, True, id="unless a count is wanted"),
        pytest.param("g85", Kind.SPACE, False, id="another kind"),
        pytest.param("g78", None, False, id="a pile of eight under a reserve"),
        pytest.param("g87", None, False, id="a trap that does not tempt"),
    ],
)
def test_not_every_mistake_makes_a_puzzle(seed, kind, is_made):
    assert bool(puzzle_of(GAMES["danish-canfield"], seed, kind)) == is_made


def test_any_pile_has_room_once_the_reserve_is_gone(monkeypatch):
    monkeypatch.setattr(maker, "_LONGEST_PILE", 0)
    assert not puzzle_of(GAMES["danish-canfield"], "g19").position.has_reserve_cards


def test_the_point_must_show_within_eight_cards_however_many_draws_it_takes():
    win = read_line("draw w-f") * 9
    assert [shows_soon(replace(SPACE.reason, point=n), win) for n in (16, 18)] == [True, False]


@pytest.mark.parametrize(
    ("kind", "found", "is_met"),
    [
        (None, (2, Kind.COUNT), True),
        (None, (3, Kind.COUNT), False),
        (Kind.SPACE, (3, Kind.SPACE), True),
        (Kind.SPACE, (4, Kind.SPACE), False),
        (Kind.SPACE, (2, Kind.COUNT), False),
    ],
)
def test_the_difficulty_may_be_a_step_off_only_if_a_kind_is_wanted(kind, found, is_met):
    assert Wanted(GAMES["danish-canfield"], 2, kind).is_met_by(*found) == is_met


def test_a_search_that_runs_out_of_time_gives_the_nearest_that_it_found(monkeypatch):
    made = iter(replace(SPACE, difficulty=difficulty) for difficulty in (1, 3, 2))
    monkeypatch.setattr(maker, "puzzle_of", lambda *_: next(made))
    monkeypatch.setattr(maker, "thread_time", count().__next__)
    assert FindPuzzle(Wanted(GAMES["danish-canfield"], 4), "", seconds=2).run().difficulty == 3


def test_a_search_for_what_a_game_lacks_ends_with_its_time():
    assert FindPuzzle(Wanted(GAMES["glenwood"], 1, Kind.COUNT), "test", seconds=0).run() is None


def test_there_is_a_sample_of_every_kind_that_a_game_offers():
    offered = {f"{rules.name} {kind}" for rules in MAIN_GAMES for kind in kinds_in(rules)}
    assert SAMPLES.keys() == offered


@pytest.mark.parametrize("puzzle", SAMPLES.values(), ids=SAMPLES)
def test_the_solution_and_the_trap_are_judged_with_no_search(puzzle):
    line = puzzle.solution
    standings = [
        JudgeMoves(puzzle, line[:made], line[made : made + 1]).without_a_search().ruling
        for made in range(len(line))
    ]
    assert standings == [Ruling.WINNABLE] * (len(line) - 1) + [Ruling.SOLVED]
    trapped = JudgeMoves(puzzle, (), read_line(puzzle.trap)[:1]).without_a_search()
    assert (trapped.ruling, trapped.reason) == (Ruling.LOST, puzzle.reason)


@pytest.mark.parametrize("puzzle", [SPACE, PASSED], ids=["danish-canfield", "glenwood"])
def test_any_move_that_keeps_the_win_is_right_and_no_other(puzzle):
    for made, position in enumerate(puzzle.path[:-1]):
        for move in legal_moves(position):
            standing = JudgeMoves(puzzle, puzzle.solution[:made], (move,)).run().ruling
            is_lost = glance(play(position, move), 10**6).verdict is Verdict.LOST
            assert (standing is Ruling.LOST) == is_lost, move


def test_a_move_that_the_search_cannot_decide_is_neither_right_nor_wrong(monkeypatch):
    monkeypatch.setattr("app.solver.puzzles.judge.STATES_FOR_A_TRY", 0)
    assert JudgeMoves(SPACE, (), (DRAW,) * 2).run().ruling is Ruling.UNKNOWN


def test_draws_that_can_come_round_again_need_no_search():
    puzzle = SAMPLES["danish-canfield covered"]
    judgement = JudgeMoves(puzzle, (DRAW,) * 6, (DRAW,)).without_a_search()
    assert judgement.ruling is Ruling.WINNABLE


def test_whoever_keeps_the_win_for_long_enough_has_solved_it(monkeypatch):
    assert PASSED.point_in(PASSED.solution) == 2
    monkeypatch.setattr("app.solver.puzzles.puzzle.LONGEST_SOLUTION", 1)
    assert PASSED.point_in(PASSED.solution) == 1


def test_of_several_draws_the_one_that_lost_gets_the_reason():
    puzzle = SAMPLES["glenwood equal-cards"]
    judgement = JudgeMoves(puzzle, (), (DRAW,) * 3).run()
    path = play_line(puzzle.position, (DRAW,) * 3)
    *_, last_chance = (each for each in path if glance(each, 10**6).verdict is Verdict.WINNABLE)
    assert (judgement.ruling, judgement.reason.kind) == (Ruling.LOST, Kind.PASSED)
    assert judgement.reason.needy == last_chance[WASTE][-1]


def test_a_mistake_with_no_reason_or_a_far_point_makes_no_puzzle():
    mistake = Mistake(SPACE.position, read_line(SPACE.trap)[0], read_line(SPACE.win), SPACE.reason)
    assert puzzle_from(mistake) == replace(SPACE, difficulty=1)
    for reason in None, replace(SPACE.reason, point=len(mistake.win)):
        assert puzzle_from(replace(mistake, reason=reason)) is None


def test_a_mistake_with_two_decks_makes_no_puzzle():
    opening = deal(GAMES["double-canfield"], "1")
    line = next(panel_games(opening)).line
    step = next(steps_of(opening, line))
    reason = Reason(Claim.LEFT_IN_RESERVE, step.card, point=step.number)
    assert puzzle_from(Mistake(opening, DRAW, line, reason)) is None


def test_a_puzzle_about_the_base_is_solved_by_any_base_that_keeps_the_win():
    position, (wrong, right) = position_of(TWO_BASES), read_line("r1-f r2-f")
    reason = Reason(Claim.WRONG_BASE, read_card("AC"), read_card("7C"))
    puzzle = puzzle_from(Mistake(position, wrong, (right,), reason))
    assert (puzzle.point_in(()), puzzle.point_in((wrong,))) == (None, 1)
