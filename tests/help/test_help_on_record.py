"""Only help that told the player something goes on record."""

from dataclasses import replace
from functools import reduce
from unittest.mock import Mock

import pytest
from sqlalchemy import select

from app.engine.actions import read_line
from app.engine.game import act, begin
from app.play.games import SavedGame
from app.reviews import service as reviews
from app.solver.advice import Advice, Advise
from app.solver.analysis import UNDECIDED, Analysis, Verdict
from app.solver.review.findings import Findings, Stage
from app.solver.review.stages import Review
from app.store.tables import games, helped_deals
from tests.reviews.test_reviews import review
from tests.support.playing import NEARLY_WON, TWO_BASES, start, win, winning_line
from tests.support.records import POSITIONS, position_of
from tests.support.servers import wait_for

ASKED_AT_THE_TABLE = "hint", "verdict", "rewind", "solution", "coach"


@pytest.fixture(autouse=True)
def _a_review_soon_gives_up(monkeypatch):
    monkeypatch.setattr(reviews, "MOST_FAILURES", 1)


def is_silent(reply):
    return (reply.status_code, reply.text.strip()) == (200, "")


def ask(game, question):
    """Until the solver has done what it will."""
    if question == "analysis":
        assert game.analyse().status_code == 200
    elif question == "review":
        review(game)
    else:
        assert game.ask(question).status_code in (200, 202, 303)


def on_record(site):
    with site.db.read() as tx:
        is_helped = tx.execute(select(games.c.helped)).scalar_one()
        return is_helped, len(tx.execute(select(helped_deals)).all())


def decide_nothing(task):
    if isinstance(task, Advise):
        return Advice(UNDECIDED, is_settled=False)
    return replace(task.found, stage=Stage.DONE) if isinstance(task, Review) else UNDECIDED


@pytest.mark.parametrize("question", [*ASKED_AT_THE_TABLE, "analysis", "review"])
def test_a_busy_or_undecided_solver_marks_nothing_and_an_answer_does(site, client, question):
    game, search = start(client, **POSITIONS["trap"]).play("t3-f"), site.solver.search
    site.solver.is_busy = True
    ask(game, question)
    assert on_record(site) == (False, 0)

    site.solver.is_busy, site.solver.search = False, decide_nothing
    ask(game, question)
    assert on_record(site) == (False, 0)

    client.post("/me/delete")
    site.solver.search = search
    ask(start(client, **POSITIONS["trap"]).play("t3-f"), question)
    assert on_record(site) == (True, 1)


def test_a_review_that_knows_only_that_a_proven_deal_can_be_won_marks_nothing(site, client):
    game = start(client, "glenwood", winnable=True)
    line = winning_line(site, game)
    game.play(next(move for move in game.state["legal"] if move != line[0]))
    site.solver.is_busy = True
    assert (review(game)["par"], on_record(site)) == (len(line), (False, 0))
    # A rewind takes a move back on that knowledge alone.
    ask(game, "rewind")
    assert (game.state["step"], on_record(site)) == (2, (True, 1))


@pytest.mark.parametrize(
    ("opening", "line", "found", "is_news"),
    [
        (POSITIONS["trap"], "t3-f t1-f", Findings(0, 3), False),
        (POSITIONS["trap"], "t3-f t1-f", Findings(1, 3), True),
        (POSITIONS["trap"], "t3-f t1-f", Findings(0, 2), True),
        (POSITIONS["trap"], "t3-f t1-f", Findings(0, 3, solution="t1-f"), True),
        # The table has said that this game is stuck, but not that its one move did it.
        (TWO_BASES, "r1-f", Findings(-1, 1), False),
        (TWO_BASES, "r1-f", Findings(0, 1), True),
    ],
)
def test_a_finding_is_news_unless_the_table_of_a_proven_deal_shows_it(
    opening, line, found, is_news
):
    game = reduce(act, read_line(line), begin(position_of(opening)))
    assert reviews._is_news(SavedGame(Mock(proven=True), game), found) == is_news


@pytest.mark.parametrize(
    ("opening", "action", "question", "marks"),
    [
        (NEARLY_WON, "finish", "rewind", (False, 0)),
        (POSITIONS["shuttle"], "draw", "rewind", (True, 1)),
        (TWO_BASES, "r1-f", "bases", (True, 1)),
    ],
)
def test_a_word_on_how_the_game_began_is_help_unless_it_was_won(
    site, client, opening, action, question, marks
):
    site.solver.is_busy = True
    ask(start(client, **opening).play(action), question)
    assert on_record(site) == marks


@pytest.mark.parametrize(
    ("opening", "action"), [(NEARLY_WON, "finish"), (POSITIONS["shuttle"], "draw")]
)
def test_being_told_that_a_game_is_won_or_stuck_marks_nothing(site, client, opening, action):
    game = start(client, **opening).play(action)
    for question in "hint", "verdict", "coach", "analysis":
        ask(game, question)
        assert on_record(site) == (False, 0), question


def test_the_coachs_silence_counts_only_where_a_win_is_proved(site, client):
    game, search = start(client, **POSITIONS["trap"]).play("t3-f"), site.solver.search
    site.solver.search = lambda _: Analysis(Verdict.LOST)
    assert is_silent(game.ask("coach"))
    assert on_record(site) == (False, 0)
    site.solver.search = search
    game.play("undo", "t1-f")
    wait_for(lambda: is_silent(game.ask("coach")), "the coach")
    assert on_record(site) == (True, 1)


def test_bases_count_once_one_is_decided_that_the_player_did_not_know(site, client):
    game = start(client, "glenwood", winnable=True)
    win(site, game)
    site.solver.is_busy = True
    ask(game, "bases")
    assert on_record(site) == (False, 0)
    site.solver.is_busy, site.solver.search = False, lambda _: Analysis(Verdict.LOST)
    ask(game, "bases")
    assert on_record(site) == (False, 1)
