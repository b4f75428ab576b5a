"""Players without accounts: names, recovery codes, and their own data."""

import json
import re

import pytest

from app import players
from app.clock import SECOND
from tests.records import POSITIONS
from tests.web.pages import figures, is_helpful_page, select, text
from tests.web.playing import board, error, message, named, start, start_daily, stored, win

shared = pytest.mark.site(shared=True)


def name_of(client):
    return client.get("/me/data").json()["name"]


def new_code(client):
    return text(client.post("/me/code"), "#recovery-code")


def recover(client, code):
    return client.post("/me/recover", data={"code": code})


def test_a_generated_name_can_be_changed_beside_the_first_result(client):
    start_daily(client).play("r1-f")
    generated = name_of(client)
    assert re.fullmatch(r"[A-Z][a-z]+ [A-Z][a-z]+ \d\d", generated)
    assert f"We called you {generated}." in text(client.get("/daily/glenwood"))

    reply = client.post("/me/name", data={"name": "Ada", "back": "/daily/glenwood"})
    page = client.get(reply.headers["location"])
    assert "Ada" in text(page, "#leaderboard")
    assert "We called you" not in text(page)


def test_names_stay_text_wherever_they_are_shown(site):
    names = ["<script>x</script>", '"><img id=x>', "Søren", "👩‍👩‍👧 🃏", "{{ 7*7 }} %(a)s", "علی"]
    games = [start_daily(named(site, name)).play("r1-f") for name in names]
    assert [entry["name"] for entry in board(site)] == names

    site.go_to("2027-01-16T12:00Z")
    leaderboard = site.client().get("/daily/glenwood/2027-01-15")
    for name, game in zip(names, games, strict=True):
        replay, settings = site.client().get(f"/replay/{game.id}"), game.client.get("/me")
        assert name in text(leaderboard, "#leaderboard")
        assert name in text(replay)
        assert select(settings, "#name")[0].attributes["value"] == name
        assert not any(select(page, "#x, body script") for page in (leaderboard, replay, settings))


@shared
@pytest.mark.parametrize(
    ("typed", "kept"), [("  Ada \u00a0 L\n", "Ada L"), ("a\u030a" * 24, "å" * 24)], ids=ascii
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
        ("a\x00b", "control"),
        ("a\nb", "control"),
        ("abc\u202edef", "direction-changing"),
        ("\u2067abc", "direction-changing"),
    ],
    ids=ascii,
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


def test_a_recovery_code_brings_the_name_and_a_streak_of_five_to_a_new_phone(site):
    old_phone, new_phone = named(site, "Ada"), site.client()
    for day in range(15, 20):
        site.go_to(f"2027-01-{day}T12:00Z")
        win(site, start_daily(old_phone))
    assert figures(new_phone.get("/daily/glenwood/2027-01-19"), "Streak") == ["0"]

    assert recover(new_phone, new_code(old_phone)).status_code == 303
    for phone in old_phone, new_phone:
        assert (name_of(phone), figures(phone.get("/daily/glenwood"), "Streak")) == ("Ada", ["5"])


@shared
def test_a_code_survives_being_retyped(site):
    code = new_code(named(site, "Ada"))
    lookalikes = code.replace("0", "o").replace("1", "l")
    for typed in code.lower(), f" {code.replace('-', '  ')}\n", code.replace("-", ""), lookalikes:
        phone = site.client()
        recover(phone, typed)
        assert name_of(phone) == "Ada"


@shared
def test_a_code_is_shown_once_stored_hashed_and_replaced_by_the_next(site):
    client = named(site, "Ada")
    old, code = new_code(client), new_code(client)
    kept = repr(stored(site)) + client.get("/me").text + client.get("/me/data").text
    for secret in code, code.replace("-", ""), client.cookies["kabale"]:
        assert secret not in kept

    phone = named(site, "Bo")
    for wrong in old, "", "æøå":
        reply = recover(phone, wrong)
        assert (reply.status_code, is_helpful_page(reply)) == (422, True)
        assert "No player has that recovery code" in text(reply)
    assert name_of(phone) == "Bo"


@shared
def test_typing_ones_own_code_loses_nothing(client):
    game = start(client).play("draw")
    recover(client, new_code(client))
    assert game.reload()["step"] == 1


@pytest.mark.parametrize("earlier", ["laptop", "phone"])
def test_recovery_merges_the_devices_games_and_the_earlier_start_stays_ranked(site, earlier):
    laptop, phone = named(site, "Ada"), named(site, "Phone")
    first = start_daily(laptop if earlier == "laptop" else phone).play("r1-f")
    site.now += SECOND
    second = start_daily(phone if earlier == "laptop" else laptop)
    (last_move,) = win(site, second, short_of=1)
    casual, other_daily = start(phone), start_daily(phone, "danish-canfield").play("draw")

    recover(phone, new_code(laptop))
    second.play(last_move)
    assert [(entry["name"], entry["score"]) for entry in board(site)] == [("Ada", 1)]
    assert [entry["name"] for entry in board(site, game="danish-canfield")] == ["Ada"]
    for device in laptop, phone:
        assert start_daily(device).id == first.id
        assert all(device.get(game.api).is_success for game in (second, casual, other_daily))
    assert len(stored(site)["players"]) == 1


def test_a_hidden_player_cannot_return_to_the_board_by_merging(site):
    hidden = start_daily(named(site, "Rude")).play("r1-f").client
    with site.db.write() as tx:
        players.set_hidden(tx, players.search(tx, "Rude")[0].id, True)
    recover(hidden, new_code(named(site, "Fresh")))
    assert (name_of(hidden), board(site)) == ("Fresh", [])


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
    assert (first["id"], first["seed"], first["rules"]) == (seeded.id, "1", ["partial-runs"])
    assert first["actions"] == [
        {"action": action, "at": "2027-01-15T12:00:01.000+00:00"} for action in ("draw", "undo")
    ]
    assert (second["id"], second["ranked"]["score"], second["layout"]) == (daily.id, 1, None)
    assert (third["id"], third["layout"]) == (trap.id, POSITIONS["trap"]["layout"])


def test_deleting_removes_every_trace_on_every_device_and_nothing_else(site):
    start_daily(named(site, "Bo")).play("r1-f")
    before = stored(site)
    laptop, phone = named(site, "Ada"), site.client()
    start_daily(laptop).play("r1-f")
    game = start(laptop, **POSITIONS["trap"])
    game.analyse()
    recover(phone, new_code(laptop))

    assert laptop.post("/me/delete").status_code == 303
    assert stored(site) == before
    assert not laptop.cookies
    assert error(phone.get(game.api)) == (404, "not_found")
    assert start(phone).state["step"] == 0
