"""The new-deal form and the rules page lose nothing that was chosen."""

from urllib.parse import quote, urlencode

import pytest

from app.solver.analysis import UNDECIDED
from tests.support.forms import form_on
from tests.support.pages import select, text, values
from tests.support.playing import start

pytestmark = pytest.mark.site(shared=True)

LINK = "/deal/glenwood/x?rules=partial-runs"
# The solver decides both at once.
WINNABLE, LOST = {"game": "storehouse", "seed": "1"}, {"game": "canfield", "seed": "9"}


def order(client, **fields):
    return client.post("/new", data={"game": "danish-canfield", "ask": True, **fields})


@pytest.mark.parametrize(
    ("pasted", "address"),
    [
        ("https://example.org/kabale/daily/glenwood/2027-01-15.", "/daily/glenwood/2027-01-15"),
        ("52/52 · 90 moves example.org/daily/glenwood", "/daily/glenwood"),
        (f"(https://example.org/game/{'a' * 20})", f"/game/{'a' * 20}"),
        ("https://example.org/deal/glenwood/x ?rules=partial-runs", LINK),
        (f"https://mail.example/?url={quote('https://example.org' + LINK, safe='')}&data=1", LINK),
        (
            "https://mail.example/?url=https%3A%2F%2Fa.org%2Fdeal%2Frainbow%2Fx&b=1",
            "/deal/rainbow/x",
        ),
    ],
)
def test_a_pasted_link_leads_where_it_would_by_itself(client, pasted, address):
    assert order(client, seed=pasted, winnable=False).headers["location"] == address


@pytest.mark.parametrize(
    ("pasted", "reason"),
    [
        ("https://example.org/stats", "does not lead to a deal"),
        ("https://example.org/deal/klondike/1", "no game called “klondike”"),
        ("https://example.org/deal/glenwood/1?rules=part", "no house rule “part”"),
        ("my seed", "is not a deal’s number"),
    ],
)
def test_a_refusal_keeps_every_choice(client, pasted, reason):
    page = order(client, seed=pasted, winnable=False, rules="short-packet")
    assert page.status_code == 422
    assert reason in text(page, "#seed-refusal")
    assert [box.attributes["value"] for box in select(page, "[checked]")] == [
        "any",
        "short-packet",
    ]
    assert select(page, "#seed")[0].attributes["value"] == pasted


def test_a_seed_is_checked_when_a_winnable_deal_was_asked_for(client):
    assert order(client, **WINNABLE).headers["location"] == "/deal/storehouse/1"
    page = order(client, **LOST)
    assert "this one cannot be won" in text(page, "#doubts")
    assert select(page, "#doubts a")[0].attributes["href"] == "/deal/canfield/9"
    assert order(client, **LOST, winnable=False).status_code == 303
    assert client.post("/new", data={**LOST, "winnable": True}).status_code == 303


def test_an_undecided_seed_is_not_called_lost(site, client, monkeypatch):
    monkeypatch.setattr(site.solver, "search", lambda *_: UNDECIDED)
    assert "no win is known" in text(order(client, **LOST), "#doubts")


@pytest.mark.parametrize("link", ["/deal/glenwood/x", "/daily/glenwood"])
def test_house_rules_that_a_link_overrules_are_mentioned(client, link):
    page = order(client, seed=link, rules="short-packet", winnable=False)
    assert "rules of its own" in text(page, "#doubts")
    assert select(page, "#doubts a")[0].attributes["href"] == link


def test_the_rules_page_tells_the_rules_being_played_and_deals_them(client):
    game = start(client, rules=["short-packet"])
    assert "count carries over" in text(client.get("/rules/danish-canfield"))
    page = client.get("/rules/danish-canfield", params={"rules": "short-packet", "back": game.page})
    assert "count carries over" not in text(page)
    assert "Short packet" in text(page, "h1")
    assert {field.attributes["value"] for field in select(page, "[name=rules]")} == {"short-packet"}
    assert select(page, ".title-row a")[0].attributes["href"] == game.page


@pytest.mark.site(base_url="http://example.org/kabale")
def test_the_way_back_stays_within_the_site(client):
    def is_offered(back):
        page = client.get("/kabale/rules/glenwood", params={"back": back})
        return bool(select(page, ".title-row a")) and back in values(page, "href")

    assert is_offered(f"/kabale{LINK}")
    outside = ["//example.com", "https://example.com", "javascript:alert(1)", "/\\example.com"]
    beside = ["/other", "/kabale2/", "/kabale/../x", "/kabale/%2e%2e/x", "/kabale//x", "/kabale/\n"]
    assert not any(map(is_offered, outside + beside))


def test_the_choices_come_along_to_the_rules_and_into_another_language(client):
    choices = {"game": "glenwood", "rules": "partial-runs", "level": "hard", "seed": "7"}
    form = f"/new?{urlencode(choices)}"
    rules = client.get("/new/rules", params=choices, follow_redirects=True)
    assert "Partial runs" in text(rules, "h1")
    assert select(rules, ".title-row a")[0].attributes["href"] == form

    page = client.post("/new/language", data=choices | {"language": "da"}, follow_redirects=True)
    assert (page.url.raw_path.decode(), values(page, "lang")[0]) == (form, "da")


def test_a_house_rule_that_another_game_lacks_is_set_aside_until_a_game_takes_it(client):
    page = client.get("/new", params={"game": "glenwood", "rules": "short-packet"})
    assert select(page, "[name=set_aside][value=short-packet]")
    assert "“Short packet” does not apply to Glenwood." in text(page, "#choices")
    assert select(client.get("/new?game=gate&rules=short-packet"), "[name=set_aside]")
    assert "House rules" not in text(client.get("/new?game=gate"), "#choices")
    page = client.get("/new", params={"game": "danish-canfield", "set_aside": "short-packet"})
    assert select(page, "[name=rules][value=short-packet][checked]")


def test_the_form_describes_its_game_and_each_choice(client):
    page = client.get("/new?game=glenwood")
    assert text(page, "#choices h2") == "Glenwood"
    assert text(page, ".stack > p").startswith("Twelve reserve cards lie open")
    labels = select(page, ".choice")
    assert {label.css_first("input").attributes["value"]: label.text() for label in labels} == {
        "easy": "Easy Winnable, and it forgives mistakes.",
        "medium": "Medium Winnable, with care and some luck.",
        "hard": "Hard Winnable, but seldom at the first try.",
        "any": "Any deal A plain shuffle, as at the kitchen table.",
        "partial-runs": "Partial runs Part of a tableau pile may move wherever a whole pile could:"
        " any card, with those that lie on it.",
    }
    form = form_on(page, "#choices")
    assert (form.action, form.fields) == ("/new", {"game": "glenwood", "ask": "true"})
    assert select(page, ".stack button")[0].attributes["formaction"] == "/new/rules"
    assert select(page, "details a")[0].attributes["href"] == "/games"


@pytest.mark.parametrize(
    ("path", "action"),
    [("/new", "/new"), ("/games", "/new"), ("/rules/gate", "/new"), ("/challenges", "/challenges")],
)
def test_a_page_that_deals_is_ready_to_say_that_its_deal_is_slow(client, path, action):
    assert select(client.get(path), "#dealing")[0].attributes["data-action"] == action
