"""Which games count in a player's totals, bests and streaks. Their rows are written directly."""

from datetime import date
from itertools import count
from zoneinfo import ZoneInfo

import pytest

from app.clock import HOUR, SECOND
from app.people import players
from app.people.limits import Limits
from app.people.visitor import Visitor
from app.play import games
from app.stats import endings, results, service, streaks
from app.stats.results import Bests, Totals
from app.stats.streaks import Tally
from app.store import tables

ADA, BO = 1, 2
WIN = {"won": True, "best_score": 52}
_numbers = count()


@pytest.fixture
def ada(site):
    with site.db.write() as tx:
        (_, token), _ = players.create(tx, 0), players.create(tx, 0)
    return Visitor(site.db, site.now, [token], Limits(enabled=False), "")


def add_game(site, **fields):
    """Ada's, of Glenwood, unless the fields say otherwise. Each is started after the last."""
    site.now += SECOND
    row = {"id": f"{next(_numbers):020}", "player_id": ADA, "game": "glenwood", "rules": ""}
    row |= {"seed": "1", "redeals_used": 0, "proven": False, "score": 0, "best_score": 9}
    row |= {"moves": 1, "created_at": site.now, "updated_at": site.now, **fields}
    with site.db.write() as tx:
        tx.execute(tables.games.insert(), row)
    return row["id"]


def ending_of(site, visitor, game_id):
    with site.db.read() as tx:
        saved = games.load(tx, game_id, ADA, site.now)
    return endings.of(visitor, saved)


def test_figures_are_the_players_own_and_of_one_game(site, ada):
    add_game(site)
    add_game(site, **WIN, moves=90, millis=80_000)
    add_game(site, **WIN, moves=95, millis=70_000)
    last = add_game(site, **WIN, moves=99, millis=99_000)
    add_game(site, **WIN, game="duke", helped=True)
    add_game(site, **WIN, game="duke")
    add_game(site, game="rainbow", best_score=3)
    add_game(site, **WIN, player_id=BO)
    add_game(site, moves=0)
    with site.db.write() as tx:
        for pruned in [
            {"player_id": BO, "game": "glenwood", "played": 1, "started_at": 0},
            {"player_id": ADA, "game": "rainbow", "played": 1, "started_at": 0, "best_score": 7},
            # The first formats summed several games in one row.
            {"player_id": ADA, "game": "glenwood", "played": 5},
        ]:
            tx.execute(tables.pruned_totals.insert(), pruned)

    with site.db.read() as tx:
        assert results.totals(tx, ADA) == {
            "glenwood": Totals(9, 3, 52, 90, 70_000),
            "duke": Totals(2, 2, 52, 1, 0),
            "rainbow": Totals(2, 0, 7, None, None),
        }
        assert streaks.overall(tx, ADA, "glenwood") == Tally(4, 3, 3, 3)
        assert streaks.best_streak(tx, ADA) == 3
        assert len(results.past_games(tx, ADA, site.now, skip=0, limit=99)) == 7
    add_game(site, **WIN, helped=True)
    assert ending_of(site, ada, last).other_wins == Bests(moves=90, seconds=70)


def test_a_streak_that_has_ended_is_no_best_streak(site, ada):
    for fields in WIN, WIN, {}, WIN:
        add_game(site, **fields)
    assert service.best_streak(ada) == 1


def test_a_past_game_is_dated_in_the_sites_zone(site, ada):
    add_game(site, created_at=site.now - 13 * HOUR)
    ((_, started),) = service.statistics(ada, ZoneInfo("Europe/Copenhagen"), page=1).past
    assert started == date(2027, 1, 15)


def test_today_is_the_newest_deals_day_or_before_the_first_deal_the_clocks(site, ada):
    far_east = ZoneInfo("Pacific/Kiritimati")
    assert service.statistics(ada, far_east, page=1).today == date(2027, 1, 15)
    with site.db.write() as tx:
        tx.execute(tables.contests.delete())
    assert service.statistics(ada, far_east, page=1).today == date(2027, 1, 16)


def test_a_harder_level_is_suggested_only_where_the_player_can_choose_one(site, ada):
    for kind, harder in [
        ({"level": "medium"}, "hard"),
        ({"level": "hard"}, None),
        ({"level": None}, None),
        ({"level": "medium", "game": "storehouse"}, None),
        ({"level": "easy", "archived_day": date(2027, 1, 4)}, None),
    ]:
        *_, third = (add_game(site, **WIN, **kind) for _ in range(3))
        ending = ending_of(site, ada, third)
        assert (ending.streak, ending.harder_level) == (3, harder), kind


def test_only_an_unhelped_win_is_told_of_its_streak(site, ada):
    add_game(site, **WIN)
    for fields in WIN | {"helped": True}, {}:
        ending = ending_of(site, ada, add_game(site, **fields))
        assert (ending.counts, ending.streak) == (False, 0)


def test_a_win_counts_while_its_deal_is_sealed(site, ada):
    with site.db.read() as tx:
        todays = tables.contests.select().filter_by(game="glenwood", day=date(2027, 1, 15))
        contest_id = tx.execute(todays).one().id
    ending = ending_of(site, ada, add_game(site, **WIN, contest_id=contest_id))
    # It has no entry, as after a merge that kept the other player's.
    assert (ending.counts, ending.streak, ending.board) == (True, 1, None)
