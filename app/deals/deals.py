"""Finding a new deal, and what is known of those that are proven winnable."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from app.clock import Millis
from app.engine.actions import Move, read_line, write_line
from app.engine.rules import Rules
from app.solver.rating.levels import Level
from app.solver.tasks import ProvenDeal, Sift
from app.store.database import upsert
from app.store.tables import proven_deals

# Has the solver run a task. None means that it did not.
Run = Callable[[Sift], list[ProvenDeal] | None]

_SEEDS_A_TRY = 40
# No letters or digits that are mistaken for each other.
_SEED_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


class Deal(NamedTuple):
    """What a link names."""

    rules: Rules
    seed: str


class DealKind(NamedTuple):
    """What a player can ask for."""

    rules: Rules
    # None is any winnable deal.
    level: Level | None = None


def random_seed() -> str:
    number, letters = secrets.randbits(128), len(_SEED_ALPHABET)
    return "".join(_SEED_ALPHABET[number // letters**place % letters] for place in range(10))


def find(run: Run, kind: DealKind, make_seed: Callable[[], str] = random_seed) -> ProvenDeal | None:
    """Goes on for as long as `run` does."""
    found: list[ProvenDeal] | None = []
    while found == []:
        found = run(Sift(*kind, tuple(make_seed() for _ in range(_SEEDS_A_TRY))))
    return found[0] if found else None


def keep(tx: Connection, proven: ProvenDeal, *, dealt_at: Millis) -> None:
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


def _is_deal(rules: Rules, seed: str) -> ColumnElement[bool]:
    return (
        (proven_deals.c.game == rules.name)
        & (proven_deals.c.rules == rules.house_rules_text)
        & (proven_deals.c.seed == seed)
    )
