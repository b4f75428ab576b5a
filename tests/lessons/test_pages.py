"""The lessons' pages, with and without htmx."""

import pytest
from sqlalchemy import func
from sqlalchemy import select as select_rows

from app.lessons.courses import COURSES
from app.store import tables
from tests.support.pages import HTMX, is_helpful_page, piles, select, step, text, values

pytestmark = pytest.mark.site(shared=True)

RESERVE = "/learn/danish-canfield?lesson=3"


def attribute(reply, selector, name):
    return select(reply, selector)[0].attributes[name]


def submit(client, page, form, **fields):
    """As a browser without JavaScript would."""
    hidden = {i.attributes["name"]: i.attributes["value"] for i in select(page, f"{form} input")}
    address = attribute(page, form, "action")
    return client.post(address, data=hidden | fields, follow_redirects=True)


def rows(site):
    with site.db.read() as tx:
        counted = tables.players, tables.games
        return [tx.scalar(select_rows(func.count()).select_from(table)) for table in counted]


@pytest.mark.parametrize("rules", COURSES, ids=lambda rules: rules.name)
def test_a_course_is_played_by_its_forms_and_stores_nothing(site, client, rules):
    address, before = f"/learn/{rules.name}", rows(site)
    for lesson in COURSES[rules]:
        page = client.get(address)
        for task in lesson.steps:
            assert text(page, "#task").startswith(english(task.task))
            assert task.right in [
                b.attributes["value"] for b in select(page, "button[name=action]")
            ]
            assert not select(page, "#onward, #lesson.done, #finish, [data-can-collect]")
            assert ("Tap or drag." in text(page, "#task")) == (task is COURSES[rules][0].steps[0])
            assert bool(select(page, "#seen-stock")) == lesson.shows_stock
            page = submit(client, page, "#play", action=task.right)
            assert page.history[0].status_code == 303
        assert text(page, "#lesson.done #task") == english(lesson.moral)
        address = select(page, "#onward")[0].attributes.get("href")
    assert (rows(site), dict(client.cookies)) == (before, {})
    assert float(attribute(page, "progress", "value")) == int(attribute(page, "progress", "max"))
    assert attribute(page, "#onward", "form") == "easy-deal"


def english(words):
    return words.template % words.values


@pytest.mark.parametrize("step", [0, 3], ids=["task", "moral"])
def test_a_lessons_words_are_translated(client, step):
    page = client.get(f"{RESERVE}&step={step}", headers={"Accept-Language": "da"})
    assert "hjælpebunke" in text(page, "#task").lower()


@pytest.mark.site
def test_a_course_ends_in_an_easy_deal(client):
    dealt = submit(client, client.get("/learn/glenwood?lesson=7&step=5"), "#easy-deal")
    assert dealt.url.path.startswith("/deal/glenwood/")
    assert "Easy" in text(dealt, "hgroup")


@pytest.mark.parametrize(
    ("action", "reason", "headers", "status"),
    [
        ("w-t2", "8♥ blocks the reserve.", HTMX, 200),
        ("draw", "No need to draw", {}, 422),
        ("w-t1", "The 8♦ needs a black 9.", {}, 422),
        ("collect", "one move at a time", HTMX, 200),
        ("<b>", "“<b>” is not an action.", {}, 422),
    ],
)
def test_a_wrong_move_gets_its_reason_and_another_try(client, headers, status, action, reason):
    before = client.get(RESERVE)
    reply = client.post(RESERVE, data={"step": 0, "action": action}, headers=headers)
    assert reason in text(reply, "#notice")
    assert (reply.status_code, step(reply), piles(reply)) == (status, 0, piles(before))
    assert text(reply, "#task") == text(before, "#task")


def test_a_retry_and_a_reload_keep_the_place(client):
    move = {"step": 0, "action": "r1-t2"}
    first, again = (client.post(RESERVE, data=move, headers=HTMX) for _ in range(2))
    reloaded = client.get(again.headers["HX-Push-Url"])
    assert first.text == again.text
    assert text(first, "#announcement").startswith("8♥ onto 9♣ in tableau pile 2.")
    assert (step(reloaded), piles(reloaded)) == (1, piles(first))
    assert attribute(first, "progress", "value") == attribute(reloaded, "progress", "value")
    assert [len(select(each, "#task[autofocus]")) for each in (first, reloaded)] == [0, 1]


def test_a_lesson_says_how_far_the_course_has_come_and_leads_to_its_neighbours(client):
    page = client.get(f"{RESERVE}&step=1")
    tools = {tool.text(): tool.attributes["href"] for tool in select(page, "a.tool")}
    assert (tools["Back"], tools["Skip"]) == (RESERVE.replace("3", "2"), RESERVE.replace("3", "4"))
    assert text(page, "hgroup p").startswith("3/7 · ")
    assert float(attribute(page, "progress", "value")) == pytest.approx(2 + 1 / 3)
    assert text(page, "title").startswith(f"{text(page, 'hgroup p')} · Learn Danish Canfield")
    assert attribute(page, "[name=description]", "content").startswith("Learn Danish Canfield in")


@pytest.mark.parametrize(
    ("number", "links", "buttons"),
    [
        (1, "Leave Skip", "Back Hint More"),
        (2, "Leave Back Skip", "Hint More"),
        (6, "Leave Back Skip", "Hint More"),
        (7, "Leave Back", "Hint Play More"),
    ],
)
def test_no_link_leads_past_either_end_of_a_course(client, number, links, buttons):
    page = client.get(f"/learn/glenwood?lesson={number}")
    for tools, names in ("a.tool", links), ("button.tool", buttons):
        assert [tool.text() for tool in select(page, tools)] == names.split()


def test_a_hint_names_the_right_move_and_its_address_leads_back(client):
    hinted = submit(client, client.get(f"{RESERVE}&step=1"), "#ask-hint")
    assert "3♠ to its foundation" in text(hinted, "#notice")
    assert step(client.get(hinted.url, follow_redirects=True)) == 1
    late = submit(client, client.get(f"{RESERVE}&step=3"), "#ask-hint")
    assert text(late, "#notice") == "This lesson is done."


@pytest.mark.parametrize("path", ["/", "/rules/glenwood", "/deal/glenwood/1"])
def test_a_newcomer_is_offered_the_lessons_and_can_come_back(client, path):
    (link,) = [link for link in values(client.get(path), "href") if "/learn/" in link]
    assert attribute(client.get(link), ".tool", "href") == path


@pytest.mark.parametrize(
    "path", ["/rules/rainbow", "/deal/rainbow/1", "/deal/glenwood/1?rules=partial-runs"]
)
def test_no_lessons_are_offered_under_other_rules(client, path):
    assert "/learn/" not in client.get(path).text


@pytest.mark.parametrize(
    ("came_from", "way_out"), [("/deal/glenwood/1", "/deal/glenwood/1"), ("//example.com", "/")]
)
def test_leaving_goes_back_to_a_page_of_this_site(client, came_from, way_out):
    page = client.get("/learn/glenwood", params={"came_from": came_from})
    page = submit(client, page, "#play", action="r2-f")
    (skip,) = [tool for tool in select(page, ".tool") if tool.text() == "Skip"]
    assert attribute(client.get(skip.attributes["href"]), ".tool", "href") == way_out


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ("/learn/rainbow", "Rainbow has no lessons."),
        ("/learn/glenwood?lesson=8", "The lessons go from 1 to 7."),
        ("/learn/glenwood?lesson=0", "The lessons go from 1 to 7."),
        ("/learn/glenwood?step=-1", "steps go from 0 to 3."),
        ("/learn/glenwood?step=4", "steps go from 0 to 3."),
    ],
)
def test_an_address_of_no_lesson_says_so(client, address, reason):
    reply = client.get(address)
    assert (reply.status_code, is_helpful_page(reply)) == (404, True)
    assert reason in text(reply, "main")
