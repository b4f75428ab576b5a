"""An upgrade wins the games that were left with Finish on offer."""

import pytest
from sqlalchemy import MetaData, Table, select

from app.clock import HOUR
from app.store.migrate import migrate
from tests.support.formats import add_player, connected, rows_of
from tests.support.records import ending_with

# Once the last card has been seen, Finish takes two moves.
LAYOUT = ending_with(s="KS", t1="KH")

# A daily attempt's actions, which come a second apart, and when it began after the day's close.
# Then what is expected of its game (won, moves) and of its entry (moves, millis), if that is won.
CASES = [
    ("draw", -HOUR, (True, 3), (3, 1000)),
    ("draw t1-f undo", -HOUR, (True, 4), (4, 3000)),
    # Finish was pressed too late for the board, or came on offer too late.
    ("draw finish", HOUR - 1500, (True, 9), (3, 1000)),
    ("draw", HOUR - 1000, (True, 3), None),
    ("t1-f", -HOUR, (False, 9), None),
    # A log that cannot be replayed stops nothing.
    ("draw t2-f", -HOUR, (False, 9), None),
    ("dr?w", -HOUR, (False, 9), None),
]


def store_the_cases(tx):
    """Each is a copy of an attempt in the sample, by a player of its own."""
    games, attempts, contests, log = (
        Table(name, MetaData(), autoload_with=tx, resolve_fks=False)
        for name in ("games", "attempts", "contests", "actions")
    )
    dailies = select(contests.c.id).where(contests.c.day.is_not(None))
    unwon = attempts.select().where(attempts.c.cards_left > 0, attempts.c.contest_id.in_(dailies))
    entry = tx.execute(unwon).first()
    closes_at = tx.scalar(select(contests.c.closes_at).filter_by(id=entry.contest_id))
    model = tx.execute(games.select().filter_by(id=entry.game_id)).one()._asdict()
    model |= {"game": "canfield", "seed": None, "layout": LAYOUT, "moves": 9}
    for number, (line, since_closing, _, _) in enumerate(CASES):
        name, player, began = f"case {number}", add_player(tx), closes_at + since_closing
        game = {"id": name, "player_id": player, "created_at": began, "step": len(line.split())}
        tx.execute(games.insert(), model | game | {"won": line.endswith("finish")})
        tx.execute(attempts.insert(), entry._asdict() | {"game_id": name, "player_id": player})
        for step, action in enumerate(line.split(), start=1):
            row = {"game_id": name, "step": step, "at": began + 1000 * step, "action": action}
            tx.execute(log.insert(), row)


@pytest.mark.parametrize(("kind", "revision"), [("sqlite", "0007"), ("postgresql", "0008")])
def test_stored_games_and_their_entries(new_database, kind, revision):
    with connected(url := new_database(kind, revision)) as tx:
        store_the_cases(tx)
    migrate(url)
    rows = rows_of(url)
    games = {it["id"]: (it["won"], it["moves"]) for it in rows["games"]}
    won = [it for it in rows["attempts"] if not it["cards_left"] and it["uncounted"]]
    entries = {it["game_id"]: (it["moves"], it["millis"]) for it in won}
    found = [(games[f"case {n}"], entries.get(f"case {n}")) for n in range(len(CASES))]
    assert found == [(game, entry) for _, _, game, entry in CASES]
    unwon = {it["game_id"] for it in rows["attempts"] if it["cards_left"]}
    assert unwon >= {f"case {n}" for n, case in enumerate(CASES) if not case[-1]}
