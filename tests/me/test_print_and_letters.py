"""Large print, and the letters on the court cards."""

import pytest

from tests.support.forms import form_on
from tests.support.pages import HTMX, select, text
from tests.support.playing import start
from tests.support.records import ending_with

pytestmark = pytest.mark.site(shared=True)

COURTS = ending_with(t1="KS", t2="QS", t3="JS")


def letters(game):
    page = game.client.get(game.page)
    cards = (text(page, f"[data-card={code}]") for code in ("AS", "JS", "QS", "KS"))
    return "".join(cards) + text(page, "#base")


def test_large_print_is_one_press_on_any_page_and_keeps_the_other_choices(client):
    def press(**sent):
        form = form_on(client.get("/games"), "#print-switch", **sent)
        assert form.send(client).headers["location"] == "/games"
        return select(client.get("/"), "html")[0].attributes["class"]

    client.post("/me/preferences", data={"options": "clock", "felt": "felt-wine"})
    assert select(client.get("/games"), ".print-switch button[name=options][value=large-print]")
    assert press(options=["clock", "large-print"]) == "large-print clock felt-wine"
    assert not select(client.get("/games"), ".print-switch button[name]")
    assert press() == "clock felt-wine"


@pytest.mark.parametrize(("language", "shown"), [("en", "AJQKA"), ("da", "EBDKE"), ("ca", "AJQKA")])
def test_the_letters_follow_the_language_and_the_notation_does_not(site, language, shown):
    game = start(site.client(headers={"Accept-Language": language}), layout=COURTS)
    assert letters(game) == shown
    assert game.state["piles"]["t3"] == "JS"
    assert text(game.click("t3-f"), "#announcement .chip") == f"{shown[1]}♠"


def test_letters_that_are_chosen_stay_and_those_left_alone_follow_the_language(client):
    game = start(client, layout=COURTS)
    client.post("/me/preferences", data={"letters": "letters-english"})
    client.post("/me/language", data={"language": "da"})
    assert letters(game) == "EBDKE"
    chosen = {"letters": "letters-english", "changed": "letters-english"}
    assert client.post("/me/preferences", data=chosen, headers=HTMX).headers["HX-Refresh"]
    assert letters(game) == "AJQKA"


def test_letters_are_chosen_by_a_plain_form_but_not_by_a_stale_tab(client):
    game = start(client, layout=COURTS)
    reply = client.post("/me/preferences", data={"letters": "letters-danish"})
    assert reply.headers["location"] == "/me"
    stale = {"letters": "letters-english", "changed": "clock"}
    assert "HX-Refresh" not in client.post("/me/preferences", data=stale, headers=HTMX).headers
    assert letters(game) == "EBDKE"
