"""Decided games, hints' plans, puzzles, the computer's games, tournaments and the host's page."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    _keep_courses()
    _add_puzzles()
    _add_tournaments_and_computer_games()
    _add_links_and_hosts()


def _keep_courses() -> None:
    op.create_table(
        "courses",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("course", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_courses_game_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", name="pk_courses"),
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
