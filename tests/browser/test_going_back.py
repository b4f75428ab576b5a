"""Back, in a browser that keeps whole pages in memory, as Safari does even when told not to.

Chromium's headless shell keeps none, so a tab that stays open stands in for such a page.
"""

from playwright.sync_api import expect

from tests.support.me import new_code
from tests.support.playing import named


def bring_back(page):
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")


def test_back_shows_the_player_who_has_signed_in_and_nothing_of_one_who_has_left(site, table):
    kept = table.open("/me").page
    later = kept.context.new_page()

    def leave(path, *buttons):
        later.goto(path)
        for button in buttons:
            later.get_by_role("button", name=button).press("Enter")
        later.wait_for_url("**/me?done=*")
        bring_back(kept)
        expect(kept.get_by_text("Nothing is stored about you")).to_be_visible()

    later.goto("/me/sign-in")
    later.get_by_label("Have a code?").fill(new_code(named(site, "Bo")))
    later.get_by_role("button", name="Sign in").click()
    later.wait_for_url("**/me?done=*")
    bring_back(kept)
    expect(kept.get_by_label("Name", exact=True)).to_have_value("Bo")
    leave("/me/sign-out", "Sign out")

    kept.request.put("/api/v1/me", data={"name": "Ada"})
    kept.reload()
    leave("/me", "Delete my data", "Delete for good")


def test_otherwise_back_keeps_what_was_typed_and_the_form_acts_anew(table):
    page = table.open("/clubs").page
    name, ticket = page.get_by_label("The club’s name"), page.locator("[name=ticket]")
    name.fill("The Hansens")
    used = ticket.input_value()
    page.locator("main form").first.dispatch_event("submit")
    bring_back(page)
    assert (name.input_value(), len(ticket.input_value())) == ("The Hansens", len(used))
    assert ticket.input_value() != used
