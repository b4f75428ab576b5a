"""What the table shows, and where. test_geometry.py checks that all of it fits."""

import pytest

from tests.browser.geometry import illegible, resize, set_large_print
from tests.browser.positions import danish
from tests.support.playing import Game, start_daily
from tests.support.records import ending_with

LENGTH = "document.documentElement.scrollHeight"
# For each pair of areas, whether the first lies left of the second, and whether above it.
# The stock and the waste sink to the foot of the screen, and a picture has no such depth.
ARRANGEMENT = """(areas) => {
    const box = (area) => area.getBoundingClientRect();
    const sinks = (area) => area.matches(".stock, .waste");
    return areas.flatMap((a) => areas.map((b) => [
        box(a).right <= box(b).left,
        sinks(a) === sinks(b) && box(a).top + 1 < box(b).top,
    ]));
}"""
# The places of the pips that are drawn upright, and of those drawn upside down.
PIPS = """(card) => [[card, "::after"], [card.firstChild, "::before"]]
    .map((part) => getComputedStyle(...part))
    .filter((style) => style.display !== "none")
    .map((style) => new Set(style.maskPosition.split(", ")).size)
    .reduce((sum, count) => sum + count)"""
GLOWING = """[...document.querySelectorAll(".reserves .card")]
    .filter((card) => getComputedStyle(card).boxShadow.includes("18px"))
    .map((card) => card.parentElement.dataset.pile)"""


def test_the_stock_is_under_the_thumb_whichever_way_the_phone_is_held(client, still):
    still.show(client.get("/deal/danish-canfield/1"))
    for is_left_handed in (False, True):
        for width, height in [(390, 844), (844, 390)]:
            resize(still, width, height)
            x, y = still.point_at("s")
            assert (x < width / 2, y > height * 0.65) == (is_left_handed, True)
        still.page.evaluate("document.documentElement.classList.add('left-handed')")


def assert_has_the_wide_layout(page):
    stock, waste, reserves, tableau, foundations = page.locator(".area").evaluate_all(
        "(areas) => areas.map((area) => area.getBoundingClientRect().toJSON())"
    )
    assert stock["right"] < waste["left"] < waste["right"] < foundations["left"]
    assert stock["top"] == waste["top"] == foundations["top"]
    assert stock["left"] == reserves["left"] < reserves["right"] < tableau["left"]
    assert tableau["left"] - 1 < foundations["left"] < tableau["right"] < foundations["right"] + 1
    assert min(reserves["top"], tableau["top"]) > max(stock["bottom"], foundations["bottom"])


@pytest.mark.parametrize("game", ["danish-canfield", "glenwood", "superior-canfield", "demon"])
def test_a_wide_screen_has_the_stock_top_left_for_either_hand(client, still, game):
    assert_has_the_wide_layout(still.show(client.get(f"/deal/{game}/1")).page)
    still.page.evaluate("document.documentElement.classList.add('left-handed')")
    assert_has_the_wide_layout(still.page)


def test_cards_show_their_pips_and_colours_and_the_waste_its_count(client, still):
    run = "TS 9H 8S 7H 6S 5H 4S 3H 2S"
    still.show_layout(client, *danish(t1=run, w="2D 3D 4D 5D 6D"))
    assert [still.card(code).evaluate(PIPS) for code in run.split()] == list(range(10, 1, -1))
    assert '"5"' in still.pile("w").evaluate("(pile) => getComputedStyle(pile, '::after').content")
    resize(still, 390, 844)
    assert still.card("TS").evaluate(PIPS) == 1

    colours = "(cards) => new Set(cards.map((card) => getComputedStyle(card).color)).size"
    aces = still.page.locator(".foundations .card")
    assert aces.evaluate_all(colours) == 2
    still.page.evaluate("document.documentElement.classList.add('four-colour')")
    assert aces.evaluate_all(colours) == 4


def test_glenwood_has_large_cards_on_a_large_screen_and_lights_its_bases_until_one_is_held(table):
    def lit():
        return table.page.evaluate(GLOWING)

    resize(table, 1920, 1080)
    assert table.open("/deal/glenwood/1").box("s")["width"] >= 160
    assert (table.read("#base", "textContent"), lit()) == ("?", ["r1", "r2", "r3", "r4"])
    table.click("6S")
    assert lit() == []
    table.click("fS")
    table.expect_text("#base", "6")
    assert lit() == []


def test_winnable_is_said_in_the_past_once_play_has_begun(client, still):
    unrated = Game(client, client.post("/api/v1/games", json={"game": "danish-canfield"}))
    assert still.show(client.get(unrated.page)).read(".proof", "innerText") == "Winnable"
    still.show(client.get(unrated.play("draw").page))
    assert still.read(".proof", "innerText") == "Dealt winnable"


def test_an_empty_stock_offers_to_turn_the_waste_only_if_there_is_one(client, still):
    for waste, is_offered in ("KH", True), ("", False):
        still.show_layout(client, "danish-canfield", ending_with(t1="KS", w=waste))
        assert still.read("#draw .icon", "checkVisibility()") == is_offered


@pytest.mark.parametrize("game", ["danish-canfield", "glenwood"])
def test_the_rules_page_pictures_the_layout_of_this_screen(client, still, game):
    def arrangements(path):
        areas = still.show(client.get(path)).page.locator(".area")
        assert areas.count() == 5
        for screen in [(390, 844), (844, 390), (1366, 650)]:
            resize(still, *screen)
            yield areas.evaluate_all(ARRANGEMENT)

    assert list(arrangements(f"/rules/{game}")) == list(arrangements(f"/deal/{game}/1"))


# Danish has the longest words, and Catalan the longest labels. benchmarks/pages.py has every page.
@pytest.mark.parametrize("language", ["da", "ca"])
def test_pages_are_legible_on_a_small_phone_in_either_print(site, still, language):
    client = site.client(headers={"Accept-Language": language})
    start_daily(client).play("r1-f")
    resize(still, 320, 568)
    paths = "/ /new /games /rules/eagle-wing /daily/glenwood /stats /me /deal/american-toad/1"
    for path in paths.split():
        found = illegible(still.show(client.get(path)).page)
        set_large_print(still.page)
        assert (path, found, illegible(still.page)) == (path, [], [])


def test_a_newcomers_pages_are_short(site, still):
    client = site.client(headers={"Accept-Language": "ca"})
    resize(still, 390, 664)
    for path, longest in {"/": 1330, "/games": 2700, "/stats": 1000, "/deal/duke/1": 664}.items():
        assert still.show(client.get(path)).page.evaluate(LENGTH) <= longest, path


def test_the_measuring_sees_each_way_to_be_illegible(client, still):
    page = still.show(client.get("/learn")).page
    for style, fault in {
        "font-size: 11px": "small",
        "height: 8px; overflow: hidden": "cut",
        "width: 30px": "split",
        "position: absolute; top: 16px": "words overlap",
        "width: 200vw": "scrolls sideways",
    }.items():
        page.locator("h1").evaluate("(title, style) => { title.style.cssText = style }", style)
        assert fault in [found.partition(":")[0] for found in illegible(page)]
