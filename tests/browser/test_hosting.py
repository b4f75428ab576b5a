"""The manual's story of a club's site, on phones."""

from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.test_accessibility import violations, with_axe
from tests.host.hosting import host_link


def press(table, name):
    with table.page.expect_navigation():
        table.button(name).click()


def test_a_host_names_the_site_invites_a_player_and_rescues_them(site, new_table):
    host = with_axe(new_table(viewport=PHONE)).open(host_link(site))
    press(host, "Become a host")
    host.page.get_by_label("The site’s name").fill("W" * 40)
    host.page.get_by_label("Private site").check()
    press(host, "Save")
    assert violations(host) == []
    assert host.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    guest, referrers = new_table(viewport=PHONE, java_script_enabled=False), []
    page = guest.page.context.new_page()
    page.on("request", lambda request: referrers.append(request.headers.get("referer")))
    page.goto(host.page.locator(".whole-link").inner_text())
    page.get_by_label("Your name").fill("Agnete")
    page.get_by_role("button", name="Come in").click()
    page.wait_for_url(f"{site.url}/")
    page.context.clear_cookies()

    host.open("/host/players").page.get_by_role("link", name="Agnete").click()
    press(host, "Make a sign-in link")
    assert violations(host) == []
    page.goto(host.page.locator(".whole-link").inner_text())
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(lambda url: "/enter/" not in url)
    page.goto("/me")
    expect(page.get_by_text("A host made a sign-in link for you")).to_be_visible()
    assert f"{site.url}/" in referrers
    assert [it for it in referrers if it and ("/welcome/" in it or "/enter/" in it)] == []
    page.close()
