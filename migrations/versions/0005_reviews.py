"""Help is recorded for a player and a deal, and a game keeps its reviews and its solution."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "helped_deals",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", "game", "rules", "seed", name="pk_helped_deals"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_helped_deals_player_id", ondelete="CASCADE"
        ),
    )
    op.execute(
        """
        INSERT INTO helped_deals (player_id, game, rules, seed)
        SELECT DISTINCT player_id, game, rules, seed FROM games WHERE helped AND seed IS NOT NULL
        """
    )
    op.create_table(
        "reviews",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("line", sa.Text(), nullable=False),
        sa.Column("findings", sa.JSON(), nullable=False),
        sa.Column("stages", sa.Integer(), nullable=False),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("game_id", "line", name="pk_reviews"),
        _of_a_game("reviews"),
    )
    op.create_table(
        "solutions",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("line", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("game_id", name="pk_solutions"),
        _of_a_game("solutions"),
    )


def _of_a_game(table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        ["game_id"], ["games.id"], name=f"fk_{table}_game_id", ondelete="CASCADE"
    )
