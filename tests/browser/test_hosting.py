"""What only a browser shows of a host's pages. tests/host has the manual's whole story."""

from tests.browser.chromium import PHONE
from tests.host import hosting


def test_the_longest_name_fits_a_phone_and_axe_finds_no_violation(site, still):
    host = hosting.new_host(site)
    hosting.invited(site, hosting.make_private(host, name="W" * 40), "Agnete")
    still.page.set_viewport_size(PHONE)
    assert still.show(host.get("/host")).violations() == []
    assert still.read("html", "scrollWidth") == PHONE["width"]
    rescue = hosting.press(host, hosting.page_of(host, "Agnete"), "/link")
    assert still.show(rescue).count(".whole-link")
    assert still.violations("main") == []
    agnete = hosting.signed_in_by(site, hosting.shown_link(rescue))
    assert "A host made a sign-in link for you" in agnete.get("/me").text


def test_a_secret_link_lets_a_guest_in_without_scripts_and_is_never_a_referrer(site, plain):
    page, referrers = plain.page, []
    page.on("request", lambda request: referrers.append(request.headers.get("referer")))
    page.goto(hosting.make_private(hosting.new_host(site)))
    page.get_by_label("Your name").fill("Agnete")
    plain.button("Come in").click()
    page.wait_for_url(f"{site.url}/")
    assert f"{site.url}/" in referrers
    assert [it for it in referrers if it and "/welcome/" in it] == []


def test_the_invitations_button_prints_it(site, table):
    hosting.make_private(host := hosting.new_host(site))
    page = table.as_player(host).open("/host/invitation").page
    page.evaluate("() => { print = () => { window.isPrinted = true } }")
    table.button("Print").click()
    assert page.evaluate("window.isPrinted")
