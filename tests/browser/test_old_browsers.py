"""Chromium with abilities taken away. tests/other_browsers has browsers that truly lack them."""

_WITHOUT_POPOVERS = """
    delete HTMLElement.prototype.popover;
    addEventListener("DOMContentLoaded", () => {
        for (const it of document.querySelectorAll(".sheet")) it.removeAttribute("popover");
    });
"""


def test_without_popovers_a_sheet_opens_as_a_dialog_and_a_tap_beside_it_closes_it(timed):
    page = timed.page
    page.add_init_script(_WITHOUT_POPOVERS)
    timed.open("/deal/glenwood/1")
    for beside in (-0.1, 0.5), (1.1, 0.5), (0.5, -0.1), (0.5, 1.1):
        page.keyboard.press("m")
        box = timed.read("#menu:modal", "getBoundingClientRect().toJSON()")
        for across, down, left_open in (0.5, 0.5, 1), (*beside, 0):
            x, y = box["x"] + box["width"] * across, box["y"] + box["height"] * down
            tap = f"new MouseEvent('click', {{ bubbles: true, clientX: {x}, clientY: {y} }})"
            timed.read("#menu", f"dispatchEvent({tap})")
            assert timed.count(":modal") == left_open
    page.keyboard.press("m")
    timed.read("#menu [popovertarget=menu]", "click()")
    assert timed.count(":modal") == 0


def test_one_that_is_too_old_runs_no_script_and_gets_the_list_of_moves(table, console_errors):
    table.page.add_init_script("CSS.supports = () => false")
    table.open("/deal/glenwood/1")
    assert (table.page.evaluate("typeof htmx"), table.count("[data-scripted]")) == ("undefined", 0)
    table.page.click(".plain-moves [value=r1-f]")
    table.expect_step(1)
    console_errors[:] = [error for error in console_errors if "script-src 'none'" not in error]


def test_one_that_cannot_copy_selects_the_link_and_does_not_say_that_it_has(timed):
    page = timed.open("/deal/glenwood/1").page
    page.evaluate("delete Navigator.prototype.clipboard")
    for can_copy in True, False:
        page.evaluate("(can) => { document.execCommand = () => can }", can_copy)
        timed.read("[data-share-url]", "click()")
        timed.run_for(150)
        assert bool(timed.read("#share-status", "textContent")) == can_copy
        assert timed.read("#share-text", "selectionStart") == 0
        assert timed.read("#share-text", "selectionEnd") >= len(page.url)
