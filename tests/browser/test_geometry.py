"""Each face-up rank and each control is uncovered, or a scroll away."""

import pytest

from app.engine.cards import read_cards
from app.engine.catalogue import GAMES
from app.web.common.rendering import environment
from tests.browser.geometry import SCREENS, TIGHTEST, faults, resize
from tests.browser.positions import (
    ONE_GAME_OF_EACH_ARRANGEMENT,
    ONE_GAME_OF_EACH_SHAPE,
    danish,
    layout_of,
    nearly_won,
)
from tests.support.pages import select
from tests.support.playing import start
from tests.support.records import POSITIONS, ending_with, layout_with

each_game = pytest.mark.parametrize("game", ONE_GAME_OF_EACH_SHAPE)

THREE_LINES = """<div class="notice">One line of a lesson,<br>a second line,<br>and a third.
    <button class="button">Next</button></div>"""


def messages_in(site, language):
    """Each kind, as the site words it."""
    client = site.client()
    client.headers["Accept-Language"] = language

    def said(reply):
        parts = select(reply, "#outcome, #notice")
        assert any(part.text(strip=True) for part in parts)
        return "".join(part.html for part in parts)

    def stuck():
        layout = layout_with(
            "w", fC="AC", t1="9C", t2="9S", t3="5C", t4="5S", r1="KH", r2="KD", w="KS"
        )
        return start(client, "glenwood", layout=layout, redeals_used=1)

    assert stuck().state["status"] == "stuck"
    opening = client.get("/deal/glenwood/1")
    # Asking for it would take a whole game, and four searches.
    notices = environment(language, site.app.state.services.url).get_template(
        "play/table/notice.html"
    )
    verdicts = dict(
        zip(read_cards("TS 6H QD 2C"), ["winnable", "lost", "lost", "unknown"], strict=True)
    )
    bases = str(
        notices.module.notice(
            {"view": {"status": "stuck"}}, {"kind": "bases", "verdicts": verdicts}
        )
    )
    introduction = client.get("/deal/canfield/1")
    start(client, "canfield", seed="1").play("draw")
    return {
        "unfinished": said(client.get("/deal/canfield/1")),
        "choose the base": said(opening),
        "introduction": said(introduction),
        "offline": f'<p class="notice">{select(opening, "#phrases")[0].attrs["data-offline"]}</p>',
        "refusal": said(start(client).click("t1-t2")),
        "hint": said(start(client, **POSITIONS["late"]).ask("hint")),
        "verdict": said(start(client, **POSITIONS["trap"]).ask("verdict")),
        "finish": said(client.get(start(client, layout=ending_with(t1="KS")).page)),
        "stuck": said(client.get(stuck().page)),
        "three lines": THREE_LINES,
        "stuck and rewound": said(stuck().ask("rewind")),
        "stuck and bases": said(client.get(stuck().page)) + bases,
    }


@pytest.fixture(scope="module")
def messages(shared_site):
    return messages_in(shared_site, "en")


def test_a_run_of_seven_fits_with_each_message(table, messages):
    """Glenwood's four open reserves leave a message the least room."""
    table.open_layout("glenwood", layout_of(GAMES["glenwood"], longest=7))
    single = {kind: html for kind, html in messages.items() if " and " not in kind}
    assert faults(table, [*SCREENS, (360, 640)], single) == []


@each_game
def test_a_run_of_seven_fits_with_the_tallest_messages(table, messages, game):
    table.open_layout(game, layout_of(GAMES[game], longest=7))
    tallest = {kind: messages[kind] for kind in ("three lines", "stuck")}
    assert faults(table, [*TIGHTEST, (360, 640)], tallest) == []


@each_game
def test_a_run_of_thirteen_fits_with_large_cards_on_a_phone(table, game):
    table.open_layout(game, layout_of(GAMES[game], longest=13))
    roomy = [(1920, 1080), (1024, 768), (768, 1024)] * (game in ONE_GAME_OF_EACH_ARRANGEMENT)
    assert faults(table, [*roomy, *TIGHTEST]) == []
    for height in (553, 844):
        assert faults(table, [(390, height)]) == []
        least = 60 if GAMES[game].tableau_count <= 4 else 44
        assert table.page.locator("#draw").bounding_box()["width"] >= least


@pytest.mark.parametrize("game", ONE_GAME_OF_EACH_ARRANGEMENT)
def test_the_longest_piles_and_messages_are_a_scroll_away(table, messages, game):
    table.open_layout(game, layout_of(GAMES[game], longest=26))
    tallest = {kind: messages[kind] for kind in ("stuck and bases", "stuck and rewound")}
    assert faults(table, [*TIGHTEST, (568, 320)], tallest | {"none": ""}, may_scroll=True) == []


# Once the piles are empty, fewer shapes differ. The money is longest after a win.
@pytest.mark.parametrize(
    "game", ["casino-canfield", "glenwood", "gate", "variegated-canfield", "demon"]
)
def test_a_win_fits_with_three_lines_to_spare(table, game):
    table.open_layout(game, nearly_won(GAMES[game]), after=["finish"])
    table.settle()
    table.page.locator("#won").evaluate(
        "(won) => won.insertAdjacentHTML('afterend', '<p>A<p>B<p>C')"
    )
    assert faults(table, TIGHTEST) == []


def test_emptied_reserves_give_their_height_to_the_tableau(table):
    resize(table, 360, 640)
    table.open_layout("glenwood", layout_with("w", fC="AC", r1="2C"))
    before = table.pile("t1").bounding_box()["height"]
    table.drag(table.card("2C"), table.pile("fC"))
    table.expect_step(1)
    assert table.pile("t1").bounding_box()["height"] > before + 20


@pytest.mark.parametrize("language", ["da", "ca"])
def test_translated_messages_and_labels_can_be_read(site, new_table, language):
    table = new_table(locale=language).open_layout("glenwood", layout_of(GAMES["glenwood"], 7))
    assert faults(table, TIGHTEST, messages_in(site, language), may_scroll=True) == []


@pytest.mark.parametrize("language", ["en", "da", "ca"])
def test_the_toolbar_fits_and_the_header_has_room_for_one_more(new_table, language):
    table = new_table(locale=language)
    table.open(table.page.request.post("/new", form={"game": "danish-canfield"}).url)
    table.page.evaluate(
        """document.documentElement.classList.add("clock");
        document.querySelector("h1").insertAdjacentHTML("beforeend", "<small>Very hard</small>")"""
    )
    assert faults(table, TIGHTEST) == []


def test_a_replay_fits(table):
    table.open_layout("glenwood", layout_of(GAMES["glenwood"], 7), after=["draw"])
    assert faults(table.open(table.page.url.replace("/game/", "/replay/"))) == []


@pytest.mark.parametrize("language", ["da", "ca"])
def test_house_rules_are_whole_in_the_header(new_table, language):
    table = new_table(locale=language).open(
        "/deal/danish-canfield/1?rules=partial-runs,short-packet"
    )
    table.page.evaluate("document.documentElement.classList.add('clock', 'left-handed')")
    assert table.page.locator("h1 small").count() == 2
    assert faults(table, TIGHTEST) == []


def test_the_measuring_sees_a_covered_card_and_a_crushed_rank(table):
    table.open_layout(*danish(t1="9C 8H"))
    table.card("8H").evaluate("(card) => card.style.marginTop = '-20px'")
    table.card("5S").evaluate("(card) => card.style.setProperty('--rank', '6px')")
    assert faults(table, [(390, 844)]) == ["390×844, as it is: 9C, 5S"]
