"""A private site shows a stranger one page, and lets in only whom the host invites."""

import re

import pytest
from fastapi import Response
from fastapi.routing import iter_route_contexts
from sqlalchemy import event, exc

from app.host import moderation
from app.host import site as chosen
from app.web.common.door import REMEMBERED_FOR
from app.web.common.routing import Router
from tests.host.hosting import (
    first_form,
    host_link,
    invited,
    make_private,
    new_host,
    own_link,
    page_of,
    press,
    shown_link,
)
from tests.support.challenges import fresh
from tests.support.clubs import Club
from tests.support.forms import twin_of
from tests.support.me import name_of, new_code
from tests.support.pages import HTMX, buttons, faults, filled_in, links, select, text, values
from tests.support.playing import error, named, start, start_daily, stored

# By name. Every other route is closed to a stranger.
OPEN = {
    *("stylesheets", "static_file", "favicon", "offline_worker", "offline_page", "manifest"),
    *("robots", "health", "choose_language", "choose_preferences"),
    *("sign_in_page", "sign_in", "enter_page", "enter"),
    *("host_link_page", "become_host", "welcome_page", "accept_invitation"),
}
# These would change who the walker is.
LEAVING = {"sign_out", "delete", "end_own_hosting", "end_all_hosting"}


def is_refused_as_private(reply):
    return reply.status_code == 403 and "This site is private" in reply.text


def is_in(client):
    return not is_refused_as_private(client.get("/stats"))


def requests_to(site, wanted, **blanks):
    """The name, method and path of each route. Those that would change the walker come last."""
    routes = list(iter_route_contexts(site.app.routes))
    assert {route.name for route in routes} >= OPEN | LEAVING
    for route in sorted(routes, key=lambda route: route.name in LEAVING):
        (method,) = route.methods
        path = re.sub(r"\{(\w+)[^}]*\}", lambda it: blanks.get(it[1], "9"), route.path)
        if wanted(path):
            yield route.name, method, path


def is_for_hosts(path):
    return path.startswith("/host") and not path.startswith("/host/enter")


def test_every_route_but_the_open_ones_gives_a_stranger_the_one_page(site, client):
    ada = named(site, "Secret Ada")
    game, club = start_daily(ada).play("r1-f"), Club(ada, "Secret club")
    blanks = {"game": "glenwood", "game_id": game.id, "challenge_id": fresh(site, ada).id}
    blanks |= {"club_id": club.id, "day": "2027-01-15", "month": "2027-01", "seed": "1"}
    blanks |= {"names": "common.base", "name": "img/icon.svg"}
    make_private(new_host(site), "Secret Hall")
    the_page = client.get("/").text

    for name, method, path in requests_to(site, lambda path: not is_for_hosts(path), **blanks):
        reply = client.request(method, path)
        client.cookies.clear()
        assert "Secret" not in reply.text + str(reply.headers), path
        if name in OPEN:
            assert not is_refused_as_private(reply), path
        elif path.startswith("/api/v1"):
            assert error(reply) == (403, "private"), path
        else:
            assert (reply.status_code, reply.text) == (403, the_page), path


@pytest.mark.parametrize("is_private", [False, True])
def test_every_route_of_the_hosts_is_there_for_nobody_else(site, client, is_private):
    player, host = named(site, "Bo"), new_host(site)
    settings = {"name": "Secret Hall", "private": is_private}
    host.post("/host/site", data=settings)
    the_page, walk = client.get("/nowhere").text, list(requests_to(site, is_for_hosts))
    assert len(walk) > 10

    for name, method, path in walk:
        host = new_host(site) if name in LEAVING else host
        data = settings if name == "choose_site" else None
        strangers, players, hosts = (
            who.request(method, path, data=data) for who in (client, player, host)
        )
        assert strangers.status_code == players.status_code == 404, path
        assert "nothing at this address" not in hosts.text, path
        assert not is_refused_as_private(hosts), path
        if is_private:
            assert strangers.text == the_page, path
    assert is_in(player)


def test_a_host_who_has_never_played_is_let_in_and_may_become_a_player(site):
    make_private(host := new_host(site))
    assert start(host).play("draw").state["step"] == 1


def test_a_new_route_is_closed_unless_it_says_otherwise(site, client):
    router = Router()
    router.get("/new-thing")(lambda: Response("news"))
    site.app.include_router(router)
    assert client.get("/new-thing").text == "news"
    make_private(new_host(site))
    assert is_refused_as_private(client.get("/new-thing"))


def test_errors_fragments_and_previews_give_a_stranger_nothing(site, client):
    make_private(new_host(site), "Secret Hall")
    before, the_page = stored(site), client.get("/")
    assert [link.attributes["href"] for link in select(the_page, "body a")] == ["/", "/me/sign-in"]
    for method, path in ("GET", "/nowhere"), ("PUT", "/me"), ("GET", "/club/none"):
        reply = client.request(method, path)
        assert (reply.status_code, reply.text) == (403, the_page.text)
        assert "allow" not in reply.headers
    assert error(client.get("/api/v1/nowhere")) == (403, "private")
    assert is_refused_as_private(client.get("/stats", headers=HTMX))
    assert "Secret" not in client.post("/me/name", headers={"Origin": "http://example.org"}).text
    slip = client.post("/me/recover", data={"code": "wrong"})
    assert (text(slip, "h1"), "Secret" in slip.text) == ("Sign in", False)
    assert client.get("/robots.txt").text == "User-agent: *\nDisallow: /\n"
    assert stored(site) == before


def test_the_invitation_lets_a_newcomer_in_and_leads_to_what_they_came_for(site, client):
    invitation = make_private(new_host(site))
    wanted = "/deal/canfield/1?rules=partial-runs"
    for path in wanted, "/", "/apple-touch-icon.png":
        assert is_refused_as_private(client.get(path))
    before = stored(site)
    page = client.get(invitation)
    assert (text(page, "h1"), links(page)) == ("Hansen Hall", {"Sign in": "/me/sign-in"})
    assert not select(page, "[required]")
    assert stored(site) == before
    refused = first_form(client, invitation, name="x" * 25).send(client)
    assert (refused.status_code, filled_in(refused)) == (422, {"name": "x" * 25})
    assert faults(refused) == {"name": "A name has at most 24 characters."}
    assert not is_in(twin_of(site, client))
    assert first_form(client, invitation, name="Cy").send(client).headers["location"] == wanted
    assert client.get(invitation).headers["location"] == "/"
    assert (client.post(invitation).headers["location"], name_of(client)) == ("/", "Cy")


def test_those_who_play_stay_in_and_can_sign_in_elsewhere_and_out(site, client):
    ada = named(site, "Ada")
    make_private(new_host(site))
    assert text(site.client().get(own_link(ada)), ".logo") == "Hansen Hall"
    assert not is_in(phone := site.client())
    assert (phone.post(own_link(ada)).headers["location"], is_in(phone)) == ("/stats", True)
    assert not is_in(client)
    assert client.post("/me/recover", data={"code": new_code(ada)}).headers["location"] == "/stats"
    assert is_in(client)
    old_cookies = twin_of(site, client)
    client.post("/api/v1/me/sign-out")
    assert not is_in(old_cookies)
    client.get("/me?done=signed-out")
    again = client.post("/me/recover", data={"code": new_code(ada)})
    assert again.headers["location"] == "/me?done=signed-in"


def test_a_replaced_invitation_is_dead_but_a_spell_as_a_public_site_keeps_it(site, client):
    host = new_host(site)
    old = make_private(host)
    cy = invited(site, old)
    press(host, "/host", "/host/site")
    assert is_in(client)
    private_again = press(host, "/host", "/host/site", name="Olsen Hall", private="true")
    assert "The site is private" in text(private_again, ".banner")
    assert select(private_again, "[name=private][checked]")
    assert shown_link(private_again) == old
    form, replaced = first_form(client, old), press(host, "/host", "/host/invitation")
    assert "The invitation is replaced" in text(replaced, ".banner")
    new = shown_link(replaced)
    assert form.send(client).status_code == client.get(old).status_code == 404
    assert values(replaced, "data-share-url") == [new]
    poster = host.get(links(replaced)["Print"])
    assert text(poster, "h1") == "Olsen Hall"
    assert links(poster) == {"The host’s page": "/host", new: new}
    assert [is_in(it) for it in (client, cy, invited(site, new))] == [False, True, True]


def test_a_player_who_is_put_out_has_no_way_in_until_let_back(site, client):
    host = new_host(site)
    invitation = make_private(host)
    rude = invited(site, invitation, "Rude")
    game, code, page = start(rude), new_code(rude), page_of(host, "rude")
    link, put_out = own_link(rude), press(host, page, "/out")
    assert "is put out" in text(put_out, ".banner")
    assert text(put_out, "main header small").endswith(" · put out")
    assert list(buttons(put_out)) == [
        "Let them back in",
        "Hide from the leaderboards",
        "Yes, reset it",
    ]
    assert "Hansen Hall" not in client.get(link).text
    client.post("/me/recover", data={"code": code})
    assert (is_in(rude), is_in(client)) == (False, False)
    assert site.client().get(invitation).status_code == 404
    invitation = shown_link(host.get("/host"))
    assert is_refused_as_private(rude.post(invitation))
    host.post(f"{page}/out", data={"out": True})
    assert "can come in again" in text(press(host, page, "/out"), ".banner")
    assert rude.get(game.page).status_code == site.client().get(invitation).status_code == 200


def test_what_another_worker_changes_is_followed_within_seconds(site, client):
    ada, bo = named(site, "Ada"), named(site, "Bo")
    chosen.choose(site.db, "", is_private=True)
    site.now += REMEMBERED_FOR
    assert [is_in(it) for it in (client, ada, bo)] == [False, True, True]
    moderation.set_put_out(site.db, moderation.find_players(site.db, "Bo")[0].player.id, True)
    site.now += REMEMBERED_FOR
    assert [is_in(it) for it in (ada, bo)] == [True, False]


def test_a_device_that_was_signed_out_elsewhere_cannot_use_those_seconds_to_stay(site):
    cy = invited(site, make_private(new_host(site)))
    assert is_in(cy)
    with site.db.write() as tx:
        tx.exec_driver_sql("DELETE FROM devices")
    assert error(cy.put("/api/v1/me", json={"name": "Back"})) == (403, "private")


def test_a_move_makes_the_same_queries_on_a_private_site_and_none_about_the_site(site, client):
    game, host, statements = start(client).play("draw"), new_host(site), []
    event.listen(site.db.engine, "before_cursor_execute", lambda *it: statements.append(it[2]))

    def queries_of_a_move():
        game.play("draw")
        statements.clear()
        game.play("undo")
        return list(statements)

    public = queries_of_a_move()
    make_private(host)
    assert queries_of_a_move() == public
    assert not any("FROM site" in statement for statement in public)


def test_the_site_stays_private_while_its_database_is_away(site, client, monkeypatch):
    cy = invited(site, make_private(new_host(site)))
    assert is_in(cy)

    def away():
        raise exc.TimeoutError

    monkeypatch.setattr(site.db, "read", away)
    site.now += REMEMBERED_FOR
    assert is_refused_as_private(client.get("/games"))
    assert cy.get("/manifest.webmanifest").json()["name"] == "Hansen Hall"


def test_no_page_with_a_token_in_its_address_sends_that_on(site, client):
    host = new_host(site)
    for link in make_private(host), own_link(host), host_link(site), "/enter/dead":
        first = select(client.get(link), "meta[name=referrer], link, script")[0]
        assert first.attributes.get("content") == "strict-origin"
