"""Browsers that keep no cookies, or run no scripts."""

from playwright.sync_api import expect

# As a browser does when it blocks a site's cookies.
_BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError") },
})"""


def test_with_cookies_blocked_the_second_move_names_them(table, console_errors):
    table.page.add_init_script(_BLOCK_STORAGE)
    table.open("/deal/rainbow/1").click(table.pile("s"))
    table.expect_step(1)
    table.page.context.clear_cookies()
    table.click(table.pile("s"))
    expect(table.notice).to_contain_text("Allow cookies")
    table.open("about:blank")
    assert {"404" in error for error in console_errors} == {True}
    console_errors.clear()


def test_the_introduction_says_to_drag_only_where_that_works(table, new_table):
    plain = new_table(java_script_enabled=False)
    with_scripts, without = (t.open("/deal/rainbow/1").notice.inner_text() for t in (table, plain))
    assert ("drag" in with_scripts, "list" in with_scripts) == (True, False)
    assert ("drag" in without, "list" in without) == (False, True)
