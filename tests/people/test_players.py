"""Players without accounts: their names and their own data."""

import json
import re

import pytest

from app.clock import SECOND
from app.errors import NotFound
from app.me import export
from app.people import players
from tests.support.cookies import token_of
from tests.support.me import name_of, new_code, recover
from tests.support.pages import select, text
from tests.support.playing import board, error, message, named, start, start_daily, stored
from tests.support.records import POSITIONS

shared = pytest.mark.site(shared=True)

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


def test_a_generated_name_can_be_changed_beside_the_first_result(client):
    start_daily(client).play("r1-f")
    generated = name_of(client)
    assert re.fullmatch(r"[A-Z][a-z]+ [A-Z][a-z]+ \d\d", generated)
    assert f"We called you {generated}." in text(client.get("/daily/glenwood"))
    for path in "/daily/glenwood", "/me":
        assert text(client.get(path), "#name-hint") == "At most 24 characters."

    reply = client.post("/me/name", data={"name": "Ada", "back": "/daily/glenwood"})
    page = client.get(reply.headers["location"])
    assert "Ada" in text(page, "#leaderboard")
    assert "We called you" not in text(page)
    saved = client.post("/me/name", data={"name": "Bo"}, follow_redirects=True)
    assert text(saved, ".banner") == "Your name is saved."


def test_of_a_browsers_tokens_the_first_that_is_known_counts(site):
    with site.db.write() as tx:
        (ada, adas), (bo, bos) = (players.create(tx, site.now) for _ in range(2))
        assert players.find_device(tx, ["unknown", adas, bos]).player == ada
        assert players.find_device(tx, ["unknown", bos, adas]).player == bo


def test_names_stay_text_wherever_they_are_shown(site):
    names = ["<script>x</script>", '"><img id=x>', "Søren", "👩‍👩‍👧 🃏", "{{ 7*7 }} %(a)s", "علی"]
    games = [start_daily(named(site, name)).play("r1-f") for name in names]
    assert [entry["name"] for entry in board(site)] == names

    site.go_to("2027-01-16T12:00Z")
    leaderboard = site.client().get("/daily/glenwood/2027-01-15")
    for name, game in zip(names, games, strict=True):
        replay, settings = site.client().get(f"/replay/{game.id}"), game.client.get("/me")
        assert name in [each.text() for each in select(leaderboard, ".ranking bdi")]
        assert name in text(replay)
        assert select(settings, "#name")[0].attributes["value"] == name
        assert not any(select(page, "#x, body script") for page in (leaderboard, replay, settings))


@shared
@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ada \u00a0 L\n", "Ada L"),
        ("a\u030a" * 24, "å" * 24),
        (" " * 900 + "A" + " " * 900 + "L", "A L"),
        ("x" * 19 + SCOTLAND,) * 2,
        ("x" * 23 + "👩‍👩‍👧",) * 2,
        ("🇩🇰" * 24,) * 2,
        (SCOTLAND * 18,) * 2,
    ],
    ids=lambda name: ascii(name[-3:]),
)
def test_a_name_is_tidied_before_it_is_measured(client, typed, kept):
    assert client.put("/api/v1/me", json={"name": typed}).json() == {"name": kept}
    assert name_of(client) == kept


@shared
@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "cannot be empty"),
        (" \u200d\u3164 ", "cannot be empty"),
        ("x" * 25, "at most 24 characters"),
        ("x" * 24 + SCOTLAND, "at most 24 characters"),
        (SCOTLAND * 19, "512 bytes"),
        ("a" + "\u0301\u0323" * 2500, "512 bytes"),
        # Normalising makes two accents of each.
        ("a" + "\u0344" * 200, "512 bytes"),
        ("a\x00b", "control"),
        ("a\nb", "control"),
        ("abc\u202edef", "direction-changing"),
        ("\u2067abc", "direction-changing"),
    ],
    ids=lambda text: ascii(text[:5]),
)
def test_a_bad_name_gets_a_clear_message_and_the_old_one_stays(site, typed, reason):
    client = named(site, "Ada")
    call = client.put("/api/v1/me", json={"name": typed})
    assert error(call) == (422, "unreadable")
    assert reason in message(call)
    page = client.post("/me/name", data={"name": typed})
    assert page.status_code == 422
    assert reason in text(page, "#name-refusal")
    assert name_of(client) == "Ada"


@shared
def test_half_an_emoji_is_no_name(client):
    assert error(client.put("/api/v1/me", content=json.dumps({"name": "a\ud83d"})))[0] == 422


def test_a_download_holds_the_players_own_games_and_nobody_elses(site):
    client = named(site, "Ada")
    start(site.client()).play("draw")
    seeded = start(client, rules=["partial-runs"])
    site.now += SECOND
    seeded.play("draw", "undo")
    daily = start_daily(client).play("r1-f")
    site.now += SECOND
    trap = start(client, **POSITIONS["trap"])

    reply = client.get("/me/data")
    assert reply.headers["content-disposition"].startswith("attachment")
    first, second, third = reply.json()["games"]
    assert first == {
        "id": seeded.id,
        "game": "danish-canfield",
        "rules": ["partial-runs"],
        "seed": "1",
        "redeals_used": 0,
        **dict.fromkeys(["layout", "daily", "challenge", "ranked", "level", "par"]),
        "helped": False,
        "dismissed": False,
        "score": seeded.state["score"],
        "started_at": "2027-01-15T12:00:00.000+00:00",
        "actions": [
            {"action": action, "at": "2027-01-15T12:00:01.000+00:00"} for action in ("draw", "undo")
        ],
    }
    assert (second["id"], second["daily"], second["layout"]) == (daily.id, "2027-01-15", None)
    assert second["ranked"] == {"score": 1, "moves": 1, "milliseconds": 0}
    assert second["level"] == daily.state["level"] is not None
    assert (third["id"], third["layout"]) == (trap.id, POSITIONS["trap"]["layout"])


def test_a_download_in_many_pages_has_each_game_once_and_holds_no_connection(site, monkeypatch):
    monkeypatch.setattr(export, "_PAGE_GAMES", 3)
    monkeypatch.setattr(export, "_PAGE_ACTIONS", 4)
    client, lengths = site.client(), [0, 0, 0, 0, 6, 1, 3, 2]
    # All at one moment, so that only their ids put them in order.
    made = {start(client).play(*["draw"] * length).id: length for length in lengths}
    listed = client.get("/me/data").json()["games"]
    assert [(game["id"], len(game["actions"])) for game in listed] == sorted(made.items())

    with site.db.read() as tx:
        player = players.identify(tx, token_of(client))
    # SQLite's writer keeps one for good.
    at_rest = site.db.engine.pool.checkedout()
    held = [site.db.engine.pool.checkedout() for _ in export.pieces(site.db, player, site.now)]
    assert (len(held) > 4, set(held)) == (True, {at_rest})


def test_a_download_breaks_off_rather_than_look_whole_if_its_player_goes(site, client):
    start(client)
    with site.db.read() as tx:
        pieces = export.pieces(site.db, players.identify(tx, token_of(client)), site.now)
    next(pieces)
    client.post("/me/delete")
    with pytest.raises(NotFound):
        list(pieces)


def test_deleting_removes_every_trace_on_every_device_and_nothing_else(site):
    start_daily(named(site, "Bo")).play("r1-f")
    before = stored(site)
    laptop, phone = named(site, "Ada"), site.client()
    start_daily(laptop).play("r1-f")
    game = start(laptop, **POSITIONS["trap"])
    game.analyse()
    recover(phone, new_code(laptop))

    assert "is deleted" in text(laptop.post("/me/delete", follow_redirects=True), ".banner")
    assert stored(site) == before
    assert not any(laptop.cookies.values())
    assert error(phone.get(game.api)) == (404, "not_found")
    assert start(phone).state["step"] == 0
