"""The solver's queue: who goes first, who is turned away, and what is never searched."""

import os
import subprocess
import sys
import threading
from contextlib import closing
from queue import SimpleQueue
from threading import Semaphore, get_native_id

import pytest

from app.solver.analysis import UNDECIDED, Analysis, Verdict
from app.solver.asking import Asker
from app.solver.questions import Priority, Question
from app.solver.queue import MOST_SECONDS_AHEAD, NICENESS, SHORT_TURN_SECONDS, SolverQueue
from app.solver.tasks import Solve
from tests.support.records import POSITIONS, position_of

LOST = Analysis(Verdict.LOST)
AMPLE = 60


class Task:
    """It has one turn, however long."""

    def __init__(self, position, seconds):
        self.position, self.seconds = position, seconds


class Searches:
    """A test names each question in place of a position. A name that is held waits for its gate."""

    def __init__(self):
        self.turns, self.began, self.gates = [], SimpleQueue(), {}

    def run(self, task):
        name = task.position
        self.turns.append((name, task.seconds))
        if name in self.gates:
            self.began.put(name)
            assert self.gates[name].acquire(timeout=AMPLE)
        return UNDECIDED if str(name).startswith("hard") else LOST

    def hold(self, queue, task, topic=None):
        self.gates[task.position] = Semaphore(0)
        answer = queue.ask(Question(task, Priority.PLAYER, topic))
        assert self.began.get(timeout=AMPLE) == task.position
        return answer

    def release(self, name):
        self.gates[name].release(100)

    @property
    def names(self):
        return [name for name, _ in self.turns if name not in ("long", "short")]


def question(name, priority=Priority.PLAYER, topic=None, seconds=2, **more):
    return Question(Solve(name, seconds), priority, topic, **more)


@pytest.fixture
def searches():
    return Searches()


@pytest.fixture
def idle(searches):
    with closing(SolverQueue(searches.run)) as queue:
        yield queue
    for name in searches.gates:
        searches.release(name)


@pytest.fixture
def queue(idle, searches):
    """Both threads are busy. Releasing "long" lets one of them take every turn, in order."""
    searches.hold(idle, Task("long", 8))
    searches.hold(idle, Task("short", 0.1))
    return idle


def answers_to(queue, searches, *questions):
    answers = [queue.ask(each) for each in questions]
    searches.release("long")
    return [answer.result(AMPLE) for answer in answers]


def test_players_go_in_order_and_before_background_work(queue, searches):
    asked = question("daily", Priority.BACKGROUND), question("Ada"), question("Bo")
    assert answers_to(queue, searches, *asked) == [LOST] * 3
    assert searches.names == ["Ada", "Bo", "daily"]


def test_everyone_has_a_short_turn_before_anyone_has_a_longer_one(queue, searches):
    kept = []
    asked = question("hard 1", keep=kept.append), question("hard 2"), question("easy")
    assert answers_to(queue, searches, *asked) == [UNDECIDED, UNDECIDED, LOST]
    assert searches.turns[2:] == [
        *[("hard 1", 0.05), ("hard 2", 0.05), ("easy", 0.05)],
        *[("hard 1", 0.25), ("hard 2", 0.25), ("hard 1", 2), ("hard 2", 2)],
    ]
    assert kept == [UNDECIDED]


def test_a_series_of_tries_and_a_heavy_user_let_others_go_first(queue, searches):
    asked = (
        question("series", seconds_tried=1),
        question("heavy", seconds_charged=9),
        question("Bo"),
    )
    answers_to(queue, searches, *asked)
    assert searches.names == ["Bo", "heavy", "series"]


def test_each_try_of_a_series_counts_those_before_it(idle, monkeypatch):
    tried, ask = [], idle.ask
    monkeypatch.setattr(idle, "ask", lambda it: tried.append(it.seconds_tried) or ask(it))
    run = Asker(idle, Priority.PLAYER).in_turns()
    assert ([run(Task(name, 2)) for name in "abc"], tried) == ([LOST] * 3, [0, 2, 4])


def test_a_try_that_nobody_waits_for_any_more_is_never_searched(queue, searches):
    waits = iter([1, 0])
    assert Asker(queue, Priority.PLAYER, patience=lambda: next(waits)).run(Task("Ada", 1)) is None
    answers_to(queue, searches, Question(Task("Bo", 2), Priority.PLAYER, None))
    assert searches.names == ["Bo"]


def test_only_one_long_search_runs_and_quick_ones_pass_it(idle, searches):
    searches.hold(idle, Task("long", 8))
    second = idle.ask(Question(Task("second", SHORT_TURN_SECONDS * 2), Priority.PLAYER, None))
    quick = Question(Task("quick", SHORT_TURN_SECONDS), Priority.SPARE, None)
    assert idle.ask(quick).result(AMPLE) == LOST
    assert searches.names == ["quick"]
    searches.release("long")
    assert second.result(AMPLE) == LOST


def test_a_full_queue_turns_away_only_those_who_would_come_last(queue):
    for priority in Priority.BACKGROUND, Priority.PLAYER:
        asked = [Question(Task(n, 1), priority, None) for n in range(MOST_SECONDS_AHEAD + 1)]
        *taken, last = map(queue.ask, asked)
        assert [answer.done() for answer in taken] == [False] * MOST_SECONDS_AHEAD
        assert last.result(0) is None
    assert not queue.ask(question("hint")).done()


def test_the_same_question_twice_is_searched_once_even_if_its_search_has_begun(idle, searches):
    first = searches.hold(idle, Solve("Ada", 2))
    again = idle.ask(question("Ada"))
    searches.release("Ada")
    assert (first.result(AMPLE), again.result(AMPLE), searches.names) == (LOST, LOST, ["Ada"])


def test_a_dropped_topic_is_never_searched_and_others_have_all_their_turns(queue, searches):
    outdated, other = (queue.ask(question(name, topic=name)) for name in ("Ada", "hard"))
    queue.drop("Ada")
    searches.release("long")
    assert (other.result(AMPLE), outdated.result(0)) == (UNDECIDED, None)
    assert searches.names == ["hard"] * 3


def test_a_topic_that_is_dropped_in_its_turn_gets_no_other(idle, searches):
    answer = searches.hold(idle, Solve("hard", 2), topic="game")
    idle.drop("game")
    searches.release("hard")
    assert (answer.result(AMPLE), searches.names) == (None, ["hard"])


def test_a_failure_to_keep_one_answer_does_not_stop_the_next(idle):
    failing = idle.ask(question("Ada", keep=lambda _: 1 / 0))
    assert isinstance(failing.exception(AMPLE), ZeroDivisionError)
    assert idle.ask(question("Bo")).result(AMPLE) == LOST


def test_a_search_that_fails_is_logged_and_costs_only_its_own_answer(caplog):
    with closing(SolverQueue()) as queue:
        assert [queue.ask(question(n)).result(AMPLE) for n in range(3)] == [None] * 3
        trap = queue.ask(question(position_of(POSITIONS["trap"]), seconds=AMPLE))
        assert trap.result(AMPLE).verdict is Verdict.WINNABLE
    assert caplog.text.count("A search failed") == 3


def test_each_turn_is_charged_what_it_used_and_not_its_budget(idle):
    charged = []
    idle.ask(question("hard", seconds=AMPLE, charge=charged.append)).result(AMPLE)
    assert len(charged) == 3
    assert 0 < sum(charged) < AMPLE


@pytest.mark.skipif(sys.platform != "linux", reason="only there has a thread its own priority")
def test_searches_have_a_low_priority_and_the_rest_of_the_process_does_not():
    def niceness(*_):
        return os.getpriority(os.PRIO_PROCESS, get_native_id())

    usual, in_keeping = niceness(), []
    with closing(SolverQueue(niceness)) as queue:
        answer = queue.ask(question("Ada", keep=lambda _: in_keeping.append(niceness())))
        assert answer.result(AMPLE) == min(usual + NICENESS, 19)
    assert (in_keeping, niceness()) == ([usual], usual)


def test_closing_sends_everyone_away_without_waiting_for_a_search(idle, searches):
    under_way = [searches.hold(idle, task) for task in (Task("long", 8), Task("short", 0.1))]
    waiting = idle.ask(question("Ada"))
    idle.close()
    answers = [*under_way, waiting, idle.ask(question("Bo"))]
    assert ([answer.result(0) for answer in answers], searches.names) == ([None] * 4, [])


def test_the_threads_of_a_closed_queue_end():
    earlier = set(threading.enumerate())
    with closing(SolverQueue(lambda _: LOST)) as queue:
        queue.ask(question("Ada")).result(AMPLE)
        threads = set(threading.enumerate()) - earlier
    own = [thread for thread in threads if thread.name in ("solver", "answers")]
    for thread in own:
        thread.join(AMPLE)
    assert [thread.is_alive() for thread in own] == [False] * 3


@pytest.mark.parametrize(("own", "limit", "left"), [(None, 9, 9), (1, 9, 1), (9, 1, 1), (9, -1, 0)])
def test_an_asker_waits_no_longer_than_the_shorter_of_two_limits(own, limit, left, monkeypatch):
    monkeypatch.setattr("app.solver.asking.monotonic", lambda: 100)
    assert Asker(None, Priority.PLAYER, lambda: own).at_most(limit).patience() == left


def test_a_search_under_way_does_not_keep_the_process_from_ending():
    program = """
from threading import Event
from app.solver.questions import Priority, Question
from app.solver.queue import SolverQueue
from app.solver.tasks import Solve
began = Event()
SolverQueue(lambda _: began.set() or Event().wait()).ask(Question(Solve(0, 1), Priority.PLAYER, 0))
began.wait()
"""
    assert subprocess.run([sys.executable, "-c", program], timeout=AMPLE).returncode == 0
