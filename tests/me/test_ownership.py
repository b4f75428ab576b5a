"""A player's tables, later ones too, are merged, downloaded and deleted with no list to update."""

import pytest
from sqlalchemy import Column, ForeignKey, Table, Text, select

from app.me import accounts
from app.people import players
from app.store import tables
from app.store.ownership import owner_columns
from tests.support.playing import named


@pytest.fixture
def badges(site):
    owner = Column("player_id", ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)
    columns = owner, Column("badge", Text, primary_key=True), Column("note", Text)
    table = Table("badges", tables.metadata, *columns)
    with site.db.write() as tx:
        table.create(tx)
    yield table
    tables.metadata.remove(table)


def test_a_new_table_follows_its_player(site, badges):
    phone, ada, _ = (named(site, name) for name in ("Phone", "Ada", "Bo"))
    with site.db.write() as tx:
        rows = [(1, "gold", "the phone's"), (1, "tin", "the phone's"), (2, "gold", "Ada's")]
        tx.execute(badges.insert().values([*rows, (3, "gold", "Bo's")]))

    code = ada.post("/api/v1/me/code").json()["code"]
    phone.post("/api/v1/me/sign-in", json={"code": code, "merge": True}).raise_for_status()
    downloaded = sorted(ada.get("/me/data").json()["badges"], key=str)
    assert downloaded == [
        {"badge": "gold", "note": "Ada's"},
        {"badge": "tin", "note": "the phone's"},
    ]

    ada.post("/me/delete")
    with site.db.read() as tx:
        assert tx.execute(select(badges)).all() == [(3, "gold", "Bo's")]


def test_a_merge_keeps_the_owners_made_up_name_the_first_help_and_the_first_try(site):
    with site.db.write() as tx:
        owner, leaving = (players.Device(*players.create(tx, 0)) for _ in range(2))
        a, b = owner.player.id, leaving.player.id
        helps = [(a, "glenwood", "", "1", "deal", 2), (b, "glenwood", "", "1", "deal", 1)]
        tx.execute(tables.helped_deals.insert().values(helps))
        tries = [(a, "skipped", None, 1), (b, "skipped", True, 2)]
        tries += [(a, "twice", True, 4), (b, "twice", False, 3)]
        rows = [(player, puzzle, "glenwood", solved, at) for player, puzzle, solved, at in tries]
        tx.execute(tables.puzzle_results.insert().values(rows))

        accounts.merge(tx, leaving, into=owner.player)

        assert players.with_id(tx, a) == owner.player
        assert tx.scalars(select(tables.helped_deals.c.helped_at)).all() == [1]
        assert sorted(tx.scalars(select(tables.puzzle_results.c.met_at))) == [2, 3]


def test_every_table_of_a_players_goes_with_them():
    owners = owner_columns(tables.players)
    assert {"devices", "games", "attempts"} <= {owner.table.name for owner in owners}
    assert {key.ondelete for owner in owners for key in owner.foreign_keys} == {"CASCADE"}
