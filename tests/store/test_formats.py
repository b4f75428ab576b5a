"""Every release opens the databases of the releases before it, and transfers them."""

from itertools import product

import pytest

from app.engine.catalogue import read_rules
from app.engine.deal import deal
from app.engine.layout import read_layout
from app.engine.likeness import fingerprint
from app.play import unfinished
from app.stats import results
from app.store.migrate import migrate
from app.store.transfer import copy_database
from tests.support.clients import DANISH, act, read_game, start_game
from tests.support.files import url_of
from tests.support.formats import FORMATS, add_player, connected, load_format, rows_of
from tests.support.sample import DAY_PLAYED, NOON, RECOVERY_CODE, TOKEN
from tests.support.site import running_site

SOREN = 1
# Columns that a migration turns into others. Every other value must stay as it is.
REPLACED = {("proven_deals", "dealt")}
RENAMED = {"dailies": "contests", "daily_id": "contest_id"}


def test_the_newest_fixture_has_rows_in_every_table(tmp_path):
    load_format(url := url_of(tmp_path / "kabale.db"), FORMATS[0])
    assert [table for table, rows in rows_of(url).items() if not rows] == ["write_probe"]


def test_a_site_goes_on_after_a_transfer_from_the_first_format(empty_database, other_database):
    load_format(empty_database, "0001")
    copy_database(empty_database, other_database)
    check_the_sample_site(other_database)


# Every migration runs on PostgreSQL from the first format, and the last two have all kinds of row.
@pytest.mark.parametrize(
    ("empty_database", "revision"),
    [*product(["sqlite"], FORMATS), *product(["postgresql"], [FORMATS[-1], *FORMATS[:2]])],
    indirect=["empty_database"],
)
def test_an_upgrade_keeps_every_value_and_id_and_the_site_goes_on(empty_database, revision):
    load_format(empty_database, revision)
    with connected(empty_database) as tx:
        deleted = add_player(tx)
        tx.exec_driver_sql(f"DELETE FROM players WHERE id = {deleted}")
    before = rows_of(empty_database)
    del before["alembic_version"]

    migrate(empty_database)

    after = rows_of(empty_database)
    if revision < "0008":
        # Help with a layout was known from its game alone.
        after["helped_deals"] = [row for row in after["helped_deals"] if row["seed"]]
        # Deals that waited in a pool are the only rows to go.
        before["proven_deals"] = [row for row in before["proven_deals"] if was_dealt(row)]
    for table, rows in before.items():
        for old, new in zip(rows, after[RENAMED.get(table, table)], strict=True):
            kept = [name for name in old if (table, name) not in REPLACED]
            assert [old[name] for name in kept] == [new[RENAMED.get(name, name)] for name in kept]
    with connected(empty_database) as tx:
        assert add_player(tx) > deleted
    check_the_sample_site(empty_database)


@pytest.mark.parametrize("revision", ["0001", "0007"])
def test_an_upgrade_knows_the_cards_of_every_game_and_of_all_help(empty_database, revision):
    load_format(empty_database, revision)
    migrate(empty_database)
    rows = rows_of(empty_database)
    assert {bool(game["seed"]) for game in rows["games"]} == {True, False}
    for game in rows["games"]:
        rules = read_rules(game["game"], game["rules"])
        opening = deal(rules, game["seed"]) if game["seed"] else read_layout(rules, game["layout"])
        assert game["deal"] == fingerprint(opening)
    helped = {(game["player_id"], game["deal"]) for game in rows["games"] if game["helped"]}
    on_record = {(row["player_id"], row["deal"]) for row in rows["helped_deals"]}
    assert helped
    assert helped <= on_record
    assert len(on_record) == {"0001": 1, "0007": 2}[revision]
    unsealed = {game["id"]: game["unsealed_at"] for game in rows["games"] if game["unsealed_at"]}
    assert unsealed == {
        row["game_id"]: row["final_at"] for row in rows["attempts"] if row["final_at"]
    }


@pytest.mark.parametrize("revision", ["0001", "0007"])
def test_an_upgrade_empties_the_pools_and_keeps_the_proof_of_every_daily(empty_database, revision):
    load_format(empty_database, revision)
    pooled = {row["seed"] for row in rows_of(empty_database)["proven_deals"] if not was_dealt(row)}
    migrate(empty_database)
    rows = rows_of(empty_database)
    proven = {row["seed"] for row in rows["proven_deals"]}
    assert pooled
    assert not pooled & proven
    dailies = {row["seed"] for row in rows["contests"] if row["day"]}
    assert dailies
    assert dailies <= proven


def was_dealt(proven_deal):
    return proven_deal.get("dealt") or proven_deal.get("dealt_at")


def check_the_sample_site(url):
    text = url.render_as_string(hide_password=False)
    with running_site(f"{DAY_PLAYED}T13:00Z", database_url=text, backups=0) as site:
        # The cookie as the first release set it.
        phone, laptop = site.client(headers={"Cookie": f"kabale={TOKEN}"}), site.client()
        assert "Søren" in phone.get("/me").text
        assert phone.post(f"/api/v1/daily/{DANISH}").json()["status"] == "won"
        board = phone.get(f"/api/v1/daily/{DANISH}/{DAY_PLAYED}/leaderboard").json()
        assert [entry["name"] for entry in board["entries"]] == ["Søren", "Ada"]
        assert phone.get(f"/api/v1/standings/{DANISH}/{DAY_PLAYED[:7]}").json()["entries"] == [
            {key: entry[key] for key in ("rank", "name", "score", "moves")}
            | {"days": 1, "wins": wins}
            for entry, wins in zip(board["entries"], (1, 0), strict=True)
        ]

        with site.db.read() as tx:
            totals = {game: (of.played, of.won) for game, of in results.totals(tx, SOREN).items()}
            (left,) = unfinished.newest(tx, SOREN, NOON, limit=3)
        assert totals == {"danish-canfield": (1, 1), "canfield": (1, 0), "rainbow": (1, 0)}

        laptop.post("/me/recover", data={"code": RECOVERY_CODE})
        state = read_game(laptop, {"id": left.record.id})
        assert state["rules"] == ["partial-runs"]
        assert act(laptop, state, "redo").json()["step"] == 6

        newcomer = site.client()
        assert act(newcomer, start_game(newcomer), "draw").json()["step"] == 1
