"""However the server is stopped, it answers what it was asked and leaves nothing running."""

import json
import multiprocessing
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from threading import Event

import psutil
import uvicorn._subprocess

from app import deadline
from app.cli.serve import listen
from tests.support.clients import act, browser, start_game
from tests.support.cookies import token_of
from tests.support.servers import is_alive, serving, wait_for

# It keeps the solver busy for its whole budget.
HARD_DEAL = {"game": "rainbow", "seed": "odds-3"}


def fork_the_workers():
    """tests/hosting/test_lasting.py waits for them to start from nothing, as they really do."""
    uvicorn._subprocess.spawn = multiprocessing.get_context("fork")


def shorten_the_wait_after_a_stop():
    deadline.SECONDS_AFTER_STOP = 0.2


def test_workers_leave_when_their_parent_is_killed(tmp_path):
    with serving(tmp_path, workers=2, before=fork_the_workers) as server:
        family = psutil.Process(server.process.pid).children(recursive=True)
        assert len(family) >= 2
        server.process.kill()
        server.process.wait()
        wait_for(lambda: not any(map(is_alive, family)), "the workers to end")
    with listen("127.0.0.1", server.port) as port_is_free:
        assert port_is_free


def test_searches_that_a_stop_interrupts_are_answered_unknown(tmp_path):
    with serving(tmp_path) as server, ExitStack() as opened:
        askers = []
        for _ in range(4):
            with browser(server) as client:
                game = client.post("/api/v1/games", json=HARD_DEAL).json()
            asker = opened.enter_context(closing(HTTPConnection("127.0.0.1", server.port, 60)))
            cookie = {"Cookie": f"kabale={token_of(client)}"}
            # Unlike httpx, this returns as soon as the request is sent.
            asker.request("POST", f"/api/v1/games/{game['id']}/analysis", headers=cookie)
            askers.append(asker)
        # By the time of this answer, the last question has arrived.
        browser(server).get("/healthz").raise_for_status()
        assert server.stop() == 0
        assert [json.load(asker.getresponse())["verdict"] for asker in askers] == ["unknown"] * 4
        assert "ERROR" not in server.log


def test_a_stop_answers_a_move_that_waits_for_a_locked_database(tmp_path):
    with (
        serving(tmp_path, before=shorten_the_wait_after_a_stop) as server,
        browser(server) as client,
        closing(sqlite3.connect(tmp_path / "kabale.db")) as other,
        ThreadPoolExecutor(1) as thread,
    ):
        state, is_sent = start_game(client), Event()
        other.execute("BEGIN IMMEDIATE")
        client.event_hooks["request"] = [lambda _request: is_sent.set()]
        reply = thread.submit(act, client, state, "draw")
        assert is_sent.wait(60)
        # By the time of this answer, the move has arrived.
        browser(server).get("/robots.txt").raise_for_status()
        assert server.stop() == 0
        # Left to its own deadline, it would have been cut off with a 500.
        assert reply.result().status_code == 503


def test_replies_are_sent_without_waiting_to_fill_a_packet():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        connection, _ = listener.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
