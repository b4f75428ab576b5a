"""What surrounds the cards: restart, help, sharing and replays."""

import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from app.store import tables
from tests.browser.chromium import HOME_NETWORK_NAME
from tests.browser.table import in_notation, winning_placements
from tests.support.pages import face_up, piles
from tests.support.playing import append, start
from tests.support.records import POSITIONS
from tests.support.servers import wait_for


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


def test_undo_redo_and_the_way_to_the_rules_and_back(table):
    opening = table.open("/deal/canfield/7?rules=partial-runs").shown_piles()
    expect(table.button("Undo")).to_be_disabled()
    # Neither has anything to ask of the site.
    table.page.evaluate("dispatchEvent(new Event('focus'))")
    table.page.keyboard.press("u")
    assert table.count(".htmx-request, .refusal") == 0
    draw(table, 1)
    drawn = table.shown_piles()
    for step, (button, shown) in enumerate([("Undo", opening), ("Redo", drawn)], start=2):
        table.button(button).click()
        table.expect_step(step)
        expect(table.button(button)).to_be_disabled()
        assert table.shown_piles() == shown
        table.expect_text("#announcement", f"{button}. Draw. waste:")

    # The link was rendered before the deal became a game.
    game = urlsplit(table.page.url).path
    assert game.startswith("/game/")
    table.button("More").click()
    table.page.locator("#menu").get_by_role("link", name="How to play").click()
    table.page.wait_for_url("**/rules/*")
    assert parse_qs(urlsplit(table.page.url).query) == {"rules": ["partial-runs"], "back": [game]}
    back = table.page.get_by_role("link", name="Back to the game").first
    expect(back).to_have_attribute("href", game)


def test_a_stuck_game_offers_ways_out_and_still_takes_moves(table):
    draw(table.open_layout(**POSITIONS["shuttle"]), 1)
    outcome = table.page.locator("#outcome")
    expect(outcome.get_by_role("button")).to_have_text(["Undo", "Rewind", "Review", "New deal"])
    table.button("Hint").click()
    table.expect_notice("can no longer be won")
    table.click("QC")
    table.expect_step(2)


def test_share_uses_the_system_sheet_or_else_copies_a_link_to_the_same_cards(site, table):
    def share_by(system_sheet):
        page.evaluate(f"() => {{ navigator.share = {system_sheet} }}")
        table.read("#sharing [data-share-url]", "click()")

    page, link = table.page, f"{site.url}/deal/canfield/7?rules=partial-runs"
    page.context.grant_permissions(["clipboard-read", "clipboard-write"], origin=site.url)
    draw(table.open(link), 1)
    share_by("async (content) => { window.shared = content }")
    assert page.evaluate("shared.url") == link

    # Our own sheet opens only if the system's cannot.
    for error in "AbortError", "InvalidStateError", "NotAllowedError":
        share_by(f"() => Promise.reject(new DOMException('', '{error}'))")
        assert table.read("#share", "checkVisibility()") == (error == "NotAllowedError")

    table.expect_text("#share-status", "Copied")
    page.evaluate("navigator.clipboard.writeText('')")
    page.keyboard.press("Escape")
    share_by("undefined")
    wait_for(lambda: page.evaluate("navigator.clipboard.readText()") == link, "the link")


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
    sent = table.network.catch()
    table.page.keyboard.press("Control+z")
    table.button("Which bases could win?").press("Enter")
    question = sent.take()
    assert question.url.endswith("/bases")
    question.go_on()
    table.expect_notice("could win")
    expect(table.button("Which bases could win?")).to_be_focused()
    for key in "hclm":
        table.page.keyboard.press(key)
    menu = table.page.locator("#menu")
    expect(menu).to_be_visible()
    expect(menu.get_by_role("button", name=re.compile("Restart|Rewind|win|waste"))).to_have_count(0)
    again = menu.get_by_role("link", name="Play this deal again").get_attribute("href")
    assert piles(client.get(again)) == opening


def test_the_clock_counts_on_into_hours(site, client, timed):
    game = start(client).play("draw")
    with site.db.write() as tx:
        tx.execute(tables.games.update().values(millis=3_598_000))
    timed.as_player(client).open(game.page)
    for reading in "59:59", "1:00:00", "1:00:01":
        timed.run_for(1000)
        assert timed.read("#clock", "textContent") == reading


def test_plain_http_on_a_home_network(site, table):
    address = site.url.replace("127.0.0.1", HOME_NETWORK_NAME)
    draw(table.open(f"{address}/deal/canfield/7"), 2)
    assert not table.page.evaluate("isSecureContext")
    table.page.reload()
    assert table.step == 2
    for name in "More", "Share", "Send the deal’s link":
        table.button(name).click()
    expect(table.page.locator("#share-text")).to_have_value(f"{address}/deal/canfield/7")
    table.expect_text("#share-status", "Copied")


def test_a_past_game_can_be_stepped_through_and_watched(client, timed, still):
    game = start(client)
    seen = [face_up(game.state), *(face_up(game.play("draw").state) for _ in range(3))]
    link = still.show(client.get("/stats")).page.get_by_role("link", name="Replay")
    timed.as_player(client).open(link.get_attribute("href"))
    for step, key in [(1, "ArrowRight"), (3, "End"), (2, "ArrowLeft"), (0, "Home")]:
        timed.page.keyboard.press(key)
        timed.expect_step(step)
        assert timed.shown_piles() == seen[step]
    timed.button("Watch").click()
    for step in 1, 2, 3:
        timed.run_for(650)
        timed.expect_step(step)
    assert timed.shown_piles() == seen[3]
