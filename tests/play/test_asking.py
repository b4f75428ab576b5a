"""A request may wait for the solver, or come back for the stored answer."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from app.clock import DAY
from app.engine.catalogue import MAIN_GAMES, read_rules
from app.jobs import pools
from app.play.deals import Kind
from app.solver.analysis import UNDECIDED
from app.solver.rating.levels import Level
from app.web import visit
from tests.support.playing import start, stored
from tests.support.records import POSITIONS
from tests.support.servers import wait_for

TRAP = POSITIONS["trap"]


@pytest.fixture
def gate(site):
    """No search ends until this is set."""
    gate = Event()
    site.solver.search = lambda task: gate.wait() and task.run()
    yield gate
    gate.set()


def test_an_answer_that_comes_too_late_is_there_for_the_next_request(
    site, client, gate, monkeypatch
):
    game = start(client, **TRAP)
    with monkeypatch.context() as impatient:
        impatient.setattr(visit, "_SECONDS_TO_STORE_AN_ANSWER", 600)
        assert game.analyse().json()["verdict"] == "unknown"
    gate.set()
    wait_for(lambda: stored(site)["answers"], "the answer")
    assert "can still be won" in game.ask("verdict").text
    assert site.solver.searches == 1


def test_a_move_drops_the_question_about_the_position_before_it(site, gate):
    ahead, game = (start(site.client(), **TRAP) for _ in range(2))
    with ThreadPoolExecutor() as threads:
        threads.submit(ahead.analyse)
        wait_for(lambda: site.solver.searches == 1, "the first question")
        outdated = threads.submit(game.analyse)
        wait_for(lambda: len(site.solver._answers) == 2, "the second question")
        game.play("t1-f")
        assert outdated.result().json()["verdict"] == "unknown"
        gate.set()


def test_a_search_that_ran_out_is_not_repeated_but_one_that_never_ran_is(site, client):
    game = start(client, **TRAP)
    for no_verdict, searches in (None, 2), (UNDECIDED, 3):
        site.solver.search = lambda *_, answer=no_verdict: answer
        assert {game.analyse().json()["verdict"] for _ in range(2)} == {"unknown"}
        assert site.solver.searches == searches


def test_pools_are_kept_for_the_main_games_and_for_what_was_lately_asked_for(site, client):
    def wanted(now):
        with site.db.read() as tx:
            return pools.wanted(tx, now)

    always = [Kind(rules, level) for level in (*Level, None) for rules in MAIN_GAMES]
    start(client, "canfield")
    assert wanted(site.now) == always
    start(client, "glenwood", rules=["partial-runs"], winnable=True, level="hard")
    assert wanted(site.now) == [*always, Kind(read_rules("glenwood", "partial-runs"), Level.HARD)]
    assert wanted(site.now + pools.ASKED_FOR_WITHIN + DAY) == always
