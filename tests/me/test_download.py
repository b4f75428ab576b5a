"""A download that cannot be finished."""

import logging

import httpx
import pytest

from app.me import accounts, export
from tests.support.clients import browser
from tests.support.playing import start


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
