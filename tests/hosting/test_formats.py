"""Every release opens the databases of the releases before it."""

import gzip
from contextlib import closing

import pytest
from alembic.script import ScriptDirectory

from app import accounts, daily, games, leaderboard, players, stats
from app.folders import MIGRATIONS
from app.store.database import Database
from app.store.migrate import migrate
from tests.hosting.files import url_of
from tests.hosting.sample import DANISH, DAY_PLAYED, NOON, RECOVERY_CODE, TOKEN, take
from tests.records import DATA

FORMATS = [script.revision for script in ScriptDirectory(str(MIGRATIONS)).walk_revisions()]


@pytest.mark.parametrize("revision", FORMATS)
def test_a_database_of_each_format_keeps_its_players_games_and_boards(tmp_path, revision):
    file = tmp_path / "kabale.db"
    file.write_bytes(gzip.decompress((DATA / f"format-{revision}.db.gz").read_bytes()))
    migrate(url_of(file))

    with closing(Database(url_of(file))) as db, db.write() as tx:
        player = players.identify(tx, TOKEN)
        assert player.name == "Søren"
        assert players.identify(tx, accounts.recover(tx, RECOVERY_CODE, None)) == player

        board = leaderboard.top(tx, daily.on_day(tx, DANISH, DAY_PLAYED, NOON), limit=10)
        assert [entry.name for entry in board] == ["Søren", "Ada"]
        assert games.load(tx, board[0].game_id, player.id, NOON).game.position.is_won

        totals = {game: (of.played, of.won) for game, of in stats.totals(tx, player.id).items()}
        assert totals == {"danish-canfield": (1, 1), "canfield": (1, 0), "rainbow": (1, 0)}

        (unfinished,) = games.unfinished(tx, player.id, NOON)
        assert unfinished.rules.house_rules == ("partial-runs",)
        assert take(tx, games.load(tx, unfinished.id, player.id, NOON), ["redo"]).record.step == 6
