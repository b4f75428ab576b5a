"""Browsers that keep no cookies, or run no scripts."""

from tests.browser.geometry import SHORT, SIDEWAYS, faults, resize

# As a browser does when it blocks a site's cookies.
_BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError") },
})"""


def test_with_cookies_blocked_the_second_move_names_them(table, console_errors):
    table.page.add_init_script(_BLOCK_STORAGE)
    table.open("/deal/rainbow/1").click("s")
    table.expect_step(1)
    table.page.context.clear_cookies()
    table.click("s")
    table.expect_notice("Allow cookies")
    table.open("about:blank")
    assert {"404" in error for error in console_errors} == {True}
    console_errors.clear()


def test_without_scripts_the_introduction_and_every_move_can_be_reached(client, plain, still):
    resize(plain, *SHORT)
    for game in "glenwood", "danish-canfield":
        assert plain.open(f"/deal/{game}/1").count(".plain-moves button")
        words = plain.read("#notice", "getBoundingClientRect().bottom")
        assert words <= plain.read("#undo", "getBoundingClientRect().top")
        assert faults(plain, [SHORT], may_scroll=True) == []
    assert faults(plain, [SIDEWAYS], may_scroll=True) == []

    # It says to drag only where that works.
    without = plain.read("#notice", "innerText")
    with_scripts = still.show(client.get("/deal/danish-canfield/1")).read("#notice", "innerText")
    assert ("drag" in with_scripts, "list" in with_scripts) == (True, False)
    assert ("drag" in without, "list" in without) == (False, True)
