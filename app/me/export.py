"""Everything stored about a player, as one JSON document that is made a piece at a time."""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from sqlalchemy import Connection, select, tuple_, union

from app.clock import Millis, to_datetime
from app.errors import NotFound
from app.people import players
from app.people.players import Player
from app.play import games, positions
from app.store import tables
from app.store.database import AnyRow, Database
from app.store.ownership import owner_columns, ownership
from app.store.tables import actions, attempts, challengers, contests

# A page ends at whichever comes first. One game is always taken whole.
_PAGE_GAMES = 25
_PAGE_ACTIONS = 1000

_ORDER = (tables.games.c.created_at, tables.games.c.id)
_GAMES = games.ROWS.add_columns(
    attempts.c.moves.label("ranked_moves"), attempts.c.millis.label("ranked_millis")
)

_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=str).encode


def pieces(db: Database, player: Player, now: Millis) -> Iterator[str]:
    """No transaction is open between two pieces, so a slow reader holds nothing."""
    about = {"name": player.name, "hidden_from_leaderboards": player.hidden}
    yield _to_json(about).removesuffix("}") + ',"games":['
    last = None
    while True:
        with db.read() as tx:
            if not (rows := _page(tx, player.id, after=last)):
                others = {"challenges": _challenges(tx, player.id)} | _other_tables(tx, player.id)
                break
            logs = _logs(tx, rows)
        page = ",".join(_to_json(_game(row, logs[row.id], now)) for row in rows)
        yield f",{page}" if last else page
        last = rows[-1]
    yield "]," + _to_json(others).removeprefix("{")


def nothing_stored() -> NotFound:
    return NotFound("Nothing is stored about you: you have not played on this device.")


def _page(tx: Connection, player_id: int, after: AnyRow | None) -> list[AnyRow]:
    query = _GAMES.where(tables.games.c.player_id == player_id)
    if after:
        query = query.where(tuple_(*_ORDER) > (after.created_at, after.id))
    rows = tx.execute(query.order_by(*_ORDER).limit(_PAGE_GAMES)).all()
    fitting = sum(total <= _PAGE_ACTIONS for total in accumulate(row.step for row in rows))
    return list(rows[: max(fitting, 1)])


def _logs(tx: Connection, rows: list[AnyRow]) -> dict[str, list[tuple[str, Millis]]]:
    query = select(actions.c.game_id, actions.c.action, actions.c.at)
    query = query.where(actions.c.game_id.in_([row.id for row in rows]))
    logs = defaultdict(list)
    for game_id, action, at in tx.execute(query.order_by(actions.c.game_id, actions.c.step)).all():
        logs[game_id].append((action, at))
    return logs


def _game(row: AnyRow, log: list[tuple[str, Millis]], now: Millis) -> dict[str, object]:
    record, ranked = games.to_record(row, now), None
    if record.ranked_score is not None:
        ranked = {
            "score": record.ranked_score,
            "moves": row.ranked_moves,
            "milliseconds": row.ranked_millis,
        }
    return {
        "id": record.id,
        "game": record.rules.name,
        "rules": record.rules.house_rules,
        "seed": record.seed,
        "layout": row.layout,
        "redeals_used": row.redeals_used,
        "daily": record.daily and record.daily.isoformat(),
        "challenge": record.challenge,
        "ranked": ranked,
        "level": record.level,
        "par": record.par,
        "helped": record.helped,
        "dismissed": row.dismissed_at_step == record.step,
        "score": record.score,
        "started_at": _timestamp(record.created_at),
        # A move may have come between reading the game and reading its log.
        "actions": [{"action": action, "at": _timestamp(at)} for action, at in log[: record.step]],
    }


def _challenges(tx: Connection, player_id: int) -> list[dict[str, object]]:
    """Those that the player made or entered. The seed is with the game, once it is unsealed."""
    theirs = (
        select(table.c.contest_id).filter_by(player_id=player_id)
        for table in (challengers, attempts)
    )
    query = (
        select(contests.c.challenge, contests.c.game, contests.c.rules, attempts)
        .add_columns(contests.c.title, contests.c.closes_at, challengers.c.player_id.label("maker"))
        .outerjoin_from(contests, challengers)
        .outerjoin(
            attempts, (attempts.c.contest_id == contests.c.id) & (attempts.c.player_id == player_id)
        )
        .where(contests.c.id.in_(union(*theirs)), contests.c.challenge.is_not(None))
    )
    return [_challenge(row, player_id) for row in tx.execute(query.order_by(contests.c.id))]


def _challenge(row: AnyRow, player_id: int) -> dict[str, object]:
    rules = positions.stored_rules(row.game, row.rules)
    return {
        "id": row.challenge,
        "game": rules.name,
        "rules": rules.house_rules,
        "title": row.title,
        "closes_at": row.closes_at and _timestamp(row.closes_at),
        "made_by_you": row.maker == player_id,
        "entry": row.game_id
        and {
            "game_id": row.game_id,
            "score": rules.winning_score - row.cards_left,
            "moves": row.moves,
            "milliseconds": row.millis,
            "helped": row.helped,
            "final_at": row.final_at and _timestamp(row.final_at),
        },
    }


def _other_tables(tx: Connection, player_id: int) -> dict[str, list[dict[str, object]]]:
    # A player who was merged or deleted meanwhile must not get part of a file that looks whole.
    if players.name_of(tx, player_id) is None:
        raise nothing_stored()
    found = {}
    for owner in owner_columns(tables.players):
        table, wishes = owner.table, ownership(owner.table)
        if wishes.download_as is not None:
            told = [c for c in table.c if c is not owner and c is not table.autoincrement_column]
            told = [c for c in told if c.name not in wishes.download_without]
            rows = tx.execute(select(*told, *wishes.download_with).where(owner == player_id))
            found[wishes.download_as or table.name] = [row._asdict() for row in rows]
    return found


def _timestamp(moment: Millis) -> str:
    return to_datetime(moment).isoformat(timespec="milliseconds")
