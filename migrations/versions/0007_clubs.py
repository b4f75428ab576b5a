"""Clubs, and each player's monthly totals, which are added up from the attempts so far."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    _make_monthly_totals()
    op.create_table(
        "clubs",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("invite", sa.Text(), nullable=False),
        sa.Column("admitted", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_clubs"),
        sa.UniqueConstraint("invite", name="uq_clubs_invite"),
    )
    op.create_table(
        "memberships",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("club_id", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("joined_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", "club_id", name="pk_memberships"),
        sa.UniqueConstraint("club_id", "number", name="uq_memberships_club_id_number"),
        _owned("memberships", "player_id", by="players"),
        _owned("memberships", "club_id", by="clubs"),
    )
    op.create_table(
        "club_challenges",
        sa.Column("club_id", sa.Text(), nullable=False),
        sa.Column("contest_id", sa.Integer(), nullable=False),
        sa.Column("posted_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("club_id", "contest_id", name="pk_club_challenges"),
        _owned("club_challenges", "club_id", by="clubs"),
        _owned("club_challenges", "contest_id", by="contests"),
    )
    op.create_index("ix_club_challenges_contest_id", "club_challenges", ["contest_id"])


def _make_monthly_totals() -> None:
    op.add_column(
        "attempts", sa.Column("uncounted", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.create_index("ix_attempts_uncounted", "attempts", ["uncounted", "player_id"])
    op.create_table(
        "monthly_totals",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("days", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.Column("millis", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("player_id", "game", "month", name="pk_monthly_totals"),
        _owned("monthly_totals", "player_id", by="players"),
        sqlite_with_rowid=False,
    )
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    month = "strftime('%Y%m', day)" if is_sqlite else "to_char(day, 'YYYYMM')"
    # Every daily deal so far is won at 52 cards.
    op.execute(
        f"""
        INSERT INTO monthly_totals (player_id, game, month, days, wins, score, moves, millis)
        SELECT player_id, game, CAST({month} AS INTEGER), count(*),
            count(*) FILTER (WHERE cards_left = 0), sum(52 - cards_left), sum(moves), sum(millis)
        FROM attempts JOIN contests ON contests.id = contest_id
        WHERE has_moved AND day IS NOT NULL
        GROUP BY 1, 2, 3
        """
    )
    op.create_index(
        "ix_monthly_totals_ranking",
        "monthly_totals",
        ["game", "month", sa.desc("wins"), sa.desc("score"), "moves", "millis", "player_id"],
    )


def _owned(table: str, column: str, by: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [column], [f"{by}.id"], name=f"fk_{table}_{column}", ondelete="CASCADE"
    )
