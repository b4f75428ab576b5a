"""New deals, and the pool of those proven winnable."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, func, select

from app.clock import Millis
from app.engine.actions import Move, read_line, write_line
from app.engine.deal import deal
from app.engine.position import Position
from app.engine.rules import Rules
from app.solver.analysis import Analysis, Verdict
from app.store.database import Database
from app.store.tables import proven_deals

# A position and a budget in seconds.
Solve = Callable[[Position, float], Analysis]

POOL_SIZE = 5
# Most winnable deals are solved quickly, so many short tries beat a few long ones.
_TRIES = 12
_SECONDS_PER_TRY = 0.3
# No letters or digits that are mistaken for each other.
_SEED_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


@dataclass(frozen=True)
class ProvenDeal:
    rules: Rules
    seed: str
    line: tuple[Move, ...]


def random_seed() -> str:
    return "".join(secrets.choice(_SEED_ALPHABET) for _ in range(10))


def find_winnable(
    solve: Solve, rules: Rules, make_seed: Callable[[], str] = random_seed
) -> ProvenDeal | None:
    for _ in range(_TRIES):
        seed = make_seed()
        analysis = solve(deal(rules, seed), _SECONDS_PER_TRY)
        if analysis.verdict is Verdict.WINNABLE:
            return ProvenDeal(rules, seed, analysis.line)
    return None


def winnable_seed(db: Database, solve: Solve, rules: Rules, now: Millis) -> str | None:
    """A fresh deal from the pool, or from a short search if the pool is empty."""
    waiting = select(proven_deals.c.seed).where(_in_pool(rules)).limit(1)
    with db.write() as tx:
        seed: str | None = tx.scalar(waiting.with_for_update(skip_locked=True))
        if seed:
            tx.execute(proven_deals.update().where(_is_deal(rules, seed)).values(dealt_at=now))
            return seed
    if proven := find_winnable(solve, rules):
        with db.write() as tx:
            keep(tx, proven, dealt_at=now)
        return proven.seed
    return None


def top_up_pool(db: Database, solve: Solve, rules: Rules) -> bool:
    """Add one deal if the pool is short of them. Returns whether it did."""
    with db.read() as tx:
        waiting = tx.execute(select(func.count()).where(_in_pool(rules))).scalar_one()
    if waiting >= POOL_SIZE or not (proven := find_winnable(solve, rules)):
        return False
    with db.write() as tx:
        keep(tx, proven, dealt_at=None)
    return True


def keep(tx: Connection, proven: ProvenDeal, *, dealt_at: Millis | None) -> None:
    tx.execute(
        proven_deals.insert().values(
            game=proven.rules.name,
            rules=proven.rules.house_rules_text,
            seed=proven.seed,
            line=write_line(proven.line),
            dealt_at=dealt_at,
        )
    )


def winning_line(tx: Connection, rules: Rules, seed: str) -> tuple[Move, ...] | None:
    """The line that proved this deal, if this server proved it."""
    line = tx.scalar(select(proven_deals.c.line).where(_is_deal(rules, seed)))
    return None if line is None else read_line(line)


def _in_pool(rules: Rules) -> ColumnElement[bool]:
    return _has_rules(rules) & proven_deals.c.dealt_at.is_(None)


def _is_deal(rules: Rules, seed: str) -> ColumnElement[bool]:
    return _has_rules(rules) & (proven_deals.c.seed == seed)


def _has_rules(rules: Rules) -> ColumnElement[bool]:
    return (proven_deals.c.game == rules.name) & (proven_deals.c.rules == rules.house_rules_text)
