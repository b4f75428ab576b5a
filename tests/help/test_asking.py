"""A request may wait for the solver, or come back for the stored answer."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Event

import pytest

from app.solver.analysis import UNDECIDED
from app.web.common import routing
from tests.support.pages import select, text
from tests.support.playing import start, stored
from tests.support.records import POSITIONS
from tests.support.servers import wait_for

TRAP = POSITIONS["trap"]


@pytest.fixture
def gate(site):
    """No search ends until this is set."""
    gate = Event()
    gate.waiting = []
    site.solver.search = lambda task: gate.waiting.append(task) or (gate.wait() and task.run())
    yield gate
    gate.set()


def test_an_answer_that_comes_too_late_is_there_for_the_next_request(
    site, client, gate, monkeypatch
):
    game = start(client, **TRAP)
    with monkeypatch.context() as impatient:
        impatient.setattr(routing, "_SECONDS_TO_STORE_AN_ANSWER", 600)
        assert game.analyse().json()["verdict"] == "unknown"
    gate.set()
    wait_for(lambda: stored(site)["hint_lines"], "the answer")
    assert "can still be won" in game.ask("verdict").text
    assert game.analyse().json()["hint"] == "t1-f"
    assert site.solver.searches == 1


def test_a_move_drops_the_question_about_the_position_before_it(site, gate):
    *ahead, game = (start(site.client(), **TRAP) for _ in range(3))
    with ThreadPoolExecutor() as threads:
        for other in ahead:
            threads.submit(other.analyse)
        wait_for(lambda: len(gate.waiting) == 2, "both threads to be busy")
        outdated = threads.submit(game.analyse)
        wait_for(lambda: site.solver._waiting, "the third question")
        game.play("t1-f")
        assert outdated.result().json()["verdict"] == "unknown"
        gate.set()


def test_advice_that_play_has_overtaken_is_not_kept(site, client):
    _left_at_its_opening, game = (start(client, **TRAP) for _ in range(2))
    play_once = cache(lambda: game.play("t1-f"))
    site.solver.search = lambda task: play_once() and task.run()
    assert game.analyse().json()["hint"] == "t1-f"
    assert not stored(site)["hint_lines"]


def test_a_search_that_ran_out_is_not_repeated_but_one_that_never_ran_is(site, client):
    game = start(client, **TRAP)
    for no_verdict, searches in (None, 2), (UNDECIDED, 3):
        site.solver.search = lambda *_, answer=no_verdict: answer
        assert all("No win is known" in game.ask("verdict").text for _ in range(2))
        assert site.solver.searches == searches


def test_a_short_search_that_ran_out_does_not_stand_in_for_a_longer_one(site, client):
    game, search = start(client, **TRAP), site.solver.search
    site.solver.search = lambda _: UNDECIDED
    wait_for(lambda: game.ask("coach").status_code == 200, "the coach")
    site.solver.search = search
    assert "can still be won" in game.ask("verdict").text


def test_what_was_found_for_one_game_is_not_told_in_another(site, client):
    helped, other = (start(client, **TRAP) for _ in range(2))
    for question in "solution", "hint":
        helped.ask(question)
    site.solver.is_busy = True
    assert other.analyse().json() == {"verdict": "unknown", "hint": None, "fair": None}
    assert client.get(f"{other.page}/solution").headers["location"] == other.page


def test_each_question_goes_to_the_game_or_to_the_deal_that_is_not_one_yet(client):
    def asked(page):
        forms = select(client.get(page), "#questions form")
        return {form.id.removeprefix("ask-"): form.attributes["action"] for form in forms}

    game, deal, rules = start(client), "/deal/glenwood/7", "?rules=partial-runs"
    early = "hint", "verdict", "rewind", "solution"
    assert asked(deal + rules) == {name: f"{deal}/help/{name}{rules}" for name in early}
    assert asked(game.page) == {name: f"{game.page}/{name}" for name in (*early, "bases", "review")}


def test_a_question_left_in_the_address_bar_leads_back_to_the_table(client):
    game, deal = start(client, **TRAP), "/deal/glenwood/1"
    for question in "hint", "verdict", "rewind", "bases":
        assert client.get(f"{game.page}/{question}").headers["location"] == game.page
    assert client.get(f"{deal}/help/hint").headers["location"] == deal


@pytest.mark.parametrize("path", ["hint", "par", "review", "review/try?game_step=0"])
def test_a_browser_without_its_cookie_is_told_that_it_needs_one(site, client, path):
    address = f"{start(client, **TRAP).page}/{path}"
    assert "cookie" in text(site.client().post(address, data={"step": 0, "action": "draw"}), "main")
