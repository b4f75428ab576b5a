"""What only a browser shows of a tournament, the computer's game and the daily's page."""

import re

from playwright.sync_api import expect

from app.contests import computer
from app.solver.computer_game import ComputerGame
from tests.browser.geometry import resize
from tests.contests.test_computer import let_it_play
from tests.contests.test_leaderboard import add_crowd
from tests.support.challenges import fresh
from tests.support.playing import named, start_daily


def in_new_york(table):
    device = table.page.context.new_cdp_session(table.page)
    device.send("Emulation.setTimezoneOverride", {"timezoneId": "America/New_York"})
    return table


def test_the_time_is_typed_and_read_in_the_devices_zone_across_summer_time(table, still):
    page = in_new_york(table).open("/tournament").page
    expect(page.locator("#closes_at-note")).to_have_text("In your own time zone.")
    found = still.copy(table).violations("main")
    page.get_by_label("Title").fill("Summer cup")
    page.get_by_label("Closing day").fill("2027-07-02")
    page.get_by_label("Closing time").fill("19:00")
    table.button("Make the tournament").click()
    expect(page.locator("time")).to_have_attribute("datetime", "2027-07-02T23:00:00+00:00")
    expect(page.locator("time")).to_have_text(re.compile(r"Friday,? 2 July 2027.* 19:00 GMT-4"))
    assert found + still.in_the_other_look().copy(table).violations("main") == []
    table.button("Dansk").click()
    expect(page.locator("time")).to_have_text(re.compile(r"fredag.* 2\. juli 2027.* 19.00 GMT-4"))


def test_a_big_screen_counts_down_follows_the_board_and_names_the_winner(site, timed):
    cup = fresh(site, site.client(), title="Friday cup", closes_at="2027-01-15T12:01Z")
    page = in_new_york(timed).open(f"{cup.page}/screen").page
    cup.attempt(named(site, "Ada")).play("r1-f")
    timed.run_for(10_000)
    expect(page.locator("#leaderboard")).to_contain_text("Ada")
    timed.run_for(1000)
    expect(page.locator("#countdown")).to_have_text("0:00:49")
    site.go_to("2027-01-15T12:01Z")
    timed.sleep_for(49_000)
    expect(page.locator("#winner")).to_contain_text("The winner is Ada")
    expect(page.locator("#closing")).to_contain_text("has closed")
    timed.run_for(100)
    expect(page.locator("time")).to_contain_text("07:01")


def test_the_computers_captions_follow_its_moves(site, client, table, still):
    game = let_it_play(site, start_daily(site.client()))
    site.go_to("2027-01-16T12:00Z")
    still.show(client.get("/daily/glenwood/2027-01-15"))
    link = still.page.get_by_role("link", name="Watch the computer’s game")
    page = table.open(link.get_attribute("href")).page
    table.button("End").click()
    expect(page.locator("#notice")).to_contain_text(f"{game.moves}/{game.moves}")
    expect(page.locator("#goal")).to_contain_text("the game.")
    assert still.copy(table).violations_in_both_looks(".messages") == []


def test_a_busy_days_page_is_two_screens_long_for_a_newcomer(site, client, still):
    site.go_to("2027-01-16T12:00Z")
    add_crowd(site, 21)
    computer.catch_up(site.db, lambda _: ComputerGame(52, 120, ()), site.now)
    resize(still, 390, 664)
    page = still.show(client.get("/daily/glenwood")).page
    assert page.evaluate("document.documentElement.scrollHeight") <= 1330
    page.get_by_text("More results").click()
    expect(page.locator("#more-results tbody tr").last).to_be_visible()
