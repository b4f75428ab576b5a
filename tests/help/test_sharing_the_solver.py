"""Many players behind one address: what they are charged, and that waiting holds up no move."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from app.people.limits import ALLOWANCE, Limit
from app.solver.analysis import UNDECIDED
from app.solver.questions import Priority
from app.web.common import solver_share
from tests.support.playing import error, start, stored
from tests.support.records import POSITIONS
from tests.support.servers import wait_for

TRAP = POSITIONS["trap"]
SCHOOL, HOME = "192.0.2.1", "192.0.2.2"


def game_at(site, address):
    return start(site.client(headers={"X-Forwarded-For": address}), **TRAP)


def use_up(site, limit):
    site.app.state.services.limits.charge(limit, SCHOOL, ALLOWANCE[limit])


@pytest.fixture
def gate(site):
    """No search ends until this is set."""
    gate = Event()
    site.solver.search = lambda task: gate.wait() and task.run()
    yield gate
    gate.set()


def test_questions_that_take_no_time_use_up_no_allowance(site, monkeypatch):
    monkeypatch.setitem(ALLOWANCE, Limit.SOLVER_SECONDS, 2)
    game, site.solver.search = game_at(site, SCHOOL), lambda _: None
    assert [game.analyse().status_code for _ in range(10)] == [200] * 10
    assert site.solver.searches == 10


def test_an_address_that_has_had_its_time_is_refused_and_no_other(site):
    school, home = game_at(site, SCHOOL), game_at(site, HOME)
    begun, site.solver.is_busy = game_at(site, SCHOOL), True
    begun.client.post(f"{begun.api}/review")
    site.solver.is_busy = False
    use_up(site, Limit.SOLVER_SECONDS)
    refused = [
        begun.client.post(f"{begun.api}/review"),
        school.analyse(),
        school.client.post(f"{school.api}/review"),
        school.client.post("/api/v1/games", json={"game": "glenwood"}),
    ]
    assert [error(reply) for reply in refused] == [(429, "rate_limited")] * 4
    assert len(stored(site)["reviews"]) == 1
    assert home.analyse().json()["verdict"] == "winnable"
    assert school.play("t1-f").state["step"] == 1


def test_a_review_in_the_background_is_charged_to_whoever_asked(site):
    game, limits = game_at(site, SCHOOL).play("t3-f"), site.app.state.services.limits
    wait_for(lambda: game.client.post(f"{game.api}/review").status_code == 200, "the review")
    assert limits.spent(Limit.SOLVER_SECONDS, SCHOOL) > 0
    assert limits.spent(Limit.SOLVER_SECONDS, HOME) == 0


def test_the_coach_costs_no_hints_and_past_its_allowance_takes_spare_time(site, monkeypatch):
    priorities, ask, limits = [], site.solver.ask, site.app.state.services.limits
    monkeypatch.setattr(site.solver, "ask", lambda it: priorities.append(it.priority) or ask(it))
    site.solver.search = lambda _: UNDECIDED
    first, second = (game_at(site, SCHOOL).play("t3-f") for _ in range(2))
    wait_for(lambda: first.ask("coach").status_code == 200, "the coach")
    assert limits.spent(Limit.COACH_SECONDS, SCHOOL) > 0
    assert limits.spent(Limit.SOLVER_SECONDS, SCHOOL) == 0
    use_up(site, Limit.COACH_SECONDS)
    use_up(site, Limit.SOLVER_SECONDS)
    assert second.ask("coach").status_code in (200, 202)
    assert (priorities[0], priorities[-1]) == (Priority.COACH, Priority.SPARE)


def test_a_move_is_made_while_more_requests_wait_than_routes_have_threads(site, gate):
    asking, moving = game_at(site, SCHOOL), game_at(site, SCHOOL)
    with ThreadPoolExecutor(45) as threads:
        hints = [threads.submit(asking.analyse) for _ in range(45)]
        wait_for(lambda: site.solver.searches >= 45, "all to wait")
        moving.play("t1-f")
        assert sum(hint.done() for hint in hints) == 0
        gate.set()
    assert {hint.result().json()["verdict"] for hint in hints} == {"winnable"}


def test_one_address_cannot_take_every_seat(site, gate, monkeypatch):
    monkeypatch.setattr(solver_share, "MOST_WAITING_FROM_AN_ADDRESS", 1)
    school, home = game_at(site, SCHOOL), game_at(site, HOME)
    seated = site.app.state.services.waiting_room._waiting
    with ThreadPoolExecutor() as threads:
        waiting = [threads.submit(game.analyse) for game in (school, home)]
        wait_for(lambda: len(seated) == 2, "both to wait")
        assert school.analyse().json()["verdict"] == "unknown"
        gate.set()
    assert [hint.result().json()["verdict"] for hint in waiting] == ["winnable"] * 2
    assert not seated
