"""A recovery code's way from one device to another."""

from playwright.sync_api import expect

from tests.browser.chromium import HOME_NETWORK_NAME, delay_network
from tests.support.me import new_code
from tests.support.playing import named

NARROW = {"width": 320, "height": 553}


def shows_all(element):
    return element.evaluate("element => element.scrollWidth <= element.clientWidth")


def test_a_code_outlasts_a_double_tap_a_reload_and_back_and_is_copied_over_http(site, new_table):
    phone, settings = (
        new_table(viewport=NARROW),
        site.url.replace("127.0.0.1", HOME_NETWORK_NAME) + "/me",
    )
    page = phone.open(settings).page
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
    page.evaluate("() => { document.execCommand = () => false }")
    phone.button("Copy").click()
    expect(page.get_by_text("Copied.")).to_have_count(0)
    phone.open(settings).page.get_by_text("Sign in here with a code").click()
    field = page.get_by_label("Have a code?")
    field.press("ControlOrMeta+v")
    expect(field).to_have_value(code)
    assert shows_all(field)
    phone.button("Sign in").click()
    expect(page.get_by_text("This device is signed in.")).to_be_visible()


def test_a_shared_tablet_switches_and_signs_out_without_javascript(site, plain):
    laptop, page = named(site, "Bo"), plain.open("/me").page
    code = new_code(laptop)
    page.get_by_label("Name", exact=True).fill("Ada")
    plain.button("Save").click()
    expect(page.get_by_text("Your name is saved.")).to_be_visible()
    page.get_by_text("Sign in here with a code").click()
    page.get_by_label("Have a code?").fill(code)
    plain.button("Sign in").click()
    expect(page.get_by_text("Ada has no recovery code.")).to_be_visible()
    page.reload()
    plain.button("Switch player").click()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Bo")

    page.get_by_role("link", name="Sign out").click()
    plain.button("Sign out").click()
    expect(page.get_by_text("Nothing is stored about you")).to_be_visible()
    assert 'value="Bo"' in laptop.get("/me").text

    plain.button("Make a recovery code").click()
    expect(page.locator("#recovery-code")).to_be_visible()
    expect(plain.button("Copy")).to_have_count(0)
