"""How daily attempts are ranked, and the page that shows it."""

import re
import threading

import pytest
from sqlalchemy import event

from app.clock import MINUTE, SECOND
from app.contests import leaderboard
from app.contests.leaderboard import Ranked, Ranking
from app.daily import days
from app.engine.catalogue import GAMES
from app.people import players
from app.store import tables
from tests.support.challenges import fresh
from tests.support.pages import select, text
from tests.support.playing import append, board, named, start_daily, win, winning_line

# In Glenwood, choosing the base is always legal and scores one.
BASE = "r1-f"


def attempt(site, name):
    return start_daily(named(site, name))


def ranking(site):
    return [(e["rank"], e["name"], e["score"], e["moves"], e["seconds"]) for e in board(site)]


def rows(page):
    return [
        tuple(" ".join(cell.text().split()) for cell in row.css("td, th")[:2])
        for row in select(page, "#leaderboard tbody tr")
    ]


def add_crowd(site, count, first=None):
    """Players who each chose a base at once, and did no more. The first is copied for the rest."""
    first = (first or attempt(site, "One of many")).play(BASE)
    with site.db.write() as tx:
        game = tx.execute(tables.games.select().filter_by(id=first.id)).mappings().one()
        entry = tx.execute(tables.attempts.select().filter_by(game_id=first.id)).mappings().one()
        newcomers = tables.players.insert().values(created_at=site.now)
        rows = [{"name": f"Copy {n}"} for n in range(1, count)]
        ids = tx.scalars(newcomers.returning(tables.players.c.id), rows).all()
        tx.execute(tables.games.insert(), [{**game, "id": str(n), "player_id": n} for n in ids])
        entries = [{**entry, "game_id": str(n), "player_id": n} for n in ids]
        tx.execute(tables.attempts.insert(), entries)


def test_an_attempt_appears_from_its_first_move_even_if_that_scores_nothing(site):
    game = start_daily(named(site, "Ada"), "danish-canfield").play("restart")
    assert board(site, game="danish-canfield") == []
    game.play("draw")
    assert board(site, game="danish-canfield") == [
        {"rank": 1, "name": "Ada", "score": 4, "moves": 0, "seconds": 0}
    ]


def test_a_better_score_beats_fewer_moves_and_less_time(site):
    attempt(site, "Quick").play(BASE)
    thorough = attempt(site, "Thorough")
    site.now += 9 * SECOND
    win(site, thorough)
    moves = thorough.state["step"]
    assert ranking(site) == [(1, "Thorough", 52, moves, 9), (2, "Quick", 1, 1, 0)]
    page = thorough.client.get("/daily/glenwood")
    assert text(page, "#leaderboard tbody") == f"1 Thorough (you) 52 {moves} 0:09 2 Quick 1 1 0:00"
    headings = [cell.text() for cell in select(page, "#leaderboard thead th")]
    assert headings == ["Rank", "Name", "Score", "Moves", "Time"]
    assert [cell.text() for cell in select(page, "#leaderboard .win")] == ["52"]
    assert not select(page, ".chart")


def test_fewer_moves_beat_less_time_and_moves_taken_back_count(site):
    detours = {"Direct": [], "Undid": ["undo"], "Restarted": ["draw", "draw", "restart"]}
    detours["Redid"] = ["undo", "redo", "undo"]
    for name, detour in reversed(detours.items()):
        game = attempt(site, name)
        site.now += SECOND if detour else 50 * SECOND
        if detour:
            append(site, game, [BASE, *detour])
        win(site, game)
    least = len(winning_line(site, game))
    assert ranking(site) == [
        (1, "Direct", 52, least, 50),
        (2, "Undid", 52, least + 1, 1),
        (3, "Redid", 52, least + 2, 1),
        (4, "Restarted", 52, least + 3, 1),
    ]


def test_less_time_beats_being_first(site):
    for name, millis in ("First", 5900), ("Faster", 5100):
        game = attempt(site, name)
        site.now += millis
        game.play(BASE)
    assert ranking(site) == [(1, "Faster", 1, 1, 5), (2, "First", 1, 1, 5)]


def test_in_a_tie_whoever_got_there_first_leads(site):
    started_first, arrived_first = attempt(site, "Started first"), attempt(site, "Arrived first")
    for game in arrived_first, started_first:
        site.now += 2 * MINUTE
        game.play(BASE)
    assert ranking(site) == [(1, "Arrived first", 1, 1, 60), (2, "Started first", 1, 1, 60)]


def test_a_long_break_adds_at_most_a_minute(site):
    game = attempt(site, "Ada")
    for pause, action in (30 * SECOND, BASE), (18 * MINUTE, "undo"):
        site.now += pause
        game.play(action)
    site.now += 10 * SECOND
    win(site, game)
    assert board(site)[0]["seconds"] == 30 + 60 + 10


def test_figures_sent_by_the_browser_are_ignored_and_playing_on_never_lowers_a_rank(site):
    game = attempt(site, "Ada")
    site.now += 7 * SECOND
    assert game.send(BASE, time=0, seconds=0, moves=0, score=52).status_code == 200
    site.now += 20 * SECOND
    append(site, game, ["draw", "restart", BASE, "undo"])
    assert ranking(site) == [(1, "Ada", 1, 1, 7)]


@pytest.mark.parametrize(("action", "seconds"), [("restart", 5), ("finish", 10)])
def test_a_decided_game_takes_longer_only_by_a_detour_or_by_playing_it_out(site, action, seconds):
    win(site, game := attempt(site, "Ada"), short_of=1)
    for each in "undo", action:
        site.now += 5 * SECOND
        game.play(each)
    assert ranking(site) == [(1, "Ada", 52, len(winning_line(site, game)) + 1, seconds)]


def test_the_winning_move_sent_twice_is_one_win_and_one_row(site):
    game = attempt(site, "Ada")
    win(site, game)
    site.now += 5 * SECOND
    retry = game.send(winning_line(site, game)[-1], step=game.state["step"] - 1)
    assert (retry.status_code, retry.json()["status"]) == (200, "won")
    assert ranking(site) == [(1, "Ada", 52, game.state["step"], 0)]
    assert "Played: 1. Won: 1." in text(game.client.get("/daily/glenwood"))


def test_the_page_shows_the_top_and_the_viewers_row_wherever_it_is(site):
    winner, last = attempt(site, "Winner"), attempt(site, "Last")
    win(site, winner)
    add_crowd(site, 101)
    site.now += SECOND
    page = last.play(BASE).client.get("/daily/glenwood")
    assert (rows(page)[0], rows(page)[20:]) == (("1", "Winner"), [("103", "Last (you)")])
    assert "Played: 103. Won: 1." in text(page)
    assert [cell.text() for cell in select(page, "tr.own td")] == ["103", "1", "1", "0:01"]
    bars = select(page, ".chart rect")
    assert [bar.attributes.get("class") for bar in bars] == ["own", *[None] * 13]
    assert "0–3: 102. 52: 1." in page.text
    assert text(page, ".chart p") == "0Score52"
    assert select(page, ".chart svg")[0].attributes["viewBox"] == "0 0 140 30"
    boxes = [[float(bar.attributes[it]) for it in ("x", "y", "height")] for bar in bars]
    assert boxes[:2] + boxes[-1:] == [[0.5, 0, 30], [10.5, 29.4, 0.6], [130.5, 27.7, 2.3]]
    page = winner.client.get("/daily/glenwood")
    assert rows(page)[0] == ("1", "Winner (you)")
    assert [each.text() for each in select(page, ".today .actions > *")][-2:] == ["Replay", "Share"]
    assert select(page, ".today .actions a")[0].attributes["href"] == f"/replay/{winner.id}"
    assert [entry["rank"] for entry in board(site)] == list(range(1, 101))


def test_a_hidden_player_leaves_the_board_its_counts_and_its_replays(site):
    rude = attempt(site, "Rude").play(BASE)
    site.now += SECOND
    kind = attempt(site, "Kind").play(BASE)
    with site.db.write() as tx:
        players.set_hidden(tx, players.search(tx, "Rude")[0].id, True)
    page = kind.client.get("/daily/glenwood")
    assert (rows(page), ranking(site)) == ([("1", "Kind (you)")], [(1, "Kind", 1, 1, 0)])
    assert "Played: 1." in text(page)
    assert not select(rude.client.get("/daily/glenwood"), ".own")
    site.go_to("2027-01-16T12:00Z")
    assert kind.client.get(f"/replay/{rude.id}").status_code == 404


def queries_of_the_page(site, client):
    queries = []

    def note(_connection, _cursor, statement, parameters, *_rest):
        if statement.startswith("SELECT") and threading.current_thread().name != "upkeep":
            queries.append((statement, parameters))

    event.listen(site.db.engine, "before_cursor_execute", note)
    assert client.get("/daily/glenwood").status_code == 200
    event.remove(site.db.engine, "before_cursor_execute", note)
    return queries


@pytest.fixture
def viewer(site):
    """In a day's first hour the page is at its fullest, with yesterday's attempt on it."""
    client = attempt(site, "Ada").play(BASE).client
    site.go_to("2027-01-16T00:30Z")
    return start_daily(client).play(BASE).client


def test_the_page_takes_the_same_queries_however_many_played_and_each_is_on_an_index(site, viewer):
    queries = queries_of_the_page(site, viewer)
    add_crowd(site, 30)
    alone = [statement for statement, _ in queries]
    assert [statement for statement, _ in queries_of_the_page(site, viewer)] == alone
    assert len(queries) <= 13
    assert any("attempts.contest_id = " in statement for statement, _ in queries)
    with site.db.read() as tx:
        if not site.db.is_sqlite:
            # On tables this small, PostgreSQL would rightly ignore its indexes.
            tx.exec_driver_sql("SET LOCAL enable_seqscan = off")
        explain = "EXPLAIN QUERY PLAN" if site.db.is_sqlite else "EXPLAIN"
        for statement, parameters in queries:
            plan = str(tx.exec_driver_sql(f"{explain} {statement}", parameters).all())
            assert not re.search("SCAN|Seq Scan", plan), (statement, plan)
            if site.db.is_sqlite and "attempts.contest_id = ?" in statement:
                assert "TEMP B-TREE" not in plan, "The index holds the order"


def test_a_servers_clock_that_is_set_back_takes_no_time_off_an_attempt(site):
    game = attempt(site, "Ada")
    site.now -= MINUTE
    game.play(BASE)
    assert ranking(site) == [(1, "Ada", 1, 1, 0)]


def test_a_player_below_a_clubs_best_is_ranked_among_its_members_only(site):
    add_crowd(site, 4)
    members = tables.players.select().with_only_columns(tables.players.c.id)
    members = members.where(tables.players.c.id > 2)
    with site.db.read() as tx:
        deal = days.today(tx, GAMES["glenwood"], site.now)
        assert leaderboard.board(tx, deal, 4, limit=1, among=members).own.rank == 2


def test_a_viewer_below_the_best_is_told_from_a_namesake_among_them():
    best = [Ranked(1, "Anna", player_id=7), Ranked(2, "Bo", player_id=5)]
    assert Ranking(best, own=Ranked(30, "Anna", player_id=3)).namesakes == {3: 1, 7: 2}


def test_a_newcomer_is_shown_the_best_three_and_the_rest_are_folded(site, client):
    add_crowd(site, 3)
    assert not select(client.get("/daily/glenwood"), "#more-results, .chart")
    add_crowd(site, 2)
    page = client.get("/daily/glenwood")
    assert select(page, "details .chart")
    assert [rank for rank, _ in rows(page)] == ["1", "2", "3"]
    assert [cell.text() for cell in select(page, "details tbody .rank")] == ["4", "5"]


def test_a_board_says_how_it_is_ranked_and_only_a_challenges_speaks_of_help(site, client):
    attempt(site, "Ada").play(BASE)
    for path in "/daily/glenwood", fresh(site, client).page:
        told = text(client.get(path), "main")
        assert "The highest score ranks first" in told
        assert ("It ranks below the rest." in told) == path.startswith("/challenge")
