import re

from playwright.sync_api import expect

from tests.support.playing import start_daily


def test_the_countdown_ignores_a_clock_that_is_a_day_ahead(timed):
    timed.open("/daily/glenwood").sleep_for(61_000)
    expect(timed.page.locator("#countdown")).to_have_text("11:58:59")
    expect(timed.page.get_by_role("heading", name="15 January 2027")).to_be_visible()


def test_the_page_turns_over_at_midnight_once_there_is_a_connection(site, timed, console_errors):
    site.go_to("2027-01-15T23:59:58.500Z")
    page = timed.page
    timed.open("/daily/glenwood")
    site.go_to("2027-01-16T00:00:01Z")
    page.context.set_offline(True)
    with page.expect_event("requestfailed"):
        timed.run_for(3000)
    expect(page.get_by_role("heading", name="15 January 2027")).to_be_visible()

    page.context.set_offline(False)
    timed.run_for(5000)
    expect(page.get_by_role("heading", name="16 January 2027")).to_be_visible()
    expect(page.locator("#countdown")).to_have_text("23:59:59")
    timed.run_for(10_000)
    expect(page.locator("#countdown")).to_have_text(re.compile("23:59:(49|50)"))
    # The browser's word for it, and htmx's.
    console_errors[:] = [
        e for e in console_errors if not re.search("DISCONNECTED|Failed to fetch", e)
    ]


def test_a_phone_that_wakes_on_the_next_day_turns_over_but_not_while_a_name_is_typed(site, timed):
    page = timed.as_player(start_daily(site.client()).play("r1-f").client).page
    asked = []
    name = timed.open("/daily/glenwood").page.get_by_label("Prefer another name?")
    page.on("request", lambda request: request.resource_type == "fetch" and asked.append(request))
    name.fill("Sø")
    site.go_to("2027-01-16T08:00Z")
    timed.sleep_for(20 * 3_600_000)
    timed.run_for(6000)
    expect(name).to_have_value("Sø")
    assert asked == []

    name.clear()
    timed.run_for(1000)
    expect(page.get_by_role("heading", name="16 January 2027")).to_be_visible()
    timed.run_for(20_000)
    assert len(asked) == 1
