"""Cards and piles: what they show, what they are called, and the room that they ask for."""

import pytest

from app.engine.catalogue import GAMES
from tests.common.test_words import macros
from tests.support.pages import select, text, values
from tests.support.playing import start
from tests.support.records import ending_with

pytestmark = pytest.mark.site(shared=True)


def faces(page, selector):
    """The classes by which each card or pip is drawn, and its rank in print."""
    return [f"{part.attributes['class']} {part.text()}".strip() for part in select(page, selector)]


def spoken(page, selector):
    return [part.attributes["aria-label"] for part in select(page, selector)]


def test_a_card_is_drawn_and_spoken_as_itself_and_tab_stops_only_at_exposed_ones(client):
    page = client.get(start(client, layout=ending_with(r1="QD KD", t1="KS QH", t2="KH")).page)
    assert faces(page, "#pile-r1 > *") == ["card back", "card rank-K suit-D K"]
    assert faces(page, "#pile-t1 > *") == ["card rank-K suit-S K", "card rank-Q suit-H Q"]
    assert spoken(page, ".pile [tabindex='-1']") == ["king of spades"]
    exposed = spoken(page, ".foundations .card:not([inert])")
    assert exposed == ["king of clubs", "jack of diamonds", "jack of hearts", "queen of spades"]


def test_each_area_and_pile_is_named_and_counted_and_the_stock_shows_three_backs(client):
    page = client.get("/deal/canfield/1")
    assert values(page, "data-label") == ["Stock", "Waste", "Reserve", "Tableau", "Foundations"]
    assert spoken(page, ".pile") == [
        *("stock, 31 cards", "waste, 3 cards", "reserve, 13 cards"),
        *(f"tableau pile {number}" for number in "1234"),
        *(f"foundation of {suit}" for suit in ("clubs", "diamonds", "hearts", "spades")),
    ]
    assert values(page, "data-count") == ["31", "3", "13", *"11111000"]
    assert faces(page, "#pile-s > *") == [*["card back"] * 3, "slot"]
    assert not select(page, "#draw *")
    assert len(select(page, "[data-offer]")) == len(select(page, ".foundations[data-offer]")) == 1


@pytest.mark.parametrize(
    ("game", "pile", "name"),
    [
        ("glenwood", "r2", "reserve 2, 3 cards"),
        ("demon", "fH2", "second foundation of hearts"),
        ("eagle-wing", "t7", "tableau pile 7"),
    ],
)
def test_a_pile_is_told_from_others_of_its_kind(client, game, pile, name):
    assert spoken(client.get(f"/deal/{game}/1"), f"#pile-{pile}") == [name]


@pytest.mark.parametrize(
    ("game", "base", "name"),
    [("canfield", "6", "empty, starts with 6"), ("glenwood", "?", "empty, no base chosen")],
)
def test_an_empty_foundation_shows_its_suit_and_the_base(client, game, base, name):
    page = client.get(f"/deal/{game}/1")
    assert (text(page, "#slot-fH"), faces(page, "#slot-fH i")) == (base, ["pip suit-H"])
    assert spoken(page, "#slot-fH") == [name]


def test_a_space_is_bare_and_an_empty_stock_shows_whether_it_can_be_turned(client):
    for game, picture in ("canfield", "redeal"), ("rainbow", "close"):
        page = client.get(start(client, game, layout=ending_with(w="QS KS")).page)
        assert (text(page, "#slot-t1"), spoken(page, "#slot-t1")) == ("", ["empty"])
        assert select(page, "#draw path")[0].attributes["d"] == macros("icons").paths[picture]


def test_the_rules_picture_an_opening_as_the_table_lays_it_out(client):
    page, table = client.get("/rules/storehouse"), client.get("/deal/storehouse/1")
    (picture,), (board,) = select(page, ".miniature"), select(table, "#board")
    assert picture.attributes["class"].replace(" miniature", "") == board.attributes["class"]
    assert picture.attributes["aria-label"].startswith("The opening of Storehouse,")
    assert [len(pile.css(".card")) for pile in picture.css(".pile")] == [3, 1, 13, *[1] * 8]
    assert faces(page, ".miniature .foundations .card") == [
        f"card rank-2 suit-{suit} 2" for suit in "CDHS"
    ]
    slots = select(client.get("/rules/glenwood"), ".miniature .slot")
    assert [slot.text() for slot in slots] == ["", *"????"]


def test_a_fan_shows_its_backs_and_faces(client):
    assert faces(client.get("/"), ".fan > *")[:2] == ["card back", "card rank-A suit-S A"]


@pytest.mark.parametrize(
    ("game", "numbers", "traits"),
    [
        ("chameleon", (3, 1, 1, 13), "one-reserve"),
        ("glenwood", (4, 1, 4, 3), "many-reserves open-reserve"),
        ("gate", (8, 1, 2, 5), "many-reserves open-reserve broad"),
        ("double-canfield", (5, 2, 1, 13), "one-reserve fanned-waste broad small-foundations"),
        ("american-toad", (8, 2, 1, 20), "one-reserve open-reserve broad"),
        ("demon", (8, 2, 1, 40), "one-reserve fanned-waste broad"),
    ],
)
def test_the_stylesheets_are_told_a_games_shape(game, numbers, traits):
    shape = "tableau-{} decks-{} reserves-{} reserve-of-{}".format(*numbers)
    assert macros("cards").layout_classes(GAMES[game]) == f"{shape} {traits}"
