"""The solver's queue: who goes first, who is turned away, and what is never searched."""

from contextlib import closing
from threading import Event

import pytest

from app.solver.analysis import Analysis, Verdict
from app.solver.process.queue import MOST_SECONDS_AHEAD, Priority, Question, SolverQueue
from app.solver.tasks import Solve

LOST = Analysis(Verdict.LOST)
AMPLE = 60


class GatedSolver:
    """Notes each question, which a test names in place of a position, and waits for the gate."""

    def __init__(self):
        self.asked, self.began, self.gate = [], Event(), Event()

    def run(self, task):
        self.asked.append(task.position)
        self.began.set()
        self.gate.wait()
        return LOST

    def close(self):
        self.gate.set()


def question(name, priority=Priority.PLAYER, topic=None, keep=None):
    return Question(Solve(name, seconds=1), priority, topic, keep)


@pytest.fixture
def solver():
    return GatedSolver()


@pytest.fixture
def queue(solver):
    """Its solver is busy with a first question."""
    with closing(SolverQueue(solver)) as queue:
        queue.ask(question("first"))
        assert solver.began.wait(AMPLE)
        yield queue


def test_players_go_in_order_and_before_background_work(queue, solver):
    asked = question("pool", Priority.BACKGROUND), question("Ada"), question("Bo")
    answers = [queue.ask(each) for each in asked]
    solver.gate.set()
    assert [answer.result(AMPLE) for answer in answers] == [LOST] * 3
    assert solver.asked == ["first", "Ada", "Bo", "pool"]


def test_a_full_queue_turns_players_away_but_background_work_never_fills_it_for_them(queue):
    for priority in Priority.BACKGROUND, Priority.PLAYER:
        *taken, last = [queue.ask(question(n, priority)) for n in range(MOST_SECONDS_AHEAD + 1)]
        assert [answer.done() for answer in taken] == [False] * MOST_SECONDS_AHEAD
        assert last.result(0) is None


def test_the_same_question_twice_is_searched_once_even_if_its_search_has_begun(queue, solver):
    answers = [queue.ask(question(name)) for name in ("first", "Ada", "Ada")]
    solver.gate.set()
    assert [answer.result(AMPLE) for answer in answers] == [LOST] * 3
    assert solver.asked == ["first", "Ada"]


def test_a_dropped_topic_is_never_searched(queue, solver):
    outdated, other = (queue.ask(question(name, topic=name)) for name in ("Ada", "Bo"))
    queue.drop("Ada")
    solver.gate.set()
    assert (outdated.result(0), other.result(AMPLE)) == (None, LOST)
    assert solver.asked == ["first", "Bo"]


def test_a_failure_to_keep_one_answer_does_not_stop_the_next(queue, solver):
    failing = queue.ask(question("Ada", keep=lambda _: 1 / 0))
    following = queue.ask(question("Bo"))
    solver.gate.set()
    assert isinstance(failing.exception(AMPLE), ZeroDivisionError)
    assert following.result(AMPLE) == LOST


def test_closing_sends_away_those_who_wait_and_those_who_come_later(queue, solver):
    answer = queue.ask(question("Ada"))
    queue.close()
    assert (answer.result(0), queue.ask(question("Bo")).result(0)) == (None, None)
    assert solver.asked == ["first"]
