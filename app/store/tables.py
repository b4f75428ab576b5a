"""The tables as they are today. A change here needs a migration.

Times are milliseconds since 1970. Rules, layouts, actions and lines are stored in notation.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    PrimaryKeyConstraint,
    Table,
    Text,
    UniqueConstraint,
    false,
    select,
)

from app.store.ownership import Ownership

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
    # Whether a link has ever signed a device in as them.
    Column("used_link", Boolean, nullable=False, server_default=false()),
    # Whether the host keeps them out while the site is private.
    Column("put_out", Boolean, nullable=False, server_default=false()),
    # An id is never given out twice, so a host's command cannot hit a newcomer.
    sqlite_autoincrement=True,
)

# One row for each browser that is signed in as a player.
devices = Table(
    "devices",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("player_id", Integer, _owned_by("players.id"), nullable=False, index=True),
    # Such as "iPhone, Safari". Both are null until a device from an earlier format is used again.
    Column("kind", Text),
    Column("used_at", BigInteger),
    sqlite_with_rowid=False,
    # A merge signs the former player's devices out, and a token's hash is no use to its owner.
    info={Ownership: Ownership(merges=False, download_without=("token_hash",))},
)

# A link that signs one device in. It stays for a while after its use, so that its player can see.
sign_in_links = Table(
    "sign_in_links",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("player_id", Integer, _owned_by("players.id"), nullable=False, index=True),
    Column("by_host", Boolean, nullable=False),
    Column("made_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
    Column("used_at", BigInteger),
    # A merge ends the former player's links, as it does their code.
    info={Ownership: Ownership(merges=False, download_without=("token_hash",))},
)

# What the host has chosen. It has one row, or none until the first choice.
site = Table(
    "site",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("name", Text),
    Column("private", Boolean, nullable=False, server_default=false()),
    # The token in its invitation. Hosts are shown it, so it cannot be stored as a hash.
    Column("invitation", Text),
    # Only on PostgreSQL. The backups of an SQLite file are dated by files beside it.
    Column("backed_up_at", BigInteger),
)

# One row for each browser that is a host. It has nothing to do with who plays there.
hosts = Table(
    "hosts",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("kind", Text),
    Column("since", BigInteger, nullable=False),
)

# A link that makes one browser a host, until it is used.
host_links = Table(
    "host_links",
    metadata,
    Column("token_hash", Text, primary_key=True),
    Column("expires_at", BigInteger, nullable=False),
)

# One deal that several players are ranked on. A daily deal is the contest of its game and day.
# A challenge has no day, and one that closes is a tournament.
contests = Table(
    "contests",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("game", Text, nullable=False),
    Column("rules", Text, nullable=False, server_default=""),
    Column("day", Date),
    Column("seed", Text, nullable=False, index=True),
    Column("level", Text),
    Column("opens_at", BigInteger, nullable=False),
    Column("closes_at", BigInteger),
    # The secret id in a challenge's link, and that of the challenge whose rematch it is.
    Column("challenge", Text, unique=True),
    Column("rematch_of", Text, unique=True),
    Column("title", Text),
    # Whether a tournament's result has been declared, and the game that won it, which may be gone.
    Column("is_settled", Boolean, nullable=False, server_default=false()),
    Column("winning_game", Text),
    UniqueConstraint("game", "day"),
)

# How the fair player played a contest's deal. Only the two figures may be told under seal.
computer_games = Table(
    "computer_games",
    metadata,
    Column("contest_id", Integer, _owned_by("contests.id"), primary_key=True),
    Column("score", Integer, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("stretches", JSON, nullable=False),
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
    # The fingerprint of its cards, which games of one deal share under any rules. It would let a
    # sealed deal's hidden cards be worked out, so nobody is shown it.
    Column("deal", Text),
    Column("contest_id", Integer, ForeignKey("contests.id")),
    # When it first opened a challenge's seed and replays to its player. A merge may drop its entry.
    Column("unsealed_at", BigInteger),
    # Outside a contest: the day whose daily deal this was, if it was unsealed when the game began.
    Column("archived_day", Date),
    Column("proven", Boolean, nullable=False),
    Column("level", Text),
    # Once it is won: the moves in the shortest other win of its deal that was known by then.
    Column("par", Integer),
    Column("helped", Boolean, nullable=False, default=False),
    Column("created_at", BigInteger, nullable=False),
    # The game is left out of its player's unfinished games for as long as it stays at this step.
    Column("dismissed_at_step", Integer),
    # The rest follows from the log. It is kept here so that lists need no replay.
    Column("step", Integer, nullable=False, default=0),
    Column("last_action", Text),
    Column("updated_at", BigInteger, nullable=False),
    Column("millis", BigInteger, nullable=False, default=0),
    Column("score", Integer, nullable=False),
    # A game is won once Finish is on offer, and these three count Finish as if it were pressed.
    Column("moves", Integer, nullable=False, default=0),
    Column("best_score", Integer, nullable=False),
    Column("won", Boolean, nullable=False, server_default=false()),
    Index(None, "player_id", "created_at"),
    Index(None, "player_id", "deal"),
    # A download lists games by themselves, each with its log and its attempt, and no sealed seed.
    info={Ownership: Ownership(download_as=None)},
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

# A player's ranked game in a contest, as it stood when it first reached its best score.
attempts = Table(
    "attempts",
    metadata,
    Column("player_id", Integer, _owned_by("players.id"), primary_key=True),
    Column("contest_id", Integer, ForeignKey("contests.id"), primary_key=True),
    # A game is played for one contest, but may then be the first entry of a challenge too.
    Column("game_id", Text, _owned_by("games.id"), nullable=False),
    Column("has_moved", Boolean, nullable=False, default=False),
    # In place of the score, so that every ranking column ascends and one index holds the order.
    Column("cards_left", Integer, nullable=False),
    Column("moves", Integer, nullable=False, default=0),
    Column("millis", BigInteger, nullable=False, default=0),
    Column("reached_at", BigInteger, nullable=False),
    # Only in a challenge: whether its player had an advantage, and when they won or gave up.
    Column("helped", Boolean, nullable=False, server_default=false()),
    Column("final_at", BigInteger),
    # Only in a daily deal: whether its figures have changed since `monthly_totals` took them in.
    Column("uncounted", Boolean, nullable=False, server_default=false()),
    UniqueConstraint("game_id", "contest_id"),
    Index("ix_attempts_uncounted", "uncounted", "player_id"),
    Index(
        "ix_attempts_ranking",
        *("contest_id", "has_moved"),
        *("helped", "cards_left", "moves", "millis", "reached_at", "player_id"),
    ),
    # A merge hands these over last, when it can tell which of two results is the better.
    info={Ownership: Ownership(merges=False, download_as=None)},
)

# Who made a challenge, and from which game. The challenge outlives this row.
challengers = Table(
    "challengers",
    metadata,
    Column("contest_id", Integer, ForeignKey("contests.id"), primary_key=True),
    Column("player_id", Integer, _owned_by("players.id"), nullable=False, index=True),
    # Null for a fresh deal.
    Column("game_id", Text, _owned_by("games.id"), unique=True),
    info={Ownership: Ownership(download_as=None)},
)

# The sums of a player's attempts at one month's daily deals, so that standings need not add up.
monthly_totals = Table(
    "monthly_totals",
    metadata,
    Column("player_id", Integer, _owned_by("players.id"), primary_key=True),
    Column("game", Text, primary_key=True),
    # January 2027 is 202701.
    Column("month", Integer, primary_key=True),
    Column("days", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("score", Integer, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("millis", BigInteger, nullable=False),
    sqlite_with_rowid=False,
    info={Ownership: Ownership(merges=False, download_as=None)},
)
Index(
    "ix_monthly_totals_ranking",
    *monthly_totals.c["game", "month"],
    *(column.desc() for column in monthly_totals.c["wins", "score"]),
    *monthly_totals.c["moves", "millis", "player_id"],
)

clubs = Table(
    "clubs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    # The token in its invitation link. Members are shown it, so it cannot be stored as a hash.
    Column("invite", Text, nullable=False, unique=True),
    # The last number that a member was given.
    Column("admitted", Integer, nullable=False),
    Column("created_at", BigInteger, nullable=False),
)

memberships = Table(
    "memberships",
    metadata,
    Column("player_id", Integer, _owned_by("players.id"), primary_key=True),
    Column("club_id", Text, _owned_by("clubs.id"), primary_key=True),
    # In order of joining, and never given out twice. The lowest in a club is its founder's.
    Column("number", Integer, nullable=False),
    Column("joined_at", BigInteger, nullable=False),
    UniqueConstraint("club_id", "number"),
)
memberships.info[Ownership] = Ownership(
    keep_first=(memberships.c.number,),
    download_as="clubs",
    download_with=(select(clubs.c.name).where(clubs.c.id == memberships.c.club_id).label("name"),),
)

# The challenges that have been posted to a club.
club_challenges = Table(
    "club_challenges",
    metadata,
    Column("club_id", Text, _owned_by("clubs.id"), primary_key=True),
    Column("contest_id", Integer, _owned_by("contests.id"), primary_key=True, index=True),
    Column("posted_at", BigInteger, nullable=False),
)

# Deals with a known winning line.
proven_deals = Table(
    "proven_deals",
    metadata,
    Column("seed", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("rules", Text, primary_key=True),
    # The shortest win known, the solver's or a player's.
    Column("line", Text, nullable=False),
    Column("level", Text),
    Column("dealt_at", BigInteger, nullable=False),
)

# What the solver said of a game's positions, each known by a digest.
answers = Table(
    "answers",
    metadata,
    Column("game_id", Text, _owned_by("games.id"), primary_key=True),
    Column("position", Text, primary_key=True),
    Column("verdict", Text, nullable=False),
    Column("line", Text, nullable=False),
    # The search's budget, since a larger one may yet decide an `unknown`.
    Column("seconds", Float, nullable=False),
    Column("asked_at", BigInteger, nullable=False),
)

# The latest win that is known in a game, and the position it starts from.
proofs = Table(
    "proofs",
    metadata,
    Column("game_id", Text, _owned_by("games.id"), primary_key=True),
    Column("layout", JSON, nullable=False),
    Column("redeals_used", Integer, nullable=False),
    Column("line", Text, nullable=False),
)

# The moves that a game's hints are handing out: a `HintLine`.
hint_lines = Table(
    "hint_lines",
    metadata,
    Column("game_id", Text, _owned_by("games.id"), primary_key=True),
    Column("hint_line", JSON, nullable=False),
)

# The deals that a player has had the solver's help with.
helped_deals = Table(
    "helped_deals",
    metadata,
    Column("player_id", Integer, _owned_by("players.id")),
    Column("game", Text),
    Column("rules", Text),
    # Null for a layout.
    Column("seed", Text),
    # As in `games`.
    Column("deal", Text),
    Column("helped_at", BigInteger, nullable=False),
    PrimaryKeyConstraint("player_id", "deal", "game", "rules"),
)
helped_deals.info[Ownership] = Ownership(
    keep_first=(helped_deals.c.helped_at,), download_without=("deal",)
)

# The review of a game as it once stood, known by a digest of the moves that led there.
reviews = Table(
    "reviews",
    metadata,
    Column("game_id", Text, _owned_by("games.id"), primary_key=True),
    Column("line", Text, primary_key=True),
    Column("findings", JSON, nullable=False),
    # How many stages have been stored, and how many requests have since come to nothing.
    Column("stages", Integer, nullable=False, default=0),
    Column("failures", Integer, nullable=False, default=0),
)

# The win that a game's player has asked to watch.
solutions = Table(
    "solutions",
    metadata,
    Column("game_id", Text, _owned_by("games.id"), primary_key=True),
    Column("line", Text, nullable=False),
)

# Every player draws on the same puzzles, and a link to one lasts as long as its row.
puzzles = Table(
    "puzzles",
    metadata,
    Column("id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("difficulty", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("puzzle", JSON, nullable=False),
    Column("made_at", BigInteger, nullable=False),
    # Of a player's own mistake: the game that it was made in. It is dealt to nobody else.
    Column("game_id", Text, _owned_by("games.id"), index=True),
    Index(None, "game", "made_at"),
)

# A puzzle that a player has met. The row outlives the puzzle.
puzzle_results = Table(
    "puzzle_results",
    metadata,
    Column("player_id", Integer, _owned_by("players.id"), primary_key=True),
    Column("puzzle_id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    # Whether the first try solved it. Null if it was only skipped, or dealt through the API.
    Column("solved", Boolean),
    Column("met_at", BigInteger, nullable=False),
)
puzzle_results.info[Ownership] = Ownership(
    keep_first=(puzzle_results.c.solved.is_(None), puzzle_results.c.met_at), download_as="puzzles"
)

# What the games that earlier releases pruned had added to their player's statistics.
pruned_totals = Table(
    "pruned_totals",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("player_id", Integer, _owned_by("players.id"), nullable=False, index=True),
    Column("game", Text, nullable=False),
    Column("level", Text),
    Column("played", Integer, nullable=False),
    # Null for a layout, and in a row that sums several games, as the first formats stored them.
    Column("started_at", BigInteger),
    Column("best_score", Integer),
    info={Ownership: Ownership(download_as="pruned_games")},
)

# A form that was sent within the last hour, so that sending it again does nothing more.
receipts = Table(
    "receipts",
    metadata,
    Column("form_hash", Text, primary_key=True),
    Column("sent_at", BigInteger, nullable=False, index=True),
    # Encrypted under the form itself. Null while the form is being acted on.
    Column("answer", Text),
)

# Always empty outside the health check's own transaction.
write_probe = Table("write_probe", metadata, Column("filler", Text, nullable=False))
