"""A short game by drag, tap and keys, in the engines that the other tests leave out."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.records import ending_with

pytestmark = pytest.mark.site(shared=True)

LAYOUT = ending_with(t1="KS", t2="QH", t3="KH", t4="QS", s="QC KC KD")


class Table:
    def __init__(self, browser):
        self.browser = browser
        self.run = browser.execute_script

    def open(self, address):
        self.browser.get(address)
        # WebKit's driver may return before the page's scripts have run.
        self.until("return document.readyState === 'complete'")

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def wait_for(self, selector):
        self.until("return document.querySelector(arguments[0])", selector)
        self.until("return document.getAnimations().every((a) => a.playState !== 'running')")

    def until(self, script, *arguments):
        WebDriverWait(self.browser, 30, 0.05).until(lambda _: self.run(script, *arguments), script)

    def tap(self, selector):
        self.run("arguments[0].scrollIntoView({block: 'nearest'})", self.find(selector))
        ActionChains(self.browser, 0).click(self.find(selector)).perform()

    def drag(self, card, pile):
        hand = ActionChains(self.browser, 50).click_and_hold(self.find(card)).move_by_offset(15, 15)
        hand.move_to_element(self.find(pile)).release().perform()

    def type(self, keys):
        ActionChains(self.browser).send_keys(keys).perform()

    def expect(self, step, pile, card):
        self.wait_for(f'[data-step="{step}"]')
        assert self.find(f'[data-pile="{pile}"] > :last-child').get_attribute("data-card") == card


def test_a_short_game(site, client, browser):
    table = Table(browser)
    game = client.post("/api/v1/games", json={"game": "danish-canfield", "layout": LAYOUT}).json()
    browser.get(site.url)
    for name, value in client.cookies.items():
        browser.add_cookie({"name": name, "value": value})
    table.open(f"{site.url}/game/{game['id']}")
    table.run("""
        window.errors = [];
        addEventListener("error", (event) => errors.push(event.message));
        addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    """)

    table.type("m")
    table.tap("#menu [popovertarget=preferences]")
    for choice in ["felt-blue", "always-ask", "clock", "sound"]:
        table.tap(f"[value={choice}]")
    table.type(Keys.ESCAPE * 2)

    table.drag('[data-card="QH"]', '[data-card="KS"]')
    table.expect(1, "t1", "QH")
    table.tap("#draw")
    table.expect(2, "w", "QC")
    table.tap('[data-card="QS"]')
    table.wait_for('.target[data-pile="t3"]')
    table.tap('[data-card="KH"]')
    table.expect(3, "t3", "QS")
    table.type("u")
    table.expect(4, "t4", "QS")
    table.type("4f")
    table.expect(5, "fS", "QS")
    table.type("h")
    table.wait_for(".pile.shown")
    table.type("e")
    table.wait_for("#won")
    assert table.run("return errors") == []
    assert client.get(f"/api/v1/games/{game['id']}").json()["status"] == "won"

    table.open(f"{site.url}/deal/glenwood/1")
    table.wait_for(".felt-blue.clock.sound")
    table.run("navigator.share = async (content) => { window.shared = content }")
    table.type("m")
    table.tap("#menu [popovertarget=sharing]")
    table.until("return !document.getAnimations().length")
    table.tap("#sharing [data-share-url]")
    table.until("return window.shared")
    assert table.run("return shared.url") == f"{site.url}/deal/glenwood/1"


def test_a_browser_that_is_too_old_plays_from_the_list_of_moves(site, too_old_browser):
    table = Table(too_old_browser)
    too_old_browser.get(f"{site.url}/deal/glenwood/1")
    assert table.run("return [typeof htmx, scrollY]") == ["undefined", 0]
    assert table.find('[data-card="6S"]').is_displayed()
    table.tap('.plain-moves [value="r1-f"]')
    table.expect(1, "fS", "6S")
    table.tap("#draw")
    table.expect(2, "w", "8D")
