"""What stands in for an account: recovery codes, and a player's power over their own data."""

import re
import secrets
from collections import defaultdict
from textwrap import wrap

from sqlalchemy import Connection, select

from app import games, players
from app.clock import Millis, to_datetime
from app.engine.errors import Unreadable
from app.engine.position import WINNING_SCORE
from app.players import Player
from app.store import tables
from app.store.tables import actions, attempts, devices, pruned_totals

# Crockford's base 32, which leaves out the letters that look like digits. 20 of them: 100 bits.
_CODE_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_CODE_LENGTH = 20
_LOOKALIKES = str.maketrans("OIL", "011")


def new_recovery_code(tx: Connection, player_id: int) -> str:
    """Replaces any earlier code. Only its hash is kept, so it can be shown only now."""
    code = "".join(secrets.choice(_CODE_ALPHABET) for _ in range(_CODE_LENGTH))
    player = tables.players.update().where(tables.players.c.id == player_id)
    tx.execute(player.values(recovery_hash=players.digest(code)))
    return "-".join(wrap(code, 4))


def recover(tx: Connection, typed: str, current: Player | None) -> str:
    """Sign a device in as the code's owner, bringing its own games along. Returns its token."""
    code = re.sub(r"[^0-9A-Z]", "", typed.upper()).translate(_LOOKALIKES)
    owner = select(tables.players.c.id).where(
        tables.players.c.recovery_hash == players.digest(code)
    )
    owner_id = tx.scalar(owner.with_for_update())
    if owner_id is None:
        raise Unreadable("No player has that recovery code. Check it, and try again.")
    if current and current.id != owner_id:
        _merge(tx, current, into=owner_id)
    return players.add_device(tx, owner_id)


def delete(tx: Connection, player_id: int) -> None:
    """Everything else of theirs follows by cascade."""
    tx.execute(tables.players.delete().where(tables.players.c.id == player_id))


def export(tx: Connection, player: Player, now: Millis) -> dict[str, object]:
    is_theirs = tables.games.c.player_id == player.id
    logs = defaultdict(list)
    log = select(actions).join(tables.games).where(is_theirs).order_by(actions.c.step)
    for row in tx.execute(log):
        logs[row.game_id].append({"action": row.action, "at": _timestamp(row.at)})
    ranked = {
        row.game_id: {
            "score": WINNING_SCORE - row.cards_left,
            "moves": row.moves,
            "milliseconds": row.millis,
        }
        for row in tx.execute(select(attempts).where(attempts.c.player_id == player.id))
    }
    exported = []
    for row in tx.execute(games.ROWS.where(is_theirs).order_by(tables.games.c.created_at)):
        record = games.to_record(row, now)
        exported.append(
            {
                "id": record.id,
                "game": record.rules.name,
                "rules": record.rules.house_rules,
                "seed": record.seed,
                "layout": row.layout,
                "redeals_used": row.redeals_used,
                "daily": record.daily and record.daily.isoformat(),
                "ranked": ranked.get(record.id),
                "helped": record.helped,
                "score": record.score,
                "started_at": _timestamp(record.created_at),
                "actions": logs[record.id],
            }
        )
    tally = pruned_totals.c
    pruned = select(tally.game, tally.played, tally.best_score).where(tally.player_id == player.id)
    return {
        "name": player.name,
        "hidden_from_leaderboards": player.hidden,
        "games": exported,
        "pruned_games": [row._asdict() for row in tx.execute(pruned)],
    }


def _merge(tx: Connection, leaving: Player, into: int) -> None:
    # Where both attempted a daily, the earlier start stays ranked.
    query = (
        select(attempts.c.daily_id, attempts.c.game_id)
        .join(tables.games)
        .where(attempts.c.player_id.in_([leaving.id, into]))
    )
    ranked: dict[int, str] = {}
    for daily_id, game_id in tx.execute(query.order_by(tables.games.c.created_at)).all():
        if ranked.setdefault(daily_id, game_id) != game_id:
            tx.execute(attempts.delete().where(attempts.c.game_id == game_id))
    for table in (tables.games, attempts, devices, pruned_totals):
        tx.execute(table.update().where(table.c.player_id == leaving.id).values(player_id=into))
    if leaving.hidden:
        players.set_hidden(tx, into, True)
    delete(tx, leaving.id)


def _timestamp(moment: Millis) -> str:
    return to_datetime(moment).isoformat(timespec="milliseconds")
