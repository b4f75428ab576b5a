"""The service worker, and the page that it shows when the site cannot be reached."""

import pytest
from playwright.sync_api import expect

from app.web.common.assets import VERSION
from tests.browser.network import Request
from tests.browser.table import Table

_KEPT = """async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    const kept = await Promise.all(stores.map((store) => store.keys()));
    return kept.flat().map(({ url }) => new URL(url).pathname);
}"""
_IS_ACTIVE = "window.found?.active.state === 'activated' && found.active.scriptURL.includes(value)"


def wait_for_worker(table, mark):
    table.page.evaluate("void navigator.serviceWorker.ready.then((it) => { window.found = it })")
    table.until(_IS_ACTIVE, mark)


@pytest.fixture
def table(tabs, site, console_errors):
    """In a browser of its own, since a worker stays."""
    page = tabs.open(base_url=site.url, service_workers="allow", reduced_motion="reduce")
    yield Table(page)
    page.context.close()


@pytest.mark.site(base_url="http://127.0.0.1/kabale")
def test_under_a_prefix_it_speaks_the_players_language_and_comes_back_with_their_move(
    table, console_errors
):
    page = table.open("/kabale/").page
    wait_for_worker(table, "language=en")
    page.get_by_role("button", name="Dansk").click()
    expect(page.locator("html")).to_have_attribute("lang", "da")
    wait_for_worker(table, "language=da")
    table.open("/kabale/deal/rainbow/1")
    page.context.set_offline(True)
    table.click("s")
    table.until("localStorage.length")
    page.reload()
    expect(page.locator("body[data-own-address]")).to_have_css("display", "grid")
    expect(page.locator("html")).to_have_attribute("lang", "da")
    page.context.set_offline(False)
    table.expect_step(1)
    assert "/kabale/game/" in page.url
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
        wait_for_worker(table.open("/clubs"), "earlier")
    assert "/static/earlier/site/retry.js" in page.evaluate(_KEPT)
    page.reload()
    wait_for_worker(table, VERSION)
    scripts = page.evaluate("[...document.scripts].map((script) => script.src)")
    assert {f"/static/{VERSION}/" in script for script in scripts} == {True}
    assert sorted(page.evaluate(_KEPT)) == [
        "/offline.html",
        f"/static/{VERSION}/site/offline.css",
        f"/static/{VERSION}/site/retry.js",
    ]


def test_the_offline_page_keeps_trying_and_from_its_own_address_leads_home(
    site, new_table, console_errors
):
    table = new_table().stop_the_clock().open("/offline.html")
    page, tries = table.page, table.network.catch(method="HEAD", times=2)
    for fate in Request.fail, lambda request: request.answer(502):
        table.run_for(3000)
        with page.expect_console_message():
            fate(tries.take())
        expect(page.get_by_role("heading")).to_have_text("No connection")
    console_errors[:] = [error for error in console_errors if "Failed to load" not in error]
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page).to_have_url(f"{site.url}/")
