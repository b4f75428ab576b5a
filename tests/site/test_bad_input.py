"""Bad input gets a clear error, and changes nothing."""

import json

import pytest

from app.play import games
from tests.support.pages import HTMX, is_helpful_page, select, text, values
from tests.support.playing import append, error, message, start, stored
from tests.support.records import layout_with

pytestmark = pytest.mark.site(shared=True)

LIMIT = 64 * 1024


@pytest.fixture
def unchanged(site):
    """Fails the test if it changes the database. Ask for it after other fixtures."""
    before = stored(site)
    yield
    assert stored(site) == before


@pytest.fixture
def game(client):
    return start(client)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"game": "klondike"}, "no game called “klondike”"),
        ({"game": None}, "“game” is not valid: it must be text."),
        ({"game": "\ud800"}, "game"),
        ({"rules": ["jokers"]}, "no house rule “jokers”"),
        ({"rules": ["short-packet"]}, "Glenwood has no house rule “short-packet”"),
        ({"rules": {"partial-runs": True}}, "“rules” is not valid: it must be a list."),
        ({"seed": ""}, "is not a seed"),
        ({"seed": "no/slash"}, "“no/slash” is not a seed"),
        ({"seed": "a" * 33}, "is not a seed"),
        ({"seed": "nul\x00"}, "is not a seed"),
        ({"seed": 1.5}, "“1.5” is not a seed"),
        ({"seed": True}, "“seed” is not valid"),
        ({"seed": "1", "layout": layout_with()}, "not both"),
        ({"seed": "1", "redeals_used": 1}, "goes with a layout"),
        ({"layout": []}, "“layout” is not valid: it must be an object."),
        ({"layout": {}}, "lacks AC"),
        ({"layout": layout_with(t1="7H", w="7H")}, "7H once too often"),
        ({"layout": layout_with(t1="7H 6D")}, "In t1, 6D may not lie on 7H"),
        ({"layout": {"t1": 7.5}}, "“7.5” is not a card"),
        ({"layout": {"t1": ["7H"]}}, "“layout.t1” is not valid"),
        ({"layout": {"\ud800": []}}, "layout"),
        ({"layout": layout_with(), "redeals_used": 10**30}, "redeals_used"),
        ({"winnable": "perhaps"}, "“winnable” is not valid: it must be true or false."),
    ],
    ids=ascii,
)
def test_a_bad_new_game_is_refused(client, unchanged, body, reason):
    reply = client.post("/api/v1/games", content=json.dumps({"game": "glenwood", **body}))
    assert error(reply) == (422, "unreadable")
    assert reason in message(reply)
    assert not client.cookies


@pytest.mark.parametrize(
    ("body", "code", "reason"),
    [
        (b'{"step": 0, "action": "fC-t1"}', "illegal", "never leaves a foundation"),
        (b'{"step": 0, "action": "undo"}', "illegal", "nothing to undo"),
        (b'{"step": 0, "action": "finish"}', "illegal", "Finish works once"),
        (b'{"step": 0, "action": "fly"}', "unreadable", "“fly” is not an action"),
        (b'{"step": 0}', "unreadable", "“action” is missing"),
        (b'{"action": "draw"}', "unreadable", "“step” is missing"),
        (b'{"step": false, "action": "draw"}', "unreadable", "“step” is not valid"),
        (b'{"step": 0.5, "action": "draw"}', "unreadable", "it must be a whole number"),
        (b'{"step": NaN, "action": "draw"}', "unreadable", "“step” is not valid"),
        (b'{"step": 0, "action": "draw"', "unreadable", "not valid JSON"),
        (b"step=0&action=draw", "unreadable", "not valid JSON: Expecting value (character 1)"),
        (b'["draw"]', "unreadable", "must be a JSON object"),
        (b"", "unreadable", "must be a JSON object"),
        (b'{"action": "\xff"}', "unreadable", "could not be read"),
        pytest.param(b"[" * 60_000, "unreadable", "could not be read", id="deep nesting"),
        pytest.param(
            b'{"step": %s}' % (b"9" * 9000), "unreadable", "could not be read", id="huge number"
        ),
    ],
)
def test_a_bad_action_is_refused(game, unchanged, body, code, reason):
    reply = game.client.post(f"{game.api}/actions", content=body)
    assert error(reply) == (422, code)
    assert reason in message(reply)


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("GET /nothing", (404, "not_found")),
        ("GET /games/%00", (404, "not_found")),
        ("DELETE /games", (405, "wrong_method")),
        ("POST /daily/klondike", (422, "unreadable")),
        ("POST /daily/canfield", (404, "not_found")),
        ("GET /daily/glenwood/2027-02-30/leaderboard", (404, "not_found")),
        ("GET /daily/glenwood/0001-01-01/leaderboard", (404, "not_found")),
    ],
)
def test_a_bad_call_gets_the_same_shape_of_error(client, unchanged, call, expected):
    method, path = call.split()
    assert error(client.request(method, f"/api/v1{path}")) == expected


@pytest.mark.parametrize(
    ("call", "form", "status", "reason"),
    [
        ("GET /nothing", None, 404, "nothing at this address"),
        ("GET /deal/klondike/1", None, 422, "The games are danish-canfield"),
        ("GET /deal/glenwood/a_b", None, 422, "“a_b” is not a deal’s number"),
        ("GET /deal/glenwood/%FF%00", None, 422, "is not a deal’s number"),
        ("GET /deal/glenwood/1?rules=short-packet", None, 422, "no house rule"),
        ("GET /deal/glenwood/1?rules=<b>", None, 422, "“<b>”"),
        ("GET /rules/klondike", None, 422, "no game called"),
        ("GET /game/nope", None, 404, "no such game"),
        ("GET /replay/nope", None, 404, "no such game"),
        ("GET /daily/canfield", None, 404, "no daily deal of Canfield"),
        ("GET /daily/canfield/archive", None, 404, "no daily deal of Canfield"),
        ("GET /daily/glenwood/yesterday", None, 404, "year-month-day"),
        ("GET /daily/glenwood/archive?until=soon", None, 422, "it must be a day, such as"),
        ("GET /stats?page=0", None, 422, "“page” is not valid: it must be at least 1."),
        ("GET /me/data", None, 404, "Nothing is stored"),
        ("GET /me/delete", None, 405, "does not take"),
        ("POST /new", {}, 422, "“game” is missing"),
        ("POST /new", {"game": "glenwood", "rules": "jokers"}, 422, "no house rule “jokers”"),
        ("POST /new", {"game": "glenwood", "seed": "a b"}, 422, "“a b” is not a deal’s number"),
        ("POST /deal/glenwood/1", {}, 422, "“action” is missing"),
        ("POST /deal/glenwood/1", {"action": "undo"}, 422, "nothing to undo"),
        ("POST /deal/glenwood/1/help/why", {}, 422, "it must be one of hint, "),
        ("POST /deal/glenwood/1/help/bases", {}, 422, "“question” is not valid"),
        ("POST /deal/glenwood/1", {"action": "x" * LIMIT}, 413, "at most 64 KiB"),
    ],
    ids=lambda value: str(value)[:50],
)
def test_a_bad_request_for_a_page_gets_a_helpful_page(
    client, unchanged, call, form, status, reason
):
    reply = client.request(*call.split(), data=form)
    assert reply.status_code == status
    assert is_helpful_page(reply)
    assert reason in text(reply)
    assert not client.cookies


@pytest.mark.parametrize(
    ("path", "heading", "ways_on"),
    [
        ("/nothing", "Not found", ["/", "/new"]),
        ("/rules/klondike", "That did not work", ["/", "/new"]),
        (f"/enter/{'0' * 32}", "This link does not work", ["/"]),
    ],
)
def test_an_error_page_is_headed_by_its_kind_and_leads_on(site, client, path, heading, ways_on):
    page = client.get(path, headers={"Referer": f"{site.url}/stats"})
    assert text(page, "h1") == heading
    assert [link.attributes["href"] for link in select(page, "main a")] == ways_on


def test_a_wrong_method_is_told_the_right_one_and_a_monitor_is_told_in_json(client):
    reply = client.post("/healthz")
    assert (error(reply), reply.headers["allow"]) == ((405, "wrong_method"), "GET")


def test_a_broken_form_is_refused_in_the_tables_notice(game, unchanged):
    reply = game.click("draw", step="first")
    assert reply.status_code == 422
    assert "“step” is not valid" in text(reply, "#notice")


def test_a_broken_multipart_form_gets_a_helpful_page(game, unchanged):
    headers = {"Content-Type": "multipart/form-data; boundary=x"}
    reply = game.client.post(f"{game.page}/actions", content=b"nonsense", headers=headers)
    assert reply.status_code == 422
    assert is_helpful_page(reply)


def test_a_body_may_hold_64_kib_and_no_more_even_in_chunks(game):
    body, actions = b'{"step": 0, "action": "draw"}'.ljust(LIMIT), f"{game.api}/actions"
    for too_much in body + b" ", iter([body, b" "]):
        reply = game.client.post(actions, content=too_much)
        assert error(reply) == (413, "too_large")
        assert "64 KiB" in message(reply)
    assert game.reload()["step"] == 0
    assert game.client.post(actions, content=body).json()["step"] == 1


@pytest.mark.site
def test_a_game_takes_5000_actions_and_then_offers_its_deal_again(site, game):
    append(site, game, ["draw"] * 4999)
    game.play("draw")
    assert game.send("draw", step=4999).status_code == 200

    reply = game.send("draw")
    assert error(reply) == (422, "game_too_long")
    assert "5000" in message(reply)
    assert "/deal/danish-canfield/1" in values(game.click("undo"), "href")
    assert game.state["step"] == 5000


@pytest.mark.site(base_url="http://example.org/kabale")
def test_a_fault_of_our_own_shows_no_traceback(site, monkeypatch):
    def fail(*_args, **_options):
        raise ZeroDivisionError("internal detail")

    monkeypatch.setattr(games, "load", fail)
    monkeypatch.setattr("app.home.service.home", fail)
    call, page = site.client().get("/kabale/api/v1/games/x"), site.client().get("/kabale/")
    notice = site.client().get("/kabale/", headers=HTMX)
    assert error(call) == (500, "server_error")
    assert "went wrong" in text(page)
    assert "went wrong" in text(notice, "#notice")
    for reply in call, page, notice:
        assert "internal detail" not in reply.text
        assert "content-security-policy" in reply.headers
