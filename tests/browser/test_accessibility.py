from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, WIDE
from tests.browser.positions import danish
from tests.browser.table import as_player
from tests.support.challenges import fresh
from tests.support.clubs import Club
from tests.support.playing import named, start, start_daily, win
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


def in_the_other_look(table):
    """Light on a wide screen and dark on a phone take turns."""
    scheme, viewport = ("dark", PHONE) if table.page.viewport_size == WIDE else ("light", WIDE)
    table.page.emulate_media(color_scheme=scheme)
    table.page.set_viewport_size(viewport)
    return table


def in_both_looks(table, part=None):
    return violations(table, part) + violations(in_the_other_look(table), part, RULES_OF_LOOKS)


def on_pages(table, paths):
    """Each in one look, for pages whose parts are all met in both looks elsewhere.

    The header and the footer are alike on all, so they are left out.
    """
    found = []
    for path in paths:
        assert in_the_other_look(table).page.goto(path).ok, path
        found += violations(table, "main")
    return found


def test_axe_finds_no_violation_on_any_page(site, table, console_errors):
    with_axe(table)
    game = table.page.request.post("/api/v1/daily/glenwood").json()["id"]
    table.page.request.post(f"/api/v1/games/{game}/actions", data={"step": 0, "action": "r1-f"})
    found = in_both_looks(table.open("/daily/glenwood")) + violations(table.open(f"/game/{game}"))
    site.go_to("2027-01-16T12:00Z")
    paths = "/new /rules/glenwood /daily/glenwood/2027-01-15 /daily/glenwood/archive /unfinished"
    paths += f" /games /deal/eagle-wing/1 /replay/{game}?step=1 /api/docs"
    found += on_pages(table, paths.split())
    for path in "/", "/stats", "/me":
        found += in_both_looks(table.open(path))
    with table.page.expect_navigation():
        table.button("Make a recovery code").click()
    found += violations(table, "main")
    assert console_errors == []
    assert found + violations(table.open("/nowhere")) == []
    console_errors.clear()

    table.page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert [rule for _, rule, _ in violations(table, "main")] == ["button-name"]


def test_axe_finds_no_violation_in_any_state_of_the_table(table):
    with_axe(table)
    table.open_layout(*danish(w="KH 8H")).click(table.card("8H"))
    found = in_both_looks(table)
    sheets = table.page.locator("[popover]").all()
    assert sheets
    for sheet in sheets:
        sheet.evaluate("(sheet) => sheet.showPopover()")
        found += violations(in_the_other_look(table), "#" + sheet.get_attribute("id"))

    table.open_layout(**POSITIONS["shuttle"], after=["draw"])
    found += in_both_looks(table, ".messages")

    runs = {f"f{suit}": " ".join(rank + suit for rank in "A23456789TJQ") for suit in "CDHS"}
    table.open_layout("glenwood", layout_with("w", **runs)).button("Finish").click()
    table.expect_win()
    assert found + in_both_looks(table, ".messages") == []


def test_axe_finds_no_violation_in_a_review_or_a_solution(site, client, table):
    with_axe(table)
    game = start(client, **POSITIONS["trap"]).play("t3-f")
    as_player(site, table, client).open(game.ask("review", headers={}).headers["location"])
    table.page.get_by_role("link", name="Whole game").click()
    expect(table.notice).to_contain_text("Move 1 lost the game")
    expect(table.page.locator("progress")).to_have_count(0)
    found = in_both_looks(table)

    assert found + on_pages(table, [game.ask("solution", headers={}).headers["location"]]) == []


def test_axe_finds_no_violation_among_friends(site, table):
    with_axe(table)
    ada = named(site, "Ada")
    challenge, club = fresh(site, ada), Club(ada)
    win(site, challenge.attempt(ada))
    win(site, start_daily(ada))
    found = on_pages(table, [challenge.page, club.link])

    found += in_both_looks(as_player(site, table, ada).open(challenge.page))
    pages = ["/challenges", "/clubs", club.page, f"{club.page}/members", "/standings/glenwood"]
    assert found + on_pages(table, pages) == []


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
    # A live region must be there before it has anything to say.
    regions = table.page.locator("#board").get_by_role("status")
    assert regions.count() == table.page.locator("#board [role=status]").count() > 0
    expect(regions.and_(table.page.locator("#offline"))).to_be_empty()
