"""The first format."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "dailies",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("opens_at", sa.BigInteger(), nullable=False),
        sa.Column("closes_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_dailies"),
        sa.UniqueConstraint("game", "day", name="uq_dailies_game_day"),
    )
    op.create_table(
        "players",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("chose_name", sa.Boolean(), nullable=False),
        sa.Column("hidden", sa.Boolean(), nullable=False),
        sa.Column("recovery_hash", sa.Text(), nullable=True),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_players"),
        sa.UniqueConstraint("recovery_hash", name="uq_players_recovery_hash"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_players_hidden", "players", ["hidden"])
    op.create_table(
        "proven_deals",
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("line", sa.Text(), nullable=False),
        sa.Column("dealt", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("seed", "game", "rules", name="pk_proven_deals"),
    )
    op.create_index("ix_proven_deals_dealt_game_rules", "proven_deals", ["dealt", "game", "rules"])
    op.create_table("write_probe", sa.Column("filler", sa.Text(), nullable=False))
    op.create_table(
        "devices",
        sa.Column("token_hash", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_devices_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("token_hash", name="pk_devices"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_devices_player_id", "devices", ["player_id"])
    op.create_table(
        "games",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=True),
        sa.Column("layout", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("redeals_used", sa.Integer(), nullable=False),
        sa.Column("daily_id", sa.Integer(), nullable=True),
        sa.Column("proven", sa.Boolean(), nullable=False),
        sa.Column("helped", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("step", sa.Integer(), nullable=False),
        sa.Column("last_action", sa.Text(), nullable=True),
        sa.Column("updated_at", sa.BigInteger(), nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.Column("millis", sa.BigInteger(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.Column("best_score", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["daily_id"], ["dailies.id"], name="fk_games_daily_id"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_games_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_games"),
    )
    op.create_index("ix_games_player_id_created_at", "games", ["player_id", "created_at"])
    op.create_table(
        "pruned_totals",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("played", sa.Integer(), nullable=False),
        sa.Column("best_score", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_pruned_totals_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_pruned_totals"),
    )
    op.create_index("ix_pruned_totals_player_id", "pruned_totals", ["player_id"])
    op.create_table(
        "actions",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("step", sa.Integer(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_actions_game_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", "step", name="pk_actions"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "attempts",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("daily_id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("has_moved", sa.Boolean(), nullable=False),
        sa.Column("cards_left", sa.Integer(), nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.Column("millis", sa.BigInteger(), nullable=False),
        sa.Column("reached_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["daily_id"], ["dailies.id"], name="fk_attempts_daily_id"),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_attempts_game_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_attempts_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "daily_id", name="pk_attempts"),
        sa.UniqueConstraint("game_id", name="uq_attempts_game_id"),
    )
    op.create_index(
        "ix_attempts_ranking",
        "attempts",
        ["daily_id", "has_moved", "cards_left", "moves", "millis", "reached_at", "player_id"],
    )
    op.create_table(
        "proofs",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("layout", sa.JSON(), nullable=False),
        sa.Column("redeals_used", sa.Integer(), nullable=False),
        sa.Column("line", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_proofs_game_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", name="pk_proofs"),
    )
