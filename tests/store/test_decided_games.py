"""An upgrade wins the games that were left with Finish on offer."""

import pytest
from sqlalchemy import MetaData, select

from app.clock import HOUR
from app.store.migrate import migrate
from tests.support.formats import connected, load_format, rows_of
from tests.support.records import ending_with

# Once the last card has been seen, Finish takes two moves.
LAYOUT = ending_with(s="KS", t1="KH")


def store(url, actions, *, since_closing, won=False):
    """Makes a daily attempt of the sample into this game. Its actions come a second apart."""
    with connected(url) as tx:
        (old := MetaData()).reflect(tx)
        games, attempts, contests, log = map(
            old.tables.get, ("games", "attempts", "contests", "actions")
        )
        entry = tx.execute(
            select(attempts.c.game_id, contests.c.closes_at)
            .join_from(attempts, contests)
            .where(attempts.c.cards_left > 0, contests.c.day.is_not(None))
        ).first()
        began = entry.closes_at + since_closing
        game = {"game": "canfield", "seed": None, "layout": LAYOUT, "created_at": began}
        game |= {"step": len(actions), "moves": 9, "won": won}
        tx.execute(games.update().filter_by(id=entry.game_id).values(game))
        tx.execute(log.delete().filter_by(game_id=entry.game_id))
        for step, action in enumerate(actions, start=1):
            row = {"game_id": entry.game_id, "step": step, "at": began + 1000 * step}
            tx.execute(log.insert().values(**row, action=action))
    return entry.game_id


@pytest.mark.parametrize(
    ("revision", "actions", "since_closing", "was_won", "game", "entry"),
    [
        ("0007", ["draw"], -HOUR, False, (True, 3), (3, 1000, True)),
        ("0008", ["draw", "t1-f", "undo"], -HOUR, False, (True, 4), (4, 3000, True)),
        # Finish was pressed too late for the board, or came on offer too late.
        ("0008", ["draw", "finish"], HOUR - 1500, True, (True, 9), (3, 1000, True)),
        ("0008", ["draw"], HOUR - 1000, False, (True, 3), None),
        ("0008", ["t1-f"], -HOUR, False, (False, 9), None),
        # A log that cannot be replayed stops nothing.
        ("0008", ["draw", "t2-f"], -HOUR, False, (False, 9), None),
        ("0008", ["dr?w"], -HOUR, False, (False, 9), None),
    ],
)
def test_a_stored_game(empty_database, revision, actions, since_closing, was_won, game, entry):
    load_format(empty_database, revision)
    game_id = store(empty_database, actions, since_closing=since_closing, won=was_won)
    migrate(empty_database)
    rows = rows_of(empty_database)
    assert [(it["won"], it["moves"]) for it in rows["games"] if it["id"] == game_id] == [game]
    won = [it for it in rows["attempts"] if it["game_id"] == game_id and not it["cards_left"]]
    assert [(it["moves"], it["millis"], it["uncounted"]) for it in won] == [entry] * bool(entry)
