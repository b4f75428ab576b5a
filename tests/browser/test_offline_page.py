"""The service worker, and the page that it shows when the site cannot be reached."""

import pytest
from playwright.sync_api import expect

from app.web.common.assets import VERSION
from tests.browser.network import hang, meet_next_post
from tests.browser.table import PATIENCE_MS

_KEPT = """async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    const kept = await Promise.all(stores.map((store) => store.keys()));
    return kept.flat().map(({ url }) => new URL(url).pathname);
}"""
_IS_ACTIVE = """(mark) =>
    window.found?.active.state === "activated" && found.active.scriptURL.includes(mark)"""


def wait_for_worker(page, mark):
    page.evaluate("void navigator.serviceWorker.ready.then((found) => { window.found = found })")
    page.wait_for_function(_IS_ACTIVE, arg=mark, timeout=PATIENCE_MS)


@pytest.fixture
def table(new_table):
    return new_table(service_workers="allow")


@pytest.mark.site(base_url="http://127.0.0.1/kabale")
def test_under_a_prefix_it_speaks_the_players_language_and_comes_back_by_itself(
    table, console_errors
):
    page = table.open("/kabale/").page
    wait_for_worker(page, "language=en")
    page.get_by_role("button", name="Dansk").click()
    expect(page.locator("html")).to_have_attribute("lang", "da")
    wait_for_worker(page, "language=da")
    page.context.set_offline(True)
    table.open("/kabale/deal/rainbow/1")
    expect(page.locator("body[data-own-address]")).to_have_css("display", "grid")
    expect(page.locator("html")).to_have_attribute("lang", "da")
    page.context.set_offline(False)
    expect(table.pile("s")).to_be_visible()
    assert page.url.endswith("/kabale/deal/rainbow/1")
    console_errors.clear()


def test_a_move_outlasts_a_reload_with_no_connection(table, console_errors):
    wait_for_worker(table.open("/").page, "language=en")
    sent = meet_next_post(table.open("/deal/rainbow/1").page, hang)
    table.click(table.pile("s"))
    sent()
    table.page.context.set_offline(True)
    table.page.reload()
    expect(table.page.get_by_role("heading")).to_have_text("No connection")
    table.page.context.set_offline(False)
    expect(table.page.locator("[data-step]")).to_have_attribute("data-step", "1")
    table.assert_equals_server()
    console_errors.clear()


def test_after_an_upgrade_no_file_of_the_earlier_release_is_served_or_kept(
    site, table, monkeypatch
):
    def earlier_files(route):
        route.fulfill(response=route.fetch(url=route.request.url.replace("earlier", VERSION)))

    page, url = table.page, site.app.state.services.url
    page.context.route("**/static/earlier/**", earlier_files)
    with monkeypatch.context() as earlier:
        earlier.setattr(url, "static", lambda name: f"/static/earlier/{name}")
        wait_for_worker(table.open("/clubs").page, "earlier")
    assert "/static/earlier/site/retry.js" in page.evaluate(_KEPT)
    page.reload()
    wait_for_worker(page, VERSION)
    scripts = page.evaluate("[...document.scripts].map((script) => script.src)")
    assert {f"/static/{VERSION}/" in script for script in scripts} == {True}
    assert sorted(page.evaluate(_KEPT)) == [
        "/offline.html",
        f"/static/{VERSION}/site/offline.css",
        f"/static/{VERSION}/site/retry.js",
    ]


def test_the_offline_page_at_its_own_address_leads_home(table, site):
    table.open("/offline.html").page.evaluate("dispatchEvent(new Event('online'))")
    expect(table.page).to_have_url(f"{site.url}/")
