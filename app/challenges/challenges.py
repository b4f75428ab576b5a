"""A challenge: a contest that a player makes, for whoever is sent its link."""

import re
import secrets
from dataclasses import dataclass
from datetime import datetime, tzinfo

from sqlalchemy import ColumnElement, Connection, bindparam, select

from app.challenges.tournaments import Terms
from app.clock import Millis, to_datetime
from app.contests import attempts
from app.contests.attempts import CONTESTS, Contest, Figures, contest_fields
from app.deals import deals
from app.engine.errors import Illegal, Refusal
from app.engine.rules import Rules
from app.errors import Closed, NotFound, Sealed
from app.people.names import stored_name
from app.play.access import is_owed_a_result
from app.play.games import Record
from app.store import tables
from app.store.database import AnyRow, upsert
from app.store.tables import challengers, contests, players, proven_deals

_LINK_ID = re.compile(r"[0-9a-f]{32}")
_IS_ITS_DEAL = [proven_deals.c[name] == contests.c[name] for name in ("seed", "game", "rules")]
_ROWS = (
    CONTESTS.add_columns(challengers.c.player_id, *players.c["name", "chose_name", "hidden"])
    .add_columns(is_owed_a_result(by=bindparam("viewer_id")).label("owes_result"))
    .add_columns(select(proven_deals.c.seed).where(*_IS_ITS_DEAL).exists().label("proven"))
    .outerjoin_from(contests, challengers)
    .outerjoin_from(challengers, players)
)


@dataclass(frozen=True)
class Challenge(Contest):
    # What pages and the API call its id. Knowing it is the invitation.
    link_id: str
    # None if they have been deleted or hidden.
    challenger: str | None
    is_own: bool
    proven: bool
    made_at: Millis
    title: str | None
    # `tournaments.settle` sets these two.
    is_settled: bool
    winning_game: str | None

    @property
    def awaits_settling(self) -> bool:
        return not self.takes_attempts and not self.is_settled

    def closing_in(self, zone: tzinfo) -> datetime | None:
        return None if self.closes_at is None else to_datetime(self.closes_at, zone)

    def too_late(self) -> Refusal:
        return Closed("This tournament has closed, so it takes no new attempts.")


def find(tx: Connection, link_id: str, viewer_id: int | None, now: Millis) -> Challenge:
    link_id = link_id.lower()
    is_it = contests.c.challenge == link_id
    if _LINK_ID.fullmatch(link_id) and (found := where(tx, is_it, viewer_id, now)):
        return found[0]
    raise NotFound("There is no such challenge. Check that the whole link was copied.")


def where(
    tx: Connection, which: ColumnElement[bool], viewer_id: int | None, now: Millis
) -> list[Challenge]:
    """`which` is a condition on `contests` or `challengers`."""
    rows = tx.execute(_ROWS.where(which), {"viewer_id": viewer_id})
    return [_from_row(row, viewer_id, now) for row in rows]


def made_from(tx: Connection, record: Record, now: Millis) -> Challenge | None:
    found = where(tx, challengers.c.game_id == record.id, record.player_id, now)
    return found[0] if found else None


def rematch_of(
    tx: Connection, challenge: Challenge, viewer_id: int | None, now: Millis
) -> Challenge | None:
    """It is for those who have played the first one to its end."""
    if challenge.is_sealed:
        return None
    found = where(tx, contests.c.rematch_of == challenge.link_id, viewer_id, now)
    return found[0] if found else None


def seed_to_share(record: Record) -> str:
    if record.is_sealed:
        raise Sealed("This deal is still secret, so it cannot become a challenge yet.")
    if record.seed is None:
        raise Illegal("This game has no deal number, so it cannot be a challenge.")
    return record.seed


def make_from_game(
    tx: Connection, record: Record, figures: Figures, terms: Terms, now: Millis
) -> Challenge:
    """The player must be locked. Their result is the first entry, and is final."""
    contest_id = _add_contest(tx, record.rules, seed_to_share(record), terms, now, after=None)
    first = {"contest_id": contest_id, "player_id": record.player_id, "game_id": record.id}
    tx.execute(challengers.insert().values(first))
    # A game that was played for another contest stays with that one.
    game = tables.games.update().filter_by(id=record.id, contest_id=None)
    tx.execute(game.values(contest_id=contest_id))
    tx.execute(tables.attempts.insert().values(**first, has_moved=True, **figures._asdict()))
    attempts.make_final(tx, record.id, now)
    return where(tx, contests.c.id == contest_id, record.player_id, now)[0]


def make_fresh(
    tx: Connection,
    player_id: int,
    rules: Rules,
    seed: str,
    terms: Terms,
    now: Millis,
    after: Challenge | None = None,
) -> Challenge:
    """Sealed to its maker too. Of those who ask for a rematch `after` one, the first makes it."""
    if contest_id := _add_contest(tx, rules, seed, terms, now, after):
        tx.execute(challengers.insert().values(contest_id=contest_id, player_id=player_id))
    is_it = contests.c.rematch_of == after.link_id if after else contests.c.id == contest_id
    return where(tx, is_it, player_id, now)[0]


def has_entered_any(tx: Connection, player_id: int) -> bool:
    entered = select(tables.attempts).filter_by(player_id=player_id).join(contests)
    return bool(tx.scalar(select(entered.where(contests.c.challenge.is_not(None)).exists())))


def _add_contest(
    tx: Connection, rules: Rules, seed: str, terms: Terms, now: Millis, after: Challenge | None
) -> int | None:
    """None for a rematch that exists already."""
    proof = deals.proof_of(tx, rules, seed)
    insert = upsert(tx, contests).values(
        game=rules.name,
        rules=rules.house_rules_text,
        seed=seed,
        level=proof.level if proof else None,
        opens_at=now,
        challenge=secrets.token_hex(16),
        rematch_of=after.link_id if after else None,
        **terms._asdict(),
    )
    insert = insert.on_conflict_do_nothing(index_elements=["rematch_of"])
    contest_id: int | None = tx.scalar(insert.returning(contests.c.id))
    return contest_id


def _from_row(row: AnyRow, viewer_id: int | None, now: Millis) -> Challenge:
    is_named = row.player_id is not None and not row.hidden
    return Challenge(
        **contest_fields(row, now),
        link_id=row.challenge,
        challenger=stored_name(row.name, row.chose_name) if is_named else None,
        is_own=viewer_id is not None and row.player_id == viewer_id,
        proven=row.proven,
        made_at=row.opens_at,
        title=row.title,
        is_settled=row.is_settled,
        winning_game=row.winning_game,
    )
