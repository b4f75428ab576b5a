"""What surrounds the cards: restart, help, sharing and replays."""

import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.browser.chromium import HOME_NETWORK_NAME
from tests.browser.table import in_notation, winning_placements
from tests.support.pages import face_up, piles
from tests.support.playing import append, start
from tests.support.records import POSITIONS


def draw(table, times):
    step = table.step
    for _ in range(times):
        table.page.keyboard.press("d")
    table.expect_step(step + times)


def test_new_deal_and_restart_ask_first(site, client, table):
    game = start(client)
    opening = face_up(game.state)
    table.as_player(client).open(game.play(*["draw"] * 10).page)
    table.button("New deal").click()
    expect(table.page.get_by_role("dialog", name="New deal?")).to_be_visible()
    # Closing a sheet by tapping the stock does not draw.
    table.click("s")
    table.button("More").click()
    table.button("Restart").click()
    # By key: it may lie where Restart was, and so quick a click would be half of a double tap.
    table.button("Keep playing").press("Enter")
    assert table.server_state()["step"] == 10

    table.button("Restart").click()
    table.page.locator("#restart").get_by_role("button", name="Restart").click()
    table.expect_step(11)
    assert table.shown_piles() == opening
    table.expect_none(":popover-open")


def test_undo_and_redo(table):
    opening = table.open("/deal/danish-canfield/1").shown_piles()
    expect(table.button("Undo")).to_be_disabled()
    draw(table, 1)
    drawn = table.shown_piles()
    for step, (button, shown) in enumerate([("Undo", opening), ("Redo", drawn)], start=2):
        table.button(button).click()
        table.expect_step(step)
        assert table.shown_piles() == shown
        table.expect_text("#announcement", f"{button}. Draw. waste:")


def test_a_stuck_game_offers_ways_out_and_still_takes_moves(table):
    draw(table.open_layout(**POSITIONS["shuttle"]), 1)
    outcome = table.page.locator("#outcome")
    expect(outcome.get_by_role("button")).to_have_text(["Undo", "Rewind", "Review", "New deal"])
    table.button("Hint").click()
    table.expect_notice("can no longer be won")
    table.click("QC")
    table.expect_step(2)


def share(table):
    table.button("More").click()
    table.button("Share").click()
    table.button("Send the deal’s link").click()


def test_share_uses_the_system_sheet_where_there_is_one(site, table):
    draw(table.open("/deal/canfield/7?rules=partial-runs"), 1)
    table.page.evaluate(
        "() => { navigator.share = async (content) => { window.shared = content } }"
    )
    share(table)
    assert table.page.evaluate("shared.url") == f"{site.url}/deal/canfield/7?rules=partial-runs"

    # Our own sheet opens only if the system's cannot.
    refuse = "(name) => { navigator.share = () => Promise.reject(new DOMException('', name)) }"
    for error in "AbortError", "InvalidStateError", "NotAllowedError":
        table.page.evaluate(refuse, error)
        table.read("#sharing [data-share-url]", "click()")
        assert table.page.locator("#share").is_visible() == (error == "NotAllowedError")


def test_a_won_table_has_no_dead_control_and_shares_its_result(site, table, client):
    moves = winning_placements("glenwood", "3")
    game = start(client, "glenwood", seed="3")
    opening = face_up(game.state)
    append(site, game, map(in_notation, moves[:-1]))
    table.as_player(client).open(game.page)
    table.page.evaluate(
        "() => { navigator.share = async (content) => { window.shared = content } }"
    )
    table.drag(moves[-1].card.code, moves[-1].pile)
    table.page.locator("#outcome").get_by_role("button", name="Share").click()
    table.button("Send the deal’s link").click()
    table.page.keyboard.press("Escape")
    shared = table.page.evaluate("shared")
    assert shared["url"] == f"{site.url}/deal/glenwood/3"
    assert shared["text"].startswith("I won this deal of Glenwood")

    for name in ["Undo", "Redo", "Hint"]:
        expect(table.button(name)).to_be_disabled()
    for key in "hclm":
        table.page.keyboard.press(key)
    menu = table.page.locator("#menu")
    expect(menu).to_be_visible()
    expect(menu.get_by_role("button", name=re.compile("Restart|Rewind|win|waste"))).to_have_count(0)
    menu.get_by_role("link", name="Play this deal again").click()
    table.expect_step(0)
    assert table.shown_piles() == opening


def test_how_to_play_is_told_the_house_rules_and_the_way_back(table):
    draw(table.open("/deal/canfield/7?rules=partial-runs"), 1)
    table.page.wait_for_url("**/game/*")
    game = urlsplit(table.page.url).path
    table.button("More").click()
    table.page.locator("#menu").get_by_role("link", name="How to play").click()
    table.page.wait_for_url("**/rules/*")
    assert parse_qs(urlsplit(table.page.url).query) == {"rules": ["partial-runs"], "back": [game]}
    table.page.get_by_role("link", name="Back to the game").first.click()
    table.expect_step(1)


def test_share_copies_a_link_that_deals_a_friend_the_same_cards(site, table):
    table.page.context.grant_permissions(["clipboard-read", "clipboard-write"], origin=site.url)
    table.page.add_init_script("delete Navigator.prototype.share")
    opening = table.open("/deal/canfield/7").shown_piles()
    draw(table, 1)
    share(table)
    table.expect_text("#share-status", "Copied")
    link = table.page.evaluate("navigator.clipboard.readText()")
    assert piles(site.client().get(link)) == opening


def test_plain_http_on_a_home_network(site, table):
    address = site.url.replace("127.0.0.1", HOME_NETWORK_NAME)
    draw(table.open(f"{address}/deal/canfield/7"), 2)
    assert not table.page.evaluate("isSecureContext")
    table.page.reload()
    assert table.step == 2
    share(table)
    expect(table.page.locator("#share-text")).to_have_value(f"{address}/deal/canfield/7")
    table.expect_text("#share-status", "Copied")


def test_a_past_game_can_be_stepped_through_and_watched(client, timed):
    game = start(client)
    seen = [face_up(game.state), *(face_up(game.play("draw").state) for _ in range(3))]
    timed.as_player(client).open("/stats").page.get_by_role("link", name="Replay").click()
    timed.expect_step(0)
    for step, key in [(1, "ArrowRight"), (3, "End"), (2, "ArrowLeft"), (0, "Home")]:
        timed.page.keyboard.press(key)
        timed.expect_step(step)
        assert timed.shown_piles() == seen[step]
    timed.button("Watch").click()
    for step in 1, 2, 3:
        timed.run_for(650)
        timed.expect_step(step)
    assert timed.shown_piles() == seen[3]
