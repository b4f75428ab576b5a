"""What the site says of a player's progress."""

import pytest

from app.clock import SECOND
from app.stats.streaks import Tally
from tests.support.pages import select, text
from tests.support.playing import start, start_daily, win


def win_two_days(site, client):
    win(site, start_daily(client))
    assert not select(client.get("/"), "#code-suggestion")
    site.go_to("2027-01-16T12:00Z")
    win(site, start_daily(client))


def easy_game(site, client):
    site.now += SECOND
    return start(client, "glenwood", winnable=True, level="easy")


@pytest.mark.parametrize("path", ["/", "/daily/glenwood"])
def test_a_recovery_code_is_suggested_once_there_is_a_streak_and_only_once(site, client, path):
    win_two_days(site, client)
    (ticket,) = select(client.get(path), "#code-suggestion [name=ticket]")
    assert not any(select(client.get(it), "#code-suggestion") for it in ("/", "/daily/glenwood"))
    made = client.post("/me/code", data={"ticket": ticket.attributes["value"]})
    assert made.headers["location"] == "/me/code"


def test_no_code_is_suggested_to_a_player_who_has_one(site, client):
    win_two_days(site, client)
    client.post("/me/code")
    assert not select(client.get("/"), "#code-suggestion")


def test_three_wins_in_a_row_are_a_streak_to_lose_and_show_by_level(site, client):
    easy_game(site, client).play("r1-f")
    for wins in 1, 2, 3:
        win(site, easy_game(site, client))
        assert bool(select(client.get("/"), "#code-suggestion")) == (wins == 3)
    site.now += SECOND
    start(client, "glenwood").play("r1-f")
    rows = select(client.get("/stats"), ".by-level tbody tr")
    assert [" ".join(row.text().split()) for row in rows] == [
        "Easy 75% 3 of 4 3 3",
        "No level 0% 0 of 1 0 0",
        "All levels 60% 3 of 5 3 3",
    ]


def test_a_win_rate_is_never_rounded_to_none_or_all():
    assert [Tally(300, won).percent_won for won in (0, 1, 200, 299, 300)] == [0, 1, 67, 99, 100]


@pytest.mark.site(now="2027-01-31T12:00Z")
def test_the_calendar_has_a_key_and_another_month_keeps_the_place_and_the_page(site, client):
    start_daily(client).play("r1-f")
    site.go_to("2027-02-01T12:00Z")
    page = client.get("/stats?page=2")
    assert text(page, "#daily-glenwood .key") == "Won Played Today"
    back = select(page, "#daily-glenwood [rel=prev]")[0].attributes["href"]
    assert back == "/stats?month=2027-01-01&page=2#daily-glenwood"
