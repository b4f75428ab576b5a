"""A recovery code's way from one device to another."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import HOME_NETWORK_NAME, delay_network

pytestmark = pytest.mark.site(shared=True)

NARROW = {"width": 320, "height": 553}


def named(table, name):
    table.open("/me").page.get_by_label("Name", exact=True).fill(name)
    table.page.get_by_role("button", name="Save", exact=True).click()
    expect(table.page.get_by_text("Your name is saved.")).to_be_visible()
    return table


def shows_all(element):
    return element.evaluate("element => element.scrollWidth <= element.clientWidth")


def test_a_code_outlasts_a_double_tap_a_reload_and_back_and_is_copied_over_http(site, new_table):
    phone = new_table(viewport=NARROW, base_url=site.url.replace("127.0.0.1", HOME_NETWORK_NAME))
    page = phone.open("/me").page
    delay_network(page, 100)
    phone.button("Make a recovery code").evaluate(
        "button => { button.click(); setTimeout(() => button.click(), 50) }"
    )
    shown = page.locator("#recovery-code")
    code = shown.inner_text()
    assert shows_all(shown)
    page.reload()
    expect(shown).to_have_text(code)
    page.get_by_role("link", name="Done").click()
    page.wait_for_url("**/me")
    page.go_back()
    expect(shown).to_have_text(code)

    phone.button("Copy").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    phone.open("/me").page.get_by_text("Sign in here with a code").click()
    field = page.get_by_label("Have a code?")
    field.press("ControlOrMeta+v")
    expect(field).to_have_value(code)
    assert shows_all(field)
    phone.button("Sign in").click()
    expect(page.get_by_text("This device is signed in.")).to_be_visible()


def test_a_shared_tablet_switches_and_signs_out_without_javascript(new_table):
    laptop = named(new_table(java_script_enabled=False), "Bo")
    laptop.button("Make a recovery code").click()
    code = laptop.page.locator("#recovery-code").inner_text()
    expect(laptop.button("Copy")).to_have_count(0)

    tablet = named(new_table(java_script_enabled=False, viewport=NARROW), "Ada")
    page = tablet.page
    page.get_by_text("Sign in here with a code").click()
    page.get_by_label("Have a code?").fill(code)
    tablet.button("Sign in").click()
    expect(page.get_by_text("Ada has no recovery code.")).to_be_visible()
    page.reload()
    tablet.button("Switch player").click()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Bo")

    page.get_by_role("link", name="Sign out").click()
    tablet.button("Sign out").click()
    expect(page.get_by_text("Nothing is stored about you")).to_be_visible()
    expect(laptop.open("/me").page.get_by_label("Name", exact=True)).to_have_value("Bo")
