"""The tables as they are today. A change here needs a migration.

Times are milliseconds since 1970. Rules, layouts, actions and lines are stored in notation.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def _owned_by(column: str) -> ForeignKey:
    return ForeignKey(column, ondelete="CASCADE")


players = Table(
    "players",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("chose_name", Boolean, nullable=False, default=False),
    Column("hidden", Boolean, nullable=False, default=False, index=True),
    Column("recovery_hash", Text, unique=True),
    Column("created_at", BigInteger, nullable=False),
    # An id is never given out twice, so a host's command cannot hit a newcomer.
    sqlite_autoincrement=True,
)

# One row for each browser that is signed in as a player.
devices = Table(
    "devices",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("player_id", Integer, _owned_by("players.id"), nullable=False, index=True),
    sqlite_with_rowid=False,
)

dailies = Table(
    "dailies",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("game", Text, nullable=False),
    Column("day", Date, nullable=False),
    Column("seed", Text, nullable=False),
    Column("opens_at", BigInteger, nullable=False),
    Column("closes_at", BigInteger, nullable=False),
    UniqueConstraint("game", "day"),
)

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("player_id", Integer, _owned_by("players.id"), nullable=False),
    Column("game", Text, nullable=False),
    Column("rules", Text, nullable=False),
    # The opening: a seed, or a layout with the redeals it had used.
    Column("seed", Text, index=True),
    Column("layout", JSON(none_as_null=True)),
    Column("redeals_used", Integer, nullable=False),
    Column("daily_id", Integer, ForeignKey("dailies.id")),
    Column("proven", Boolean, nullable=False),
    Column("helped", Boolean, nullable=False, default=False),
    Column("created_at", BigInteger, nullable=False),
    # The rest follows from the log. It is kept here so that lists need no replay.
    Column("step", Integer, nullable=False, default=0),
    Column("last_action", Text),
    Column("updated_at", BigInteger, nullable=False),
    Column("moves", Integer, nullable=False, default=0),
    Column("millis", BigInteger, nullable=False, default=0),
    Column("score", Integer, nullable=False),
    Column("best_score", Integer, nullable=False),
    Index(None, "player_id", "created_at"),
)

# The append-only log. `step` is the game's step after the action.
actions = Table(
    "actions",
    metadata,
    Column("game_id", Text, _owned_by("games.id"), primary_key=True),
    Column("step", Integer, primary_key=True),
    Column("action", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# A player's ranked game of a daily deal, as it stood when it first reached its best score.
attempts = Table(
    "attempts",
    metadata,
    Column("player_id", Integer, _owned_by("players.id"), primary_key=True),
    Column("daily_id", Integer, ForeignKey("dailies.id"), primary_key=True),
    Column("game_id", Text, _owned_by("games.id"), nullable=False, unique=True),
    Column("has_moved", Boolean, nullable=False, default=False),
    # 52 less the score, so that every ranking column ascends and one index holds the order.
    Column("cards_left", Integer, nullable=False),
    Column("moves", Integer, nullable=False, default=0),
    Column("millis", BigInteger, nullable=False, default=0),
    Column("reached_at", BigInteger, nullable=False),
    Index(
        "ix_attempts_ranking",
        *("daily_id", "has_moved", "cards_left", "moves", "millis", "reached_at", "player_id"),
    ),
)

# Deals with a known winning line. Those not yet dealt are the pool for new games.
proven_deals = Table(
    "proven_deals",
    metadata,
    Column("seed", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("rules", Text, primary_key=True),
    Column("line", Text, nullable=False),
    Column("dealt_at", BigInteger),
    Index(None, "dealt_at", "game", "rules"),
)

# The winning line last found for a game, and the position it starts from.
proofs = Table(
    "proofs",
    metadata,
    Column("game_id", Text, _owned_by("games.id"), primary_key=True),
    Column("layout", JSON, nullable=False),
    Column("redeals_used", Integer, nullable=False),
    Column("line", Text, nullable=False),
)

# What pruned games added to their player's statistics.
pruned_totals = Table(
    "pruned_totals",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("player_id", Integer, _owned_by("players.id"), nullable=False, index=True),
    Column("game", Text, nullable=False),
    Column("played", Integer, nullable=False),
    Column("best_score", Integer),
)

# Always empty outside the health check's own transaction.
write_probe = Table("write_probe", metadata, Column("filler", Text, nullable=False))
