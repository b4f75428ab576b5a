"""The solver's queue: who goes first, who is turned away, and who may stop waiting."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from app.solver.analysis import UNDECIDED, Analysis, Verdict
from app.solver.process.queue import MOST_WAITING, Priority, SolverQueue
from tests.support.servers import wait_for

LOST = Analysis(Verdict.LOST)


class GatedSolver:
    """Notes each question, which a test names in place of a position, and waits for the gate."""

    def __init__(self):
        self.asked, self.gate = [], Event()

    def solve(self, name, _seconds):
        self.asked.append(name)
        self.gate.wait()
        return LOST

    def close(self):
        self.gate.set()


class Desk:
    def __init__(self, queue, solver, threads):
        self.queue, self.solver, self._threads = queue, solver, threads
        self.first = threads.submit(queue.solve, "first", 1, Priority.BACKGROUND)
        wait_for(lambda: solver.asked, "the first search")

    def join(self, name, priority=Priority.PLAYER):
        waiting = len(self.queue._waiting)
        answer = self._threads.submit(self.queue.solve, name, 1, priority)
        wait_for(lambda: len(self.queue._waiting) > waiting, "the question to be queued")
        return answer


@pytest.fixture
def desk():
    """A queue whose solver is busy with a first question."""
    solver = GatedSolver()
    with ThreadPoolExecutor(3 * MOST_WAITING) as threads, closing(SolverQueue(solver)) as queue:
        yield Desk(queue, solver, threads)


def test_players_go_in_order_and_before_background_work(desk):
    answers = [desk.join("pool", Priority.BACKGROUND), desk.join("Ada"), desk.join("Bo")]
    desk.solver.gate.set()
    assert [answer.result() for answer in answers] == [LOST] * 3
    assert desk.solver.asked == ["first", "Ada", "Bo", "pool"]


def test_a_full_queue_turns_players_away_but_background_work_never_fills_it_for_them(desk):
    for _ in range(MOST_WAITING):
        desk.join("pool", Priority.BACKGROUND)
    assert desk.queue.solve("pool", 1, Priority.BACKGROUND) == UNDECIDED
    for _ in range(MOST_WAITING):
        desk.join("Ada")
    assert desk.queue.solve("Bo", 1, Priority.PLAYER) == UNDECIDED


def test_a_question_that_nobody_waits_for_any_more_is_never_searched(desk):
    assert desk.queue.solve("Ada", 1, Priority.PLAYER, patience=0.01) == UNDECIDED
    answer = desk.join("Bo")
    desk.solver.gate.set()
    assert (answer.result(), desk.solver.asked) == (LOST, ["first", "Bo"])


def test_a_caller_can_leave_a_search_that_is_under_way():
    solver = GatedSolver()
    with closing(SolverQueue(solver)) as queue:
        assert queue.solve("Ada", 1, Priority.PLAYER, patience=0.05) == UNDECIDED
        solver.gate.set()
        assert queue.solve("Bo", 1, Priority.PLAYER) == LOST


def test_closing_sends_away_those_who_wait_and_those_who_come_later(desk):
    answer = desk.join("Ada")
    desk.queue.close()
    assert answer.result() == desk.queue.solve("Bo", 1, Priority.PLAYER) == UNDECIDED
    assert desk.solver.asked == ["first"]
