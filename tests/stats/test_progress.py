"""What the site says of a player's progress."""

import pytest

from app.clock import SECOND
from app.engine.catalogue import GAMES
from app.puzzles.own import Weakness
from app.solver.reasons.reason import Kind
from app.stats.streaks import Tally
from tests.support.pages import select, text, texts
from tests.support.playing import start, start_daily, win


def win_two_days(site, client):
    win(site, start_daily(client))
    site.go_to("2027-01-16T12:00Z")
    win(site, start_daily(client))


def easy_game(site, client, seed=None):
    site.now += SECOND
    asked = {"seed": seed} if seed else {"winnable": True, "level": "easy"}
    return start(client, "glenwood", **asked)


@pytest.mark.parametrize("path", ["/", "/daily/glenwood"])
def test_a_recovery_code_is_suggested_once_there_is_a_streak_and_only_once(site, client, path):
    win_two_days(site, client)
    (ticket,) = select(client.get(path), "#code-suggestion [name=ticket]")
    assert not select(client.get("/"), "#code-suggestion")
    made = client.post("/me/code", data={"ticket": ticket.attributes["value"]})
    assert made.headers["location"] == "/me/code"


def test_no_code_is_suggested_for_one_day_or_to_a_player_who_has_one(site, client):
    win(site, start_daily(client))
    assert not select(client.get("/"), "#code-suggestion")
    client.post("/me/code")
    site.go_to("2027-01-16T12:00Z")
    win(site, start_daily(client))
    assert not select(client.get("/"), "#code-suggestion")


def test_three_wins_in_a_row_are_a_streak_to_lose_and_show_by_level(site, client):
    seed = easy_game(site, client).play("r1-f").state["seed"]
    for wins in 1, 2, 3:
        win(site, easy_game(site, client, seed))
        assert bool(select(client.get("/"), "#code-suggestion")) == (wins == 3)
    site.now += SECOND
    start(client, "glenwood").play("r1-f")
    assert texts(client.get("/stats"), ".by-level tr") == [
        "Level Won Streak Longest",
        "Easy 75% 3 of 4 3 3",
        "No level 0% 0 of 1 0 0",
        "All levels 60% 3 of 5 3 3",
    ]


def test_a_single_mistake_is_not_told_as_one_of_one(client, monkeypatch):
    start(client)
    only = Weakness(Kind.SPACE, 1, 1, GAMES["glenwood"])
    monkeypatch.setattr("app.stats.service.weakness", lambda *_: only)
    assert text(client.get("/stats"), "#weakness p").endswith("lost the game that you reviewed.")


def test_a_win_rate_is_never_rounded_to_none_or_all():
    assert [Tally(300, won).percent_won for won in (0, 1, 200, 299, 300)] == [0, 1, 67, 99, 100]
