"""Nothing that a player did is pruned, and no statistic moves."""

from contextlib import closing

from sqlalchemy import select

from app.clock import DAY
from app.contests import attempts
from app.daily import days as daily
from app.deals import deals
from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.hosting import pruning
from app.people import players
from app.play import games
from app.solver.tasks import ProvenDeal
from app.stats import results
from app.store import tables
from app.store.database import Database
from tests.support.records import position_of
from tests.support.sample import DANISH, NOON, start, take

LATER = NOON + 100 * DAY


def test_pruning_takes_only_old_games_in_which_nothing_happened(migrated_database):
    with closing(Database(migrated_database)) as db:
        with db.write() as tx:
            player = players.create(tx, NOON)[0].id
            _untouched, helped, watched, won = (start(tx, player, DANISH) for _ in range(4))
            tx.execute(tables.games.update().filter_by(id=won.record.id).values(won=True))
            tx.execute(tables.games.update().filter_by(id=helped.record.id).values(helped=True))
            tx.execute(tables.solutions.insert().values(game_id=watched.record.id, line="draw"))
            kept = [
                helped,
                watched,
                won,
                take(tx, start(tx, player, GAMES["storehouse"]), ["draw"]),
                take(tx, start(tx, player, DANISH), ["draw", "undo"]),
                games.start(tx, player, deal(DANISH, "1"), LATER, seed="1"),
                _daily_attempt(tx, player),
                take(tx, _one_move_from_a_win(tx, player), ["t1-f"]),
            ]
            # As a merge does with the worse of two entries.
            tx.execute(tables.attempts.delete())
            before = results.totals(tx, player)

        for _ in range(2):
            pruning.prune(db, idle_since=LATER - 90 * DAY)

        with db.read() as tx:
            assert set(tx.scalars(select(tables.games.c.id))) == {game.record.id for game in kept}
            assert results.totals(tx, player) == before


def test_a_game_whose_player_comes_back_as_it_is_found_stays(site, monkeypatch):
    def write_after_a_move():
        with write() as tx:
            take(tx, game, ["draw"])
        monkeypatch.undo()
        return write()

    with (write := site.db.write)() as tx:
        game = start(tx, players.create(tx, NOON)[0].id, DANISH)
    monkeypatch.setattr(site.db, "write", write_after_a_move)
    pruning.prune(site.db, idle_since=NOON + DAY)
    with site.db.read() as tx:
        assert tx.scalars(select(tables.games.c.step)).all() == [1]


def test_pruning_takes_the_proofs_of_old_deals_that_nobody_played(migrated_database):
    dealt_at = {"unplayed": NOON, "1": NOON, "daily": NOON, "recent": LATER}
    with closing(Database(migrated_database)) as db:
        with db.write() as tx:
            for seed, moment in dealt_at.items():
                deals.keep(tx, ProvenDeal(DANISH, seed, ()), dealt_at=moment)
            take(tx, start(tx, players.create(tx, NOON)[0].id, DANISH), ["draw"] * 9)
            day = {"game": DANISH.name, "day": daily.read_day("2026-06-01"), "seed": "daily"}
            tx.execute(tables.contests.insert().values(**day, opens_at=NOON, closes_at=NOON + DAY))

        pruning.prune(db, idle_since=LATER - 90 * DAY)

        with db.read() as tx:
            kept = set(tx.scalars(select(tables.proven_deals.c.seed)))
    assert kept == dealt_at.keys() - {"unplayed"}


def test_pruning_takes_old_answers_even_of_a_game_that_stays(migrated_database, monkeypatch):
    monkeypatch.setattr(pruning, "_BATCH", 1)
    with closing(Database(migrated_database)) as db:
        with db.write() as tx:
            player = players.create(tx, NOON)[0].id
            for _ in range(2):
                game = take(tx, start(tx, player, DANISH), ["draw"]).record
                answer = {"game_id": game.id, "verdict": "lost", "line": "", "seconds": 1}
                asked = (
                    {"position": "old", "asked_at": NOON},
                    {"position": "new", "asked_at": LATER},
                )
                tx.execute(tables.answers.insert().values(answer), asked)

        pruning.prune(db, idle_since=LATER - 90 * DAY)

        with db.read() as tx:
            assert tx.scalars(select(tables.answers.c.position)).all() == ["new", "new"]


def _daily_attempt(tx, player):
    deal = {"game": DANISH.name, "day": daily.read_day("2026-06-01"), "seed": "1"}
    tx.execute(tables.contests.insert().values(**deal, opens_at=NOON, closes_at=NOON + DAY))
    return attempts.start_or_resume(tx, daily.today(tx, DANISH, NOON), player, NOON)


def _one_move_from_a_win(tx, player):
    suits = {suit: [rank + suit for rank in "A23456789TJQK"] for suit in "CDHS"}
    layout = {"t1": suits["S"].pop()} | {f"f{suit}": " ".join(suits[suit]) for suit in suits}
    opening = position_of({"game": DANISH.name, "layout": layout})
    return games.start(tx, player, opening, NOON, seed=None)
