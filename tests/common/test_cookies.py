"""Sites that share a host, cookies that were given out under another name, and their life."""

import re
from http.cookiejar import CookieJar

import pytest

from app.clock import DAY
from app.errors import NotFound
from tests.support.cookies import token_of
from tests.support.me import name_of, new_code
from tests.support.pages import select
from tests.support.playing import named, start
from tests.support.site import running_site

shared = pytest.mark.site(shared=True)


def language_of(client):
    return select(client.get("/me"), "html")[0].attributes["lang"]


def test_sites_on_two_ports_keep_their_own_player_and_preferences(shared_site, site):
    jar = CookieJar()
    first, second = shared_site.client(cookies=jar), site.client(cookies=jar)
    first.post("/me/language", data={"language": "da"})
    games = [start(first), start(second)]
    assert language_of(second) == "en"
    second.post("/me/language", data={"language": "ca"})
    assert [game.play("draw").state["step"] for game in games] == [1, 1]
    assert [language_of(first), language_of(second)] == ["da", "ca"]

    second.post("/me/delete")
    second.post("/api/v1/me/sign-out")
    assert games[0].play("draw").state["step"] == 2


@pytest.mark.site(base_url="http://example.org/kabale")
def test_a_site_under_a_prefix_names_its_cookies_apart_from_the_one_above_it(shared_site, client):
    def rename(client, name, cookies=""):
        headers = {"Host": "example.org", "Cookie": cookies}
        reply = client.put("/api/v1/me", json={"name": name}, headers=headers)
        return reply.headers["set-cookie"].partition(";")[0]

    above = rename(shared_site.client(), "Ada")
    below = rename(client, "Bo", above)
    assert above.partition("=")[0] != below.partition("=")[0]
    assert rename(client, "Bo", f"{below}; {above}") == below


@shared
@pytest.mark.parametrize(
    "header",
    [
        "kabale={}",
        "kabale={}; kabale=another-sites",
        "kabale=another-sites; kabale={}",
        "x; =; kabale-1=another-sites;kabale-2-abc={}",
    ],
)
def test_a_token_is_found_under_any_name_and_then_kept_under_the_sites_own(site, header):
    game = start(site.client())
    token = token_of(game.client)
    game.client = site.client(headers={"Cookie": header.format(token)})
    game.play("draw")
    assert dict(game.client.cookies) == {f"kabale-{game.client.base_url.port}": token}


@shared
@pytest.mark.parametrize("leave", ["/api/v1/me/sign-out", "/me/delete"])
def test_an_old_cookie_does_not_sign_a_device_back_in(site, leave):
    old = {"kabale": token_of(named(site, "Ada"))}
    client = named(site, "Bo")
    client.cookies.update(old)
    assert name_of(client) == "Bo"
    assert "kabale=" not in client.post(leave).headers["set-cookie"]
    assert client.get("/me/data").status_code == 404


@shared
def test_an_old_cookie_does_not_undo_a_switch(site):
    client = site.client(cookies={"kabale": token_of(named(site, "Ada"))})
    client.post("/api/v1/me/sign-in", json={"code": new_code(named(site, "Bo"))})
    assert name_of(client) == "Bo"
    for kind in ("kabale", "kabale_handover"):
        client.cookies.delete(f"{kind}-{client.base_url.port}")
    assert client.get("/me/data").status_code == 404


@shared
def test_a_first_request_that_fails_gives_no_token_of_a_player_who_was_never_stored(
    client, monkeypatch
):
    def refuse(*_arguments, **_options):
        raise NotFound("Gone.")

    monkeypatch.setattr("app.play.games.start", refuse)
    reply = client.post("/api/v1/games", json={"game": "glenwood", "seed": "1"})
    assert (reply.status_code, reply.headers.get("set-cookie")) == (404, None)


def test_a_site_that_moves_to_another_port_keeps_the_player(database_url):
    jar = CookieJar()
    with running_site(database_url=database_url) as before:
        game = start(before.client(cookies=jar))
        with running_site(database_url=database_url) as after:
            game.client = after.client(cookies=jar)
            assert game.play("draw").state["step"] == 1
            assert f"kabale-{game.client.base_url.port}" in game.client.cookies


@pytest.mark.parametrize(
    "visit", [lambda game: game.client.get("/"), lambda game: game.click("draw")]
)
def test_choices_are_renewed_on_each_day_of_use_and_only_once(site, client, visit):
    def renewed():
        headers = visit(game).headers.get_list("set-cookie")
        lasting = [it.partition(";")[0] for it in headers if f"Max-Age={400 * 24 * 3600};" in it]
        return {re.sub(r"-\d+=", "=", cookie) for cookie in lasting}

    game = start(client)
    client.post("/me/language", data={"language": "da"})
    client.post("/new", data={"game": "glenwood", "level": "any"})
    client.cookies.set(f"kabale_suggested-{client.base_url.port}", "1")
    client.post("/seen-stock", data={"is_open": "true"})
    choices = {
        "kabale_preferences=da",
        "kabale_level=any",
        "kabale_suggested=1",
        "kabale_stock=open",
    }
    for _ in range(2):
        site.now += DAY
        assert choices <= renewed()
        assert not choices & renewed()


def test_a_choice_made_on_a_new_day_outranks_the_renewal_of_the_old_one(site, client):
    client.post("/me/language", data={"language": "da"})
    site.now += DAY
    client.post("/me/language", data={"language": "ca"})
    assert language_of(client) == "ca"


def hold_a_write(site, client):
    """Returns what delivers its reply, which the browser has not had yet."""
    tab = site.client(cookies=dict(client.cookies))
    reply = tab.post("/api/v1/games", json={"game": "glenwood", "seed": "1"}).raise_for_status()
    return lambda: client.cookies.extract_cookies(reply)


@shared
@pytest.mark.parametrize("merge", [False, True])
@pytest.mark.parametrize("has_played", [False, True])
def test_a_late_reply_does_not_undo_a_sign_in(site, client, has_played, merge):
    if has_played:
        start(client)
    deliver = hold_a_write(site, client)
    client.post("/api/v1/me/sign-in", json={"code": new_code(named(site, "Bo")), "merge": merge})
    deliver()
    assert name_of(client) == "Bo"
    renewal = client.put("/api/v1/me", json={"name": "Bo"})
    assert "kabale_handover" not in renewal.headers["set-cookie"]
    assert name_of(site.client(cookies={"kabale": token_of(client)})) == "Bo"


@shared
@pytest.mark.parametrize("leave", ["/api/v1/me/sign-out", "/me/delete"])
def test_a_late_reply_neither_undoes_a_sign_out_nor_ousts_the_next_player(site, leave):
    client = named(site, "Ada")
    deliver = hold_a_write(site, client)
    client.post(leave)
    deliver()
    assert client.get("/me/data").status_code == 404
    client.put("/api/v1/me", json={"name": "Bo"})
    deliver()
    assert name_of(client) == "Bo"
