"""A challenge: a contest that a player makes, for whoever is sent its link."""

import re
import secrets
from dataclasses import dataclass
from datetime import datetime, tzinfo

from sqlalchemy import ColumnElement, Connection, Select, select

from app.challenges.tournaments import Terms
from app.clock import Millis, to_datetime
from app.contests import attempts, computer
from app.contests.attempts import Contest, Figures
from app.deals import deals
from app.engine.errors import Illegal, Refusal
from app.engine.rules import Rules
from app.errors import Closed, NotFound, Sealed
from app.people.names import stored_name
from app.play.access import Viewer, access, has_closed, is_owed_a_result
from app.play.games import Record
from app.play.positions import stored_rules
from app.store import tables
from app.store.database import AnyRow, upsert
from app.store.tables import challengers, contests, players, proven_deals

_LINK_ID = re.compile(r"[0-9a-f]{32}")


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
    # The rest is a tournament's. `tournaments.settle` sets the last two.
    closes_at: Millis | None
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
    if _LINK_ID.fullmatch(link_id) and (found := where(tx, is_it, viewer_id, now, limit=1)):
        return found[0]
    raise NotFound("There is no such challenge. Check that the whole link was copied.")


def where(
    tx: Connection, which: ColumnElement[bool], viewer_id: int | None, now: Millis, limit: int
) -> list[Challenge]:
    """The newest first. `which` is a condition on `contests` or `challengers`."""
    query = _rows(viewer_id).where(which, contests.c.challenge.is_not(None))
    rows = tx.execute(query.order_by(contests.c.id.desc()).limit(limit))
    return [_from_row(row, viewer_id, now) for row in rows]


def made_from(tx: Connection, record: Record, now: Millis) -> Challenge | None:
    found = where(tx, challengers.c.game_id == record.id, record.player_id, now, limit=1)
    return found[0] if found else None


def rematch_of(
    tx: Connection, challenge: Challenge, viewer_id: int | None, now: Millis
) -> Challenge | None:
    """It is for those who have played the first one to its end."""
    if not challenge.access.seed:
        return None
    found = where(tx, contests.c.rematch_of == challenge.link_id, viewer_id, now, limit=1)
    return found[0] if found else None


def seed_to_share(record: Record) -> str:
    if not record.access.seed:
        raise Sealed("This deal is still secret, so it cannot become a challenge yet.")
    if record.seed is None:
        raise Illegal("This game has no deal number, so it cannot be a challenge.")
    return record.seed


def make_from_game(
    tx: Connection, record: Record, figures: Figures, terms: Terms, now: Millis
) -> Challenge:
    """The player must be locked. Their result is the first entry, and is final."""
    link_id = secrets.token_hex(16)
    contest_id = _add_contest(tx, link_id, record.rules, seed_to_share(record), terms, now)
    first = {"contest_id": contest_id, "player_id": record.player_id, "game_id": record.id}
    tx.execute(challengers.insert().values(first))
    # A game that was played for another contest stays with that one.
    game = tables.games.update().filter_by(id=record.id, contest_id=None)
    tx.execute(game.values(contest_id=contest_id))
    tx.execute(tables.attempts.insert().values(**first, has_moved=True, **figures._asdict()))
    attempts.make_final(tx, record.id, now)
    return find(tx, link_id, record.player_id, now)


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
    link_id = secrets.token_hex(16)
    if contest_id := _add_contest(tx, link_id, rules, seed, terms, now, after):
        tx.execute(challengers.insert().values(contest_id=contest_id, player_id=player_id))
    is_it = contests.c.rematch_of == after.link_id if after else contests.c.id == contest_id
    return where(tx, is_it, player_id, now, limit=1)[0]


def resign(tx: Connection, challenge: Challenge, player_id: int | None, now: Millis) -> str:
    """The player must be locked. Returns the id of their game, which goes on unranked."""
    if not (game_id := attempts.game_of(tx, challenge, player_id)):
        raise NotFound("You have not started this challenge, so there is nothing to give up.")
    attempts.make_final(tx, game_id, now)
    return game_id


def has_entered_any(tx: Connection, player_id: int) -> bool:
    entered = select(tables.attempts).filter_by(player_id=player_id).join(contests)
    return bool(tx.scalar(select(entered.where(contests.c.challenge.is_not(None)).exists())))


def _add_contest(
    tx: Connection,
    link_id: str,
    rules: Rules,
    seed: str,
    terms: Terms,
    now: Millis,
    after: Challenge | None = None,
) -> int | None:
    """None for a rematch that exists already."""
    proof = deals.proof_of(tx, rules, seed)
    insert = upsert(tx, contests).values(
        game=rules.name,
        rules=rules.house_rules_text,
        seed=seed,
        level=proof.level if proof else None,
        opens_at=now,
        challenge=link_id,
        rematch_of=after.link_id if after else None,
        **terms._asdict(),
    )
    insert = insert.on_conflict_do_nothing(index_elements=["rematch_of"])
    contest_id: int | None = tx.scalar(insert.returning(contests.c.id))
    return contest_id


def _rows(viewer_id: int | None) -> Select[*tuple[object, ...]]:
    is_its_deal = (proven_deals.c[name] == contests.c[name] for name in ("seed", "game", "rules"))
    return (
        computer.CONTESTS.add_columns(challengers.c.player_id, players.c.name, players.c.chose_name)
        .add_columns(players.c.hidden, is_owed_a_result(by=viewer_id).label("owes_result"))
        .add_columns(select(proven_deals.c.seed).where(*is_its_deal).exists().label("proven"))
        .outerjoin_from(contests, challengers)
        .outerjoin_from(challengers, players)
    )


def _from_row(row: AnyRow, viewer_id: int | None, now: Millis) -> Challenge:
    allowed = access(Viewer.SPECTATOR, row, now)
    has_challenger = row.player_id is not None
    return Challenge(
        id=row.id,
        rules=stored_rules(row.game, row.rules),
        level=deals.stored_level(row.level),
        takes_attempts=not (row.is_settled or has_closed(row.closes_at, now)),
        access=allowed,
        seed=row.seed if allowed.seed else None,
        computer=computer.mark_in(row),
        link_id=row.challenge,
        challenger=stored_name(row.name, row.chose_name)
        if has_challenger and not row.hidden
        else None,
        is_own=has_challenger and row.player_id == viewer_id,
        proven=row.proven,
        made_at=row.opens_at,
        title=row.title,
        closes_at=row.closes_at,
        is_settled=row.is_settled,
        winning_game=row.winning_game,
    )
