"""What the table says of a game that is won or stuck. A move in mid-game asks none of this."""

from dataclasses import dataclass

from sqlalchemy import Connection

from app.clock import Millis
from app.contests import leaderboard
from app.contests.leaderboard import Board
from app.daily import days
from app.daily.results import attempt_at
from app.engine.catalogue import MAIN_GAMES
from app.engine.rules import Rules
from app.people.visitor import Visitor
from app.play.games import Record, SavedGame
from app.solver.rating.levels import Level, bands_of
from app.stats import results, streaks
from app.stats.results import Bests

WINS_BEFORE_A_HARDER_LEVEL = 3


@dataclass(frozen=True)
class Ending:
    # The moves from the opening, without those taken back. Par is measured so.
    line_length: int
    # Whether it is a win that can set a personal best and add to a streak.
    counts: bool
    other_wins: Bests | None
    streak: int
    harder_level: Level | None
    # Of a daily attempt: its board, and the game of a daily that is still unplayed today.
    board: Board | None
    unplayed_daily: Rules | None


def of(visitor: Visitor, saved: SavedGame) -> Ending:
    record, now = saved.record, visitor.now
    is_dealt = record.seed is not None or record.is_in_contest
    counts = record.won and is_dealt and not record.helped
    with visitor.db.read() as tx:
        streak = _streak(tx, record) if counts else 0
        is_ready = streak >= WINS_BEFORE_A_HARDER_LEVEL and not record.day
        return Ending(
            line_length=len(saved.game.line()),
            counts=counts,
            other_wins=results.other_wins(tx, record) if record.won else None,
            streak=streak,
            harder_level=_level_above(record) if is_ready else None,
            board=_board(tx, record, now),
            unplayed_daily=_unplayed_daily(tx, record, now) if record.daily else None,
        )


def _streak(tx: Connection, record: Record) -> int:
    tally = streaks.by_level(tx, record.player_id, record.rules.name).get(record.level)
    return tally.streak if tally else 0


def _level_above(record: Record) -> Level | None:
    levels = list(Level)
    harder = levels[levels.index(record.level) + 1 :] if record.level else []
    return next((level for level in harder if level in bands_of(record.rules)), None)


def _board(tx: Connection, record: Record, now: Millis) -> Board | None:
    if not record.daily or record.ranked_score is None:
        return None
    deal = days.on_day(tx, record.rules, record.daily.isoformat(), now)
    return leaderboard.board(tx, deal, record.player_id, limit=0)


def _unplayed_daily(tx: Connection, record: Record, now: Millis) -> Rules | None:
    for rules in MAIN_GAMES:
        if deal := days.open_now(tx, rules, now):
            attempt = attempt_at(tx, deal, record.player_id, now)
            if not (attempt and attempt.moves):
                return rules
    return None
