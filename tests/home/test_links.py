"""Each link on the pages of the navigation leads where its words say."""

import pytest

from app.lessons.courses import COURSES
from tests.support.pages import select

pytestmark = pytest.mark.site(shared=True)

LINKS = {
    "/": [
        ("Take a short lesson first", "/learn/danish-canfield"),
        ("Rules", "/rules/danish-canfield"),
        ("Rules", "/rules/glenwood"),
        ("All 18 games", "/games"),
        ("A deal by number, or house rules", "/new"),
        ("Sign in", "/me/sign-in"),
    ],
    "/learn": [
        (words, f"/{part}/{game}")
        for game in ("danish-canfield", "glenwood")
        for words, part in [("Lessons", "learn"), ("Puzzles", "puzzles"), ("Rules", "rules")]
    ],
    "/friends": [
        ("Challenge a friend", "/challenges"),
        ("Hold a tournament", "/tournament"),
        ("Make a club", "/clubs"),
    ],
    "/you": [("Statistics", "/stats"), ("Settings", "/me"), ("Sign in", "/me/sign-in")],
}


@pytest.mark.parametrize("path", LINKS)
def test_a_newcomers_links_lead_where_they_say(client, path):
    assert [
        ((link.css_first("b") or link).text(), link.attributes["href"].partition("?")[0])
        for link in select(client.get(path), "main a")
    ] == LINKS[path]


def test_learn_says_how_many_lessons_each_game_has(client):
    numbers = dict(enumerate(["Three", "Four", "Five", "Six", "Seven", "Eight"], start=3))
    told = [it.text().split()[0] for it in select(client.get("/learn"), "[href^='/learn/'] small")]
    assert told == [numbers.get(len(each), str(len(each))) for each in COURSES.values()]
