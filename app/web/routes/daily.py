"""The daily deal, its leaderboard and its archive."""

from datetime import date

from fastapi import APIRouter, Response
from sqlalchemy import Connection

from app.clock import ONE_DAY, SECOND
from app.contests import daily, leaderboard
from app.contests.daily import Daily
from app.engine.catalogue import read_rules
from app.play import games, stats
from app.web import links
from app.web.visit import Visit, Visiting

router = APIRouter()

_TOP_ENTRIES = 20
_ARCHIVE_DAYS = 60
_SCORES_PER_BAR = 4


def find_daily(tx: Connection, visit: Visit, game: str, day: str | None) -> Daily:
    rules = read_rules(game)
    return daily.on_day(tx, rules, day, visit.now) if day else daily.today(tx, rules, visit.now)


def start_attempt(visit: Visit, game: str, day: str | None = None) -> games.SavedGame:
    # Resuming may take a long replay, so it is tried without the write lock.
    with visit.db.read() as tx:
        deal, player_id = find_daily(tx, visit, game, day), visit.player_id(tx)
        if game_id := daily.attempt_of(tx, deal, player_id):
            return games.load(tx, game_id, player_id, visit.now)
    with visit.db.write() as tx:
        return daily.start_or_resume(tx, deal, visit.enrol(tx).id, visit.now)


@router.get("/daily/{game}/archive")
def archive_page(visit: Visiting, game: str, until: date = date.max) -> Response:
    rules = read_rules(game)
    with visit.db.read() as tx:
        if not (days := daily.latest(tx, rules, visit.now, _ARCHIVE_DAYS + 1, until)):
            raise daily.no_such_day(rules)
        scores = stats.streak(tx, visit.player_id(tx), rules, days[0].day, visit.now).scores
    return visit.page(
        "contests/archive.html",
        rules=rules,
        days=days[:_ARCHIVE_DAYS],
        older=days[_ARCHIVE_DAYS:],
        scores=scores,
    )


@router.get("/daily/{game}")
def todays_page(visit: Visiting, game: str) -> Response:
    return _daily_page(visit, game, None)


@router.get("/daily/{game}/{day}")
def days_page(visit: Visiting, game: str, day: str) -> Response:
    return _daily_page(visit, game, day)


@router.post("/daily/{game}")
def start_today(visit: Visiting, game: str) -> Response:
    return visit.redirect(links.game(start_attempt(visit, game).record))


@router.post("/daily/{game}/{day}")
def start_day(visit: Visiting, game: str, day: str) -> Response:
    return visit.redirect(links.game(start_attempt(visit, game, day).record))


def _daily_page(visit: Visit, game: str, day: str | None) -> Response:
    with visit.db.read() as tx:
        deal, player = find_daily(tx, visit, game, day), visit.player(tx)
        player_id = player.id if player else None
        newest = daily.latest(tx, deal.rules, visit.now, limit=1)[0]
        earlier = daily.latest(tx, deal.rules, visit.now, 1, until=deal.day - ONE_DAY)
        previous = earlier[0] if earlier else None
        board = leaderboard.board(tx, deal, player_id, _TOP_ENTRIES)
        return visit.page(
            "contests/daily.html",
            deal=deal,
            previous=previous,
            following=daily.following(tx, deal, visit.now),
            seconds_to_next=max(newest.closes_at - visit.now, 0) // SECOND,
            player=player,
            attempt=_attempt(tx, visit, deal, player_id),
            late_attempt=previous and previous.sealed and _attempt(tx, visit, previous, player_id),
            streak=stats.streak(tx, player_id, deal.rules, newest.day, visit.now),
            board=board,
            bars=board.histogram(_SCORES_PER_BAR),
        )


def _attempt(
    tx: Connection, visit: Visit, deal: Daily, player_id: int | None
) -> games.Record | None:
    game_id = daily.attempt_of(tx, deal, player_id)
    return games.find(tx, game_id, visit.now) if game_id else None
