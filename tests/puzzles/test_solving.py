"""Playing one puzzle on the table."""

import re
from dataclasses import replace
from unittest.mock import patch

import pytest

from app.engine.actions import DRAW, write_line
from app.puzzles import solving
from app.solver.reasons.reason import Claim
from app.solver.reasons.sentences import tell
from tests.puzzles.samples import PASSED, SAMPLES, SPACE, link_of, play, shelve
from tests.support.forms import ask_why_not, form_on
from tests.support.pages import HTMX, piles, select, step, text, values

pytestmark = pytest.mark.site(shared=True)

TRAPS = {
    "sent-home": "send the {played} home.*for the {needy}",
    "space": "a space to the {played}.*for the {needy}",
    "equal-cards": "put the {played} on the {host}.*for the {needy}",
    "reserve": "put the {played} on the {host}.*for the {needy}",
    "covered": "cover the {needy} with the {played}",
    "count": "take the {played}.*skip the {needy}",
    "passed": "draw before playing the {needy}",
}


def mood(reply):
    """The class by which the task is coloured, or kept in view beside a hint."""
    return select(reply, "#puzzle")[0].attributes["class"].split()[2:]


def results(client):
    return [result["solved"] for result in client.get("/me/data").json()["puzzles"]]


@pytest.mark.parametrize("puzzle", [SPACE, PASSED], ids=["danish-canfield", "glenwood"])
def test_every_card_shows_and_the_solution_is_on_record(site, client, puzzle):
    page = client.get(shelve(site, puzzle))
    on_table = {pile: cards.split() for pile, cards in puzzle.layout}
    assert piles(page) == on_table | {"s": []}
    assert len(select(page, "#seen-stock button b")) == len(on_table["s"] + on_table["w"])
    assert select(play(client, page, *puzzle.solution), "#onward")
    assert results(client) == [True]


@pytest.mark.parametrize("puzzle", SAMPLES.values(), ids=SAMPLES)
def test_the_solution_ends_with_the_trap_told(site, client, puzzle):
    ending = client.get(shelve(site, puzzle), params={"line": write_line(puzzle.solution)})
    assert text(ending, "#task").startswith("Solved! The trap")
    assert re.search(TRAPS[puzzle.reason.kind].format(**vars(puzzle.reason)), text(ending, "#task"))
    assert values(ending, "data-targets") == ["{}"]
    assert not select(ending, "#turn[data-can-undo]")
    assert mood(ending) == ["solved"]


@pytest.mark.site
@pytest.mark.parametrize(
    ("claim", "words"),
    [
        (Claim.WRONG_HOST, "was to cover the 8♥ with the 3♠."),
        (Claim.WRONG_BASE, "was to make the 3♠ the base."),
        (Claim.LEFT_IN_RESERVE, "would have left the 8♥ in the reserve for good."),
    ],
)
def test_a_rare_trap_is_told_too(site, client, claim, words):
    puzzle = replace(SPACE, reason=replace(SPACE.reason, claim=claim))
    line = write_line(puzzle.solution[: puzzle.point_in(puzzle.solution)])
    ending = client.get(shelve(site, puzzle), params={"line": line})
    assert text(ending, "#task").startswith(f"Solved! The trap {words}")


def test_the_page_says_what_the_puzzle_is_and_how_it_is_going(site, client):
    page = client.get(link := shelve(site))
    assert text(page, "title").startswith("Puzzle · Danish Canfield")
    assert "this game of Danish Canfield." in str(values(page, "content"))
    assert text(page, "#about") == "Puzzle, difficulty 2 of 4"
    other = select(page, ".other-game")[0].attributes
    assert (other["aria-label"], other["href"]) == ("Puzzles: Glenwood", "/puzzles/glenwood")
    assert select(page, "a.tool")[0].attributes["href"] == "/"
    assert text(page, "#task[autofocus]") == "One tempting move loses. Find the way that wins."
    moved = play(client, page, "draw")
    assert text(moved, "#task:not([autofocus])") == "Good: the game can still be won. Go on."
    assert (mood(page), mood(moved), select(moved, "#onward")) == ([], [], [])
    later = client.get(link_of(moved))
    assert [len(select(each, "#undo[aria-disabled=true]")) for each in (page, later)] == [1, 0]
    assert select(later, ".tool[data-share-url]")[0].attributes["data-share-url"] == site.url + link


def test_a_wrong_move_gets_its_reason_and_another_try_and_stays_a_miss(site, client):
    page = client.get(shelve(site))
    missed = play(client, page, "r1-t3")
    assert text(missed, "#task").startswith(f"That loses. {tell(SPACE.reason).text}")
    assert SPACE.reason.needy.code in values(missed, "data-names")[0]
    assert (piles(missed), step(missed), mood(missed)) == (piles(page), 0, ["missed"])
    assert select(missed, "#turn[data-refused]")
    tiles = ", ".join(f"#{tile} b" for tile in values(missed, "data-tiles")[0].split())
    assert [tile.text() for tile in select(missed, tiles)] == [SPACE.reason.needy.rank.index]
    assert select(play(client, missed, *SPACE.solution), "#onward")
    assert results(client) == [False]


def test_the_address_keeps_the_place_and_moves_can_be_taken_back(site, client):
    link = shelve(site, PASSED)
    moved = play(client, client.get(link), "t3-f")
    assert moved.headers["HX-Replace-Url"] == f"{link}?line=t3-f"
    assert select(moved, "#turn[data-can-undo]")
    assert client.get(f"{link}/hint?line=t3-f").headers["location"] == link_of(moved)
    assert piles(client.get(link_of(moved))) == piles(moved)
    assert [link_of(play(client, moved, action)) for action in ("undo", "restart")] == [link] * 2
    assert "kabale" not in str(client.cookies), "Nothing is stored before a solve or a miss"


def test_several_draws_are_one_action(site, client):
    page = client.get(link := shelve(site, SAMPLES["danish-canfield count"]))
    drawn = play(client, page, "draw:8")
    assert link_of(play(client, drawn, "undo")) == link
    assert select(play(client, drawn, "w-f"), "#onward")
    assert step(play(client, page, "seek")) == 1


def test_a_hint_goes_back_to_the_solutions_way_and_counts_as_a_miss(site, client):
    puzzle = SAMPLES["danish-canfield equal-cards"]
    astray = play(client, client.get(shelve(site, puzzle)), DRAW, "draw:4")
    hinted = form_on(astray, "#ask-hint").send(client, headers=HTMX)
    assert (step(hinted), results(client), mood(hinted)) == (1, [False], ["went-back"])
    assert "Draw 3 times" in text(hinted, "#notice")
    assert "moves were taken back" in text(hinted, "#task")


def test_a_solved_puzzle_gives_no_help_and_its_restart_is_no_result(site, client):
    link, solved = shelve(site), {"line": write_line(SPACE.solution)}
    assert client.post(f"{link}/hint", params=solved).status_code == 422
    assert "Q♥" in text(ask_why_not(client, client.get(link), pile="t2"), "#notice")
    tapped = client.get(f"{link}/needs", params=solved | {"pile": "t2"}, headers=HTMX)
    assert text(tapped, "#notice") == ""
    restarted = play(client, client.get(link, params=solved), "restart")
    assert (link_of(restarted), len(client.cookies)) == (link, 0)


def test_it_is_played_without_javascript(site, client):
    page = client.get(shelve(site, PASSED))
    assert "That loses." in text(form_on(page, "#play", action="draw").send(client), "#task")
    for move in map(str, PASSED.solution):
        assert f'value="{move}"' in page.text
        page = form_on(page, "#play", action=move).send(client, follow_redirects=True)
    assert "Solved!" in text(page, "#task")
    assert values(page, "data-share-url")[0] == site.url + page.url.path


def test_a_move_that_cannot_be_judged_is_taken_back_and_is_no_miss(site, client):
    page = client.get(shelve(site, SAMPLES["glenwood equal-cards"]))
    with patch.object(site.solver, "is_busy", True):
        reply = play(client, page, "draw:3")
    assert "could not tell" in text(reply, "#notice")
    assert (step(reply), len(client.cookies)) == (0, 0)


@pytest.mark.parametrize(
    ("before", "action", "words"),
    [
        ("", "finish", "you make each move yourself"),
        ("", "undo", "nothing to undo"),
        ("", "sideways", "is not an action"),
        ("", "t3-t1", "no card in t3"),
        ("draw,w-t3", "draw", "This puzzle is solved."),
        ("draw:4,draw:4", "draw", "too many moves"),
    ],
)
def test_a_refused_action_changes_nothing(site, client, before, action, words, monkeypatch):
    monkeypatch.setattr(solving, "MOST_MOVES", 8)
    page = client.get(shelve(site), params={"line": before})
    reply = play(client, page, action)
    assert words in text(reply, "#notice")
    assert link_of(reply) == link_of(page)


def test_an_address_cannot_call_a_lost_position_solved(site, client):
    link = shelve(site, SAMPLES["danish-canfield reserve"])
    page = client.get(link, params={"line": "w-t3,draw,w-t4,r1-t4,draw,t1-t3:2,r1-t1"})
    assert (link_of(page), select(page, "#onward")) == (link, [])


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("/puzzles/demon", 422, "There are no puzzles of Demon."),
        ("/puzzles/chess", 422, "There is no game called"),
        ("/puzzles/glenwood?kind=count", 422, "no puzzles of that kind"),
        ("/puzzles?kind=luck", 422, "“kind” is not valid"),
        ("/puzzles/glenwood/000000000000", 404, "no such puzzle"),
        ("/puzzles/glenwood/%00", 404, "no such puzzle"),
        ("/puzzles/glenwood/{id}", 404, "no such puzzle"),
        ("{}?line=undo", 422, "is not a move"),
        ("{}?line=t3-t1", 422, "no card in t3"),
    ],
)
def test_a_bad_address_is_explained(site, client, address, status, words):
    link = shelve(site)
    page = client.get(address.format(link, id=link.rpartition("/")[2]))
    assert (page.status_code, words in text(page, "[role=alert]")) == (status, True)
