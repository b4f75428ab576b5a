"""How much a rate limit allows, who shares it, and how names are read and compared."""

from types import SimpleNamespace

import pytest

from app.engine.errors import Unreadable
from app.people.limits import Limit, Limits, TooMany, household
from app.people.names import folded, namesakes, read_name

HOME = "192.0.2.1"
IN_THE_MANUAL = {
    Limit.PLAYERS: 300,
    Limit.GAMES: 1200,
    **dict.fromkeys([Limit.CHALLENGES, Limit.RECOVERIES, Limit.LINKS, Limit.WRONG_LINKS], 200),
    Limit.CLUBS: 60,
    Limit.DOWNLOADS: 20,
    Limit.SOLVER_SECONDS: 300,
    Limit.COACH_SECONDS: 120,
}


def test_each_limit_allows_what_the_manual_says_in_ten_minutes(monkeypatch):
    limits, clock = Limits(enabled=True), SimpleNamespace()
    monkeypatch.setattr("app.people.limits.time", clock)
    for limit in Limit:
        clock.monotonic = lambda: 0
        limits.charge(limit, HOME, IN_THE_MANUAL[limit] - 1)
        assert limits.has_some_left(limit, HOME)
        limits.spend(limit, HOME)
        assert not limits.has_some_left(limit, HOME)
        clock.monotonic = lambda: 60.5
        with pytest.raises(TooMany, match="again in 540 s"):
            limits.spend(limit, HOME)


def test_what_was_spent_is_forgotten_when_its_window_ends(monkeypatch):
    monkeypatch.setattr("app.people.limits.WINDOW_SECONDS", 0)
    limits = Limits(enabled=True)
    limits.charge(Limit.CLUBS, HOME, 1000)
    assert limits.has_some_left(Limit.CLUBS, HOME)


def test_a_server_that_listens_on_ipv6_tells_its_ipv4_visitors_apart():
    assert household("::ffff:192.0.2.1") == household("192.0.2.1") != household("::ffff:192.0.2.2")


def test_names_look_alike_whatever_their_case_width_or_spaces():
    names = {1: "Ada", 2: "Bo", 3: "ADA", 4: "Ａda", 5: "A da", 6: "A\u200dda"}
    assert namesakes(names) == {1: 1, 3: 2, 4: 3, 5: 4, 6: 5}


def test_a_search_ignores_case_extra_spaces_and_how_an_accent_was_typed():
    assert folded(" A\u030aSE   Groß") == "åse gross"


def test_a_name_must_show_something_on_one_line_and_may_hold_a_joiner():
    for typed in "\u0301", "\u20dd", "\u2800", "\u115f\u1160\uffa0", "a\u2028b", "a\u2029b":
        with pytest.raises(Unreadable):
            read_name(typed)
    assert read_name("a\u200cb") == "a\u200cb"
