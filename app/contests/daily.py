"""Finding a daily deal, and a player's one ranked attempt at it."""

import re
from dataclasses import dataclass, field
from datetime import date

from sqlalchemy import ColumnElement, Connection, select

from app.clock import Millis
from app.engine.catalogue import GAMES, MAIN_GAMES
from app.engine.deal import deal
from app.engine.position import WINNING_SCORE
from app.engine.rules import Rules
from app.errors import NotFound, NotReady
from app.play import games
from app.play.games import GRACE, SavedGame
from app.store.tables import attempts, dailies, players


@dataclass(frozen=True)
class Daily:
    """A day's deal as it stands at one moment."""

    id: int
    rules: Rules
    day: date
    closes_at: Millis
    is_today: bool
    # None while the deal is sealed.
    seed: str | None = field(repr=False)

    @property
    def sealed(self) -> bool:
        return self.seed is None


def today(tx: Connection, rules: Rules, now: Millis) -> Daily:
    found = latest(tx, rules, now, limit=1)
    if not found or not found[0].is_today:
        if rules in MAIN_GAMES:
            raise NotReady(
                "Today’s deal is still being prepared. Try again in %(seconds)s s.", seconds=5
            )
        raise NotFound("There is no daily deal of %(game)s today.", game=rules.title)
    return found[0]


def on_day(tx: Connection, rules: Rules, day: str, now: Millis) -> Daily:
    found = _opened(tx, rules, now, 1, dailies.c.day == read_day(day))
    if not found:
        raise no_such_day(rules)
    return found[0]


def no_such_day(rules: Rules) -> NotFound:
    return NotFound("There is no daily deal of %(game)s for that day.", game=rules.title)


def latest(
    tx: Connection, rules: Rules, now: Millis, limit: int, until: date = date.max
) -> list[Daily]:
    """Deals that have opened, newest first."""
    return _opened(tx, rules, now, limit, dailies.c.day <= until)


def following(tx: Connection, daily: Daily, now: Millis) -> date | None:
    """The next day whose deal has opened."""
    later = (dailies.c.game == daily.rules.name) & (dailies.c.day > daily.day)
    query = select(dailies.c.day).where(later, dailies.c.opens_at <= now)
    day: date | None = tx.scalar(query.order_by(dailies.c.day).limit(1))
    return day


def read_day(text: str) -> date:
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text.strip()):
            return date.fromisoformat(text.strip())
    except ValueError:
        pass
    raise NotFound("That is not a day. Write it as year-month-day, such as 2027-01-31.")


def attempt_of(tx: Connection, daily: Daily, player_id: int | None) -> str | None:
    """The id of the player's ranked game."""
    query = select(attempts.c.game_id).where(
        attempts.c.player_id == player_id, attempts.c.daily_id == daily.id
    )
    game_id: str | None = tx.scalar(query)
    return game_id


def start_or_resume(tx: Connection, daily: Daily, player_id: int, now: Millis) -> SavedGame:
    # Locking the player makes simultaneous requests find the first one's attempt.
    tx.execute(select(players.c.id).where(players.c.id == player_id).with_for_update())
    if game_id := attempt_of(tx, daily, player_id):
        return games.load(tx, game_id, player_id, now)
    if not daily.is_today:
        raise NotFound("That day is over, so it takes no new attempts.")
    seed = tx.execute(select(dailies.c.seed).where(dailies.c.id == daily.id)).scalar_one()
    saved = games.start(tx, player_id, deal(daily.rules, seed), now, seed=seed, daily_id=daily.id)
    tx.execute(
        attempts.insert().values(
            player_id=player_id,
            daily_id=daily.id,
            game_id=saved.record.id,
            cards_left=WINNING_SCORE - saved.record.score,
            reached_at=now,
        )
    )
    return saved


def _opened(
    tx: Connection, rules: Rules, now: Millis, limit: int, which: ColumnElement[bool]
) -> list[Daily]:
    query = select(dailies).where(dailies.c.game == rules.name, dailies.c.opens_at <= now, which)
    return [
        Daily(
            id=row.id,
            rules=GAMES[row.game],
            day=row.day,
            closes_at=row.closes_at,
            is_today=now < row.closes_at,
            seed=None if now < row.closes_at + GRACE else row.seed,
        )
        for row in tx.execute(query.order_by(dailies.c.day.desc()).limit(limit))
    ]
