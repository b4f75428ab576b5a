"""What a visitor can do with the daily deal."""

from dataclasses import dataclass
from datetime import date

from app.clock import ONE_DAY, Millis
from app.contests import attempts, computer, leaderboard
from app.contests.leaderboard import Among, Board, Entry, Ranking
from app.daily import days, results, standings
from app.daily.days import Daily, Month
from app.engine.catalogue import read_rules
from app.people.visitor import Visitor
from app.play import games
from app.play.access import GRACE
from app.play.games import Record, SavedGame

_ENTRIES_ON_A_DAYS_PAGE = 20
_MOST_ENTRIES = 100
_ARCHIVE_DAYS = 60


@dataclass(frozen=True)
class Day:
    """One day's deal, and how it stands for the visitor."""

    deal: Daily
    previous: Daily | None
    following: date | None
    next_deal_at: Millis
    board: Board
    streak: results.Streak
    attempt: Record | None
    # Only in the extra hour.
    previous_attempt: Record | None
    # Ranked or not.
    best_score: int | None

    def changes_after(self, now: Millis) -> Millis | None:
        """When a day ends, or its extra hour, there is something else to say."""
        deals = (deal for deal in (self.deal, self.previous) if deal)
        moments = [self.next_deal_at, *(deal.closes_at + GRACE for deal in deals)]
        return min((moment for moment in moments if moment > now), default=None)


@dataclass(frozen=True)
class Archive:
    deals: list[Daily]
    # The day with which the next page begins.
    older: date | None
    ranked_scores: dict[date, int]
    best_scores: dict[date, int]


def day(visitor: Visitor, game: str, asked: str | None, among: Among) -> Day:
    """With no day asked for, today."""
    rules, now = read_rules(game), visitor.now
    with visitor.db.read() as tx:
        deal, player_id = days.on_day(tx, rules, asked, now), visitor.player_id(tx)
        newest = deal if deal.takes_attempts else days.newest(tx, rules, now) or deal
        previous = days.newest(tx, rules, now, until=deal.day - ONE_DAY)
        previous_attempt = None
        if previous and not previous.seed:
            previous_attempt = results.attempt_at(tx, previous, player_id, now)
        return Day(
            deal=deal,
            previous=previous,
            following=None if deal is newest else days.following(tx, deal, now),
            next_deal_at=newest.closes_at,
            board=leaderboard.board(tx, deal, player_id, _ENTRIES_ON_A_DAYS_PAGE, among),
            streak=results.streak(tx, player_id, rules, newest.day, now),
            attempt=results.attempt_at(tx, deal, player_id, now),
            previous_attempt=previous_attempt,
            best_score=results.best_scores(tx, player_id, rules).get(deal.day),
        )


def best_of_day(visitor: Visitor, game: str, asked: str, among: Among) -> tuple[Daily, list[Entry]]:
    with visitor.db.read() as tx:
        deal = days.on_day(tx, read_rules(game), asked, visitor.now)
        return deal, leaderboard.top(tx, deal, _MOST_ENTRIES, among)


def computers_game(visitor: Visitor, game: str, asked: str) -> tuple[Daily, computer.GameToWatch]:
    with visitor.db.read() as tx:
        deal = days.on_day(tx, read_rules(game), asked, visitor.now)
        return deal, computer.game_to_watch(tx, deal)


def month(visitor: Visitor, game: str, asked: str | None, among: Among) -> tuple[Month, Ranking]:
    """With no month asked for, that of today's deal."""
    rules = read_rules(game)
    with visitor.db.read() as tx:
        found, player_id = days.in_month(tx, rules, asked, visitor.now), visitor.player_id(tx)
        return found, standings.read(tx, rules, found.first_day, player_id, _MOST_ENTRIES, among)


def archive(visitor: Visitor, game: str, until: date) -> Archive:
    rules = read_rules(game)
    with visitor.db.read() as tx:
        if not (deals := days.opened(tx, rules, visitor.now, until, _ARCHIVE_DAYS + 1)):
            raise days.no_such_day(rules)
        player_id = visitor.player_id(tx)
        return Archive(
            deals[:_ARCHIVE_DAYS],
            deals[-1].day if len(deals) > _ARCHIVE_DAYS else None,
            results.streak(tx, player_id, rules, deals[0].day, visitor.now).scores,
            results.best_scores(tx, player_id, rules),
        )


def start_or_resume(visitor: Visitor, game: str, asked: str | None = None) -> SavedGame:
    # Resuming may take a long replay, so it is tried without the write lock.
    with visitor.db.read() as tx:
        contest = days.on_day(tx, read_rules(game), asked, visitor.now)
        player_id = visitor.player_id(tx)
        if game_id := attempts.game_of(tx, contest, player_id):
            return games.load(tx, game_id, player_id, visitor.now)
    with visitor.db.write() as tx:
        return attempts.start_or_resume(tx, contest, visitor.enrol(tx).id, visitor.now)
