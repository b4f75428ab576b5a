"""Choosing a level, and waiting for its deal."""

from threading import Event

from playwright.sync_api import expect

from app.engine.catalogue import read_rules
from app.play import deals
from tests.support.site import run_quickly, sift_unrated


def test_a_level_is_one_tap_at_home_and_at_the_table(table):
    page = table.page
    page.goto("/")
    page.get_by_label("Hard").check()
    page.get_by_role("button", name="Play Glenwood").click()
    expect(page.locator("#level")).to_have_text("Hard")
    table.button("New deal").click()
    expect(table.button("Hard")).to_be_focused()
    table.button("Medium").click()
    expect(page.locator("#level")).to_have_text("Medium")
    page.goto("/")
    expect(page.get_by_label("Medium")).to_be_checked()


def test_a_slow_deal_says_so_and_more_taps_ask_for_no_other(site, table):
    page, was_seen, orders = table.page, Event(), []
    site.solver.search = lambda task: was_seen.wait(20) and run_quickly(task)
    page.on("request", lambda request: request.method == "POST" and orders.append(request))
    page.expose_function("seen", was_seen.set)
    page.goto("/")
    # From within the page, since Playwright waits for a navigation before it looks again.
    page.evaluate("""() => {
        const play = document.querySelector("[value=glenwood]");
        document.getElementById("dealing").addEventListener("toggle", () => {
            play.click();
            setTimeout(seen, 100);
        });
        play.click();
    }""")
    expect(page.locator("#level")).to_have_text("Easy")
    assert (was_seen.is_set(), len(orders)) == (True, 1)


def test_a_deal_without_the_level_asked_for_says_so(site, table):
    deals.add_to_pool(site.db, sift_unrated, deals.Kind(read_rules("glenwood")))
    site.solver.is_busy = True
    table.open("/new?game=glenwood").button("Deal").click()
    expect(table.notice).to_contain_text("No deal of that level was found")
    assert "#" not in table.page.url
