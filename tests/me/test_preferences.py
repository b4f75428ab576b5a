"""A visitor's language and table options."""

import pytest

from app.web.common.preferences import BACKS, FELTS, LETTERS, SWITCHES
from tests.support.pages import select, text
from tests.support.playing import stored

pytestmark = pytest.mark.site(shared=True)


def root_element(client, accept_language=""):
    page = client.get("/deal/glenwood/1", headers={"Accept-Language": accept_language})
    return select(page, "html")[0].attributes


@pytest.mark.parametrize(
    ("wishes", "language"),
    [
        ("", "en"),
        ("da-DK,da;q=0.9,en;q=0.8", "da"),
        ("es-ES, CA-es-valencia ; Q=0.8, en;q=0.5", "ca"),
        ("en;q=0.2,da;q=0.7", "da"),
        ("ca,da", "ca"),
        ("da;q=0", "en"),
        ("fr,*;q=0.5", "en"),
        (";;q=x,,da;q=1.2.3", "en"),
    ],
)
def test_the_language_is_the_browsers_favourite_among_ours(client, wishes, language):
    assert root_element(client, wishes)["lang"] == language


def test_choices_outrank_the_browser_keep_each_other_and_make_no_player(site, client):
    before = stored(site)
    client.post("/me/preferences", data={"options": ["four-colour", "left-handed", "bogus"]})
    reply = client.post("/me/language", data={"language": "ca", "back": "/deal/glenwood/1?rules="})
    assert reply.headers["location"] == "/deal/glenwood/1?rules="
    root = root_element(client, "da")
    assert (root["lang"], root["class"]) == ("ca", "left-handed four-colour")

    client.post("/me/preferences")
    root = root_element(client, "da")
    assert (root["lang"], root["class"] or "") == ("ca", "")
    assert list(client.cookies) == [f"kabale_preferences-{client.base_url.port}"]
    assert stored(site) == before


def test_a_felt_and_a_back_stay_until_another_is_chosen(client):
    for form, classes in [
        ({"felt": "felt-wine", "card_back": "back-blue"}, "felt-wine back-blue"),
        ({"options": "sound"}, "sound felt-wine back-blue"),
        ({"felt": "felt-green", "language": "da"}, "back-blue"),
        ({"card_back": "back-black", "felt": "<b>"}, "back-black"),
    ]:
        client.post("/me/preferences", data=form)
        assert root_element(client)["class"] == classes
    client.post("/me/language", data={"language": "ca"})
    assert root_element(client)["class"] == "back-black"


def test_the_form_offers_every_choice_and_shows_those_made(client):
    client.post("/me/preferences", data={"options": "clock", "felt": "felt-slate"})
    inputs = [
        field.attributes for field in select(client.get("/me"), "#preferences-form label input")
    ]
    offered = {field["value"] for field in inputs}
    assert offered == {*SWITCHES, *FELTS, *BACKS, *LETTERS, "felt-green", "back-red"}
    checked = {field["value"] for field in inputs if "checked" in field}
    assert checked == {"clock", "felt-slate", "back-red", "letters-english"}
    samples = [field for field in inputs if field["name"] in ("felt", "card_back")]
    assert samples
    for sample in samples:
        assert sample["class"] == f"sample {sample['value']}"
        assert sample["value"].endswith(sample["aria-label"].split()[0].lower())


def test_saving_without_javascript_comes_back_to_settings_and_says_so(client):
    page = client.get("/me")
    assert not select(page, ".banner")
    back = select(page, "#preferences-form [name=back]")[0].attributes["value"]
    saved = client.post("/me/preferences", data={"back": back}, follow_redirects=True)
    assert text(saved, ".banner") == "Your preferences are saved."


def test_htmx_saves_only_what_it_says_was_changed(client):
    client.post("/me/preferences", data={"options": ["clock", "coach"], "felt": "felt-wine"})
    stale = {"options": ["sound", "four-colour"], "felt": "felt-green", "card_back": "back-blue"}
    for changed, classes in [
        ("", "coach clock felt-wine"),
        (" sound coach back-black back-blue", "clock sound felt-wine back-blue"),
        (" felt-green", "clock sound back-blue"),
    ]:
        form = stale | {"changed": changed}
        reply = client.post("/me/preferences", data=form, headers={"HX-Request": "true"})
        assert root_element(client)["class"] == classes
        assert "value" not in select(reply, "#changed[hx-swap-oob]")[0].attributes


def test_a_spoilt_cookie_is_ignored(site):
    client = site.client()
    client.cookies[f"kabale_preferences-{client.base_url.port}"] = "xx.<b>..always-ask"
    root = root_element(client, "da")
    assert (root["lang"], root["class"]) == ("da", "always-ask")


def test_a_language_that_htmx_saves_reloads_the_page(client):
    reply = client.post("/me/preferences", data={"language": "da"}, headers={"HX-Request": "true"})
    assert (reply.headers["HX-Refresh"], root_element(client)["lang"]) == ("true", "da")
