"""A long game's log is replayed once, and never while other writers wait."""

import tracemalloc
from functools import reduce

import pytest

from app.engine.actions import DRAW
from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.engine.game import act, begin
from app.play import positions
from tests.support.pages import face_up, piles
from tests.support.playing import append, start, start_daily

LENGTH = 3 * positions.SHORT_REPLAY


@pytest.fixture
def replayed(site, monkeypatch):
    """For each action that is replayed, whether a write was under way."""
    writes, noted, write = [], [], site.db.write

    class Watched:
        def __enter__(self):
            self._write = write()
            writes.append(self)
            return self._write.__enter__()

        def __exit__(self, *fault):
            writes.remove(self)
            return self._write.__exit__(*fault)

    def act_and_note(game, action):
        noted.append(bool(writes))
        return act(game, action)

    monkeypatch.setattr(site.db, "write", Watched)
    monkeypatch.setattr(positions, "act", act_and_note)
    return noted


WAYS_BACK = {
    "a move": lambda game: game.send("draw"),
    "a click": lambda game: game.click("draw"),
    "a reload": lambda game: game.client.get(game.page),
    "resuming": lambda game: game.client.post("/api/v1/daily/danish-canfield"),
}


@pytest.mark.parametrize("way", WAYS_BACK)
def test_after_a_restart_a_game_is_replayed_once_outside_the_lock(site, client, replayed, way):
    game = start_daily(client, "danish-canfield")
    append(site, game, ["draw"] * LENGTH)
    positions.forget_all()
    for _ in range(2):
        assert WAYS_BACK[way](game).status_code == 200
    assert replayed == [False] * LENGTH


def test_only_what_another_worker_has_played_since_is_replayed(site, client, replayed):
    for _ in range(3):
        site.now += 1000
        game = start(client).play("draw")
        known_here = positions._latest[game.id]
        game.play("undo")
        positions.remember(game.id, known_here)
        replayed.clear()
        assert (client.get(game.api).json(), len(replayed)) == (game.state, 1)


def test_stepping_through_a_replay_does_not_start_from_the_opening_each_time(
    site, client, replayed
):
    game = start(client)
    append(site, game, ["draw"] * 201)
    at_201 = face_up(game.state)
    game.play("draw")
    client.get(f"/replay/{game.id}?step=202")
    replayed.clear()
    assert piles(client.get(f"/replay/{game.id}?step=201")) == at_201
    assert replayed == []


def test_dozens_of_the_longest_games_are_remembered_together(site, client, replayed):
    game = start(client)
    append(site, game, ["draw"] * 4900)
    latest = positions._latest[game.id]
    for number in range(50):
        positions.remember(f"another-{number}", latest)
    assert (game.play("draw").state["step"], replayed) == (4901, [])


@pytest.mark.parametrize("name", ["rainfall", "american-toad"])
def test_a_game_that_keeps_turning_up_cards_is_as_small_as_the_cache_reckons(name):
    opening = deal(GAMES[name], "1")
    draws = [DRAW] * len(opening["s"])
    tracemalloc.start()
    try:
        game = reduce(act, draws, begin(opening))
        size, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert size < 200 * (game.step + positions._GAME_IN_ACTIONS)
