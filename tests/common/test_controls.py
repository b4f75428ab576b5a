"""The frame around each page, and the controls that pages share."""

import pytest

from app.web.common import assets
from tests.common.test_words import macros
from tests.support.forms import form_on
from tests.support.me import new_code
from tests.support.pages import select, text, values

pytestmark = pytest.mark.site(shared=True)


def attributes(page, selector):
    (only,) = select(page, selector)
    return only.attributes


def description_of(page, field):
    return text(page, f"#{attributes(page, field)['aria-describedby']}")


@pytest.mark.parametrize(
    ("path", "title", "description"),
    [
        ("/learn", "Learn", "Danish Canfield, Glenwood and their relatives."),
        ("/deal/gate/1", "Gate", "Play this deal of Gate: the same cards"),
    ],
)
def test_a_page_may_be_indexed_and_has_a_preview(site, client, path, title, description):
    page = client.get(path)
    told = {
        tag.attributes["property"]: tag.attributes["content"] for tag in select(page, "[property]")
    }
    assert (text(page, "title"), told["og:title"]) == (f"{title} · Kabale", title)
    assert told["og:description"].startswith(description)
    assert told["og:description"] == attributes(page, "[name=description]")["content"]
    assert told["og:url"] == site.url + path
    assert told["og:image"].startswith(f"{site.url}/")
    assert not select(page, "[name=robots], [name=referrer]")
    assert (text(page, ".logo"), attributes(page, ".logo")["href"]) == ("Kabale", "/")
    assert values(page, "data-needed") == [assets.NEEDED]


@pytest.mark.parametrize("path", ["/games?kind=easy", "/deal/gate/1"])
def test_a_change_of_language_leads_back_to_the_page(client, path):
    form = form_on(client.get(path), "form.languages", language="da")
    page = form.send(client, follow_redirects=True)
    assert (page.url.raw_path.decode(), attributes(page, "html")["lang"]) == (path, "da")
    assert text(page, ".languages [aria-pressed=true]") == "Dansk"


def test_the_footer_leads_to_the_api_and_keeps_the_choices_of_a_new_deal(client):
    page = client.get("/new")
    assert attributes(page, "footer a")["href"] == "/api/docs"
    assert attributes(page, "footer [aria-pressed=true]")["form"] == "choices"


def test_the_switch_for_large_print_says_whether_it_is_on_and_can_turn_it_off(client):
    for options, is_on in ([], "false"), (["large-print"], "true"):
        client.post("/me/preferences", data={"options": ["clock", *options]})
        page = client.get("/learn")
        assert attributes(page, ".print-switch button")["aria-pressed"] == is_on
        assert attributes(page, "#print-switch [name=options]")["value"] == "clock"


def test_a_field_is_described_by_its_hint_or_else_by_why_it_was_refused(client):
    page = client.get("/me")
    assert description_of(page, "#name") == "At most 24 characters."
    assert not select(page, "[aria-invalid]")
    refused = form_on(page, "form:has(#name)", name="x" * 25).send(client)
    assert description_of(refused, "#name") == text(refused, "[role=alert]")
    assert attributes(refused, "[aria-invalid=true][autofocus]")["value"] == "x" * 25


def test_a_field_says_whether_it_may_be_empty_and_whether_a_phone_may_correct_it(client):
    def traits(path, field):
        return attributes(client.get(path), field).keys() & {"required", "autocapitalize"}

    assert traits("/me", "#name") == {"required"}
    assert traits("/me", ".code-field #code") == {"required", "autocapitalize"}
    assert traits("/new", "#seed") == {"autocapitalize"}


def test_a_mistyped_code_is_kept_to_be_corrected(client):
    refused = client.post("/me/recover", data={"code": "not-a-code"})
    assert attributes(refused, "#code")["value"] == "not-a-code"


def test_a_page_that_offered_a_first_code_replaces_none_that_was_made_since(client):
    client.put("/api/v1/me", json={"name": "Ada"})
    form = form_on(client.get("/me"), "[action='/me/code']")
    new_code(client)
    assert form.send(client).headers["location"] == "/me/code/replace"


def test_an_everyday_page_does_not_tell_a_player_who_they_are(client):
    client.put("/api/v1/me", json={"name": "Ada"})
    assert not select(client.get("/"), ".sign-in-offer")


def test_tabs_lead_to_each_game_and_mark_the_one_on_show(client):
    page = client.get("/rules/glenwood")
    assert [(tab.text(), tab.attributes["href"]) for tab in select(page, ".tabs a")] == [
        ("Danish Canfield", "/rules/danish-canfield"),
        ("Glenwood", "/rules/glenwood"),
        ("All games", "/games"),
    ]
    assert [tab.text() for tab in select(page, ".tabs [aria-current]")] == ["Glenwood"]


def test_a_choice_and_a_way_say_more_in_small_print(client):
    effect = text(client.get("/new"), ".choice:has([value=partial-runs])")
    assert effect.startswith("Partial runs Part of a tableau pile may move")
    way = text(client.get("/you"), ".way[href='/stats']")
    assert way == "Statistics Your wins, your past games and what to work on."


def test_a_link_to_hand_over_can_be_read_sent_and_copied():
    parts, link = macros("handing_over"), "https://example.org/a"
    assert f">{link}</a>" in parts.link_to_hand_over("https://example.org", "/a", "A link")
    assert f'data-share-url="{link}"' in parts.send_button(link)
    assert f">{link}</textarea>" in parts.send_button(link)
    assert f">I won.\n{link}</textarea>" in macros("controls").share_sheet(link, "I won.")
