"""The limits that the manual states are the code's.

Other tests take a limit from the code, so they would pass whatever it were.
"""

import re
from pathlib import Path

import pytest

from app import deadline
from app.challenges import tournaments
from app.clock import DAY, HOUR, MINUTE, SECOND
from app.clubs import clubs
from app.contests import helped
from app.engine import actions
from app.host import hosts, site
from app.hosting import daily_backups
from app.me import receipts
from app.people import limits, names, sign_in_links
from app.people.limits import ALLOWANCE, Limit
from app.play import access, logbook
from app.puzzles import own, puzzles, results
from app.solver import queue, solve, stretches
from app.solver.puzzles import puzzle
from app.store import database
from app.web.common import cookies, door, solver_share
from app.web.site import guards

DOCS = Path(__file__).parents[1] / "docs"
IN_WORDS = {1: "an?", 2: "two", 3: "three", 6: "six", 8: "eight", 10: "ten"}

# Patterns, in which # stands for the figure.
STATED = {
    "playing/daily.md": {
        "during its day and for # hour after": access.GRACE / HOUR,
        "A break counts as # minute": logbook.MAX_GAP / MINUTE,
    },
    "playing/friends.md": {
        "A club can have # members": clubs.MAX_MEMBERS,
        "a player # clubs": clubs.MAX_CLUBS_EACH,
    },
    "playing/help.md": {
        "a plan of up to # moves": stretches.LONGEST_STRETCH,
        "# solves take you a step up": results.SOLVES_TO_A_STEP,
        "the site's newest # of its game": puzzles.MOST_PUZZLES,
        "# days after the game's last move": own.COMES_BACK_AFTER / DAY,
        "shows within # moves": puzzle.LONGEST_SOLUTION,
    },
    "playing/players.md": {
        "name of up to # characters": names.MAX_LENGTH,
        "lasts for # days": cookies.LONGEST_SECONDS * SECOND / DAY,
        "works once, for # minutes": sign_in_links.OWN_LINK_LASTS / MINUTE,
        "more than # actions": helped.MOST_ACTIONS_IN_A_FALSE_START,
    },
    "hosting/backups.md": {"# MB free": daily_backups.ROOM_FOR_PLAY / 1e6},
    "hosting/host.md": {
        "once, for # minutes": hosts.LINK_LASTS / MINUTE,
        "It works once, for # day": sign_in_links.HOSTS_LINK_LASTS / DAY,
    },
    "hosting/running.md": {
        "In # minutes, one address": limits.WINDOW_SECONDS / 60,
        "New players . #": ALLOWANCE[Limit.PLAYERS],
        "New games and puzzles . #": ALLOWANCE[Limit.GAMES],
        "New challenges, .*? # of each": ALLOWANCE[Limit.CHALLENGES],
        "recovery attempts, .*? # of each": ALLOWANCE[Limit.RECOVERIES],
        "new sign-in links, .*? # of each": ALLOWANCE[Limit.LINKS],
        "a link that does not work . # of each": ALLOWANCE[Limit.WRONG_LINKS],
        "New clubs . #": ALLOWANCE[Limit.CLUBS],
        "Downloads of data . #": ALLOWANCE[Limit.DOWNLOADS],
        "puzzles and help . # s": ALLOWANCE[Limit.SOLVER_SECONDS],
        "for the coach . # s": ALLOWANCE[Limit.COACH_SECONDS],
        "Up to # requests may wait": solver_share.MOST_WAITING,
        "# of them from one address": solver_share.MOST_WAITING_FROM_AN_ADDRESS,
    },
    "hosting/scaling.md": {"up to # connections": database.MOST_CONNECTIONS},
    "programs/api.md": {
        "within # seconds": guards.SECONDS_FOR_BODY,
        "its # actions": logbook.MAX_ACTIONS,
        "# KiB of body": guards.MAX_BODY_KIB,
        "# KiB of headers": guards.MAX_HEADERS_KIB,
        "a club's #, each": clubs.MAX_NAME_LENGTH,
        "each in # bytes": names.MAX_BYTES,
        "title has #,": tournaments.MAX_TITLE_LENGTH,
    },
    "programs/notation.md": {"N draws, from 1 to #": actions.MOST_DRAWS},
    "programs/pages.md": {"of up to # characters": site.MAX_NAME_LENGTH},
    "code/architecture.md": {"# seconds from its arrival": deadline.WAIT_SECONDS},
    "code/requests.md": {
        "keeps the answer for # hour": receipts.KEPT_FOR / HOUR,
        "again every # seconds": door.REMEMBERED_FOR / SECOND,
    },
    "code/solver.md": {
        "when # seconds of turns": queue.MOST_SECONDS_AHEAD,
        "when it holds # MB": solve.MOST_BYTES / 2**20,
    },
}


@pytest.mark.parametrize("page", STATED)
def test_a_page_states_the_limits_that_the_code_has(page):
    prose = " ".join((DOCS / page).read_text().split())
    for words, limit in STATED[page].items():
        figure = IN_WORDS.get(limit, f"{limit:,g}")
        assert re.search(rf"\b{words.replace('#', figure)}(?!\w)", prose, re.I), (words, limit)
