"""The header, the toolbar and the sheets around a table, and where each control leads."""

import json

import pytest

from tests.support.challenges import from_game
from tests.support.forms import form_on
from tests.support.pages import select, text, values
from tests.support.playing import NEARLY_WON, start, start_daily

pytestmark = pytest.mark.site(shared=True)

LINK = "/deal/danish-canfield/1"
HELP = {
    "Can I still win?": "ask-verdict verdict",
    "Rewind to a winnable position": "ask-rewind rewind",
    "Watch a solution": "ask-solution",
}


def controls(page, selector):
    """The words on each, and the page, the sheet, or the form and value that it leads to."""
    ways = "href", "data-share-url", "popovertarget", "form", "value"
    return {
        control.text(strip=True): " ".join(filter(None, map(control.attributes.get, ways)))
        for control in select(page, f"{selector} :is(a, button)")
    }


def shortcuts(page):
    return {
        " ".join(key.text() for key in keys.iter()): keys.next.text()
        for keys in select(page, "#keys dt")
    }


def test_the_header_names_the_game_its_house_rules_and_the_deal(client):
    page = client.get(f"{LINK}?rules=short-packet")
    assert text(page, "hgroup") == "Danish Canfield Short packet Deal 1"
    assert text(client.get(start(client, **NEARLY_WON).page), "hgroup p") == "Custom position"


def test_each_tool_and_each_entry_of_the_menu_does_what_it_says(client):
    page = client.get(LINK)
    assert not select(page, "head [src*=challenges], head [href*=ranking]")
    assert controls(page, ".toolbar") == {
        "Undo": "play undo",
        "Redo": "play redo",
        "Stock": "switch-stock true",
        "Hint": "ask-hint hint",
        "New deal": "new-deal",
        "More": "menu",
    }
    assert controls(page, ".menu") == HELP | {
        "Share": "sharing",
        "Draw until a card plays": "play seek",
        "Collect safe cards": "play collect",
        "Restart": "restart",
        "Play this deal again": LINK,
        "How to play": "/rules/danish-canfield?back=%2Fdeal%2Fdanish-canfield%2F1",
        "Keyboard shortcuts": "shortcuts",
        "Preferences": "preferences",
    }
    assert controls(page, "#restart .actions") == {
        "Restart": "play restart",
        "Keep playing": "restart",
    }
    assert text(page, "#menu .site-nav [aria-current]") == "Play"
    assert [back.attributes["value"] for back in select(page, "#preferences [name=back]")] == [
        LINK
    ] * 2


def test_a_challenge_is_given_up_before_it_offers_help_and_its_board(site, client):
    challenge = from_game(site, start(site.client(), seed="rival"))
    game = challenge.attempt(client)
    page = client.get(game.page)
    menu = controls(page, ".menu")
    assert (menu["Share"], menu["Give up"]) == (f"{site.url}{challenge.page} share", "give-up")
    assert not menu.keys() & {*HELP, "Leaderboard", "Play this deal again"}
    assert controls(page, ".toolbar")["Ranking"] == challenge.page
    assert list(controls(page, "#sharing-choices")) == ["Send the challenge"]
    assert text(page, "#share-text") == site.url + challenge.page

    challenge.resign(client)
    page = client.get(game.page)
    menu = controls(page, ".menu")
    assert menu.items() >= {*HELP.items(), ("Leaderboard", challenge.page)}
    assert ("Give up" in menu, text(page, "#outcome")) == (False, "")
    for needed in "[src$='common/refresh.js']", "[src$='challenges/news.js']", "[href*=ranking]":
        assert select(page, f"head {needed}")


def test_a_custom_position_has_nothing_to_share(client):
    page = client.get(start(client, **NEARLY_WON).page)
    assert not select(page, "#share, #sharing, [popovertarget^=shar]")


def test_a_sealed_deal_is_known_by_its_kind(site, client):
    assert text(client.get(start_daily(client).page), "#level") == "Medium"
    from_game(site, start(site.client(), seed="rival")).attempt(client).play("draw")
    assert text(client.get("/unfinished"), ".unfinished small") == "Challenge"


def test_a_challenge_from_a_game_in_progress_says_which_score_counts(client):
    assert "Your best score so far" in text(client.get(start(client).page), "#sharing-choices")
    offers = controls(client.get(f"{LINK}?rules=partial-runs"), "#sharing-choices")
    assert offers["Challenge a friend"] == "/challenges?game=danish-canfield&rules=partial-runs"


def test_a_new_deal_keeps_the_game_and_its_house_rules(client):
    page = client.get("/deal/glenwood/1?rules=partial-runs")
    assert controls(page, "#new-deal-form") == {
        "Easy": "easy",
        "Medium": "medium",
        "Hard": "hard",
        "Any deal": "any",
    }
    form = form_on(page, "#new-deal-form")
    assert (form.action, form.fields) == ("/new", {"game": "glenwood", "rules": "partial-runs"})
    assert select(page, "#new-deal a[href='/new?game=glenwood&rules=partial-runs']")


def test_each_control_has_the_key_that_the_list_of_shortcuts_gives_it(client):
    page = client.get(start(client, **NEARLY_WON).page)
    keyed = {
        control.attributes["data-key"].upper(): control.text(strip=True)
        for control in select(page, "[data-key]")
    }
    listed = shortcuts(page)
    assert [keyed[key] for key in "SAUYHCENM"] == [listed[key] for key in "SAUYHCENM"]
    assert (keyed["L"], keyed["?"]) == ("Stock", "Keyboard shortcuts")
    # These still work when single-key shortcuts are off.
    assert [keys.text() for keys in select(page, "#keys dt:not(.character)")] == [
        "←→↑↓",
        "↵",
        "Esc",
    ]


@pytest.mark.parametrize(
    ("game", "keys", "last_digit"),
    [
        ("chameleon", ["R", "1 2 3", "⇧ 1–3"], ("4", "r1")),
        ("gate", ["9 0", "1 2 3 4 5 6 7 8", "⇧ 1–8"], ("0", "r2")),
        ("acme", ["R", "1 2 3 4", "F"], ("5", "r1")),
    ],
)
def test_the_keys_of_the_piles_follow_the_game(client, game, keys, last_digit):
    page = client.get(f"/deal/{game}/1")
    assert list(shortcuts(page))[:6] == ["D", "S", "W", *keys]
    assert json.loads(values(page, "data-piles")[0]).popitem() == last_digit
