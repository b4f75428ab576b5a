import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, WIDE
from tests.browser.positions import danish
from tests.support.challenges import fresh
from tests.support.clubs import Club
from tests.support.playing import named, start_daily, win
from tests.support.records import POSITIONS, layout_with

LOOKS = pytest.mark.parametrize(("scheme", "viewport"), [("light", WIDE), ("dark", PHONE)])

# Only the violations come back: the rest of axe's report is large, and slow to hand over.
RUN_AXE = """axe.run({ resultTypes: ["violations"] }).then(({ violations }) =>
    violations.flatMap((rule) => rule.nodes.map((node) => [location.href, rule.id, node.html])))"""


def with_axe(table):
    table.page.add_init_script(AXE_SCRIPT)
    return table


def violations(table):
    table.settle()
    return table.page.evaluate(RUN_AXE)


@LOOKS
def test_axe_finds_no_violation_on_any_page(site, new_table, console_errors, scheme, viewport):
    table = with_axe(new_table(color_scheme=scheme, viewport=viewport))
    game = table.page.request.post("/api/v1/daily/glenwood").json()["id"]
    table.page.request.post(f"/api/v1/games/{game}/actions", data={"step": 0, "action": "r1-f"})
    found = violations(table.open("/daily/glenwood")) + violations(table.open(f"/game/{game}"))
    site.go_to("2027-01-16T12:00Z")
    paths = "/ /new /rules/glenwood /rules/canfield /deal/glenwood/1 /deal/danish-canfield/1"
    paths += " /daily/glenwood /daily/glenwood/2027-01-15 /daily/glenwood/archive /stats"
    paths += " /unfinished /games /deal/eagle-wing/1"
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
    table = with_axe(new_table(color_scheme=scheme, viewport=viewport, reduced_motion="reduce"))
    table.open_layout(*danish(w="KH 8H")).click(table.card("8H"))
    found = violations(table)
    sheets = table.page.locator("[popover]").all()
    assert sheets
    for sheet in sheets:
        sheet.evaluate("(sheet) => sheet.showPopover()")
        found += violations(table)

    table.open_layout(**POSITIONS["shuttle"]).page.keyboard.press("d")
    table.expect_step(1)
    found += violations(table)

    runs = {f"f{suit}": " ".join(rank + suit for rank in "A23456789TJQ") for suit in "CDHS"}
    table.open_layout("glenwood", layout_with("w", **runs)).button("Finish").click()
    table.expect_win()
    assert found + violations(table) == []


@LOOKS
def test_axe_finds_no_violation_in_a_review_or_a_solution(new_table, scheme, viewport):
    table = with_axe(new_table(color_scheme=scheme, viewport=viewport, reduced_motion="reduce"))
    table.open_layout(**POSITIONS["trap"]).tap_to(table.click, "QH", "fH")
    table.expect_step(1)
    game = table.page.url
    table.open("/stats").button("Review").click()
    expect(table.notice).to_contain_text("Move 1 lost the game")
    expect(table.page.locator("progress")).to_have_count(0)
    found = violations(table)

    table.open(game).button("More").click()
    table.button("Watch a solution").click()
    table.page.wait_for_url("**/solution*")
    assert found + violations(table) == []


@LOOKS
def test_axe_finds_no_violation_among_friends(site, new_table, scheme, viewport):
    table = with_axe(new_table(color_scheme=scheme, viewport=viewport))
    ada = named(site, "Ada")
    challenge, club = fresh(site, ada), Club(ada)
    win(site, challenge.attempt(ada))
    win(site, start_daily(ada))
    found = violations(table.open(challenge.page)) + violations(table.open(club.link))

    cookies = [{"name": name, "value": ada.cookies[name], "url": site.url} for name in ada.cookies]
    table.page.context.add_cookies(cookies)
    pages = ["/challenges", challenge.page, "/clubs", club.page, f"{club.page}/members"]
    for path in [*pages, "/standings/glenwood"]:
        assert table.page.goto(path).ok
        found += violations(table)
    assert found == []


def test_axe_sees_a_violation_where_there_is_one(new_table):
    table = with_axe(new_table()).open("/new")
    table.page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert [rule for _, rule, _ in violations(table)] == ["button-name"]


def test_each_live_region_at_the_table_is_there_before_it_has_anything_to_say(table):
    page = table.open_layout(*danish()).page
    regions = page.locator("#board").get_by_role("status")
    assert regions.count() == page.locator("#board [role=status]").count()
    expect(regions.and_(page.locator("#offline"))).to_be_empty()


def click_without_a_press(card):
    """As Firefox does for a screen reader: mouse events that count one click, and no pointer's."""
    box = card.bounding_box()
    event = {"detail": 1, "clientX": box["x"] + 12, "clientY": box["y"] + 10}
    for kind in ("mousedown", "mouseup", "click"):
        card.dispatch_event(kind, event)


@pytest.mark.parametrize("before", ["nothing", "a tap", "a drag", "a press with no click"])
def test_a_click_with_no_press_plays_the_card_clicked(table, before):
    table.open_layout(*danish(w="2H"))
    if before == "a tap":
        table.click(table.card("5C"))
    elif before == "a drag":
        table.drag(table.card("5C"), table.pile("s"))
    elif before == "a press with no click":
        for kind in ("pointerdown", "pointerup"):
            table.card("5C").dispatch_event(kind, {"isPrimary": True})
    click_without_a_press(table.card("2H"))
    assert table.log() == ["w-f"]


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
