"""Every release opens the databases of the releases before it, and transfers them."""

import json
from itertools import product

import pytest

from app.daily.totals import catch_up
from app.engine.catalogue import read_rules
from app.engine.deal import deal
from app.engine.layout import read_layout
from app.engine.likeness import fingerprint
from app.play import unfinished
from app.stats import results
from app.store.migrate import FORMATS, migrate
from app.store.transfer import copy_database
from tests.support.clients import DANISH, act, read_game, start_game
from tests.support.files import url_of
from tests.support.formats import add_player, connected, rows_of
from tests.support.sample import DAY_PLAYED, NOON, RECOVERY_CODE, TOKEN
from tests.support.site import running_site

SOREN = 1
RELEASED = sorted({"0001", "0007", "0008", "0009", FORMATS[0]})
# Columns that a migration turns into others. Every other value must stay as it is.
REPLACED = {("proven_deals", "dealt")}
RENAMED = {"dailies": "contests", "daily_id": "contest_id"}


def test_the_newest_fixture_has_rows_in_every_table(sample_file):
    assert [name for name, rows in rows_of(url_of(sample_file)).items() if not rows] == [
        "write_probe"
    ]


def test_a_site_goes_on_after_a_transfer_from_the_first_format(new_database, kind, other_kind):
    source, target = new_database(kind, "0001"), new_database(other_kind)
    before = rows_of(source)
    copy_database(source, target)
    assert rows_of(source) == before
    check_the_sample_site(target)


@pytest.mark.parametrize(
    ("kind", "revision"), [*product(["sqlite"], FORMATS), *product(["postgresql"], RELEASED)]
)
def test_an_upgrade_keeps_every_value_and_id_and_the_site_goes_on(new_database, kind, revision):
    with connected(url := new_database(kind, revision)) as tx:
        deleted = add_player(tx)
        tx.exec_driver_sql(f"DELETE FROM players WHERE id = {deleted}")
    before = rows_of(url)
    del before["alembic_version"]

    migrate(url)

    after = rows_of(url)
    if revision in ("0001", "0007"):
        check_the_cards_of_every_game_and_of_all_help(after, helped_deals=1 + (revision == "0007"))
        check_that_pools_are_emptied_and_dailies_stay_proven(before, after)
    if revision < "0008":
        # Help with a layout was known from its game alone.
        after["helped_deals"] = [row for row in after["helped_deals"] if row["seed"]]
        # Deals that waited in a pool are the only rows to go.
        before["proven_deals"] = [row for row in before["proven_deals"] if was_dealt(row)]
    for table, rows in before.items():
        for old, new in zip(rows, after[RENAMED.get(table, table)], strict=True):
            kept = [name for name in old if (table, name) not in REPLACED]
            assert [old[name] for name in kept] == [new[RENAMED.get(name, name)] for name in kept]
    with connected(url) as tx:
        assert add_player(tx) > deleted
    if revision in RELEASED:
        check_the_sample_site(url)


def check_the_cards_of_every_game_and_of_all_help(rows, helped_deals):
    assert {bool(game["seed"]) for game in rows["games"]} == {True, False}
    for game in rows["games"]:
        rules, seed = read_rules(game["game"], game["rules"]), game["seed"]
        opening = deal(rules, seed) if seed else read_layout(rules, json.loads(game["layout"]))
        assert game["deal"] == fingerprint(opening)
    helped = {(game["player_id"], game["deal"]) for game in rows["games"] if game["helped"]}
    on_record = {(row["player_id"], row["deal"]) for row in rows["helped_deals"]}
    assert helped
    assert helped <= on_record
    assert len(on_record) == helped_deals
    unsealed = {game["id"]: game["unsealed_at"] for game in rows["games"] if game["unsealed_at"]}
    assert unsealed == {
        row["game_id"]: row["final_at"] for row in rows["attempts"] if row["final_at"]
    }


def check_that_pools_are_emptied_and_dailies_stay_proven(before, after):
    pooled = {row["seed"] for row in before["proven_deals"] if not was_dealt(row)}
    proven = {row["seed"] for row in after["proven_deals"]}
    assert pooled
    assert not pooled & proven
    dailies = {row["seed"] for row in after["contests"] if row["day"]}
    assert dailies
    assert dailies <= proven


def was_dealt(proven_deal):
    return proven_deal.get("dealt") or proven_deal.get("dealt_at")


def check_the_sample_site(url):
    text = url.render_as_string(hide_password=False)
    with running_site(f"{DAY_PLAYED}T13:00Z", database_url=text, is_prepared=True) as site:
        catch_up(site.db)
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
