"""Choosing a level, and waiting for its deal."""

from threading import Event

from playwright.sync_api import expect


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
    site.solver.search = lambda task: was_seen.wait(20) and site.shelf.run(task)
    page.on("request", lambda request: request.method == "POST" and orders.append(request))
    page.on("console", lambda message: message.text == "seen" and was_seen.set())
    page.goto("/")
    # From within the page, since Playwright waits for a navigation before it looks again.
    page.evaluate("""() => {
        const play = document.querySelector("[value=glenwood]");
        document.getElementById("dealing").addEventListener("toggle", () => {
            play.click();
            setTimeout(console.log, 100, "seen");
        });
        play.click();
    }""")
    expect(page.locator("#level")).to_have_text("Easy")
    assert (was_seen.is_set(), len(orders)) == (True, 1)


def test_a_deal_that_is_unrated_or_unproven_says_so(site, table):
    site.solver.search = lambda task: None if task.level else site.shelf.run(task)
    table.open("/new?game=glenwood").button("Deal").click()
    table.expect_notice("No deal of that level was found")
    assert "#" not in table.page.url

    site.solver.is_busy = True
    order = table.page.request.post("/new", form={"game": "rainbow"}, max_redirects=0)
    table.open(order.headers["location"]).expect_notice("No winnable deal was found")
    table.expect_notice("of deals can be won")
    assert "#" not in table.page.url


def test_a_challenge_says_what_was_not_found_to_its_maker_alone(site, table):
    page = table.page
    site.solver.search = lambda task: None if task.level else site.shelf.run(task)
    page.goto("/challenges")
    page.locator("form[action='/challenges'] .button.primary").click()
    expect(page.locator(".shortfall:visible")).to_contain_text("No deal of that level was found")
    page.goto(page.url.partition("#")[0])
    expect(page.locator(".shortfall:visible")).to_have_count(0)
