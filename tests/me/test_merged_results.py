"""Which result a merge keeps, what it marks, and how much work it takes."""

from contextlib import closing, contextmanager

import pytest
from sqlalchemy import select, text

from app.contests.helped import MOST_ACTIONS_IN_A_FALSE_START
from app.engine.deal import deal
from app.me import accounts
from app.people import players
from app.play import games
from app.store import tables
from app.store.database import Database
from tests.support.challenges import fresh, from_game, merge, proven_game
from tests.support.clubs import standings
from tests.support.playing import board, named, secret_seed, start, start_daily, win
from tests.support.sample import DANISH

BASE = "r1-f"
RESULT = "score", "helped"


@pytest.fixture(params=["first into second", "second into first"])
def two(request, site):
    """Two browsers of one person, and the merge of their players."""
    first, second = named(site, "Ada"), named(site, "Ada")
    order = (first, second) if request.param.startswith("first") else (second, first)
    return first, second, lambda: merge(*order)


def test_a_win_outlasts_a_false_start_in_a_challenge_and_in_a_daily(site, two):
    chat, browser, become_one = two
    challenge = fresh(site, site.client())
    longest = BASE, *["draw"] * (MOST_ACTIONS_IN_A_FALSE_START - 1)
    false_start = challenge.attempt(chat).play(*longest)
    start_daily(chat).play(BASE)
    won = challenge.attempt(browser)
    win(site, won)
    win(site, start_daily(browser))
    become_one()
    assert challenge.entries(*RESULT) == [(52, False)]
    assert challenge.attempt(chat).id == won.id
    assert [entry["score"] for entry in board(site) + standings(chat)] == [52, 52]

    site.now += 1000
    false_start.play(*["draw"] * 5).analyse()
    merge(named(site, "Tablet"), into=chat)
    assert challenge.entries(*RESULT) == [(52, False)]


def test_a_rehearsal_in_the_other_attempt_marks_the_win(site, two):
    first, second, become_one = two
    challenge = fresh(site, site.client())
    challenge.attempt(first).play(BASE, *["draw"] * MOST_ACTIONS_IN_A_FALSE_START)
    win(site, challenge.attempt(second))
    become_one()
    assert challenge.entries(*RESULT) == [(52, True)]


def test_a_clean_win_outlasts_a_shorter_one_that_it_rehearsed(site, two):
    first, second, become_one = two
    challenge = fresh(site, site.client())
    clean = challenge.attempt(first).play(BASE, "undo")
    win(site, clean)
    win(site, challenge.attempt(second))
    become_one()
    assert (challenge.entries(*RESULT), challenge.attempt(first).id) == ([(52, False)], clean.id)


def test_the_result_that_ranked_higher_stays_though_a_helped_one_scored_more(site, two):
    first, second, become_one = two
    challenge = fresh(site, site.client())
    seed = secret_seed(site, challenge.attempt(first).play(BASE))
    site.now += 1000
    start(second, "glenwood", seed=seed).play(BASE)
    win(site, challenge.attempt(second))
    become_one()
    assert challenge.entries(*RESULT) == [(1, False)]


def test_the_other_players_giving_up_marks_only_what_is_gained_after_it(site, two):
    first, second, become_one = two
    challenge = fresh(site, site.client())
    kept, dropped = challenge.attempt(first).play(BASE), challenge.attempt(second)
    challenge.resign(second)
    become_one()
    assert challenge.entries(*RESULT) == [(1, False)]
    # The game that lost its entry is no way round the seal.
    assert dropped.reload()["seed"] is None
    site.now += 1000
    win(site, kept.play("undo"), short_of=1)
    assert challenge.entries("helped") == [(True,)]


@pytest.mark.parametrize("is_before", [True, False])
@pytest.mark.parametrize("learn", [lambda game: game.play(BASE), lambda game: game.analyse()])
def test_what_the_other_player_knew_marks_only_a_later_result(site, learn, is_before):
    ada, other = named(site, "Ada"), named(site, "Other")
    game = proven_game(other)
    challenge = from_game(site, start(named(site, "Cy"), "glenwood", seed=game.state["seed"]))
    steps = [lambda: learn(game), lambda: win(site, challenge.attempt(ada))]
    for step in steps if is_before else reversed(steps):
        site.now += 1000
        step()
    merge(other, into=ada)
    assert ("Ada", is_before) in challenge.entries()


def add_rivals(tx, count):
    """Two players who have both entered that many challenges. The second is to leave."""
    owner, leaving = (players.Device(*players.create(tx, 0)) for _ in range(2))
    deal = {"game": "glenwood", "rules": ""}
    made = [{"seed": f"{count}-{n}", "challenge": f"{count}-{n}"} for n in range(count)]
    add = tables.contests.insert().values(**deal, opens_at=0)
    contests = tx.execute(add.returning(*tables.contests.c["id", "seed"]), made).all()
    opening = dict.fromkeys(["redeals_used", "created_at", "updated_at", "score", "best_score"], 0)
    for player in owner.player.id, leaving.player.id:
        entries = [{"contest_id": id, "game_id": f"{player}-{id}"} for id, _ in contests]
        tx.execute(
            tables.games.insert().values(**deal, **opening, player_id=player, proven=False),
            [
                {"id": f"{player}-{id}", "contest_id": id, "seed": seed, "deal": seed}
                for id, seed in contests
            ],
        )
        result = {"player_id": player, "has_moved": True, "cards_left": 9, "reached_at": 0}
        tx.execute(tables.attempts.insert().values(result), entries)
    return owner, leaving


def test_of_two_equal_scores_the_fewer_moves_stay_then_the_quicker_then_the_earlier(site):
    figures = "moves", "millis", "reached_at"
    with site.db.write() as tx:
        owner, leaving = add_rivals(tx, len(figures))
        tx.execute(tables.attempts.update().values(dict.fromkeys(figures, 5)))
        entries = select(tables.attempts.c.game_id)
        better = tx.scalars(entries.filter_by(player_id=leaving.player.id)).all()
        for place, game_id in enumerate(better):
            ahead_in_one = {figures[place]: 4} | dict.fromkeys(figures[place + 1 :], 6)
            tx.execute(tables.attempts.update().filter_by(game_id=game_id).values(ahead_in_one))
        accounts.merge(tx, leaving, into=owner.player)
        assert sorted(tx.scalars(entries)) == sorted(better)


def test_help_marks_only_the_merged_players_unwon_games_of_that_deal(site):
    with site.db.write() as tx:
        owner, leaving = (players.Device(*players.create(tx, 0)) for _ in range(2))
        stranger, _ = players.create(tx, 0)
        unwon, won, other_deal, _strangers = (
            games.start(tx, player.id, deal(DANISH, seed), 0, seed=seed).record.id
            for player, seed in zip([owner.player] * 3 + [stranger], "1121", strict=True)
        )
        tx.execute(tables.games.update().filter_by(id=won).values(won=True))
        for player, game_id in (leaving.player, unwon), (stranger, other_deal):
            its_deal = select(tables.games.c.deal).filter_by(id=game_id).scalar_subquery()
            row = {"deal": its_deal, "game": DANISH.name, "rules": "", "helped_at": 0}
            tx.execute(tables.helped_deals.insert().values(player_id=player.id, **row))
        accounts.merge(tx, leaving, into=owner.player)
        assert tx.scalars(select(tables.games.c.id).filter_by(helped=True)).all() == [unwon]


@contextmanager
def counting_work(tx):
    """Hundreds of SQLite's instructions, or the rows and index entries that PostgreSQL reads."""
    work = []
    if tx.dialect.name == "sqlite":
        tx.connection.set_progress_handler(lambda: work.append(1), 100)
        yield work
        tx.connection.set_progress_handler(None, 0)
        return
    read = text(
        "SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class"
        " WHERE relnamespace = 'public'::regnamespace"
    )
    before = tx.scalar(read)
    yield work
    work.append(tx.scalar(read) - before)


def test_four_times_the_entries_take_four_times_the_work_to_merge(migrated_database):
    def work_to_merge(count):
        with db.engine.connect() as tx, tx.begin() as transaction:
            if db.is_sqlite:
                tx.exec_driver_sql("BEGIN")
            owner, leaving = add_rivals(tx, count)
            with counting_work(tx) as work:
                accounts.merge(tx, leaving, into=owner.player)
            assert len(tx.execute(tables.attempts.select()).all()) == count
            transaction.rollback()
        return sum(work)

    with closing(Database(migrated_database)) as db:
        few, many = work_to_merge(100), work_to_merge(400)
    assert 3 < many / few < 5
