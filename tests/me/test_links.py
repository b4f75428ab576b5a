"""Signing in by link, and the list of a player's devices."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event

from app.clock import DAY, MINUTE
from app.people import limits
from app.people.devices import NOTED_EVERY, kind_of
from app.store.tables import devices
from tests.host.hosting import (
    first_form,
    new_host,
    own_link,
    page_of,
    press,
    shown_link,
    signed_in_by,
)
from tests.support import me
from tests.support.forms import form_on, twin_of
from tests.support.me import name_of, new_code
from tests.support.pages import select, text, texts, values
from tests.support.playing import named, start, stored

shared = pytest.mark.site(shared=True)

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 16_0 like Mac OS X) Version/16.0 Mobile Safari/604.1"


def listed(client):
    return texts(client.get("/me"), ".devices li > span")


@shared
def test_settings_shows_a_link_that_outlasts_a_reload_and_a_preview_and_works_once(site):
    ada = named(site, "<b>Ada")
    page = press(ada, "/me", "/me/link")
    link, before = shown_link(page), stored(site)
    assert select(page, ".qr-code[aria-label] svg")
    assert shown_link(ada.get("/me/link")) == link
    assert values(page, "data-share-url") == [link]
    assert "It works once, for 15 minutes." in text(page)
    assert "Max-Age=900;" in page.history[0].headers["set-cookie"]
    assert link[-32:] not in str(before)

    preview = site.client().get(link)
    assert text(preview, "h1") == "Sign in as <b>Ada?"
    assert "Ada" not in select(preview, "head")[0].html
    assert stored(site) == before

    late = site.client()
    form = first_form(late, link)
    phone = signed_in_by(site, link)
    assert name_of(phone) == "<b>Ada"
    assert form.send(late).status_code == late.get(link).status_code == 404
    assert text(phone.get(link), "h1") == "You are signed in"
    assert "has been used" in text(ada.get("/me/link", follow_redirects=True), ".banner")


def test_a_link_lasts_fifteen_minutes(site, client):
    link = own_link(named(site, "Ada"))
    site.now += 15 * MINUTE - 1
    form = first_form(client, link)
    site.now += 1
    assert "too old" in text(form.send(client), "[role=alert]")


@shared
def test_of_devices_that_use_a_link_at_one_instant_one_gets_in(site):
    for _ in range(3):
        link, rivals = own_link(named(site, "Ada")), [site.client() for _ in range(4)]
        forms = {rival: first_form(rival, link) for rival in rivals}
        with ThreadPoolExecutor(len(rivals)) as pool:
            replies = pool.map(lambda pair: pair[1].send(pair[0]), forms.items())
        assert sorted(reply.status_code for reply in replies) == [303, 404, 404, 404]
        assert sum(rival.get("/me/data").is_success for rival in rivals) == 1


@shared
def test_a_double_tap_gets_in_even_if_the_first_reply_is_dropped(site, client):
    form = first_form(client, own_link(named(site, "Ada")))
    form.send(twin_of(site, client))
    assert form.send(client).headers["location"] == "/"
    assert name_of(client) == "Ada"


@shared
@pytest.mark.parametrize(("choice", "games"), [("switch", 0), ("merge", 1)])
def test_a_device_that_has_been_played_on_is_asked_first(site, client, choice, games):
    link = own_link(named(site, "Ada"))
    start(client)
    its_own = own_link(client)
    question = first_form(client, link).send(client)
    assert "The link belongs to Ada." in text(question)
    assert site.url + form_on(question, ".languages").fields["back"] == link
    me.press(client, question, f"#{choice} form[data-handover]")
    assert (name_of(client), len(client.get("/me/data").json()["games"])) == ("Ada", games)
    assert site.client().get(link).status_code == 404
    assert site.client().get(its_own).status_code == (404 if choice == "merge" else 200)


@shared
def test_a_form_shown_to_nobody_does_nothing_for_whoever_came_by_link(site, client):
    form = form_on(client.get("/me"), "form[action='/me/name']", name="Guest")
    first_form(client, own_link(named(site, "Ada"))).send(client)
    assert (form.send(client).status_code, name_of(client)) == (409, "Ada")


@shared
def test_a_link_works_with_a_sentences_debris_and_pasted_in_place_of_a_code(site, client):
    link = own_link(named(site, "Ada"))
    assert client.get(f"{link}).").status_code == 200
    pasted = client.post("/me/recover", data={"code": f"Here: {link} "})
    assert site.url + pasted.headers["location"] == link
    for path in f"/host/enter/{link[-32:]}", f"/welcome/{link[-32:]}":
        assert client.post("/me/recover", data={"code": path}).headers["location"] == path


@shared
def test_a_link_can_be_cancelled_and_goes_with_its_player(site, client):
    ada = named(site, "Ada")
    link = shown_link(press(ada, "/me", "/me/link"))
    assert text(press(ada, "/me/link", "/cancel"), ".banner") == "The link no longer works."
    assert client.get(link).status_code == 404
    link = own_link(ada)
    assert "token_hash" not in ada.get("/me/data").text
    ada.post("/me/delete")
    assert client.get(link).status_code == 404


def test_settings_says_when_a_host_made_a_link_and_offers_to_cancel_it_until_it_is_used(site):
    host, ada = new_host(site), named(site, "Ada")
    link = shown_link(press(host, page_of(host, "Ada"), "/link"))
    site.now += 5 * MINUTE
    told = "A host made a sign-in link for you 5 minutes ago. It has"
    assert text(ada.get("/me"), "#hosts-link") == f"{told} not been used yet. Cancel the link"
    signed_in_by(site, link)
    assert text(ada.get("/me"), "#hosts-link") == (
        f"{told} been used. If that was not you, sign the other device out."
    )


@pytest.mark.parametrize("address", ["/enter", "/host/enter", "/welcome"])
def test_only_wrong_links_count_towards_the_limit(site, client, monkeypatch, address):
    monkeypatch.setitem(limits.ALLOWANCE, limits.Limit.WRONG_LINKS, 2)
    link, guess = own_link(named(site, "Ada")), f"{address}/{'0' * 32}"
    assert {client.get(link).status_code for _ in range(3)} == {200}
    assert [client.post(guess).status_code for _ in range(3)] == [404, 404, 429]
    assert client.get(link).status_code == 429


def test_new_links_are_limited(client, monkeypatch):
    monkeypatch.setitem(limits.ALLOWANCE, limits.Limit.LINKS, 1)
    assert [client.post("/api/v1/me/link").status_code for _ in range(2)] == [200, 429]


def test_devices_are_listed_by_last_use_and_one_can_be_signed_out(site):
    ada, bo = named(site, "Ada"), named(site, "Bo")
    assert listed(ada) == []
    unused_since_the_upgrade = signed_in_by(site, own_link(ada))
    with site.db.write() as tx:
        tx.execute(devices.update().values(used_at=None))
    phone = signed_in_by(site, own_link(ada), headers={"User-Agent": IPHONE})
    site.now += DAY
    site.client().post("/api/v1/me/sign-in", json={"code": new_code(ada)})
    site.now += DAY
    start(phone)
    site.now += 5 * MINUTE
    assert listed(ada) == [
        "A device This one",
        "iPhone, Safari Last used 5 minutes ago",
        "A device Last used 1 day ago",
        "A device Last use not known",
    ]

    assert not select(ada.get("/me"), "details[open]")
    assert select(ada.get("/me?done=link"), "#devices[open]")
    form = form_on(ada.get("/me"), ".devices form")
    for mistaken in bo, phone:
        mistaken.post(form.action, data={"device": form.fields["device"]})
    assert name_of(phone) == "Ada"
    thiefs_link = own_link(phone)
    page = form.send(ada, follow_redirects=True)
    assert text(page, ".banner") == "That device is signed out."
    assert text(page, "#devices[open] summary") == "Your devices (3)"
    assert phone.get("/me/data").status_code == phone.get(thiefs_link).status_code == 404
    assert name_of(unused_since_the_upgrade) == "Ada"


def test_a_devices_use_is_noted_once_in_a_while_and_not_at_every_move(site, client):
    game, statements = start(client), []
    event.listen(site.db.engine, "before_cursor_execute", lambda *it: statements.append(it[2]))
    for wait in NOTED_EVERY - 1, 1, 1:
        site.now += wait
        game.play("draw")
    assert sum(statement.startswith("UPDATE devices") for statement in statements) == 1


@pytest.mark.parametrize(
    ("agent", "kind"),
    [
        (
            "(Linux; Android 13) SamsungBrowser/23 Chrome/115 Safari/537",
            "Android, Samsung Internet",
        ),
        ("(Windows NT 10.0) Chrome/120.0 Safari/537.36 Edg/120.0", "Windows, Edge"),
        ("(iPad; CPU OS 17_1 like Mac OS X) CriOS/120 Safari/604.1", "iPad, Chrome"),
        ("(iPhone; CPU iPhone OS 17_1 like Mac OS X) FxiOS/120 Safari/605", "iPhone, Firefox"),
        ("(X11; CrOS x86_64) Chrome/120.0 Safari/537.36", "Chromebook, Chrome"),
        ("(Macintosh; Intel Mac OS X 14.1) Gecko/20100101 Firefox/120.0", "Mac, Firefox"),
        ("(X11; Linux x86_64) Chrome/120.0 Safari/537.36 OPR/105.0", "Linux, Opera"),
        ("<script>", None),
    ],
)
def test_a_device_is_named_in_words_of_our_own(agent, kind):
    assert kind_of(agent) == kind
