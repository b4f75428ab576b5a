"""The seats in which requests wait for the solver."""

from contextlib import ExitStack

import anyio
from anyio import from_thread, to_thread

from app.web.common import solver_share


def threads():
    return from_thread.run_sync(lambda: to_thread.current_default_thread_limiter().total_tokens)


def test_each_seat_adds_a_thread_while_it_is_taken_and_there_are_only_so_many(monkeypatch):
    def route():
        room, usual = solver_share.WaitingRoom(), threads()
        with ExitStack() as seats:
            seated = [seats.enter_context(room.seat(address)) for address in "aaabc"]
            assert (seated, threads()) == ([True, True, False, True, False], usual + 3)
        assert threads() == usual

    monkeypatch.setattr(solver_share, "MOST_WAITING", 3)
    monkeypatch.setattr(solver_share, "MOST_WAITING_FROM_AN_ADDRESS", 2)
    anyio.run(to_thread.run_sync, route)
