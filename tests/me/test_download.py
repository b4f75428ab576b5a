"""What a download holds, and one that cannot be finished."""

import json
import logging
from contextlib import closing

import httpx
import pytest

from app.me import accounts, export
from app.people import players
from app.store.database import Database
from tests.support.challenges import fresh
from tests.support.clients import browser
from tests.support.files import sql, url_of
from tests.support.playing import start, start_daily
from tests.support.sample import NOON


def test_a_download_has_every_kind_of_row_and_no_hash_or_id_of_ours(sample_file):
    sql(sample_file, "UPDATE games SET par = 70, redeals_used = 1")
    with closing(Database(url_of(sample_file))) as db, db.read() as tx:
        soren, ada, rude = (
            json.loads("".join(export.pieces(db, players.with_id(tx, number), NOON)))
            for number in (1, 2, 3)
        )
    assert soren.keys() == {
        *("name", "hidden_from_leaderboards", "games", "challenges", "clubs", "puzzles"),
        *("devices", "sign_in_links", "helped_deals", "pruned_games"),
    }
    assert (soren["hidden_from_leaderboards"], rude["hidden_from_leaderboards"]) == (False, True)
    assert (70, 1) in [(game["par"], game["redeals_used"]) for game in soren["games"]]
    assert (len(soren["clubs"]), soren["sign_in_links"], rude["clubs"]) == (1, [], [])
    assert {"kind": "iPhone, Safari", "used_at": NOON} in soren["devices"]
    assert soren["pruned_games"][0].keys() == {
        "game",
        "level",
        "played",
        "started_at",
        "best_score",
    }
    assert ada["helped_deals"][0].keys() == {"game", "rules", "seed", "helped_at"}


def test_a_download_tells_of_a_tournament_and_of_nobody_elses_challenge(site, client):
    start_daily(client)
    fresh(site, rival := site.client())
    cup = fresh(site, rival, rules=["partial-runs"], title="Cup", closes_at="2027-01-16T12:00Z")
    cup.attempt(rival)
    cup.attempt(client)
    cup.resign(client)
    (told,) = client.get("/me/data").json()["challenges"]
    assert (told["id"], told["rules"], told["title"]) == (cup.id, ["partial-runs"], "Cup")
    assert told["closes_at"] == "2027-01-16T12:00:00.000+00:00"
    assert told["entry"]["final_at"] == "2027-01-15T12:00:03.000+00:00"


def test_a_download_whose_player_is_deleted_midway_is_broken_off(site, client, monkeypatch):
    start(client)
    pieces, faults = export.pieces, []

    def deleting_midway(db, player, now):
        yield next(rest := pieces(db, player, now))
        with db.write() as tx:
            accounts.delete(tx, player.id)
        yield from rest

    monkeypatch.setattr(export, "pieces", deleting_midway)
    monkeypatch.setattr(logging.getLogger("uvicorn.error"), "handle", faults.append)
    with browser(site, client.cookies) as connected, pytest.raises(httpx.RemoteProtocolError):
        connected.get("/me/data")
    assert [bool(fault.exc_info) for fault in faults] == [False]
