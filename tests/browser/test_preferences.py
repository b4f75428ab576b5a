"""Preferences at the table: they apply at once, are remembered, and keep the game."""

import re
from itertools import zip_longest

import pytest
from playwright.sync_api import expect

from app.play.logbook import MAX_GAP
from app.web.common.preferences import BACKS, FELTS
from tests.browser.network import hang_the_reply
from tests.browser.positions import danish
from tests.support.records import ending_with

OFFLINE = "DISCONNECTED|Failed to fetch"


def open_preferences(table):
    table.page.keyboard.press("m")
    table.button("Preferences").click()


def choose(table, *labels):
    open_preferences(table)
    for label in labels:
        with table.page.expect_response("**/me/preferences"):
            table.page.get_by_label(label).click()
    for _ in range(2):
        table.page.keyboard.press("Escape")


def root_classes(table):
    return set(table.read("html", "className").split())


def assert_the_browser_has_the_felts_colour(table):
    tint = table.read("[name=theme-color]", "content")
    expect(table.page.locator("body")).to_have_css("background-color", tint)


def test_a_preference_or_a_language_keeps_the_game_and_a_tab_saves_only_what_it_changed(table):
    page = table.open("/deal/danish-canfield/1").page
    page.keyboard.press("d")
    table.expect_step(1)
    piles = table.shown_piles()
    watched = {"clock", "four-colour", "felt-wine", "back-blue"}
    choose(table, "Clock")
    # In another tab, the clock is turned off again and the deck is changed.
    table.prefer("four-colour")
    choose(table, "Wine", "Blue waves")
    assert root_classes(table) & watched == {"clock", "felt-wine", "back-blue"}
    assert_the_browser_has_the_felts_colour(table)
    open_preferences(table)
    table.button("Dansk").click()
    expect(page.locator("html")).to_have_attribute("lang", "da")
    table.expect_step(1)
    assert table.shown_piles() == piles
    assert root_classes(table) & watched == {"four-colour", "felt-wine", "back-blue"}
    assert_the_browser_has_the_felts_colour(table)


def test_a_preference_chosen_offline_applies_and_is_saved_later(table, console_errors):
    page = table.stop_the_clock().open("/me").page
    page.context.set_offline(True)
    page.get_by_label("Left-handed").check()
    expect(page.get_by_text("Not saved yet")).to_be_visible()
    assert "left-handed" in root_classes(table)
    page.context.set_offline(False)
    table.run_for(3000)
    expect(page.get_by_text("Not saved yet")).to_have_count(0)
    assert "left-handed" in root_classes(table.open("/"))
    console_errors[:] = [each for each in console_errors if not re.search(OFFLINE, each)]


def test_choices_outlast_a_server_that_is_away_and_a_reply_that_is_lost(table, console_errors):
    page = table.stop_the_clock().page
    open_preferences(table.open("/deal/glenwood/1"))
    # The first is stored, and its reply is overtaken by the choice that takes it back.
    choices = table.network.catch("*/me/preferences", times=3)
    page.get_by_label("Clock").check()
    hang_the_reply(choices.take())
    page.get_by_label("Clock").uncheck()
    choices.take().answer(502)
    expect(page.get_by_text("Not saved yet")).to_be_visible()
    table.button("Dansk").click()
    choices.take().answer(502)
    table.expect_none(".htmx-request")
    # `check` would look at it again, after the new language has reloaded the page.
    page.get_by_label("Wine").click()
    expect(page.locator("html")).to_have_attribute("lang", "da")
    assert root_classes(table) & {"clock", "felt-wine"} == {"felt-wine"}
    console_errors[:] = [each for each in console_errors if "502" not in each]


def test_a_choice_made_before_the_scripts_have_come_is_kept(table):
    page, sent = table.page, []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    # The page has then been read, and its deferred scripts have yet to run.
    page.add_init_script("""document.addEventListener("readystatechange", () => {
        document.querySelector("[value=felt-slate]")?.click();
    }, { once: true })""")
    with page.expect_response("**/me/preferences"):
        page.goto("/me")
    assert "felt-slate" in root_classes(table) & root_classes(table.open("/"))
    assert len(sent) == 1


def test_without_javascript_a_button_saves(plain):
    table = plain.open("/me")
    table.page.get_by_label("Slate").check()
    table.button("Save preferences").click()
    expect(table.page.get_by_text("Your preferences are saved.")).to_be_visible()
    assert root_classes(table) == {"felt-slate"}


# axe cannot judge text on a gradient, so this takes each colour of text on the lightest ground.
LEAST_CONTRAST = """() => {
    const luminance = (holder, name) => {
        const probe = holder.appendChild(document.createElement("i"));
        probe.style.color = `var(${name})`;
        const [r, g, b] = getComputedStyle(probe).color.match(/\\d+/g).map((c) => (c / 255) ** 2.2);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const grounds = [[document.body, "--felt-lit"], [document.querySelector(".sheet"), "--paper"]];
    return Math.min(...grounds.flatMap(([holder, ground]) =>
        ["--text", "--muted", "--link"].map((ink) => {
            const ratio = luminance(holder, ink) / luminance(holder, ground);
            return Math.max(ratio, 1 / ratio);
        })));
}"""


def look(table, selector):
    return table.page.evaluate(
        "(it) => getComputedStyle(document.querySelector(it)).background", selector
    )


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_felt_and_back_differs_and_keeps_text_readable(client, still, scheme):
    still.page.emulate_media(color_scheme=scheme)
    still.show(client.get("/deal/canfield/1"))
    felts, backs = set(), set()
    for felt, back in zip_longest(["", *FELTS], ["", *BACKS], fillvalue=""):
        still.read("html", f"setAttribute('class', '{felt} {back}')")
        felts.add(look(still, "body"))
        backs.add(look(still, ".card.back"))
        assert still.page.evaluate(LEAST_CONTRAST) >= 4.5, felt
    assert (len(felts), len(backs)) == (len(FELTS) + 1, len(BACKS) + 1)


LISTEN = """
    window.ticks = 0;
    window.sources = [];
    navigator.vibrate = () => ++window.ticks;
    for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
        const { start } = prototype;
        prototype.start = function (when) {
            sources.push(this.buffer ? "noise" : "tone");
            start.call(this, when);
        };
    }
"""


def test_sound_and_vibration_are_off_at_first_and_then_go_with_the_cards(phone):
    page, fetched = phone.page, []
    page.add_init_script(LISTEN)
    page.on("request", lambda request: fetched.append(request.url.rpartition("/")[2]))

    def heard(keys, count):
        page.keyboard.type(keys)
        phone.until("sources.length >= value", count)
        return page.evaluate("sources.splice(0)")

    phone.open_layout("danish-canfield", ending_with(t1="KH", t2="KS", s="KC KD"))
    page.keyboard.type("1f")
    phone.expect_step(1)
    assert (page.evaluate("[ticks, sources]"), "sounds.js" in fetched) == ([0, []], False)
    choose(phone, "Sounds", "Vibration")
    page.reload()
    assert heard("d", 1) == ["noise"]
    phone.expect_step(2)
    assert heard("2f", 2) == ["noise", "tone"]
    phone.expect_step(3)
    assert page.evaluate("ticks") == 2
    assert heard("e", 6) == ["noise", *["tone"] * 5]
    # With reduced motion, no card leaps.
    assert phone.count(".loose[aria-hidden]") == 0


# Sounds are recorded, at whatever time the test has set.
RECORD = """
    window.tape = new OfflineAudioContext(1, 6 * 8000, 8000);
    Object.defineProperty(tape, "currentTime", { value: 0, writable: true });
    tape.resume = () => { window.isAwake = true };
    window.AudioContext = function () { return tape };
"""
# The fifths of a second in which anything is heard, and the loudest sample.
HEARD = """async () => {
    const samples = (await tape.startRendering()).getChannelData(0).map(Math.abs);
    const peaks = Array.from({ length: 30 }, (_, at) =>
        Math.max(...samples.slice(at * 1600, (at + 1) * 1600)));
    return [peaks.flatMap((peak, at) => (peak > 0.005 ? at : [])), Math.max(...peaks)];
}"""


def test_turning_sounds_on_gives_a_sample_and_each_sound_is_short_and_quiet(table):
    table.page.add_init_script(RECORD)
    page = table.open("/me").page
    page.get_by_label("Sounds").check()
    table.until("window.isAwake")
    for second, name in enumerate(["draw", "win"], start=1):
        page.evaluate(f"tape.currentTime = {second}; isAwake = false")
        page.evaluate(
            "(detail) => document.dispatchEvent(new CustomEvent('feedback', { detail }))", name
        )
        table.until("isAwake")
    # Any other choice is silent, though its tap wakes the sound for Safari.
    page.evaluate("tape.currentTime = 5; isAwake = false")
    page.get_by_label("Clock").check()
    assert page.evaluate("isAwake")
    fifths, loudest = page.evaluate(HEARD)
    assert fifths == [0, 5, *range(11, 16)]
    assert 0.05 < loudest < 0.5


def test_the_clock_agrees_with_the_server_through_a_break_a_reload_and_a_win(site, table):
    page, clock = table.page, table.page.locator("#clock")
    table.stop_the_clock()

    def wait(millis):
        site.now += millis
        table.sleep_for(millis)

    table.open_layout("danish-canfield", ending_with(t1="KH", t2="KS"))
    expect(clock).to_be_hidden()
    wait(5_200)
    choose(table, "Clock")
    expect(clock).to_be_visible()
    expect(clock).to_have_text("0:05")
    wait(10 * MAX_GAP)
    expect(clock).to_have_text("1:00")
    page.keyboard.type("1f")
    table.expect_step(1)
    wait(7_200)
    expect(clock).to_have_text("1:07")
    page.reload()
    wait(2_000)
    expect(clock).to_have_text("1:09")
    # The server's time is what counts, whatever the browser has measured.
    site.now += 3_000
    page.keyboard.type("2f")
    expect(page.locator("#outcome")).to_contain_text("1:12")
    wait(5_000)
    expect(clock).to_have_text("1:12")


def test_the_clock_of_a_deal_link_waits_for_the_first_move(table):
    table.stop_the_clock()
    choose(table.open("/deal/danish-canfield/1"), "Clock")
    table.sleep_for(30_000)
    expect(table.page.locator("#clock")).to_have_text("0:00")
    table.page.keyboard.press("d")
    table.expect_step(1)
    table.sleep_for(2 * MAX_GAP)
    expect(table.page.locator("#clock")).to_have_text("1:00")


def test_a_choice_applies_to_a_key_that_is_pressed_as_soon_as_the_sheet_has_closed(table):
    open_preferences(table.open_layout(*danish(w="2H")))
    saving = table.network.catch("*/me/preferences")
    table.page.get_by_label("Ask on every tap").check()
    table.page.evaluate(
        """const field = document.activeElement;
        for (const sheet of document.querySelectorAll(":popover-open")) sheet.hidePopover();
        field.dispatchEvent(new KeyboardEvent("keydown", { key: "w", bubbles: true }))"""
    )
    assert (table.lit_piles(), table.step) == (["fH"], 0)
    # The card stays in the hand when the choice is saved at last.
    saving.take().go_on()
    table.until(
        "document.getElementById('changed').value === '' && !document.querySelector(value)",
        ".htmx-request",
    )
    assert table.lit_piles() == ["fH"]
