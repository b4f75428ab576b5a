"""Win rates and winning streaks."""

from types import SimpleNamespace

import pytest

from app.clock import DAY, SECOND
from app.hosting import pruning
from app.solver.rating.levels import Level
from app.stats import streaks
from app.stats.streaks import Tally
from tests.support.clients import DANISH
from tests.support.playing import NEARLY_WON, start, win


@pytest.mark.parametrize(
    ("games", "streak", "longest"),
    [("", 0, 0), ("WW", 2, 2), ("WW-", 2, 2), ("WW--", 0, 2), ("WW-W", 1, 2), ("WHW", 2, 2)],
)
def test_a_streak_counts_unhelped_wins_and_waits_for_the_last_game(games, streak, longest):
    tally = streaks.tally_of([SimpleNamespace(won=it != "-", helped=it == "H") for it in games])
    assert tally == Tally(len(games), len(games) - games.count("-"), streak, longest)


def test_levels_are_counted_apart_in_the_order_started_and_pruning_changes_nothing(site, client):
    def begin(level):
        site.now += SECOND
        return start(client, winnable=True, level=level)

    def tallies():
        with site.db.read() as tx:
            return streaks.by_level(tx, 1, DANISH), streaks.overall(tx, 1, DANISH)

    first, _abandoned, unplayed = begin("easy"), begin("easy").play("draw"), begin("easy")
    win(site, begin("easy"))
    win(site, first)
    win(site, begin("hard"))
    start(client, **NEARLY_WON).play("finish")

    expected = {Level.EASY: Tally(3, 2, 1, 1), Level.HARD: Tally(1, 1, 1, 1)}, Tally(4, 3, 2, 2)
    assert tallies() == expected
    pruning.prune(site.db, idle_since=site.now + DAY)
    assert client.get(unplayed.api).status_code == 404
    assert tallies() == expected
