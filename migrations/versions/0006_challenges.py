"""A contest can be a challenge, which has no day and never closes."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    with op.batch_alter_table("contests") as contests:
        contests.alter_column("day", nullable=True)
        contests.alter_column("closes_at", nullable=True)
        for name in "challenge", "rematch_of":
            contests.add_column(sa.Column(name, sa.Text()))
            contests.create_unique_constraint(f"uq_contests_{name}", [name])

    op.drop_index("ix_attempts_ranking", "attempts")
    with op.batch_alter_table("attempts") as attempts:
        attempts.add_column(
            sa.Column("helped", sa.Boolean(), nullable=False, server_default=sa.false())
        )
        attempts.add_column(sa.Column("final_at", sa.BigInteger()))
        attempts.drop_constraint("uq_attempts_game_id", type_="unique")
        attempts.create_unique_constraint(
            "uq_attempts_game_id_contest_id", ["game_id", "contest_id"]
        )
    order = ["helped", "cards_left", "moves", "millis", "reached_at", "player_id"]
    op.create_index("ix_attempts_ranking", "attempts", ["contest_id", "has_moved", *order])

    op.create_table(
        "challengers",
        sa.Column("contest_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Text()),
        sa.PrimaryKeyConstraint("contest_id", name="pk_challengers"),
        sa.ForeignKeyConstraint(["contest_id"], ["contests.id"], name="fk_challengers_contest_id"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_challengers_player_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_challengers_game_id", ondelete="CASCADE"
        ),
        sa.UniqueConstraint("game_id", name="uq_challengers_game_id"),
    )
    op.create_index("ix_challengers_player_id", "challengers", ["player_id"])
