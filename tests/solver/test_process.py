"""The solver's process: it answers, recovers, and ends with the server."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from math import inf
from pathlib import Path

import psutil
import pytest

from app.engine.catalogue import read_rules
from app.engine.deal import deal
from app.solver.analysis import Analysis, Verdict
from app.solver.process import parent
from app.solver.process.child import MEMORY_CAP
from app.solver.process.parent import SolverProcess
from app.solver.solve import solve
from app.solver.tasks import Solve
from tests.support.records import POSITIONS, position_of

TRAP = position_of(POSITIONS["trap"])
SHUTTLE = position_of(POSITIONS["shuttle"])
# Never used up: it only keeps a slow machine from ending a wait early.
AMPLE = 600
HANG = f"import time; time.sleep({AMPLE})"
REAL_CHILD = parent.CHILD_COMMAND


def child_whose_search(statement):
    """The command of the real child, whose search runs `statement` and answers `lost`."""
    *python, program, root = REAL_CHILD
    swap = "from app.solver import tasks; lost = tasks.Analysis(tasks.Verdict.LOST);"
    swap += f"tasks.solve = lambda *_: exec({statement!r}) or lost; main()"
    return (*python, program.replace("main()", swap), root)


def busy_child(signal_file):
    """Writes its process id once it has a question, and then never answers."""
    return child_whose_search(
        f"import os; open({str(signal_file)!r}, 'w').write(str(os.getpid())); {HANG}"
    )


def wait_until(condition):
    deadline = time.monotonic() + AMPLE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def id_of_busy_child(signal_file):
    wait_until(lambda: signal_file.exists() and signal_file.read_text())
    return int(signal_file.read_text())


@pytest.fixture
def solver():
    with closing(SolverProcess()) as solver:
        yield solver


@pytest.fixture
def threads(solver):
    with ThreadPoolExecutor(1) as pool:
        yield pool
        solver.close()


def test_the_child_gives_the_same_answers_as_a_search_here(solver):
    opening = deal(read_rules("danish-canfield", "short-packet partial-runs"), "2")
    for position in TRAP, SHUTTLE, opening:
        assert solver.run(Solve(position, AMPLE)) == solve(position, inf)


def test_a_crash_costs_only_one_answer(solver, threads, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setattr(parent, "CHILD_COMMAND", busy_child(tmp_path / "id"))
        answer = threads.submit(solver.run, Solve(TRAP, AMPLE))
        os.kill(id_of_busy_child(tmp_path / "id"), signal.SIGKILL)
        assert answer.result() is None
    assert solver.run(Solve(TRAP, AMPLE)).verdict is Verdict.WINNABLE


def test_a_child_that_died_while_idle_is_replaced_unnoticed(solver):
    solver.run(Solve(TRAP, AMPLE))
    solver._child.kill()
    solver._child.wait()
    assert solver.run(Solve(TRAP, AMPLE)).verdict is Verdict.WINNABLE


def test_nonsense_counts_as_no_answer(solver, monkeypatch):
    monkeypatch.setattr(parent, "CHILD_COMMAND", child_whose_search("print('?', flush=True)"))
    assert solver.run(Solve(TRAP, AMPLE)) is None


@pytest.mark.parametrize("hang", [HANG, "while True: pass"], ids=["asleep", "in a loop"])
def test_a_child_that_hangs_is_replaced(solver, monkeypatch, hang):
    with monkeypatch.context() as hanging:
        hanging.setattr(parent, "CHILD_COMMAND", child_whose_search(hang))
        hanging.setattr(parent, "SPARE_CPU_SECONDS", 0.3)
        hanging.setattr(parent, "LONGEST_SLEEP", 0.3)
        assert solver.run(Solve(TRAP, 0.05)) is None
    assert solver.run(Solve(TRAP, AMPLE)).verdict is Verdict.WINNABLE


def test_a_child_that_is_starved_is_left_to_finish(solver, monkeypatch):
    slow = "import time; time.sleep(1)"
    monkeypatch.setattr(parent, "CHILD_COMMAND", child_whose_search(slow))
    monkeypatch.setattr(parent, "LONGEST_SLEEP", 0)
    # As a busy machine reports it: ready to run, and yet using no CPU time.
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    assert solver.run(Solve(TRAP, 0.05)).verdict is Verdict.LOST


@pytest.mark.skipif(sys.platform != "linux", reason="other systems may not enforce the cap")
@pytest.mark.parametrize(("size", "fits"), [(MEMORY_CAP // 2, True), (MEMORY_CAP, False)])
def test_the_child_cannot_take_more_memory_than_its_cap(solver, monkeypatch, size, fits):
    greedy = f"block = bytes({size})"
    with monkeypatch.context() as patch:
        patch.setattr(parent, "CHILD_COMMAND", child_whose_search(greedy))
        assert solver.run(Solve(TRAP, AMPLE)) == (Analysis(Verdict.LOST) if fits else None)
    if not fits:
        assert solver.run(Solve(TRAP, AMPLE)).verdict is Verdict.WINNABLE


def test_closing_ends_the_search_for_good(solver, threads, monkeypatch, tmp_path):
    monkeypatch.setattr(parent, "CHILD_COMMAND", busy_child(tmp_path / "id"))
    answer = threads.submit(solver.run, Solve(TRAP, AMPLE))
    child = id_of_busy_child(tmp_path / "id")
    solver.close()
    assert answer.result() is None
    assert solver.run(Solve(TRAP, AMPLE)) is None
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)


def test_the_child_does_not_outlive_a_server_that_is_killed(tmp_path):
    program = (
        "from app.solver.process import parent;"
        "from app.solver.tasks import Solve;"
        "from tests.support.records import POSITIONS, position_of;"
        f"parent.CHILD_COMMAND = {busy_child(tmp_path / 'id')!r};"
        f"parent.SolverProcess().run(Solve(position_of(POSITIONS['trap']), {AMPLE}))"
    )
    root = Path(__file__).parents[2]
    with subprocess.Popen(
        [sys.executable, "-c", program], cwd=root, stderr=subprocess.PIPE
    ) as server:
        id_of_busy_child(tmp_path / "id")
        server.kill()
        # The child has the same standard error, so this reaches its end only once both are gone.
        assert server.communicate(timeout=AMPLE / 2) == (None, b"")
