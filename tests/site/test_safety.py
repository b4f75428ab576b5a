"""What keeps the site safe in public: headers, cookies, cross-site writes and rate limits."""

import pytest

from app.people import limits
from app.people.limits import Limit
from tests.support.cookies import token_of
from tests.support.pages import is_helpful_page, select, text
from tests.support.playing import error, message, start, stored
from tests.support.records import POSITIONS

shared = pytest.mark.site(shared=True)

NEW_GAME = {"game": "glenwood", "seed": "1"}


def cookie_flags(reply):
    return set(reply.headers["set-cookie"].split("; ")[1:])


def new_player(site, forwarded_for):
    headers = {"X-Forwarded-For": forwarded_for}
    return site.client().post("/api/v1/games", json=NEW_GAME, headers=headers)


@pytest.fixture
def two_of_each(monkeypatch):
    monkeypatch.setattr(limits, "ALLOWANCE", dict.fromkeys(Limit, 2))


@shared
@pytest.mark.parametrize("path", ["/", "/deal/glenwood/1", "/api/docs", "/api/v1/x", "/nothing"])
def test_every_reply_has_a_strict_policy_and_is_not_cached(client, path):
    headers = client.get(path).headers
    policy = dict(part.split(maxsplit=1) for part in headers["content-security-policy"].split(";"))
    assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'"}
    assert policy["form-action"] == "'self'"
    assert headers["x-content-type-options"] == "nosniff"
    assert headers["referrer-policy"] == headers["cross-origin-resource-policy"] == "same-origin"
    assert headers["x-frame-options"] == "DENY"
    assert headers["permissions-policy"] == "camera=(), geolocation=(), microphone=()"
    assert headers["cache-control"] == "no-store"


@shared
@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "https://example.org"},
        {"Origin": "http://127.0.0.1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_a_write_from_another_site_is_refused_but_a_link_from_it_works(site, client, headers):
    game = start(client)
    before = stored(site)
    call = client.put("/api/v1/me", json={"name": "x"}, headers=headers)
    assert error(call) == (403, "cross_site")
    for page in game.click("draw", headers), client.post("/me/delete", headers=headers):
        assert (page.status_code, is_helpful_page(page)) == (403, True)
    assert stored(site) == before
    assert client.get(game.page, headers=headers).status_code == 200


@shared
def test_a_write_from_the_site_itself_is_taken(site, client):
    game = start(client)
    for headers in (
        {"Sec-Fetch-Site": "same-origin"},
        {"Sec-Fetch-Site": "none"},
        {"Origin": site.url},
    ):
        assert game.click("draw", headers).status_code == 303


@shared
@pytest.mark.parametrize("back", ["//example.org", "https://example.org", "/\\example.org", "/\nx"])
def test_a_form_never_sends_the_player_to_another_site(client, back):
    reply = client.post("/me/language", data={"language": "en", "back": back})
    assert reply.headers["location"] == "/"


@shared
def test_the_first_write_sets_a_cookie_for_400_days_and_play_renews_it(client):
    first = client.post("/api/v1/games", json=NEW_GAME)
    assert cookie_flags(first) == {f"Max-Age={400 * 86400}", "Path=/", "HttpOnly", "SameSite=Lax"}
    game = start(client)
    for move in game.click("draw"), game.send("draw"):
        assert move.headers["set-cookie"] == first.headers["set-cookie"]


@shared
def test_a_cookie_that_the_site_did_not_make_is_replaced(site):
    client = site.client()
    made_up = {"Cookie": f"kabale-{client.base_url.port}=mine; kabale=mine"}
    client.post("/api/v1/games", json=NEW_GAME, headers=made_up)
    assert len(token_of(client)) > 40


@shared
def test_cookies_are_secure_when_a_trusted_proxy_reports_https(client):
    reply = client.post("/api/v1/games", json=NEW_GAME, headers={"X-Forwarded-Proto": "https"})
    assert "Secure" in cookie_flags(reply)


@pytest.mark.site(base_url="https://example.org/kabale")
def test_the_base_url_is_the_sites_origin_and_its_cookies_follow_it(client):
    origin = {"Origin": "https://example.org"}
    reply = client.post("/me/language", data={"language": "da"}, headers=origin)
    assert {"Secure", "Path=/kabale", "HttpOnly"} <= cookie_flags(reply)


@pytest.mark.usefixtures("two_of_each")
def test_new_games_are_limited_but_moves_are_not(site, client):
    game, _second = start(client), start(client)
    before = stored(site)
    reply = client.post("/api/v1/games", json=NEW_GAME)
    assert error(reply) == (429, "rate_limited")
    assert "too often" in message(reply)
    assert 0 < int(reply.headers["retry-after"]) <= 600
    page = client.post("/deal/glenwood/1", data={"action": "r1-f"})
    assert (page.status_code, "retry-after" in page.headers) == (429, True)
    assert is_helpful_page(page)
    assert client.post("/deal/glenwood/2/help/hint").status_code == 429
    assert stored(site) == before
    assert game.play("draw", "draw", "draw").state["step"] == 3


@pytest.mark.usefixtures("two_of_each")
def test_a_daily_attempt_can_be_resumed_past_the_limit_on_new_games(client):
    assert [client.post("/api/v1/daily/glenwood").status_code for _ in range(3)] == [200] * 3


@pytest.mark.usefixtures("two_of_each")
def test_new_players_and_recovery_attempts_are_limited(site, client):
    named = [site.client().put("/api/v1/me", json={"name": "Ada"}) for _ in range(3)]
    assert [reply.status_code for reply in named] == [200, 200, 429]
    assert "too often" in message(named[-1])
    guesses = [client.post("/me/recover", data={"code": "guess"}) for _ in range(3)]
    assert [reply.status_code for reply in guesses] == [422, 422, 429]
    assert "too often" in text(guesses[-1])
    assert error(client.post("/api/v1/me/sign-in", json={"code": "guess"})) == (429, "rate_limited")


@pytest.mark.usefixtures("two_of_each")
def test_downloads_are_limited(client):
    start(client)
    replies = [client.get("/me/data") for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert "too often" in text(replies[-1])


@pytest.mark.usefixtures("two_of_each")
def test_a_search_past_the_limit_is_refused_and_does_not_count_as_help(site, client):
    asked, unaided = start(client, **POSITIONS["trap"]), start(client)
    limits.ALLOWANCE[Limit.SOLVER_SECONDS] = 1e-6
    assert asked.analyse().status_code == 200
    before = stored(site), site.solver.searches
    assert error(unaided.analyse()) == (429, "rate_limited")
    page = unaided.ask("hint", headers={})
    assert (page.status_code, "retry-after" in page.headers) == (429, True)
    assert (stored(site), site.solver.searches) == before


@pytest.mark.usefixtures("two_of_each")
@pytest.mark.site(rate_limit=False)
def test_limits_can_be_switched_off(site):
    assert [new_player(site, "192.0.2.1").status_code for _ in range(3)] == [201] * 3


@pytest.mark.usefixtures("two_of_each")
def test_behind_a_trusted_proxy_each_household_has_its_own_limit(site, caplog):
    visitors = ["2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:1::1", "192.0.2.1"]
    statuses = [new_player(site, visitor).status_code for visitor in visitors]
    assert statuses == [201, 201, 429, 201, 201]
    assert "forwarded" not in caplog.text


@pytest.mark.usefixtures("two_of_each")
@pytest.mark.site(trusted_proxies="192.0.2.99")
def test_forwarded_headers_from_anyone_else_are_ignored_with_one_warning(site, caplog):
    statuses = [new_player(site, f"192.0.2.{number}").status_code for number in range(3)]
    assert statuses == [201, 201, 429]
    assert caplog.text.count("Ignoring forwarded headers from 127.0.0.1") == 1


@shared
def test_search_engines_are_kept_from_personal_pages_and_let_into_the_rest(client):
    personal = "/you /friends /challenges /clubs /tournament /me/sign-in /standings/glenwood"
    public = "/ /games /learn /rules/glenwood /daily/glenwood"
    paths = f"{personal} {public}".split()
    unlisted = [path for path in paths if select(client.get(path), "meta[content=noindex]")]
    assert unlisted == personal.split()
