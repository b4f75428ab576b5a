"""Players who reach a real server over HTTP."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import httpx

from tests.support.servers import PATIENCE_SECONDS, wait_for

DANISH = "danish-canfield"


def browser(server, cookies=None):
    """A client that keeps its cookies and its one connection."""
    return httpx.Client(
        base_url=server.url,
        cookies=cookies,
        timeout=PATIENCE_SECONDS,
        limits=httpx.Limits(keepalive_expiry=None),
        trust_env=False,
        # There is no TLS to verify, and loading the certificates is slow.
        verify=False,
    )


def start_game(client, seed="1"):
    reply = client.post("/api/v1/games", json={"game": DANISH, "seed": seed})
    assert reply.status_code == 201, reply.text
    return reply.json()


def read_game(client, state):
    return client.get(f"/api/v1/games/{state['id']}").raise_for_status().json()


def act(client, state, action):
    body = {"step": state["step"], "action": action}
    return client.post(f"/api/v1/games/{state['id']}/actions", json=body)


class BusyPlayer:
    """Plays today's daily at random, and remembers what it was told."""

    def __init__(self, server, seed):
        self.client = browser(server)
        self.state = self.client.post(f"/api/v1/daily/{DANISH}").raise_for_status().json()
        self.answered = []
        self._random = random.Random(seed)
        # An action that was sent and got no answer.
        self._pending = None

    def move(self):
        """After a lost connection, this sends the same action again."""
        self._pending = self._pending or self._random.choice(self.state["legal"] or ["restart"])
        if self.state["score"] > 40:
            # A won game would take no more moves.
            self._pending = "restart"
        self.state = act(self.client, self.state, self._pending).raise_for_status().json()
        self.answered.append(self._pending)
        self._pending = None

    def play_until(self, stop):
        try:
            while not stop.is_set():
                self.move()
        except httpx.TransportError:
            return


@contextmanager
def playing(players):
    """They move from before the block starts until it ends, or the server goes."""
    stop, goals = Event(), {player: len(player.answered) + 5 for player in players}
    with ThreadPoolExecutor(len(players)) as pool:
        runs = [pool.submit(player.play_until, stop) for player in players]

        def under_way():
            failed = any(run.done() for run in runs)
            return failed or all(len(player.answered) >= goal for player, goal in goals.items())

        try:
            wait_for(under_way, "the players to move")
            yield
        finally:
            stop.set()
        for run in runs:
            run.result()
