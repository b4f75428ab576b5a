"""What the forms for a new challenge and a new tournament offer."""

import pytest

from tests.support.forms import form_on
from tests.support.pages import faults, filled_in, links, select, text, texts

pytestmark = pytest.mark.site(shared=True)

LEVELS = ["Level", "Easy", "Medium", "Hard"]
CHOSEN = "game=glenwood&rules=partial-runs"


@pytest.mark.parametrize(
    ("query", "offered", "ticked"),
    [
        ("", [*LEVELS, "House rules", "Partial runs", "Short packet"], {"level": "easy"}),
        (
            f"{CHOSEN}&level=hard",
            [*LEVELS, "House rules", "Partial runs"],
            {"level": "hard", "rules": "partial-runs"},
        ),
        ("game=acme&level=any", ["Level", "Easy", "Medium"], {"level": "easy"}),
        ("game=chameleon", ["House rules", "Partial runs"], {}),
        (
            "game=variegated-canfield",
            ["Level", "Winnable deal", "Hard", "House rules", "Partial runs"],
            {"level": "easy"},
        ),
    ],
)
def test_they_offer_the_levels_and_house_rules_that_the_game_has(client, query, offered, ticked):
    for path in "/challenges", "/tournament":
        page = client.get(f"{path}?{query}")
        assert texts(page, "legend, .choice b, details:has(.stack) summary") == offered
        assert {name: value for name, value in filled_in(page).items() if value} == ticked
        assert bool(select(page, "details[open]")) == ("rules" in ticked)


@pytest.mark.parametrize(
    ("path", "heading"),
    [("/challenges", "A challenge in Glenwood"), ("/tournament", "Game: Glenwood")],
)
def test_they_name_their_game_and_lead_to_the_others(client, path, heading):
    page = client.get(f"{path}?{CHOSEN}")
    assert text(page, "main form :is(h2, summary)") == heading
    assert form_on(page, "main form").fields["game"] == "glenwood"
    assert texts(page, ".tabs [aria-current]") == ["Glenwood"]
    assert links(page, ".tabs")["Demon"] == f"{path}?game=demon"
    assert select(page, "[name=robots][content=noindex]")


def test_the_house_rules_go_along_to_a_tournament_and_through_signing_in(client):
    page = client.get(links(client.get(f"/challenges?{CHOSEN}"))["Hold a tournament"])
    back = form_on(client.get(links(page)["Sign in"]), "main form").fields["back"]
    assert back == f"/tournament?{CHOSEN}"


def test_a_tournaments_refusal_marks_the_field_that_is_wrong(client):
    page, past = client.get("/tournament"), "That closing time is in the past. Choose a later one."
    assert (faults(page), text(page, "#title-note")) == ({}, "At most 40 characters.")
    assert [field.id for field in select(page, "[required]")] == ["title", "day", "time"]
    for title, expected in [
        ("x" * 41, {"title": "A title has at most 40 characters."}),
        ("Cup", {"day": past, "time": past}),
    ]:
        typed = {"title": title, "day": "2027-01-14", "time": "19:00", "level": "medium"}
        refused = form_on(page, "#tournament", **typed).send(client)
        assert (faults(refused), filled_in(refused)) == (expected, typed)
        assert text(refused).count("where it is now 12:00") == 1
