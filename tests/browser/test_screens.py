"""The table fits every screen."""

import pytest

from app.engine.catalogue import GAMES
from tests.browser.chromium import PHONE
from tests.browser.positions import danish, long_pile
from tests.support.records import layout_with

pytestmark = pytest.mark.site(shared=True)

PHONES = [(390, 844), (844, 390), (320, 568)]
SCREENS = [*PHONES, (568, 320), (768, 1024), (1024, 768), (1280, 800), (2560, 1440)]

# The cards that are cut off by the window, or whose rank something else covers.
UNREADABLE = """(cards) => cards.filter((card) => {
    const box = card.getBoundingClientRect();
    const rank = card.querySelector("b").getBoundingClientRect();
    const baseline = rank.top + rank.height * 0.87;
    const corners = [[rank.left + 1, rank.top + 2], [rank.right - 1, baseline]];
    if (!card.nextElementSibling) corners.push([box.right - 6, box.bottom - 6]);
    return corners.some(([x, y]) => !card.contains(document.elementFromPoint(x, y)));
}).map((card) => card.dataset.card)"""
OVERFLOW = """[
    document.documentElement.scrollWidth - innerWidth,
    document.documentElement.scrollHeight - innerHeight,
]"""


def resize(table, width, height):
    table.page.set_viewport_size({"width": width, "height": height})


@pytest.mark.parametrize("game", GAMES)
def test_every_game_fits_every_screen_with_large_cards_on_a_phone(table, game):
    table.open(f"/deal/{game}/1")
    exposed = table.page.locator("[data-card]:last-child")
    assert exposed.count() >= 5
    for screen in SCREENS:
        resize(table, *screen)
        assert (screen, exposed.evaluate_all(UNREADABLE)) == (screen, [])
        assert table.page.evaluate(OVERFLOW) == [0, 0]
    # The second is what is left of that screen between a browser's bars.
    for height in (844, 660):
        resize(table, 390, height)
        assert exposed.first.bounding_box()["width"] >= 60


@pytest.mark.parametrize("length", [13, 26])
@pytest.mark.parametrize("game", ["danish-canfield", "glenwood"])
def test_the_ends_of_a_long_pile_stay_readable_and_reachable(table, game, length):
    cards = long_pile(length).split()
    table.open_layout(game, layout_with(t2=" ".join(cards), fH="AH", t1="KH"))
    ends = table.card(cards[0]).or_(table.card(cards[-1]))
    for screen in PHONES:
        resize(table, *screen)
        assert (screen, ends.count(), ends.evaluate_all(UNREADABLE)) == (screen, 2, [])
        assert table.page.evaluate(OVERFLOW) == [0, 0]


@pytest.mark.parametrize("language", ["en", "da", "ca"])
def test_no_page_scrolls_sideways_on_a_small_phone(new_table, language):
    table = new_table(viewport={"width": 320, "height": 568}, locale=language)
    game = table.page.request.post("/api/v1/daily/glenwood").json()["id"]
    table.page.request.post(f"/api/v1/games/{game}/actions", data={"step": 0, "action": "r1-f"})
    for path in ["/", "/new", "/rules/glenwood", "/daily/glenwood", "/stats", "/me", "/api/docs"]:
        assert (path, table.open(path).page.evaluate(OVERFLOW)[0]) == (path, 0)


def test_zooming_is_turned_off_for_quick_taps_but_not_for_pinching(new_table):
    table = new_table(viewport=PHONE, has_touch=True, is_mobile=True).open_layout(*danish())
    screen = table.page.context.new_cdp_session(table.page)
    # Safari goes by this property. Chromium never zooms on a double tap at this width.
    assert table.page.evaluate("getComputedStyle(document.body).touchAction") == "manipulation"
    assert table.page.evaluate("visualViewport.scale") == 1
    x, y = table.point_at(table.card("5C"))
    screen.send("Input.synthesizePinchGesture", {"x": x, "y": y, "scaleFactor": 2})
    assert table.page.evaluate("visualViewport.scale") > 1


def test_the_left_handed_layout_and_the_four_colour_deck(table):
    def look():
        table.open("/deal/danish-canfield/1")
        colours = table.page.locator(".foundations .card").evaluate_all(
            "(cards) => cards.map((card) => getComputedStyle(card).color)"
        )
        is_stock_on_the_right = table.point_at(table.pile("s")) > table.point_at(table.pile("t1"))
        return len(set(colours)), is_stock_on_the_right

    resize(table, 390, 844)
    assert look() == (2, True)
    table.open("/me").page.get_by_label("Left-handed layout").check()
    table.page.get_by_label("Four-colour deck").check()
    with table.page.expect_navigation():
        table.button("Save preferences").click()
    assert look() == (4, False)


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_motion_follows_the_system(new_table, motion, moves):
    table = new_table(reduced_motion=motion).open_layout(*danish(w="2H"))
    table.page.evaluate(
        "addEventListener('click', () => { window.count = document.getAnimations().length })"
    )
    table.click(table.card("2H"))
    assert bool(table.page.evaluate("count")) == moves
