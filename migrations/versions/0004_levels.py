"""Deals have levels, wins have a par, and a pruned game keeps its place in a run of wins."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for table in "proven_deals", "contests", "games", "pruned_totals":
        op.add_column(table, sa.Column("level", sa.Text()))
    op.add_column("games", sa.Column("par", sa.Integer()))
    op.add_column("pruned_totals", sa.Column("started_at", sa.BigInteger()))
