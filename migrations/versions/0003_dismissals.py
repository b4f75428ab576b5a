"""An unfinished game can be dismissed, and a game of a past daily deal knows its day."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("games", sa.Column("dismissed_at_step", sa.Integer()))
    op.add_column("games", sa.Column("archived_day", sa.Date()))
    op.create_index("ix_contests_seed", "contests", ["seed"])
    # Only games that began after the deal was unsealed, an hour after it closed.
    op.execute(
        """
        UPDATE games SET archived_day = (
            SELECT min(day) FROM contests
            WHERE contests.seed = games.seed
                AND contests.game = games.game
                AND contests.rules = games.rules
                AND contests.closes_at + 3600000 <= games.created_at
        )
        WHERE contest_id IS NULL AND seed IN (SELECT seed FROM contests)
        """
    )
