from playwright.sync_api import expect

from tests.browser.positions import danish
from tests.support.challenges import fresh
from tests.support.clubs import Club
from tests.support.playing import named, start, start_daily, win
from tests.support.records import POSITIONS, layout_with


def on_pages(still, client, paths):
    """Half are seen in each look. Their parts are all met in both looks elsewhere.

    The header and the footer are alike on all, so they are left out.
    """
    found = []
    for half in paths[::2], paths[1::2]:
        still.in_the_other_look()
        for path in half:
            found += still.show(client.get(path)).violations("main")
    return found


def test_axe_finds_no_violation_on_any_page(site, client, still):
    game = start_daily(client).play("r1-f")
    found = still.show(client.get("/daily/glenwood")).violations_in_both_looks()
    found += still.show(client.get(game.page)).violations("header, .messages")
    site.go_to("2027-01-16T12:00Z")
    for path in "/", "/stats", "/me":
        found += still.show(client.get(path)).violations_in_both_looks("main")
    paths = "/new /rules/glenwood /daily/glenwood/2027-01-15 /daily/glenwood/archive /unfinished"
    paths += f" /games /deal/eagle-wing/1 /replay/{game.id}?step=1 /api/docs"
    found += on_pages(still, client, paths.split())
    found += still.show(client.post("/me/code", follow_redirects=True)).violations("main")
    assert found + still.show(client.get("/nowhere"), status=404).violations() == []

    still.page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert [rule for _, rule, _ in still.violations("main")] == ["button-name"]


def test_axe_finds_no_violation_in_any_state_of_the_table(client, table, still):
    table.open_layout(*danish(w="KH 8H")).click("8H")
    found = still.copy(table).violations_in_both_looks()
    sheets = still.page.evaluate("[...document.querySelectorAll('[popover]')].map((s) => s.id)")
    assert sheets
    for half in sheets[::2], sheets[1::2]:
        still.in_the_other_look()
        for sheet in half:
            still.read(f"#{sheet}", "showPopover()")
            found += still.violations(f"#{sheet}")

    runs = {f"f{suit}": " ".join(rank + suit for rank in "A23456789TJQ") for suit in "CDHS"}
    stuck = start(client, **POSITIONS["shuttle"]).play("draw")
    won = start(client, "glenwood", layout=layout_with("w", **runs)).play("finish")
    for game in stuck, won:
        found += still.show(client.get(game.page)).violations_in_both_looks(".messages")
    assert found == []


def test_axe_finds_no_violation_among_friends(site, still):
    ada = named(site, "Ada")
    challenge, club = fresh(site, ada), Club(ada)
    win(site, challenge.attempt(ada))
    win(site, start_daily(ada))
    found = on_pages(still, site.client(), [challenge.page, club.link])

    found += still.show(ada.get(challenge.page)).violations_in_both_looks("main")
    pages = ["/challenges", "/clubs", club.page, f"{club.page}/members", "/standings/glenwood"]
    assert found + on_pages(still, ada, pages) == []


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
        "2D": lambda: table.click("5C"),
        "2C": lambda: table.drag("5C", "s"),
        "2S": press_with_no_click,
    }
    for step, (code, before) in enumerate(before_each_card.items(), start=1):
        before()
        click_without_a_press(table.card(code))
        table.expect_step(step)
    assert table.log() == ["w-f"] * 4


def test_a_screen_reader_hears_each_pile_and_card_by_name(client, still):
    table = still.show_layout(client, *danish(r1="KH QD", t1="9C 8H", t4=""))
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
