"""A card that cannot move says what it is waiting for."""

import pytest
from playwright.sync_api import expect

from tests.browser.positions import danish
from tests.support.records import layout_with

pytestmark = pytest.mark.site(shared=True)

STILL = {"fC": "AC", "t1": "9C", "t2": "9S", "t3": "5C", "t4": "5S"}
WHOLE = "This pile moves as a whole, and its"


@pytest.mark.parametrize(
    ("game", "piles", "said"),
    [
        (
            "danish-canfield",
            danish(w="KH 7H", t1="JH TC 9H")[1],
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
            "rainbow",
            layout_with(**STILL, r1="QH"),
            {"QH": "The Q♥ needs any king or the J♥ at home."},
        ),
    ],
)
def test_with_no_request(table, game, piles, said):
    table.open_layout(game, piles).page.evaluate("void (htmx.ajax = null)")
    for code, words in said.items():
        table.click(table.card(code))
        expect(table.notice).to_have_text(words)


def test_a_screen_reader_hears_the_cards_by_name_in_its_language(new_table):
    table = new_table(locale="da").open_layout(*danish(w="KH"))
    table.click(table.card("KH"))
    expect(table.notice).to_have_text(
        "K♥ venter på klør/spar es, en tom plads eller Q♥ på grundbunken."
    )
    expect(table.notice.get_by_role("img", name="hjerter dame")).to_be_visible()
