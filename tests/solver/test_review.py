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
from app.solver.analysis import Verdict
from app.solver.review import stages
from app.solver.review.boundary import Boundary
from app.solver.review.findings import Findings, Stage
from app.solver.review.odds import MOST_SHUFFLES, Cause, Odds, shuffled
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
    review = Review(position_of(POSITIONS["trap"]), read_line("t3-f"), (set(),), found, True)
    assert (review.run().odds is not None) == keeps_odds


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
        (Odds(unseen=0), Cause.MISTAKE, True),
        (Odds(20, shuffles=6, played=0, better=6, either=6), Cause.MISTAKE, True),
        (Odds(20, shuffles=12, played=11, better=11, either=12), Cause.LUCK, True),
        (Odds(20, shuffles=6, played=5, better=6, either=6), Cause.LUCK, False),
        (Odds(20, MOST_SHUFFLES, played=0, better=3, either=3), Cause.UNKNOWN, True),
        (Odds(20, MOST_SHUFFLES, played=28, better=40, either=40), Cause.UNKNOWN, True),
    ],
)
def test_a_cause_is_named_only_on_clear_evidence(odds, cause, is_enough):
    assert (odds.cause, odds.is_enough) == (cause, is_enough)
