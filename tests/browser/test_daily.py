from playwright.sync_api import expect
from sqlalchemy import select

from app.store.tables import contests
from tests.browser.table import winning_placements


def test_two_players_play_the_daily_and_each_sees_both_rows_in_order(site, new_table):
    with site.db.read() as tx:
        today = (
            select(contests.c.seed).where(contests.c.game == "glenwood").order_by(contests.c.day)
        )
        moves = winning_placements("glenwood", tx.scalar(today))
    tables = {name: new_table(reduced_motion="reduce") for name in ("<b>Søren</b>", "Núria 🃏")}
    for (name, table), played in zip(tables.items(), (moves[:1], moves), strict=True):
        table.open("/daily/glenwood")
        expect(table.page.locator("[data-card]")).to_have_count(0)
        table.button("Start").click()
        table.page.wait_for_url("**/game/*")
        expect(table.button("Hint")).to_have_count(0)
        table.skip(site.client(), played[:-1])
        table.play_by_tapping(played[-1:], table.click)
        table.page.get_by_role("link", name="Ranking").click()
        table.page.get_by_label("Prefer another name?").fill(name)
        with table.page.expect_navigation():
            table.button("Save").click()

    for name, table in tables.items():
        table.page.reload()
        rows = table.page.locator("#leaderboard tbody tr")
        expect(rows.locator("bdi")).to_have_text(["Núria 🃏", "<b>Søren</b>"])
        expect(rows.locator("td:nth-of-type(2)")).to_have_text(["52", "1"])
        expect(table.page.locator("tr.own bdi")).to_have_text(name)


def test_the_countdown_ignores_a_clock_that_is_a_day_ahead(table):
    table.page.clock.install(time="2027-01-16T12:00Z")
    table.page.clock.pause_at("2027-01-16T13:00Z")
    table.open("/daily/glenwood").page.clock.run_for(61_000)
    expect(table.page.locator("#countdown")).to_have_text("11:58:59")
    expect(table.page.get_by_role("heading", name="15 January 2027")).to_be_visible()


def test_the_page_turns_over_at_midnight_once_there_is_a_connection(site, table, console_errors):
    site.go_to("2027-01-15T23:59:58.500Z")
    page = table.page
    page.clock.install(time="2027-01-15T12:00Z")
    page.clock.pause_at("2027-01-15T13:00Z")
    table.open("/daily/glenwood")
    site.go_to("2027-01-16T00:00:01Z")
    page.context.set_offline(True)
    with page.expect_event("requestfailed"):
        page.clock.run_for(3000)
    expect(page.get_by_role("heading", name="15 January 2027")).to_be_visible()

    page.context.set_offline(False)
    page.clock.run_for(5000)
    expect(page.get_by_role("heading", name="16 January 2027")).to_be_visible()
    expect(page.locator("#countdown")).to_have_text("23:59:59")
    console_errors[:] = [error for error in console_errors if "DISCONNECTED" not in error]
