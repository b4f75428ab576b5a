"""Figures, days and results, as the templates write them."""

from datetime import date
from types import SimpleNamespace

import pytest

from app.clock import HOUR
from app.engine.cards import Rank, read_cards
from app.engine.catalogue import GAMES
from app.engine.errors import Illegal
from app.solver.rating.levels import Level
from app.web.common.door import Admission
from app.web.common.rendering import environment
from app.web.site.application import urls_under

DAY = date(2027, 1, 15)


def macros(name):
    return environment("en", urls_under("")).get_template(f"common/{name}.html").module


@pytest.mark.parametrize(
    ("name", "value", "english", "danish"),
    [
        ("day", DAY, "15 January 2027", "15. januar 2027"),
        ("number", 1234, "1,234", "1.234"),
        ("duration", 65, "1:05", "1:05"),
        ("duration", 3725, "1:02:05", "1:02:05"),
        ("ago", 0, "1 minute ago", "for 1 minut siden"),
        ("ago", 23 * HOUR, "23 hours ago", "for 23 timer siden"),
        ("explain", Illegal("%(rank)s", rank=Rank.QUEEN), "queen", "dame"),
        ("any_of", ["a", "b", "<c>"], "a, b, or &lt;c&gt;", "a, b eller &lt;c&gt;"),
    ],
)
def test_a_value_is_written_as_its_language_has_it(name, value, english, danish):
    for language, written in ("en", english), ("da", danish):
        assert environment(language, urls_under("")).filters[name](value) == written


@pytest.mark.parametrize(
    ("score", "moves", "is_unranked", "ending"),
    [
        (52, 90, False, f"\n{'🟩' * 13}\n52/52 · 90 moves · 1:05"),
        (51, 90, True, f" · unranked\n{'🟩' * 12}⬜\n51/52 · reached in 90 moves · 1:05"),
        (4, 0, False, f"\n🟩{'⬜' * 12}\n4/52"),
    ],
    ids=["won", "nearly", "nothing gained"],
)
def test_a_shared_result_fills_its_squares_as_far_as_it_got(score, moves, is_unranked, ending):
    browser, rules = SimpleNamespace(admission=Admission()), GAMES["glenwood"]
    shared = macros("words").daily_result(browser, rules, DAY, score, moves, 65, is_unranked)
    assert shared == f"Kabale · Glenwood · 2027-01-15{ending}"


def test_a_result_short_of_a_win_counts_out_of_the_games_own_cards():
    assert macros("words").result(52, 9, GAMES["demon"]) == "52 of 104 cards in 9 moves"


@pytest.mark.parametrize(
    ("host", "is_warned"),
    [("localhost:8000", True), ("127.0.0.1", True), ("[::1]", True), ("192.0.2.1", False)],
)
def test_a_link_for_another_device_warns_if_it_works_only_on_this_one(host, is_warned):
    shown = macros("handing_over").link_to_hand_over(f"http://{host}", "/a", "A link")
    assert ("works only on this computer" in shown) == is_warned


def test_counts_levels_and_sums_are_put_in_words():
    words = macros("words")
    assert " ".join(map(words.number, range(3, 10))) == "three four five six seven eight 9"
    assert [words.level(level) for level in Level] == ["Easy", "Medium", "Hard"]
    assert [words.money(balance) for balance in (-2, 0, 3)] == ["−$2", "+$0", "+$3"]


def test_a_card_in_a_sentence_has_the_colour_of_its_suit():
    (card,) = read_cards("7H")
    assert 'class="chip suit-H"' in macros("words").chip(card)
