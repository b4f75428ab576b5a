import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.chromium import PHONE, WIDE
from tests.browser.positions import danish
from tests.support.records import POSITIONS, layout_with

LOOKS = pytest.mark.parametrize(("scheme", "viewport"), [("light", WIDE), ("dark", PHONE)])


def violations(table):
    table.settle()
    found = Axe().run(table.page).response["violations"]
    return [(table.page.url, rule["id"], node["html"]) for rule in found for node in rule["nodes"]]


@LOOKS
def test_axe_finds_no_violation_on_any_page(site, new_table, console_errors, scheme, viewport):
    table = new_table(color_scheme=scheme, viewport=viewport)
    game = table.page.request.post("/api/v1/daily/glenwood").json()["id"]
    table.page.request.post(f"/api/v1/games/{game}/actions", data={"step": 0, "action": "r1-f"})
    found = violations(table.open("/daily/glenwood")) + violations(table.open(f"/game/{game}"))
    site.go_to("2027-01-16T12:00Z")
    paths = "/ /new /rules/glenwood /rules/canfield /deal/glenwood/1 /deal/danish-canfield/1"
    paths += " /daily/glenwood /daily/glenwood/2027-01-15 /daily/glenwood/archive /stats"
    for path in [*paths.split(), f"/replay/{game}?step=1", "/api/docs", "/me"]:
        found += violations(table.open(path))
    with table.page.expect_navigation():
        table.button("Make a recovery code").click()
    found += violations(table)
    assert console_errors == []
    assert found + violations(table.open("/nowhere")) == []
    console_errors.clear()


@LOOKS
def test_axe_finds_no_violation_in_any_state_of_the_table(new_table, scheme, viewport):
    table = new_table(color_scheme=scheme, viewport=viewport, reduced_motion="reduce")
    table.open_layout(*danish(w="KH 8H")).click(table.card("8H"))
    found = violations(table)
    for sheet in table.page.locator("[popover]").all():
        sheet.evaluate("(sheet) => sheet.showPopover()")
        found += violations(table)

    table.open_layout(**POSITIONS["shuttle"]).page.keyboard.press("d")
    table.expect_step(1)
    found += violations(table)

    runs = {f"f{suit}": " ".join(rank + suit for rank in "A23456789TJQ") for suit in "CDHS"}
    table.open_layout("glenwood", layout_with("w", **runs)).button("Finish").click()
    table.expect_win()
    assert found + violations(table) == []


def test_a_screen_reader_hears_each_pile_and_card_by_name(table):
    table.open_layout(*danish(r1="KH QD", t1="9C 8H", t4=""))
    tree = table.page.locator("#board").aria_snapshot()
    for pile in [
        'group "reserve, 2 cards":\n    - button "queen of diamonds"',
        'group "tableau pile 1":\n    - button "9 of clubs": "9"\n    - button "8 of hearts"',
        'group "tableau pile 4":\n    - button "empty"',
        'group "foundation of spades":\n    - button "ace of spades"',
    ]:
        assert pile in tree
