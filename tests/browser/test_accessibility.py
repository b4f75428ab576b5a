from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, WIDE
from tests.browser.positions import danish
from tests.support.challenges import fresh
from tests.support.clubs import Club
from tests.support.playing import named, start_daily, win
from tests.support.records import POSITIONS, layout_with

# Only the violations come back: the rest of axe's report is large, and slow to hand over.
RUN_AXE = """([part, runOnly]) => axe
    .run(part ?? document, { resultTypes: ["violations"], ...(runOnly && { runOnly }) })
    .then(({ violations }) => violations
        .flatMap((rule) => rule.nodes.map((node) => [location.href, rule.id, node.html])))"""
# The rules that other colours can break, or a layout that hides words or scrolls.
RULES_OF_LOOKS = [
    "color-contrast",
    "link-in-text-block",
    "scrollable-region-focusable",
    "button-name",
    "link-name",
    "label",
]


def with_axe(table):
    table.page.add_init_script(AXE_SCRIPT)
    return table


def violations(table, part=None, rules=None):
    table.settle()
    return table.page.evaluate(RUN_AXE, [part, rules])


def in_both_looks(table, part=None):
    """The violations when light on a wide screen, and when dark on a phone."""
    found = violations(table, part)
    scheme, viewport = ("dark", PHONE) if table.page.viewport_size == WIDE else ("light", WIDE)
    table.page.emulate_media(color_scheme=scheme)
    table.page.set_viewport_size(viewport)
    return found + violations(table, part, RULES_OF_LOOKS)


def test_axe_finds_no_violation_on_any_page(site, table, console_errors):
    with_axe(table)
    game = table.page.request.post("/api/v1/daily/glenwood").json()["id"]
    table.page.request.post(f"/api/v1/games/{game}/actions", data={"step": 0, "action": "r1-f"})
    found = in_both_looks(table.open("/daily/glenwood")) + in_both_looks(
        table.open(f"/game/{game}")
    )
    site.go_to("2027-01-16T12:00Z")
    paths = "/ /new /rules/glenwood /deal/glenwood/1"
    paths += " /daily/glenwood /daily/glenwood/2027-01-15 /daily/glenwood/archive /stats"
    paths += " /unfinished /games /deal/eagle-wing/1"
    for path in [*paths.split(), f"/replay/{game}?step=1", "/api/docs", "/me"]:
        found += in_both_looks(table.open(path))
    with table.page.expect_navigation():
        table.button("Make a recovery code").click()
    found += in_both_looks(table)
    assert console_errors == []
    assert found + in_both_looks(table.open("/nowhere")) == []
    console_errors.clear()


def test_axe_finds_no_violation_in_any_state_of_the_table(table):
    with_axe(table)
    table.open_layout(*danish(w="KH 8H")).click(table.card("8H"))
    found = in_both_looks(table)
    sheets = table.page.locator("[popover]").all()
    assert sheets
    for sheet in sheets:
        sheet.evaluate("(sheet) => sheet.showPopover()")
        found += in_both_looks(table, "#" + sheet.get_attribute("id"))

    table.open_layout(**POSITIONS["shuttle"]).page.keyboard.press("d")
    table.expect_step(1)
    found += in_both_looks(table, ".messages")

    runs = {f"f{suit}": " ".join(rank + suit for rank in "A23456789TJQ") for suit in "CDHS"}
    table.open_layout("glenwood", layout_with("w", **runs)).button("Finish").click()
    table.expect_win()
    assert found + in_both_looks(table) == []


def test_axe_finds_no_violation_in_a_review_or_a_solution(table):
    with_axe(table)
    table.open_layout(**POSITIONS["trap"]).tap_to(table.click, "QH", "fH")
    table.expect_step(1)
    game = table.page.url
    table.open("/stats").button("Review").click()
    table.page.get_by_role("link", name="Whole game").click()
    expect(table.notice).to_contain_text("Move 1 lost the game")
    expect(table.page.locator("progress")).to_have_count(0)
    found = in_both_looks(table)

    table.open(game).button("More").click()
    table.button("Watch a solution").click()
    table.page.wait_for_url("**/solution*")
    assert found + in_both_looks(table) == []


def test_axe_finds_no_violation_among_friends(site, table):
    with_axe(table)
    ada = named(site, "Ada")
    challenge, club = fresh(site, ada), Club(ada)
    win(site, challenge.attempt(ada))
    win(site, start_daily(ada))
    found = in_both_looks(table.open(challenge.page)) + in_both_looks(table.open(club.link))

    cookies = [{"name": name, "value": ada.cookies[name], "url": site.url} for name in ada.cookies]
    table.page.context.add_cookies(cookies)
    pages = ["/challenges", challenge.page, "/clubs", club.page, f"{club.page}/members"]
    for path in [*pages, "/standings/glenwood"]:
        assert table.page.goto(path).ok
        found += in_both_looks(table)
    assert found == []


def test_axe_sees_a_violation_where_there_is_one(new_table):
    table = with_axe(new_table()).open("/new")
    table.page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert [rule for _, rule, _ in violations(table)] == ["button-name"]


def test_each_live_region_at_the_table_is_there_before_it_has_anything_to_say(table):
    page = table.open_layout(*danish()).page
    regions = page.locator("#board").get_by_role("status")
    assert regions.count() == page.locator("#board [role=status]").count() > 0
    expect(regions.and_(page.locator("#offline"))).to_be_empty()


def click_without_a_press(card):
    """As Firefox does for a screen reader: mouse events that count one click, and no pointer's."""
    box = card.bounding_box()
    event = {"detail": 1, "clientX": box["x"] + 12, "clientY": box["y"] + 10}
    for kind in ("mousedown", "mouseup", "click"):
        card.dispatch_event(kind, event)


def test_a_click_with_no_press_plays_the_card_clicked_whatever_came_before(table):
    def press_with_no_click():
        for kind in ("pointerdown", "pointerup"):
            table.card("5C").dispatch_event(kind, {"isPrimary": True})

    table.open_layout(*danish(w="2S 2C 2D 2H"))
    before_each_card = {
        "2H": lambda: None,
        "2D": lambda: table.click(table.card("5C")),
        "2C": lambda: table.drag(table.card("5C"), table.pile("s")),
        "2S": press_with_no_click,
    }
    for step, (code, before) in enumerate(before_each_card.items(), start=1):
        before()
        click_without_a_press(table.card(code))
        table.expect_step(step)
    assert table.log() == ["w-f"] * 4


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
