"""Puzzles that the maker has really found, one of each game and kind, so that no test searches."""

from dataclasses import replace
from pathlib import Path

from pydantic import TypeAdapter

from app.puzzles import puzzles
from app.solver.puzzles.puzzle import Puzzle
from tests.support.forms import form_on
from tests.support.pages import HTMX, select

_LINES = Path(__file__).with_suffix(".jsonl").read_text().splitlines()
SAMPLES = {
    f"{puzzle.game} {puzzle.reason.kind}": puzzle
    for puzzle in map(TypeAdapter(Puzzle).validate_json, _LINES)
}
# `r1-t3` loses, and `draw w-t3` solves it.
SPACE = SAMPLES["danish-canfield space"]
# `draw` loses, and `t3-f w-t3` solves it.
PASSED = SAMPLES["glenwood passed"]


def shelve(site, puzzle=SPACE):
    """Returns its link."""
    return f"/puzzles/{puzzle.game}/{puzzles.add(site.db, puzzle, site.now).id}"


def shelve_copies(site, puzzle, difficulties):
    with site.db.write() as tx:
        for number, difficulty in enumerate(difficulties):
            copy = puzzles.StoredPuzzle(f"{number:012}", replace(puzzle, difficulty=difficulty))
            puzzles.put(tx, copy, site.now)


def link_of(page):
    return select(page, "#forms")[0].attributes["data-address"]


def play(client, page, *actions):
    """As the table sends them."""
    for action in actions:
        page = form_on(page, "#play", action=str(action)).send(client, headers=HTMX)
        assert page.status_code == 200, page.text
    return page
