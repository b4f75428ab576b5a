"""New deals, and the pools of those proven winnable."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, func, select

from app.clock import Millis
from app.engine.actions import Move, read_line, write_line
from app.engine.rules import Rules
from app.solver.rating.levels import Level
from app.solver.tasks import ProvenDeal, Sift
from app.store.database import Database, upsert
from app.store.tables import contests, games, proven_deals

# Has the solver run a task. None means that it did not.
Run = Callable[[Sift], list[ProvenDeal] | None]

# Each try takes about a third of a second.
_TRIES = 18
_TRIES_FOR_A_LEVEL = 40
# More than the solver can get through in a try.
_SEEDS_A_TRY = 100
# No letters or digits that are mistaken for each other.
_SEED_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


class Kind(NamedTuple):
    """What a player can ask for, and a pool holds."""

    rules: Rules
    # None is any winnable deal.
    level: Level | None = None


def random_seed() -> str:
    return "".join(secrets.choice(_SEED_ALPHABET) for _ in range(10))


def find(
    run: Run, kind: Kind, make_seed: Callable[[], str] = random_seed, tries: int | None = None
) -> ProvenDeal | None:
    for _ in range(tries or (_TRIES_FOR_A_LEVEL if kind.level else _TRIES)):
        found = run(Sift(*kind, tuple(make_seed() for _ in range(_SEEDS_A_TRY))))
        if found is None:
            break
        if found:
            return found[0]
    return None


def winnable_seed(
    db: Database, run: Run, kind: Kind, player_id: int | None, now: Millis, *, unseen: bool = False
) -> str | None:
    """A fresh deal from the pool, or from a search if the pool is empty.

    If no deal of a level is found in time, one that somebody else was dealt will do, unless it
    must be `unseen`. Failing that, any winnable deal does.
    """
    if seed := _take_from_pool(db, kind, now):
        return seed
    if proven := find(run, kind):
        with db.write() as tx:
            keep(tx, proven, dealt_at=now)
        return proven.seed
    if not kind.level:
        return None
    seed = None if unseen else _second_hand(db, kind, player_id)
    return seed or _take_from_pool(db, Kind(kind.rules), now)


def in_pool(db: Database, kind: Kind) -> int:
    with db.read() as tx:
        return tx.execute(select(func.count()).where(_in_pool(kind))).scalar_one()


def add_to_pool(db: Database, run: Run, kind: Kind) -> bool:
    """Returns whether a deal was found."""
    if not (proven := find(run, kind)):
        return False
    with db.write() as tx:
        keep(tx, proven, dealt_at=None)
    return True


def keep(tx: Connection, proven: ProvenDeal, *, dealt_at: Millis | None) -> None:
    """A proof that is there already stays."""
    tx.execute(
        upsert(tx, proven_deals)
        .on_conflict_do_nothing()
        .values(
            game=proven.rules.name,
            rules=proven.rules.house_rules_text,
            seed=proven.seed,
            line=write_line(proven.line),
            level=proven.level,
            dealt_at=dealt_at,
        )
    )


def proof_of(tx: Connection, rules: Rules, seed: str) -> ProvenDeal | None:
    """What this server knows of a deal, if it has proved it."""
    row = tx.execute(select(proven_deals).where(_is_deal(rules, seed))).first()
    return ProvenDeal(rules, seed, read_line(row.line), stored_level(row.level)) if row else None


def winning_line(tx: Connection, rules: Rules, seed: str) -> tuple[Move, ...] | None:
    """The shortest win that this server knows, for a deal that it has proved."""
    proven = proof_of(tx, rules, seed)
    return proven.line if proven else None


def keep_if_shorter(tx: Connection, rules: Rules, seed: str, line: tuple[Move, ...]) -> int | None:
    """Returns the length of the line that was known before, if the deal is a proven one."""
    known = tx.scalar(select(proven_deals.c.line).where(_is_deal(rules, seed)).with_for_update())
    if known is None:
        return None
    if len(line) < (length := len(read_line(known))):
        tx.execute(proven_deals.update().where(_is_deal(rules, seed)).values(line=write_line(line)))
    return length


def stored_level(text: str | None) -> Level | None:
    return Level(text) if text else None


def _take_from_pool(db: Database, kind: Kind, now: Millis) -> str | None:
    waiting = select(proven_deals.c.seed).where(_in_pool(kind)).limit(1)
    with db.write() as tx:
        seed: str | None = tx.scalar(waiting.with_for_update(skip_locked=True))
        if seed:
            tx.execute(proven_deals.update().where(_is_deal(kind.rules, seed)).values(dealt_at=now))
    return seed


def _second_hand(db: Database, kind: Kind, player_id: int | None) -> str | None:
    """Never a contest's deal, which may be sealed, nor one that this player has begun."""
    seeds = select(proven_deals.c.seed).where(
        _is_of(kind),
        proven_deals.c.dealt_at.is_not(None),
        proven_deals.c.seed.not_in(select(contests.c.seed)),
        ~exists().where(games.c.seed == proven_deals.c.seed, games.c.player_id == player_id),
    )
    with db.read() as tx:
        seed: str | None = tx.scalar(seeds.order_by(func.random()).limit(1))
    return seed


def _in_pool(kind: Kind) -> ColumnElement[bool]:
    return _is_of(kind) & proven_deals.c.dealt_at.is_(None)


def _is_of(kind: Kind) -> ColumnElement[bool]:
    return _has_rules(kind.rules) & (proven_deals.c.level == kind.level)


def _is_deal(rules: Rules, seed: str) -> ColumnElement[bool]:
    return _has_rules(rules) & (proven_deals.c.seed == seed)


def _has_rules(rules: Rules) -> ColumnElement[bool]:
    return (proven_deals.c.game == rules.name) & (proven_deals.c.rules == rules.house_rules_text)
