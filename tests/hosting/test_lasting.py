"""No answered move is lost to a power cut, a crash, a stop, a restore or a failing database."""

import re
import resource

import psutil
import pytest

from app.store import sqlite_file
from tests.support import prepared
from tests.support.clients import DANISH, BusyPlayer, act, browser, playing, read_game, start_game
from tests.support.files import invoke, sql, url_of
from tests.support.pages import is_helpful_page
from tests.support.programs import require
from tests.support.servers import KABALE, is_alive, serving, wait_for
from tests.support.site import running_site


def stored_actions(folder, player):
    query = f"SELECT action FROM actions WHERE game_id = '{player.state['id']}' ORDER BY step"
    return [action for (action,) in sql(folder / "kabale.db", query)]


def test_each_move_of_a_lone_player_is_synced_before_it_is_answered(tmp_path):
    trace = tmp_path / "trace"
    strace = [require("strace", package="strace"), "--follow-forks", "--seccomp-bpf", "-y"]
    strace += ["--trace=fsync,fdatasync,write,writev,sendto", "--output", trace]
    with serving(tmp_path, command=[*strace, KABALE]) as server, browser(server) as client:
        state = start_game(client)
        for action in ["draw", "undo"] * 3:
            state = act(client, state, action).raise_for_status().json()
        # By this answer, strace has written out the last move's.
        assert client.get("/api/v1/no-such-thing").status_code == 404
    moves = trace.read_text().partition("HTTP/1.1 201")[2]
    before_each_answer = moves.split("HTTP/1.1 200")[:-1]
    syncs = [re.search(r"sync\(\d+<.*kabale\.db-wal>", calls) for calls in before_each_answer]
    assert (len(syncs), syncs.count(None)) == (6, 0)


def test_a_kill_under_load_loses_no_answered_move_and_repeats_none(tmp_path):
    with serving(tmp_path) as server:
        players = [BusyPlayer(server, seed) for seed in range(4)]
        with playing(players):
            server.kill()
        server.start()
        for player in players:
            # A move may have been stored, and its answer lost.
            step = read_game(player.client, player.state)["step"]
            assert step - len(player.answered) in (0, 1)
            player.move()
            assert stored_actions(tmp_path, player) == player.answered
    assert sql(tmp_path / "kabale.db", "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_under_load_stops_everything_cleanly(tmp_path, workers):
    with serving(tmp_path, workers=workers) as server:
        players = [BusyPlayer(server, seed) for seed in range(4)]
        family = psutil.Process(server.process.pid).children(recursive=True)
        with playing(players):
            assert server.stop() == 0
        *where, how_to_host = server.log.splitlines()
        assert how_to_host.endswith("kabale host-link`")
        assert where == [
            f"Kabale is at {server.url}",
            f"Its data is in {tmp_path / 'kabale.db'}",
        ]
    wait_for(lambda: not any(map(is_alive, family)), "the workers to end")
    for player in players:
        assert stored_actions(tmp_path, player) == player.answered


def test_a_backup_under_load_restores_to_a_working_site(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite_file, "SECONDS_TO_LET_GO", 0)
    data, backup = tmp_path / "data", tmp_path / "backup.db"
    url = url_of(data / "kabale.db")
    with serving(data) as server:
        wait_for(lambda: list(data.glob("backups/kabale-daily-*.db")), "the site's own copy")
        players = [BusyPlayer(server, seed) for seed in range(3)]
        for number, player in enumerate(players):
            player.client.put("/api/v1/me", json={"name": f"Player {number}"}).raise_for_status()
        with playing(players):
            steps_before = [len(player.answered) for player in players]
            assert invoke(url, "backup", backup).exit_code == 0
        assert "Stop the site" in str(invoke(url, "restore", backup).exception)
        players[0].move()
        server.stop()

        done = invoke(url, "restore", backup)
        (kept,) = data.glob("kabale-before-restore-*.db")
        assert str(kept) in done.stdout
        server.start()

        for player, step_before in zip(players, steps_before, strict=True):
            state = read_game(player.client, player.state)
            assert state["step"] >= step_before
            assert stored_actions(data, player) == player.answered[: state["step"]]
            assert act(player.client, state, "restart").status_code == 200
        board = players[0].client.get(f"/api/v1/daily/{DANISH}/{state['daily']}/leaderboard")
    assert {entry["name"] for entry in board.json()["entries"]} == {f"Player {n}" for n in range(3)}
    assert sql(kept, "SELECT count(*) FROM actions") == [(sum(len(p.answered) for p in players),)]


def assert_unavailable(client, state):
    refusal = act(client, state, "draw")
    assert (refusal.status_code, refusal.json()["error"]["code"]) == (503, "unavailable")
    assert "Retry-After" in refusal.headers
    assert client.get("/healthz").status_code == 503


def assert_recovered(client, state):
    assert client.get("/healthz").status_code == 200
    # The refused draw is nowhere, not even in a cache.
    assert read_game(client, state) == state
    assert act(client, state, "restart").json()["piles"] == state["piles"]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit another process")
def test_a_full_disk_gives_503_until_there_is_room(tmp_path):
    with serving(tmp_path) as server, browser(server) as client:
        state = start_game(client)
        # With no file allowed to grow, writes fail as they do on a full disk.
        _, most = before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, most))
        assert_unavailable(client, state)
        assert read_game(client, state) == state
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)
        assert_recovered(client, state)


def test_an_unreachable_database_gives_503_until_it_is_back(postgres_server):
    url = postgres_server.new_database(template=prepared.postgres_at_noon(postgres_server))
    with running_site(database_url=url, is_prepared=True) as site:
        state = start_game(client := site.client())
        try:
            postgres_server.stop()
            assert_unavailable(client, state)
            assert client.get("/").status_code == 503
            page = client.post(f"/game/{state['id']}/actions", data={"step": 0, "action": "draw"})
            assert (page.status_code, is_helpful_page(page)) == (503, True)
            assert "disk is full" in page.text
        finally:
            postgres_server.start()
        assert_recovered(client, state)
