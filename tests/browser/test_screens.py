"""What the table shows, and where. test_geometry.py checks that all of it fits."""

import pytest
from playwright.sync_api import expect

from tests.browser.geometry import illegible, resize, set_large_print
from tests.browser.positions import ONE_GAME_OF_EACH_ARRANGEMENT, danish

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


def test_the_stock_is_under_the_thumb_whichever_way_the_phone_is_held(table):
    table.open("/deal/danish-canfield/1")
    for is_left_handed in (False, True):
        for width, height in [(390, 844), (844, 390)]:
            resize(table, width, height)
            x, y = table.point_at(table.pile("s"))
            assert (x < width / 2, y > height * 0.65) == (is_left_handed, True)
        table.page.evaluate("document.documentElement.classList.add('left-handed')")


def assert_has_the_wide_layout(page):
    stock, waste, reserves, tableau, foundations = page.locator(".area").evaluate_all(
        "(areas) => areas.map((area) => area.getBoundingClientRect().toJSON())"
    )
    assert stock["right"] < waste["left"] < waste["right"] < foundations["left"]
    assert stock["top"] == waste["top"] == foundations["top"]
    assert stock["left"] == reserves["left"] < reserves["right"] < tableau["left"]
    assert tableau["left"] - 1 < foundations["left"] < tableau["right"] < foundations["right"] + 1
    assert min(reserves["top"], tableau["top"]) > max(stock["bottom"], foundations["bottom"])


@pytest.mark.parametrize("game", ONE_GAME_OF_EACH_ARRANGEMENT)
def test_a_wide_screen_has_the_stock_top_left_for_either_hand(table, game):
    assert_has_the_wide_layout(table.open(f"/deal/{game}/1").page)
    table.page.evaluate("document.documentElement.classList.add('left-handed')")
    assert_has_the_wide_layout(table.page)


def test_cards_show_their_pips_and_colours_and_the_waste_its_count(table):
    run = "TS 9H 8S 7H 6S 5H 4S 3H 2S"
    table.open_layout(*danish(t1=run, w="2D 3D 4D 5D 6D"))
    assert [table.card(code).evaluate(PIPS) for code in run.split()] == list(range(10, 1, -1))
    assert '"5"' in table.pile("w").evaluate("(pile) => getComputedStyle(pile, '::after').content")
    resize(table, 390, 844)
    assert table.card("TS").evaluate(PIPS) == 1

    colours = "(cards) => new Set(cards.map((card) => getComputedStyle(card).color)).size"
    aces = table.page.locator(".foundations .card")
    assert aces.evaluate_all(colours) == 2
    table.page.evaluate("document.documentElement.classList.add('four-colour')")
    assert aces.evaluate_all(colours) == 4


def test_glenwood_has_large_cards_on_a_large_screen_and_shows_its_base(table):
    resize(table, 1920, 1080)
    assert table.open("/deal/glenwood/1").pile("s").bounding_box()["width"] >= 160
    expect(table.page.locator("#base")).to_have_text("?")
    table.drag(table.card("6S"), table.pile("fS"))
    expect(table.page.locator("#base")).to_have_text("6")


def test_winnable_is_said_in_the_past_once_play_has_begun(table):
    unrated = table.page.request.post("/api/v1/games", data={"game": "danish-canfield"}).json()
    table.open(f"/game/{unrated['id']}")
    expect(table.page.locator(".proof")).to_have_text("Winnable", use_inner_text=True)
    table.click(table.pile("s"))
    expect(table.page.locator(".proof")).to_have_text("Dealt winnable", use_inner_text=True)


@pytest.mark.parametrize("game", ["danish-canfield", "glenwood"])
def test_the_rules_page_pictures_the_layout_of_this_screen(table, game):
    def arrangements(path):
        areas = table.open(path).page.locator(".area")
        assert areas.count() == 5
        for screen in [(390, 844), (844, 390), (1366, 650)]:
            resize(table, *screen)
            yield areas.evaluate_all(ARRANGEMENT)

    assert list(arrangements(f"/rules/{game}")) == list(arrangements(f"/deal/{game}/1"))


# Danish has the longest words, and Catalan the longest labels. benchmarks/pages.py has every page.
@pytest.mark.parametrize("language", ["da", "ca"])
def test_pages_are_legible_on_a_small_phone_in_either_print(new_table, language):
    table = new_table(viewport={"width": 320, "height": 568}, locale=language)
    game = table.page.request.post("/api/v1/daily/glenwood").json()["id"]
    table.page.request.post(f"/api/v1/games/{game}/actions", data={"step": 0, "action": "r1-f"})
    paths = "/ /new /games /rules/eagle-wing /daily/glenwood /stats /me /deal/american-toad/1"
    for path in paths.split():
        found = illegible(table.open(path).page)
        set_large_print(table.page)
        assert (path, found, illegible(table.page)) == (path, [], [])


def test_a_newcomers_pages_are_short(new_table):
    table = new_table(viewport={"width": 390, "height": 664}, locale="ca")
    for path, longest in {"/": 1330, "/games": 2700, "/stats": 1000, "/deal/duke/1": 664}.items():
        assert table.open(path).page.evaluate(LENGTH) <= longest, path


def test_the_measuring_sees_each_way_to_be_illegible(table):
    page = table.open("/learn").page
    for style, fault in {
        "font-size: 11px": "small",
        "height: 8px; overflow: hidden": "cut",
        "width: 30px": "split",
        "position: absolute; top: 16px": "words overlap",
        "width: 200vw": "scrolls sideways",
    }.items():
        page.locator("h1").evaluate("(title, style) => { title.style.cssText = style }", style)
        assert fault in [found.partition(":")[0] for found in illegible(page)]


def test_zooming_is_turned_off_for_quick_taps_but_not_for_pinching(painted):
    table = painted.open_layout(*danish())
    screen = table.page.context.new_cdp_session(table.page)
    # Safari goes by this property. Chromium never zooms on a double tap at this width.
    assert table.page.evaluate("getComputedStyle(document.body).touchAction") == "manipulation"
    assert table.page.evaluate("visualViewport.scale") == 1
    x, y = table.point_at(table.card("5C"))
    screen.send("Input.synthesizePinchGesture", {"x": x, "y": y, "scaleFactor": 2})
    assert table.page.evaluate("visualViewport.scale") > 1


def test_reduced_motion_moves_nothing(table):
    """test_waiting.py shows that a card otherwise glides."""
    table.open_layout(*danish(w="2H")).page.evaluate(
        "addEventListener('click', () => { window.count = document.getAnimations().length })"
    )
    table.click(table.card("2H"))
    assert table.page.evaluate("count") == 0
