"""A small database with something in every table.

`python -m tests.support.sample` saves it as the fixture of this release's format.
"""

import gzip
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from sqlalchemy import select

from app.challenges import challenges
from app.challenges.tournaments import NO_TERMS, Terms, settle
from app.clock import DAY, SECOND, to_millis
from app.clubs import clubs
from app.contests import attempts, computer
from app.daily import days as daily
from app.daily import schedule, totals
from app.deals import deals
from app.engine.actions import read_action
from app.engine.catalogue import GAMES, read_rules
from app.engine.deal import deal
from app.help import service as helping
from app.host import hosts, site
from app.people import devices, players, sign_in_links
from app.people.limits import Limits
from app.people.visitor import Visitor
from app.play import games, unfinished
from app.puzzles import puzzles
from app.reviews.service import review
from app.settings import Settings
from app.solver.asking import Asker
from app.solver.questions import Priority
from app.solver.queue import SolverQueue
from app.store import copying, sqlite_file, tables
from app.store.database import Database
from app.store.migrate import migrate
from tests.puzzles.samples import SPACE
from tests.support.records import DATA, POSITIONS, position_of
from tests.support.shelf import Shelf

DAY_PLAYED = "2026-06-01"
NOON = to_millis(datetime.fromisoformat(DAY_PLAYED).replace(hour=12, tzinfo=UTC))
# Søren's secrets, which stand in for random ones so that tests can sign in.
TOKEN = "the-sample-players-token-000000000000000000"
RECOVERY_CODE = "0123456789ABCDEFGHJK"
DANISH = GAMES["danish-canfield"]


def populate(db):
    schedule.prepare(db, Shelf().run, ZoneInfo("UTC"), NOON)
    with db.write() as tx:
        soren, ada, hidden = (_player(tx, name) for name in ("Søren", "Ada", "Rude Name"))
        players.set_hidden(tx, hidden, True)
        tx.execute(
            tables.devices.insert(), {"token_hash": players.digest(TOKEN), "player_id": soren}
        )
        row = tables.players.update().where(tables.players.c.id == soren)
        tx.execute(row.values(recovery_hash=players.digest(RECOVERY_CODE)))

        today = daily.today(tx, DANISH, NOON)
        seed = tx.scalar(select(tables.contests.c.seed).where(tables.contests.c.id == today.id))
        win = [str(move) for move in deals.winning_line(tx, DANISH, seed)]
        for player, line in ((soren, win), (ada, win[:20]), (hidden, win)):
            take(tx, attempts.start_or_resume(tx, today, player, NOON), line)

        take(tx, start(tx, soren, read_rules("canfield", "partial-runs")), ["draw"] * 4 + ["undo"])
        dismissed = take(tx, start(tx, ada, GAMES["storehouse"]), ["draw"] * 4)
        unfinished.set_dismissed(tx, dismissed.record.id, ada, True)
        won = take(tx, games.start(tx, hidden, deal(DANISH, seed), NOON + 2 * DAY, seed=seed), win)
        shared = challenges.make_from_game(
            tx, won.record, attempts.figures_of(tx, won), NO_TERMS, NOON + 3 * DAY
        )
        take(tx, attempts.start_or_resume(tx, shared, ada, NOON + 3 * DAY), win[:5])
        challenges.make_fresh(tx, hidden, DANISH, "rematch", NO_TERMS, NOON + 3 * DAY, after=shared)
        terms = Terms("Summer cup", NOON + 4 * DAY)
        cup = challenges.make_fresh(tx, ada, DANISH, "cup", terms, NOON + 3 * DAY)
        take(tx, attempts.start_or_resume(tx, cup, ada, NOON + 3 * DAY), ["draw"])
        settle(tx, cup)

        club = clubs.create(tx, "The Hansens", soren, NOON)
        clubs.join(tx, club.invite, ada, NOON)
        clubs.post(tx, club, shared.id, NOON + 3 * DAY)
        # As the first releases left a game that they pruned.
        pruned = {"game": "rainbow", "played": 1, "started_at": NOON - 200 * DAY, "best_score": 1}
        tx.execute(tables.pruned_totals.insert().values(player_id=soren, **pruned))
        tx.execute(tables.receipts.insert().values(form_hash="0" * 64, sent_at=NOON, answer="00"))
        devices.note_use(tx, TOKEN, "iPhone Safari", NOON)
        sign_in_links.use_up(tx, ada, sign_in_links.make(tx, ada, NOON, by_host=True), NOON)
        players.set_put_out(tx, hidden, True)
        trap = games.start(tx, ada, position_of(POSITIONS["trap"]), NOON, seed=None)
    totals.catch_up(db)
    computer.catch_up(db, lambda task: task.run(), NOON)
    _add_a_host(db)
    met = {"puzzle_id": puzzles.add(db, SPACE, NOON).id, "game": SPACE.game, "met_at": NOON}
    with db.write() as tx:
        tx.execute(tables.puzzle_results.insert().values(player_id=soren, solved=True, **met))
    with closing(SolverQueue()) as solver:
        asker = Asker(solver, Priority.PLAYER)
        helping.verdict(_acting_as(db, ada), asker, trap.record.id, 0)
        helping.hint(_acting_as(db, ada), asker, trap.record.id)
        helping.solve(_acting_as(db, ada), asker, trap.record.id)
        review(_acting_as(db, hidden), asker, won.record.id)


def _add_a_host(db):
    site.choose(db, "The Hansens' table", is_private=False)
    hosts.enter(Visitor(db, NOON, [], Limits(enabled=False), ""), hosts.make_link(db, NOON), None)
    hosts.make_link(db, NOON)


def _acting_as(db, player_id):
    """Their tokens were not kept."""
    visitor = Visitor(db, NOON, [], None, "")
    visitor.player_id = lambda _tx: player_id
    return visitor


def start(tx, player, rules):
    return games.start(tx, player, deal(rules, "1"), NOON, seed="1")


def take(tx, saved, actions):
    for action in actions:
        saved = attempts.submit(
            tx, saved, saved.record.step, read_action(action), saved.record.updated_at + SECOND
        ).saved
    return saved


def _player(tx, name):
    player, _ = players.create(tx, NOON)
    players.rename(tx, player.id, name)
    return player.id


def save_fixture():
    with tempfile.TemporaryDirectory() as folder:
        url = Settings(data_dir=folder, database_url=None).database
        migrate(url)
        with closing(Database(url)) as db:
            populate(db)
        copy = Path(folder, "copy.db")
        copying.copy(Path(url.database), copy)
        # Never over an earlier fixture: that one stands for the databases people have.
        with gzip.open(DATA / f"format-{sqlite_file.format_of(copy)}.db.gz", "xb") as fixture:
            fixture.write(copy.read_bytes())


if __name__ == "__main__":
    save_fixture()
