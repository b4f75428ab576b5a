"""The daily deal becomes a kind of contest, and the solver's answers are stored."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _make_contests()
    _note_wins()
    _time_deals()
    op.create_index("ix_games_seed", "games", ["seed"])
    op.create_table(
        "answers",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("position", sa.Text(), nullable=False),
        sa.Column("verdict", sa.Text(), nullable=False),
        sa.Column("line", sa.Text(), nullable=False),
        sa.Column("seconds", sa.Float(), nullable=False),
        sa.Column("asked_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_answers_game_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", "position", name="pk_answers"),
    )


def _make_contests() -> None:
    op.rename_table("dailies", "contests")
    op.add_column("contests", sa.Column("rules", sa.Text(), nullable=False, server_default=""))
    with op.batch_alter_table("contests") as contests:
        contests.drop_constraint("uq_dailies_game_day", type_="unique")
        contests.create_unique_constraint("uq_contests_game_day", ["game", "day"])
    for table in "games", "attempts":
        op.alter_column(table, "daily_id", new_column_name="contest_id")


def _note_wins() -> None:
    """Every game so far is won at 52 cards."""
    op.add_column(
        "games", sa.Column("won", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.execute("UPDATE games SET won = true WHERE score = 52")


def _time_deals() -> None:
    """When the old ones were dealt is not known, so they count from today."""
    op.add_column("proven_deals", sa.Column("dealt_at", sa.BigInteger()))
    dealt_now = sa.text("UPDATE proven_deals SET dealt_at = :now WHERE dealt")
    op.execute(dealt_now.bindparams(sa.bindparam("now", int(time.time() * 1000), sa.BigInteger())))
    op.drop_index("ix_proven_deals_dealt_game_rules", "proven_deals")
    op.drop_column("proven_deals", "dealt")
    op.create_index(
        "ix_proven_deals_dealt_at_game_rules", "proven_deals", ["dealt_at", "game", "rules"]
    )
