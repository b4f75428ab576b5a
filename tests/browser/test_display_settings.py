"""The table under the player's own print, font size, zoom, colours and translator."""

import pytest

from app.engine.catalogue import GAMES
from tests.browser.chromium import PHONE
from tests.browser.geometry import TIGHTEST, faults, resize, set_large_print
from tests.browser.positions import ONE_GAME_OF_EACH_ARRANGEMENT, danish, layout_of

pytestmark = pytest.mark.site(shared=True)
# One of each arrangement of reserves.
SHAPES = ["danish-canfield", "glenwood", "superior-canfield"]


def style(locator, name):
    return locator.evaluate("(element, name) => getComputedStyle(element)[name]", name)


@pytest.mark.parametrize("game", ONE_GAME_OF_EACH_ARRANGEMENT)
def test_large_print_hides_nothing(table, game):
    set_large_print(table.open_layout(game, layout_of(GAMES[game], longest=7)).page)
    assert faults(table, [(390, 664), (820, 1180)]) == []
    assert faults(table, TIGHTEST, may_scroll=True) == []


def test_large_print_fills_the_card_and_fetches_no_figure(new_table):
    table, fetched = new_table(viewport=PHONE), []
    table.page.request.post("/me/preferences", form={"options": "large-print"})
    table.page.on("request", lambda request: fetched.append(request.url))
    table.open_layout(*danish(t1="JC TH"))
    width = table.card("TH").bounding_box()["width"]
    covered, exposed = (table.card(code).locator("b").bounding_box() for code in ("JC", "TH"))
    assert covered["height"] > 0.45 * width
    assert exposed["height"] > 0.7 * width
    assert [url for url in fetched if "/courts/" in url] == []
    assert style(table.card("JC"), "backgroundImage") == "none"
    set_large_print(table.page, is_on=False)
    assert "jack-clubs" in style(table.card("JC"), "backgroundImage")


def test_a_large_default_font_is_used_and_hides_nothing(new_table):
    # The size outlasts the session, and no other test asks for a tab of this kind.
    table = new_table(locale="en-GB")
    session = table.page.context.new_cdp_session(table.page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    for game in SHAPES:
        table.open(f"/deal/{game}/1")
        assert faults(table, [(844, 390), (1366, 650), (360, 640)], may_scroll=True) == []
        assert float(style(table.notice, "fontSize").removesuffix("px")) >= 24
        undo = table.button("Undo").bounding_box()
        assert undo["y"] + undo["height"] <= 640


@pytest.mark.parametrize("game", SHAPES)
def test_a_zoomed_page_hides_nothing(table, game):
    """Zoom shrinks the window: 1280×1024 at 300%, 1366×650 at 200% and 390×664 at 150%."""
    table.open_layout(game, layout_of(GAMES[game], longest=7))
    assert faults(table, [(427, 341), (683, 325), (260, 443)], may_scroll=True) == []


def test_without_javascript_the_introduction_and_every_move_can_be_reached(new_table):
    table = new_table(java_script_enabled=False)
    for game in SHAPES:
        table.open(f"/deal/{game}/1")
        assert table.page.locator(".plain-moves button").count()
        assert faults(table, TIGHTEST, may_scroll=True) == []
        resize(table, 375, 553)
        words = table.notice.bounding_box()
        assert words["y"] + words["height"] <= table.button("Undo").bounding_box()["y"]


def test_forced_colours_keep_the_suits_the_spaces_and_the_targets(new_table):
    table = new_table(forced_colors="active", color_scheme="dark")
    table.open_layout(*danish(w="8H", t4="")).click(table.card("8H"))
    assert style(table.card("8H"), "color") != style(table.card("9C"), "color")
    assert style(table.pile("t4").locator(".slot"), "outlineStyle") == "solid"
    edge = "(pile) => getComputedStyle(pile, '::before').borderTopWidth"
    assert table.pile("t4").evaluate(edge) == "1px"


def test_more_contrast_gives_black_on_white_cards_and_bright_labels(new_table):
    table = new_table(contrast="more", color_scheme="dark").open_layout(*danish())
    colours = [style(table.card("9C"), name) for name in ("color", "backgroundColor")]
    assert colours == ["rgb(0, 0, 0)", "rgb(255, 255, 255)"]
    label, figure = (table.page.locator(f".facts {part}").last for part in ("dt", "dd"))
    assert style(label, "color") == style(figure, "color")


def test_darkening_leaves_the_cards_alone(painted):
    page = painted.page
    page.emulate_media(color_scheme="dark")
    painted.open_layout(*danish())
    boxes = [painted.card(code).bounding_box() for code in ("9C", "5C")]
    nine, five = ({"x": b["x"] + 4, "y": b["y"] + 4, "width": 50, "height": 70} for b in boxes)
    before = page.screenshot(clip=nine)
    assert page.screenshot(clip=five) != before
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert page.screenshot(clip=nine) == before
    assert page.locator("meta[name=darkreader-lock]").count() == 1


def test_a_page_translator_is_kept_from_ranks_but_not_from_words(table):
    table.open("/deal/glenwood/1")
    translated = "(elements) => [...new Set(elements.map((element) => element.translate))]"
    assert table.page.locator(".pile b, #base").evaluate_all(translated) == [False]
    assert table.page.locator(".card, #notice, .tool").evaluate_all(translated) == [True]
