"""Recovery codes, signing in and signing out. None of them loses a player."""

import re

import pytest

from app.clock import SECOND
from app.me import accounts, service
from app.people import players
from app.people.limits import Limits
from app.people.visitor import Visitor
from app.store import tables
from tests.host.hosting import own_link
from tests.puzzles.samples import play, shelve
from tests.support.clubs import Club
from tests.support.cookies import token_of
from tests.support.forms import form_on
from tests.support.me import name_of, new_code, press, recover, shown_code
from tests.support.pages import figures, is_helpful_page, select, text
from tests.support.playing import board, error, named, start, start_daily, stored, win

shared = pytest.mark.site(shared=True)

CODE_FORM = "form[action='/me/code']"
SWITCH_FORM = "#switch form[action='/me/recover']"
SIGN_OUT_FORM = "form[action='/me/sign-out']"


def is_nobody(client):
    return client.get("/me/data").status_code == 404


def signed_in(site, code):
    client = site.client()
    client.post("/api/v1/me/sign-in", json={"code": code}).raise_for_status()
    return client


def buttons(page):
    """Each with its words, and whether it is marked as a danger."""
    found = select(page, ".question button")
    return [(button.text(), "danger" in button.attributes["class"]) for button in found]


def copy_of(site, client):
    """The browser as a second tap finds it, before the first is answered."""
    return site.client(cookies=client.cookies)


def test_a_recovery_code_brings_the_name_and_a_streak_of_five_to_a_new_phone(site):
    old_phone, new_phone = named(site, "Ada"), site.client()
    for day in range(15, 20):
        site.go_to(f"2027-01-{day}T12:00Z")
        win(site, start_daily(old_phone))
    assert figures(new_phone.get("/daily/glenwood/2027-01-19"), "Streak") == []

    assert recover(new_phone, new_code(old_phone)).status_code == 303
    for phone in old_phone, new_phone:
        assert (name_of(phone), figures(phone.get("/daily/glenwood"), "Streak")) == ("Ada", ["5"])


@shared
@pytest.mark.parametrize(
    "typed",
    [
        "01ab-10cd-efgh-jkmn-pqrs",
        " 01AB  10CD  EFGH  JKMN  PQRS\n",
        "01AB10CDEFGHJKMNPQRS",
        "olAB-IOCD-EFGH-JKMN-PQRS",
    ],
)
def test_a_code_survives_being_retyped(site, typed):
    """The code is not left to chance, which often gives one without a 0 or a 1."""
    owner, phone = named(site, "Ada"), site.client()
    with site.db.write() as tx:
        ada = tables.players.c.id == players.identify(tx, token_of(owner)).id
        code_hash = players.digest("01AB10CDEFGHJKMNPQRS")
        tx.execute(tables.players.update().where(ada).values(recovery_hash=code_hash))
    recover(phone, typed)
    assert name_of(phone) == "Ada"
    owner.post("/me/delete")


@shared
def test_a_code_is_stored_hashed_and_replaced_by_the_next(site):
    client = named(site, "Ada")
    old, code = new_code(client), new_code(client)
    kept = repr(stored(site)) + client.get("/me").text + client.get("/me/data").text
    for secret in code, code.replace("-", ""), token_of(client):
        assert secret not in kept

    phone = named(site, "Bo")
    for wrong in old, "", "æøå":
        reply = recover(phone, wrong)
        assert (reply.status_code, is_helpful_page(reply)) == (422, True)
        assert "No player has that recovery code" in text(reply, "details[open]")
        assert (select(reply, "#code")[0].attributes["value"] or "") == wrong
    assert name_of(phone) == "Bo"


@shared
def test_typing_ones_own_code_loses_nothing(client):
    game = start(client).play("draw")
    recover(client, new_code(client))
    assert game.reload()["step"] == 1


@pytest.mark.parametrize("earlier", ["laptop", "phone"])
def test_recovery_merges_the_devices_games_and_the_better_result_stays_ranked(site, earlier):
    laptop, phone = named(site, "Ada"), named(site, "Phone")
    first = start_daily(laptop if earlier == "laptop" else phone).play("r1-f")
    site.now += SECOND
    second = start_daily(phone if earlier == "laptop" else laptop)
    (last_move,) = win(site, second, short_of=1)
    casual, other_daily = start(phone), start_daily(phone, "danish-canfield").play("draw")

    recover(phone, new_code(laptop), "merge")
    second.play(last_move)
    assert [(entry["name"], entry["score"]) for entry in board(site)] == [("Ada", 52)]
    assert [entry["name"] for entry in board(site, game="danish-canfield")] == ["Ada"]
    for device in laptop, phone:
        assert start_daily(device).id == second.id
        assert all(device.get(game.api).is_success for game in (first, casual, other_daily))
    assert len(stored(site)["players"]) == 1


def test_a_hidden_player_cannot_return_to_the_board_by_merging(site):
    hidden = start_daily(named(site, "Rude")).play("r1-f").client
    with site.db.write() as tx:
        players.set_hidden(tx, players.search(tx, "Rude")[0].id, True)
    recover(hidden, new_code(named(site, "Fresh")), "merge")
    assert (name_of(hidden), board(site)) == ("Fresh", [])


@shared
def test_a_double_tap_a_reload_and_back_all_show_the_one_code_that_works(site):
    client = named(site, "Ada")
    settings, second_tap = client.get("/me"), copy_of(site, client)
    page = press(client, settings, CODE_FORM)
    code, before = shown_code(page), stored(site)
    assert (page.request.method, page.url.raw_path) == ("GET", b"/me/code")
    assert re.fullmatch(r"\w{4}(-\w{4}){4}", code)
    assert "for 15 minutes only" in text(page)
    assert "Max-Age=900;" in page.history[0].headers["set-cookie"]
    assert shown_code(press(second_tap, settings, CODE_FORM)) == code
    assert shown_code(client.get("/me/code")) == code
    assert stored(site) == before
    for form in code, code.replace("-", ""):
        assert form not in repr(before) + repr(client.cookies)
    assert name_of(signed_in(site, code)) == "Ada"


@shared
def test_replacing_a_code_asks_first_and_a_dead_code_is_never_shown(site):
    laptop = named(site, "Ada")
    older_tab = laptop.get("/me")
    old = shown_code(press(laptop, laptop.get("/me"), CODE_FORM))
    assert "Replace your recovery code?" in text(press(laptop, older_tab, CODE_FORM))
    phone = signed_in(site, old)
    assert phone.get("/me/code").headers["location"] == "/me?done=code"

    new = shown_code(press(phone, phone.get("/me/code/replace"), CODE_FORM))
    assert [recover(site.client(), code).status_code for code in (old, new)] == [422, 303]
    assert "cannot be shown again" in text(laptop.get("/me/code", follow_redirects=True))


@shared
def test_a_new_code_depends_on_the_device_and_never_repeats_without_a_ticket(site):
    def made(client, **form):
        page = client.post("/me/code", data={"replace": True, **form}, follow_redirects=True)
        return shown_code(page)

    ada, bo, ticket = site.client(), site.client(), "0" * 32
    codes = {made(ada), made(ada), made(ada, ticket=ticket), made(bo, ticket=ticket)}
    assert (len(codes), made(ada, ticket=ticket, back="/") in codes) == (4, True)


@shared
def test_a_page_that_has_nothing_to_show_or_ask_leads_to_settings(client):
    for page in "code", "code/replace", "sign-out", "recover", "name":
        assert client.get(f"/me/{page}").headers["location"] == "/me"
    start(client)
    for page, location in ("code", "/me"), ("code/replace", "/me"), ("link", "/me?done=link"):
        assert client.get(f"/me/{page}").headers["location"] == location


@shared
def test_the_same_ticket_makes_the_same_code_without_a_question(site):
    visitor = Visitor(site.db, site.now, [], Limits(enabled=False), "")
    first, again = (service.make_code(visitor, "ticket", replace=False) for _ in range(2))
    assert first == again


@shared
def test_typing_a_code_on_another_players_tablet_asks_and_changes_nothing(site):
    tablet, code = start(named(site, "<b>Ada")).client, new_code(named(site, "Bo"))
    before = stored(site)
    question = recover(tablet, code)
    assert "plays as <b>Ada, who has 1 game. The code belongs to Bo." in text(question)
    assert "<b>Ada has no recovery code" in text(question, "#switch")
    assert "one player, called Bo." in text(question, "#merge")
    assert buttons(question)[:2] == [("Make a code first", False), ("Switch player", True)]
    assert form_on(question, ".languages").fields["back"] == "/me"
    assert (stored(site), name_of(tablet)) == (before, "<b>Ada")


@shared
def test_a_player_with_nothing_to_lose_is_not_asked(site, client):
    new_code(client)
    code = new_code(named(site, "Bo"))
    assert recover(client, code).status_code == 303
    assert name_of(client) == "Bo"
    nobody = site.client().post("/me/recover", data={"code": code, "merge": True})
    assert nobody.headers["location"] == "/me?done=signed-in"


@shared
def test_the_question_names_a_players_clubs_and_their_way_back(site, client):
    code = new_code(named(site, "Bo"))
    Club(client)
    site.client().post(own_link(client))
    question = recover(client, code)
    assert "who has 0 games. They are in 1 club." in text(question)
    name = name_of(client)
    assert f"{name} keeps everything on their other device" in text(question, "#switch")
    assert "one player, called Bo." in text(question, "#merge")
    new_code(client)
    question = recover(client, code)
    assert f"{name} keeps everything, and needs their recovery code" in text(question, "#switch")
    assert buttons(question) == [("Switch player", False), ("Bring these games along", False)]
    assert buttons(client.get("/me/sign-out")) == [("Sign out", False)]


def test_games_that_an_earlier_release_pruned_are_worth_keeping(site):
    with site.db.write() as tx:
        player, _ = players.create(tx, site.now)
        row = {"player_id": player.id, "game": "rainbow", "played": 3}
        tx.execute(tables.pruned_totals.insert().values(row))
        theirs = accounts.belongings(tx, player)
    assert (theirs.games, theirs.are_worth_keeping) == (3, True)


def test_a_player_of_puzzles_alone_is_asked_too(site, client):
    play(client, client.get(shelve(site)), "r1-t3")
    assert select(recover(client, new_code(named(site, "Bo"))), "#merge")


@shared
def test_a_switch_leaves_the_former_player_whole_and_ends_the_old_token(site):
    game = start(named(site, "Ada"))
    tablet, adas_code = game.client, new_code(game.client)
    phone, old_token = signed_in(site, adas_code), copy_of(site, tablet)
    question = recover(tablet, new_code(named(site, "Bo")))
    switched = press(tablet, question, SWITCH_FORM)

    assert text(switched, ".banner") == "Welcome back. This device is signed in."
    assert (name_of(tablet), tablet.get(game.api).status_code) == ("Bo", 404)
    assert phone.get(game.api).is_success
    assert signed_in(site, adas_code).get(game.api).is_success
    assert is_nobody(old_token)
    press(old_token, question, SWITCH_FORM)
    assert name_of(old_token) == name_of(tablet) == "Bo"


@shared
def test_a_merge_ends_the_former_players_code_and_other_devices(site):
    game = start(named(site, "Ada"))
    tablet, adas_code = game.client, new_code(game.client)
    phone, second_tap, bo = signed_in(site, adas_code), copy_of(site, tablet), named(site, "Bo")
    question = recover(tablet, new_code(bo))
    for tap in tablet, second_tap:
        assert "its games came along" in text(press(tap, question, "#merge form"))

    assert all(device.get(game.api).is_success for device in (tablet, second_tap, bo))
    assert (name_of(tablet), is_nobody(phone)) == ("Bo", True)
    assert recover(site.client(), adas_code).status_code == 422


@shared
def test_an_answer_about_one_player_never_merges_another(site):
    tablet = named(site, "Ada")
    question = recover(tablet, new_code(named(site, "Bo")))
    recover(tablet, new_code(named(site, "Cy")), "switch")
    before = stored(site)
    assert "This device plays as Cy" in text(press(tablet, question, "#merge form"))
    assert stored(site) == before


@shared
def test_a_wish_to_merge_that_names_another_player_is_asked_again(site, client):
    own_code, form = new_code(client), {"code": new_code(named(site, "Bo")), "merge": True}
    assert select(client.post("/me/recover", data=form | {"leaving": 0}), "#merge")
    assert name_of(signed_in(site, own_code)) == name_of(client) != "Bo"


@shared
def test_a_chosen_name_outlives_a_generated_one(site, client):
    phone, unnamed = named(site, "Ada"), start(site.client()).client
    question = recover(unnamed, new_code(client))
    assert f"one player, called {name_of(client)}." in text(question)
    question = recover(phone, new_code(client))
    assert "one player, called Ada" in text(question)
    press(phone, question, "#merge form")
    assert name_of(phone) == name_of(client) == "Ada"


@pytest.mark.parametrize("code_of", ["laptop", "phone"])
def test_an_attempt_with_no_move_never_displaces_a_played_one(site, code_of):
    phone, laptop = start_daily(site.client()).client, named(site, "Ada")
    site.now += SECOND
    win(site, start_daily(laptop))
    owner, other = (laptop, phone) if code_of == "laptop" else (phone, laptop)
    recover(other, new_code(owner), "merge")
    assert [(entry["name"], entry["score"]) for entry in board(site)] == [("Ada", 52)]
    assert figures(phone.get("/daily/glenwood"), "Streak") == ["1"]


@shared
def test_signing_out_warns_a_player_who_has_no_code(site):
    client = named(site, "Ada")
    warning = client.post("/me/sign-out", follow_redirects=True)
    assert "plays as Ada, who has 0 games. Ada has no recovery code" in text(warning)
    assert buttons(warning) == [("Make a code first", False), ("Sign out", True)]
    assert name_of(client) == "Ada"
    for _ in range(2):
        assert "This device is signed out." in text(press(client, warning, SIGN_OUT_FORM))
    assert is_nobody(client)


@shared
def test_the_api_switches_unless_told_to_merge_and_signs_out_one_device(site):
    bo = named(site, "Bo")
    code = new_code(bo)
    for body, status in ({}, 404), ({"merge": None}, 404), ({"merge": True}, 200):
        game = start(site.client())
        reply = game.client.post("/api/v1/me/sign-in", json={"code": code, **body})
        assert (reply.json(), bo.get(game.api).status_code) == ({"name": "Bo"}, status)
    assert error(bo.post("/api/v1/me/sign-in", json={"code": "x"})) == (422, "unreadable")

    phone, old_token = game.client, copy_of(site, game.client)
    replies = [phone.post("/api/v1/me/sign-out") for _ in range(2)]
    assert [(reply.status_code, reply.content) for reply in replies] == [(204, b"")] * 2
    assert (any(phone.cookies.values()), is_nobody(old_token)) == (False, True)
    assert name_of(bo) == name_of(signed_in(site, code)) == "Bo"
