"""Each face-up rank and each control is uncovered, or a scroll away."""

import pytest

from app.engine.cards import read_cards
from app.engine.catalogue import GAMES
from app.web.common.rendering import environment
from tests.browser.geometry import LAPTOP, NARROW, SHORT, SIDEWAYS, faults, resize
from tests.browser.positions import (
    ONE_GAME_OF_EACH_SHAPE,
    danish,
    layout_of,
    nearly_won,
)
from tests.support.pages import select
from tests.support.playing import start
from tests.support.records import POSITIONS, ending_with, layout_with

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


@pytest.fixture
def faults_beside(client, still):
    """Those of a game with its reserves full, and a pile of `longest` cards."""

    def measure(game, longest, screens, *messages, **leeway):
        resize(still, *screens[0])
        still.show_layout(client, game, layout_of(GAMES[game], longest))
        return faults(still, screens, *messages, **leeway)

    return measure


def test_a_run_of_seven_fits_with_each_message(still, faults_beside, messages):
    """Glenwood's four open reserves leave a message the least room."""
    single = {kind: html for kind, html in messages.items() if " and " not in kind}
    assert faults_beside("glenwood", 7, [NARROW, SHORT, SIDEWAYS], single) == []
    tallest = {kind: messages[kind] for kind in ("stuck", "three lines")}
    assert faults(still, [(360, 640), LAPTOP], tallest) == []


@pytest.mark.parametrize("game", ONE_GAME_OF_EACH_SHAPE)
def test_a_run_of_seven_fits_with_a_tall_message_and_one_of_thirteen_with_large_cards(
    still, faults_beside, messages, game
):
    assert faults_beside(game, 7, [SHORT], {"stuck": messages["stuck"]}) == []
    assert faults_beside(game, 13, [NARROW, SIDEWAYS, LAPTOP, (390, 553)]) == []
    assert still.read("#draw", "offsetWidth") >= (60 if GAMES[game].tableau_count <= 4 else 44)


@pytest.mark.parametrize("game", ["danish-canfield", "demon"])
def test_a_run_of_thirteen_fits_where_cards_are_largest(faults_beside, game):
    assert faults_beside(game, 13, [(390, 844), (768, 1024), (1024, 768), (1920, 1080)]) == []


@pytest.mark.parametrize(
    ("game", "screens"),
    [
        ("danish-canfield", [(390, 844), NARROW, SIDEWAYS]),
        ("glenwood", [SHORT, (568, 320)]),
        ("american-toad", [NARROW, LAPTOP]),
    ],
)
def test_the_longest_piles_and_messages_are_a_scroll_away(faults_beside, messages, game, screens):
    longest = {"none": "", "stuck and bases": messages["stuck and bases"]}
    assert faults_beside(game, 26, screens, longest, may_scroll=True) == []


# The money is longest after a win. The others have the most rows, and the most columns.
@pytest.mark.parametrize("game", ["casino-canfield", "glenwood", "demon"])
def test_a_win_fits_with_three_lines_to_spare(client, still, game):
    resize(still, *LAPTOP)
    won = start(client, game, layout=nearly_won(GAMES[game])).play("finish")
    still.show(client.get(won.page)).read("#won", "insertAdjacentHTML('afterend', '<p>A<p>B<p>C')")
    assert faults(still, [LAPTOP, NARROW, SHORT, SIDEWAYS]) == []


def test_emptied_reserves_give_their_height_to_the_tableau(client, still):
    resize(still, 360, 640)
    game = start(client, "glenwood", layout=layout_with("w", fC="AC", r1="2C"))
    before = still.show(client.get(game.page)).box("t1")["height"]
    assert still.show(client.get(game.play("r1-f").page)).box("t1")["height"] > before + 20


@pytest.mark.parametrize("language", ["da", "ca"])
def test_translated_messages_and_labels_can_be_read(site, still, language):
    client = site.client(headers={"Accept-Language": language})
    resize(still, *NARROW)
    still.show_layout(client, "glenwood", layout_of(GAMES["glenwood"], 7))
    assert faults(still, [NARROW], messages_in(site, language), may_scroll=True) == []


@pytest.mark.parametrize("language", ["da", "ca"])
def test_the_toolbar_fits_and_the_header_has_room_for_a_level_or_house_rules(site, still, language):
    client = site.client(headers={"Accept-Language": language}, follow_redirects=True)
    resize(still, *NARROW)
    still.show(client.post("/new", data={"game": "danish-canfield"}))
    still.read("html", "classList.add('clock')")
    still.read("h1", "insertAdjacentHTML('beforeend', '<small>Very hard</small>')")
    assert faults(still, [NARROW, SIDEWAYS]) == []

    still.show(client.get("/deal/danish-canfield/1?rules=partial-runs,short-packet"))
    still.read("html", "classList.add('clock', 'left-handed')")
    assert still.count("h1 small") == 2
    assert faults(still, [SIDEWAYS, NARROW]) == []


def test_a_replay_fits(client, still):
    game = start(client, "glenwood", layout=layout_of(GAMES["glenwood"], 7)).play("draw")
    resize(still, *LAPTOP)
    assert faults(still.show(client.get(f"/replay/{game.id}")), [LAPTOP, NARROW, SIDEWAYS]) == []


def test_the_measuring_sees_a_covered_card_and_a_crushed_rank(client, still):
    still.show_layout(client, *danish(t1="9C 8H"))
    still.read("[data-card='8H']", "style.setProperty('margin-top', '-20px')")
    still.read("[data-card='5S']", "style.setProperty('--rank', '6px')")
    assert faults(still, [(390, 844)]) == ["390×844, as it is: 9C, 5S"]
