"""What Settings offers, to a player and to someone who has not played."""

import pytest

from tests.support.me import new_code
from tests.support.pages import links, select, text
from tests.support.playing import named

pytestmark = pytest.mark.site(shared=True)


def offered(client):
    """The words of each link and each form's button, with where it leads."""
    page = client.get("/me")
    forms = select(page, "main form:not(#preferences-form)")
    return {form.css_first("button").text(): form.attributes["action"] for form in forms} | links(
        page
    )


def test_only_a_player_is_offered_another_device_signing_out_and_their_data(site, client):
    for_anyone = {"Save": "/me/name", "Make a recovery code": "/me/code", "Sign in": "/me/recover"}
    assert offered(client) == for_anyone
    assert not select(client.get("/me"), "main details")
    assert offered(named(site, "Ada")) == for_anyone | {
        "Sign in another device": "/me/link",
        "Sign out": "/me/sign-out",
        "Download my data": "/me/data",
        "Delete for good": "/me/delete",
    }


def test_a_player_who_has_a_code_is_offered_to_replace_it(client):
    new_code(client)
    assert offered(client)["Replace my recovery code"] == "/me/code/replace"
    assert "Make a recovery code" not in offered(client)


def test_each_page_that_settings_leads_to_has_a_way_back(client):
    client.post("/me/code"), client.post("/me/link")
    ways = {"code": "Done", "link": "Done", "code/replace": "Keep my code", "sign-out": "Cancel"}
    for page, words in ways.items():
        assert text(client.get(f"/me/{page}"), "main [href='/me']") == words


def test_the_field_holds_the_name_or_else_what_was_refused(site):
    ada = named(site, "Ada")
    pages = ada.get("/me"), ada.post("/me/name", data={"name": "a" * 25})
    assert [select(page, "#name")[0].attributes["value"] for page in pages] == ["Ada", "a" * 25]
