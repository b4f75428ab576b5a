"""A proven deal notes when it was dealt, so that the proof of one nobody played can be pruned."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("proven_deals", sa.Column("dealt_at", sa.BigInteger()))
    dealt_now = sa.text("UPDATE proven_deals SET dealt_at = :now WHERE dealt")
    op.execute(dealt_now.bindparams(sa.bindparam("now", int(time.time() * 1000), sa.BigInteger())))
    op.drop_index("ix_proven_deals_dealt_game_rules", "proven_deals")
    op.drop_column("proven_deals", "dealt")
    op.create_index(
        "ix_proven_deals_dealt_at_game_rules", "proven_deals", ["dealt_at", "game", "rules"]
    )
    op.create_index("ix_games_seed", "games", ["seed"])
