"""The table under the player's own print, font size, zoom, colours and translator."""

import pytest

from app.engine.catalogue import GAMES
from tests.browser.geometry import LAPTOP, NARROW, SIDEWAYS, faults, resize, set_large_print
from tests.browser.positions import (
    ONE_GAME_OF_EACH_ARRANGEMENT,
    ONE_GAME_OF_EACH_RESERVE,
    danish,
    layout_of,
)


def style(locator, name):
    return locator.evaluate("(element, name) => getComputedStyle(element)[name]", name)


@pytest.mark.parametrize("game", ONE_GAME_OF_EACH_ARRANGEMENT)
def test_large_print_hides_nothing(client, still, game):
    client.post("/me/preferences", data={"options": "large-print"})
    resize(still, 390, 664)
    assert still.show_layout(client, game, layout_of(GAMES[game], longest=7)).count(".large-print")
    assert faults(still, [(390, 664)]) == []
    others = [NARROW, SIDEWAYS, LAPTOP] if game in ("glenwood", "demon") else [NARROW]
    assert faults(still, others, may_scroll=True) == []


def test_large_print_fills_the_card(client, still):
    resize(still, 390, 844)
    still.show_layout(client, *danish(t1="JC TH"))
    assert "jack-clubs" in style(still.card("JC"), "backgroundImage")
    set_large_print(still.page)
    width = still.box("TH")["width"]
    covered, exposed = (still.card(code).locator("b").bounding_box() for code in ("JC", "TH"))
    assert covered["height"] > 0.45 * width
    assert exposed["height"] > 0.7 * width
    assert style(still.card("JC"), "backgroundImage") == "none"


@pytest.fixture
def with_a_large_font(still):
    session = still.page.context.new_cdp_session(still.page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    yield still
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
    session.detach()


def test_a_large_default_font_is_used_and_hides_nothing(client, with_a_large_font):
    for game, screen in zip(ONE_GAME_OF_EACH_RESERVE, [LAPTOP, SIDEWAYS, (360, 640)], strict=True):
        resize(with_a_large_font, *screen)
        table = with_a_large_font.show(client.get(f"/deal/{game}/1"))
        assert faults(table, [screen, (360, 640)], may_scroll=True) == []
        assert float(style(table.notice, "fontSize").removesuffix("px")) >= 24
        assert table.read("#undo", "getBoundingClientRect().bottom") <= 640


@pytest.mark.parametrize("game", ONE_GAME_OF_EACH_RESERVE)
def test_a_zoomed_page_hides_nothing(client, still, game):
    """Zoom shrinks the window: 1280×1024 at 300%, and 390×664 at 150%."""
    resize(still, 427, 341)
    still.show_layout(client, game, layout_of(GAMES[game], longest=7))
    assert faults(still, [(427, 341), (260, 443)], may_scroll=True) == []


def test_forced_colours_keep_the_suits_the_spaces_and_the_targets(new_table):
    table = new_table(forced_colors="active", color_scheme="dark")
    table.open_layout(*danish(w="8H", t4="")).click("8H")
    assert style(table.card("8H"), "color") != style(table.card("9C"), "color")
    assert style(table.pile("t4").locator(".slot"), "outlineStyle") == "solid"
    edge = "(pile) => getComputedStyle(pile, '::before').borderTopWidth"
    assert table.pile("t4").evaluate(edge) == "1px"


def test_more_contrast_gives_black_on_white_cards_and_bright_labels(client, still):
    still.page.emulate_media(contrast="more", color_scheme="dark")
    still.show_layout(client, *danish())
    colours = [style(still.card("9C"), name) for name in ("color", "backgroundColor")]
    assert colours == ["rgb(0, 0, 0)", "rgb(255, 255, 255)"]
    label, figure = (still.page.locator(f".facts {part}").last for part in ("dt", "dd"))
    assert style(label, "color") == style(figure, "color")


def test_a_page_translator_is_kept_from_ranks_but_not_from_words(client, still):
    page = still.show(client.get("/deal/glenwood/1")).page
    translated = "(elements) => [...new Set(elements.map((element) => element.translate))]"
    assert page.locator(".pile b, #base").evaluate_all(translated) == [False]
    assert page.locator(".card, #notice, .tool").evaluate_all(translated) == [True]
