"""A card that cannot move says what it is waiting for."""

import pytest

from tests.support.forms import ask_why_not
from tests.support.pages import HTMX, face_up, piles, select, step, text
from tests.support.playing import start
from tests.support.records import layout_with

pytestmark = pytest.mark.site(shared=True)

STILL = {"fC": "AC", "t1": "9C", "t2": "9S", "t3": "5C", "t4": "5S"}
ACES = {"fD": "AD", "fH": "AH", "fS": "AS"}
IDLE = {"t3": "9C", "t4": "9D", "t5": "9H", "t6": "9S", "t7": "JC", "t8": "JD"}
WHOLE = "This pile moves as a whole, and its"


def tap(game, code, **changes):
    pile, cards = next(each for each in face_up(game.state).items() if code in each[1])
    asked = {"step": game.state["step"], "pile": pile, "size": len(cards) - cards.index(code)}
    return game.client.get(f"{game.page}/needs", params=asked | changes, headers=HTMX)


@pytest.mark.parametrize(
    ("game", "layout", "said"),
    [
        (
            "danish-canfield",
            layout_with(**STILL | ACES | {"w": "KH 7H", "t1": "JH TC 9H"}),
            {
                "7H": "The 7♥ needs a black 8, a space, or the 6♥ at home.",
                "KH": "Only the top card of a reserve or the waste can be played.",
                "9H": "The 9♥ needs a black 10 in another pile, a space, or the 8♥ at home.",
                "TC": f"{WHOLE} J♥ needs a black queen.",
                "5S": "The 5♠ needs a red 6 or the 4♠ at home.",
            },
        ),
        (
            "glenwood",
            layout_with(**STILL | {"w": "KH", "r1": "7D", "t1": "JH TC", "t4": ""}),
            {
                "KH": "The K♥ needs a black ace or the Q♥ at home."
                " A space takes a waste card only once the reserves are empty.",
                "TC": f"The 10♣ needs the 9♣ at home. {WHOLE} J♥ needs a black queen."
                " Tableau cards never enter a space in this game.",
            },
        ),
        (
            "storehouse",
            layout_with(**STILL | {"fC": "2C", "fD": "2D", "fH": "2H", "fS": "2S", "r1": "AH"}),
            {"AH": "The A♥ needs the 2♥ or the K♥ at home."},
        ),
        (
            "eagle-wing",
            layout_with(fC="AC", t1="7C 6C 5C", t2="4C", **IDLE),
            {
                "4C": "The 4♣ needs the 5♣ or the 3♣ at home."
                " That pile is full: it holds 3 cards at most.",
                "6C": "Only one card moves at a time in this game.",
            },
        ),
        (
            "duke",
            layout_with(t1="KC QH", t2="5C", t3="5S", t4="KS"),
            {
                "KC": "The K♣ needs a space. A king goes on no other card in this game.",
                "KS": "The K♠ needs the Q♠ at home. A king goes on no other card in this game.",
                "5C": "The 5♣ needs a red 6 or the 4♣ at home.",
            },
        ),
        (
            "rainbow",
            layout_with(**STILL | {"r1": "QH", "t1": "4D 3H"}),
            {
                "QH": "The Q♥ needs any king or the J♥ at home.",
                "3H": "The 3♥ needs any 4 in another pile or the 2♥ at home.",
            },
        ),
    ],
)
def test_each_way_is_named(client, game, layout, said):
    played = start(client, game, layout=layout)
    assert {code: text(tap(played, code), "#notice.refusal") for code in said} == said


def test_a_screen_reader_hears_the_cards_by_name_in_its_language(site):
    client = site.client(headers={"Accept-Language": "da"})
    reply = tap(start(client, layout=layout_with(**STILL | ACES, w="KH")), "KH")
    said = "K♥ venter på klør eller spar es, en tom plads eller D♥ på grundbunken."
    assert text(reply, "#notice") == said
    names = [chip.attributes["aria-label"] for chip in select(reply, "#notice .chip")]
    assert names == ["hjerter konge", "hjerter dame"]


@pytest.mark.parametrize(
    ("table", "pile", "said"),
    [
        ("/deal/danish-canfield/1/needs?", "t9", "is not a pile"),
        ("/deal/danish-canfield/1/needs?", "t8", "This game has no pile t8."),
        ("/deal/danish-canfield/1/needs?size=9&", "t1", "not that many cards"),
        ("/deal/eagle-wing/1/needs?", "r1", "The reserve only fills spaces"),
        ("/deal/glenwood/1/needs?", "t1", "First choose the base"),
        ("/learn/danish-canfield/needs?step=0&", "t1", " at home."),
    ],
)
def test_any_table_answers_and_nothing_is_stored(client, table, pile, said):
    assert said in text(client.get(f"{table}pile={pile}", headers=HTMX), "#notice.refusal")
    assert not client.cookies


def test_a_table_that_has_fallen_behind_catches_up_instead(client):
    game = start(client, layout=layout_with(**STILL | ACES)).play("draw")
    reply = tap(game, "9C", step=0)
    assert (step(reply), piles(reply)) == (1, face_up(game.state))
    assert not select(reply, "#notice.refusal")


def test_a_link_a_lesson_and_a_game_each_say_where_to_ask(client):
    for table in "/deal/danish-canfield/1", "/learn/danish-canfield", start(client).page:
        assert " needs " in text(ask_why_not(client, client.get(table), pile="t1"), "#notice")
