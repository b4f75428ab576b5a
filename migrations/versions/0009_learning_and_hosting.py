"""Decided games, hints' plans, puzzles, the computer's games, tournaments and the host's page."""

import logging
from collections.abc import Iterator
from typing import Any, NamedTuple

import sqlalchemy as sa
from alembic import op

from app.engine.actions import read_logged
from app.engine.catalogue import read_rules
from app.engine.deal import deal
from app.engine.errors import Refusal
from app.engine.finish import finishing_line
from app.engine.game import Game, act, begin
from app.engine.layout import read_layout

revision = "0009"
down_revision = "0008"

_MINUTE, _HOUR = 60_000, 3_600_000


def upgrade() -> None:
    _keep_hint_lines()
    _add_puzzles()
    _add_tournaments_and_computer_games()
    _add_links_and_hosts()
    _win_decided_games(op.get_bind())


def _keep_hint_lines() -> None:
    op.create_table(
        "hint_lines",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("hint_line", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_hint_lines_game_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", name="pk_hint_lines"),
    )


def _add_puzzles() -> None:
    op.create_table(
        "puzzles",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("difficulty", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("puzzle", sa.JSON(), nullable=False),
        sa.Column("made_at", sa.BigInteger(), nullable=False),
        sa.Column("game_id", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_puzzles"),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_puzzles_game_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_puzzles_game_id", "puzzles", ["game_id"])
    op.create_index("ix_puzzles_game_made_at", "puzzles", ["game", "made_at"])
    op.create_table(
        "puzzle_results",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("puzzle_id", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("solved", sa.Boolean()),
        sa.Column("met_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", "puzzle_id", name="pk_puzzle_results"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_puzzle_results_player_id", ondelete="CASCADE"
        ),
    )


def _add_tournaments_and_computer_games() -> None:
    op.add_column("contests", sa.Column("title", sa.Text()))
    op.add_column(
        "contests", sa.Column("is_settled", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("contests", sa.Column("winning_game", sa.Text()))
    op.create_table(
        "computer_games",
        sa.Column("contest_id", sa.Integer(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.Column("stretches", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("contest_id", name="pk_computer_games"),
        sa.ForeignKeyConstraint(
            ["contest_id"], ["contests.id"], name="fk_computer_games_contest_id", ondelete="CASCADE"
        ),
    )


def _add_links_and_hosts() -> None:
    for flag in "used_link", "put_out":
        op.add_column(
            "players", sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.add_column("devices", sa.Column("kind", sa.Text()))
    op.add_column("devices", sa.Column("used_at", sa.BigInteger()))
    op.create_table(
        "sign_in_links",
        sa.Column("token_hash", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("by_host", sa.Boolean(), nullable=False),
        sa.Column("made_at", sa.BigInteger(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.Column("used_at", sa.BigInteger()),
        sa.PrimaryKeyConstraint("token_hash", name="pk_sign_in_links"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_sign_in_links_player_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_sign_in_links_player_id", "sign_in_links", ["player_id"])
    op.create_table(
        "site",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text()),
        sa.Column("private", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("invitation", sa.Text()),
        sa.Column("backed_up_at", sa.BigInteger()),
        sa.PrimaryKeyConstraint("id", name="pk_site"),
    )
    op.create_table(
        "hosts",
        sa.Column("token_hash", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text()),
        sa.Column("since", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("token_hash", name="pk_hosts"),
    )
    op.create_table(
        "host_links",
        sa.Column("token_hash", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("token_hash", name="pk_host_links"),
    )


class _Moment(NamedTuple):
    """A game as it stood after one action of its log."""

    game: Game
    millis: int
    at: int


class _Decided(NamedTuple):
    """A game as it stood with Finish on offer. The moves include those of Finish."""

    moves: int
    millis: int
    reached_at: int


def _win_decided_games(tx: sa.Connection) -> None:
    """So does an entry on a board, if Finish was on offer while the entry could still change."""
    games, attempts, contests, actions = (
        sa.Table(name, sa.MetaData(), autoload_with=tx, resolve_fks=False)
        for name in ("games", "attempts", "contests", "actions")
    )
    unwon_entries = sa.select(attempts.c.game_id).where(attempts.c.cards_left > 0)
    doubtful = sa.select(games.c.id).where(
        games.c.step > 0, ~games.c.won | games.c.id.in_(unwon_entries)
    )
    by_id = games.select().where(games.c.id == sa.bindparam("id"))
    log = sa.select(actions.c.action, actions.c.at).where(actions.c.game_id == sa.bindparam("id"))
    log = log.order_by(actions.c.step)
    entries = sa.select(attempts.c.contest_id, attempts.c.final_at, contests.c.closes_at).where(
        contests.c.id == attempts.c.contest_id, attempts.c.cards_left > 0
    )
    for game_id in tx.scalars(doubtful).all():
        game = tx.execute(by_id, {"id": game_id}).one()
        try:
            moments = list(_replayed(game, tx.execute(log, {"id": game_id}).all()))
        except Refusal as refusal:
            # One damaged game must not keep a whole site from starting.
            logging.getLogger("kabale").warning("Game %s was left as it is: %s", game_id, refusal)
            continue
        if not (decided := _last_decided(moments)):
            continue
        all_cards = read_rules(game.game).winning_score
        unwon = games.update().filter_by(id=game_id, won=False)
        tx.execute(unwon.values(won=True, best_score=all_cards, moves=decided.moves))
        for contest_id, final_at, closes_at in tx.execute(entries.filter_by(game_id=game_id)).all():
            last_moment = closes_at + _HOUR - 1 if closes_at else final_at
            in_time = [it for it in moments if not last_moment or it.at <= last_moment]
            if counted := _last_decided(in_time):
                entry = attempts.update().filter_by(game_id=game_id, contest_id=contest_id)
                won = {"cards_left": 0, "uncounted": closes_at is not None}
                tx.execute(entry.values(**won, **counted._asdict()))


def _last_decided(moments: list[_Moment]) -> _Decided | None:
    for game, millis, at in reversed(moments):
        if finish := finishing_line(game.position, game.seen):
            return _Decided(game.moves + len(finish), millis, at)
    return None


def _replayed(row: Any, log: Any) -> Iterator[_Moment]:
    rules = read_rules(row.game, row.rules)
    opening = (
        deal(rules, row.seed) if row.seed else read_layout(rules, row.layout, row.redeals_used)
    )
    game, millis, last_at = begin(opening), 0, row.created_at
    for action, at in log:
        game = act(game, read_logged(action))
        millis, last_at = millis + min(max(at - last_at, 0), _MINUTE), at
        yield _Moment(game, millis, at)
