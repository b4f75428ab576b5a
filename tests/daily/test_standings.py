"""A month of daily deals."""

from collections import Counter, defaultdict
from threading import current_thread
from unittest.mock import patch

import pytest
from sqlalchemy import event

from app.daily import totals
from app.store import tables
from tests.support.challenges import fresh, merge
from tests.support.clubs import Club, hide, standings
from tests.support.pages import HTMX, select, text, values
from tests.support.playing import append, board, error, named, start, start_daily, win, winning_line

FIGURES = ("days", "wins", "score", "moves")


def play(site, client, moves):
    game = start_daily(client)
    append(site, game, winning_line(site, game)[:moves])
    return game


def win_today(site, client):
    win(site, start_daily(client))


def nearly_win(site, client):
    """Written straight to the entry: a game that came so close by play would count as won."""
    entry = tables.attempts.update().filter_by(game_id=play(site, client, 1).id)
    with site.db.write() as tx:
        tx.execute(entry.values(cards_left=1))


def addresses(page, selector):
    return [link.attributes["href"] for link in select(page, f"{selector} a")]


def added_up(site, days):
    """What the standings should hold, from the days' own boards."""
    sums = defaultdict(Counter)
    for entry in (entry for day in days for entry in board(site, day)):
        won = int(entry["score"] == 52)
        sums[entry["name"]].update(days=1, wins=won, score=entry["score"], moves=entry["moves"])
    return {name: [figures[each] for each in FIGURES] for name, figures in sums.items()}


def figures(site):
    """They are the same before and after the stored totals catch up."""
    entries = standings(site.client())
    with patch.object(totals, "_BATCH", 3):
        totals.catch_up(site.db)
    assert standings(site.client()) == entries
    with site.db.read() as tx:
        assert tx.execute(totals.OUT_OF_DATE).all() == []
    return {entry["name"]: [entry[each] for each in FIGURES] for entry in entries}


def test_days_won_come_before_the_score_and_that_before_the_moves(site):
    slow, quick, steady, idle = (named(site, name) for name in ("Slow", "Quick", "Steady", "Idle"))
    win(site, play(site, slow, 1).play("undo"))
    win(site, start_daily(quick))
    nearly_win(site, steady)
    start_daily(idle)
    site.go_to("2027-01-16T12:00Z")
    nearly_win(site, steady)
    start_daily(idle, "danish-canfield").play("draw")

    entries = standings(idle)
    assert [[each[key] for key in ("rank", "name", *FIGURES[:3])] for each in entries] == [
        [1, "Quick", 1, 1, 52],
        [2, "Slow", 1, 1, 52],
        [3, "Steady", 2, 0, 102],
    ]
    assert entries[1]["moves"] == entries[0]["moves"] + 1
    assert [each["name"] for each in standings(idle, game="danish-canfield")] == ["Idle"]


def test_the_totals_are_the_sums_of_the_boards_through_a_merge_hiding_and_a_deletion(site):
    days = ["2027-01-15", "2027-01-16"]
    ada, bo, cy, di = (named(site, name) for name in ("Ada", "Bo", "Cy", "Di"))
    play(site, ada, 1), win_today(site, bo), play(site, cy, 12)
    site.go_to(f"{days[1]}T12:00Z")
    play(site, ada, 12), play(site, di, 1)
    cys = play(site, cy, 1)
    assert len(counted := figures(site)) == 4
    assert counted == added_up(site, days)

    merge(bo, into=ada)
    hide(site, "Cy")
    di.post("/me/delete")
    assert figures(site) == {"Ada": added_up(site, days)["Ada"]}
    hide(site, "Cy", False)
    win(site, cys.play("undo"))
    assert (counted := figures(site)) == added_up(site, days)
    assert [counted[name][:2] for name in ("Ada", "Cy")] == [[2, 1], [2, 1]]


@pytest.mark.site(now="2027-01-31T23:00Z")
def test_a_recount_keeps_each_players_games_and_months_apart(site):
    def counted(month, game):
        return [(each["name"], each["days"], each["score"]) for each in standings(ada, month, game)]

    ada, bo, cy = (named(site, name) for name in ("Ada", "Bo", "Cy"))
    start_daily(ada, "danish-canfield").play("draw")
    play(site, bo, 1), play(site, cy, 1)
    late = start_daily(ada)
    site.go_to("2027-02-01T00:30Z")
    play(site, ada, 1)
    totals.catch_up(site.db)
    late.play("r1-f")
    merge(named(site, "Laptop"), into=bo)
    totals.catch_up(site.db)
    # Ada took the most time.
    assert counted("2027-01", "glenwood") == [("Bo", 1, 1), ("Cy", 1, 1), ("Ada", 1, 1)]
    assert counted("2027-01", "danish-canfield") == [("Ada", 1, 4)]
    assert counted("2027-02", "glenwood") == [("Ada", 1, 1)]


@pytest.mark.site(now="2027-01-31T23:00Z")
def test_a_month_is_won_only_after_its_extra_hour_and_nothing_counts_later(site):
    ada, bo = named(site, "Ada"), named(site, "Bo")
    adas, bos = start_daily(ada), start_daily(bo)
    for game in adas, bos:
        game.play("r1-f", "undo")

    site.go_to("2027-02-01T00:30Z")
    win(site, adas)
    assert standings(ada, "2027-02") == []
    assert not select(ada.get("/standings/glenwood/2027-01"), "#winner")

    site.go_to("2027-02-01T01:00Z")
    final = standings(ada)
    win(site, bos)
    seed = bos.state["seed"]
    win(site, start(bo, "glenwood", seed=seed))
    assert standings(ada) == final
    assert [(each["name"], each["wins"]) for each in final] == [("Ada", 1), ("Bo", 0)]

    february = bo.get("/standings/glenwood")
    assert (text(february, "h2"), select(february, "[rel=next]")) == ("February 2027", [])
    january = bo.get(select(february, "[rel=prev]")[0].attributes["href"])
    assert text(january, "#winner") == "Ada won the month."
    cells = [cell.text() for cell in select(january, "#standings td")]
    assert cells == ["1", "1/1", "52", str(final[0]["moves"]), "2", "0/1", "1", "1"]
    headings = [cell.text() for cell in select(january, "#standings thead th")]
    assert headings[2:] == ["Days won", "Score", "Moves"]
    assert text(january, ".pager") == "January 2027 Feb"
    assert addresses(january, ".pager") == ["/standings/glenwood/2027-02"]
    assert addresses(january, ".tabs")[0] == "/standings/danish-canfield/2027-01"
    assert addresses(february, ".tabs")[0] == "/standings/danish-canfield"
    assert addresses(february, ".onward") == ["/daily/glenwood", "/clubs"]
    assert text(february, ".empty") == "Nobody has played yet. Be the first."
    unplayed = bo.get("/standings/danish-canfield/2027-01")
    assert text(unplayed, ".empty") == "Nobody played in this month."

    club = f"?club={Club(bo).id}"
    for path in "/standings/glenwood", "/daily/glenwood", "/daily/glenwood/2027-01-31":
        assert addresses(bo.get(path + club), ".audiences") == [path, path + club]
    assert addresses(bo.get(f"/standings/glenwood{club}"), ".pager") == [january.url.path + club]
    for day, other in ("2027-01-31", "2027-02-01"), ("2027-02-01", "2027-01-31"):
        page = bo.get(f"/daily/glenwood/{day}{club}")
        assert f"/daily/glenwood/{other}{club}" in addresses(page, ".pager")
        assert addresses(page, ".onward")[0] == f"/standings/glenwood/{day[:7]}{club}"
    assert addresses(bo.get(january.url.path), ".audiences")[1] == january.url.path + club


@pytest.mark.site(now="2027-01-31T23:30Z", timezone="Europe/Copenhagen")
def test_the_month_is_that_of_the_sites_time_zone(site):
    play(site, ada := named(site, "Ada"), 1)
    assert [each["days"] for each in standings(ada, "2027-02")] == [1]


@pytest.mark.site(shared=True)
def test_a_month_without_daily_deals_is_not_found(client):
    months = "2027-02", "2026-12", "2027-13", "2027-1", "0000-01", "0001-01", "9999-12"
    for path in *(f"glenwood/{it}" for it in months), "glenwood/2027-01-15", "rainbow/2027-01":
        assert error(client.get(f"/api/v1/standings/{path}")) == (404, "not_found"), path
    assert client.get("/standings/glenwood/2027-02").status_code == 404


def test_a_player_below_the_best_hundred_sees_their_own_rank(site):
    ada = named(site, "Ada")
    play(site, ada, 1)
    (own,) = standings(ada)
    club = Club(ada)
    club.fill(site, 140)
    score, moves = own["score"], own["moves"]
    better = [(1, 0, 999), (0, score + 1, 999), (0, score, moves - 1)]
    others = [*better * 35, *[(0, score, moves + 1)] * 20, *[(0, score - 1, 0)] * 15]
    with site.db.write() as tx:
        tx.execute(
            tables.monthly_totals.insert().values(game="glenwood", month=202701, days=1, millis=0),
            [
                dict(zip(("player_id", "wins", "score", "moves"), (n, *row), strict=True))
                for n, row in enumerate(others, start=2)
            ],
        )
    hide(site, "Member 0")
    club.admit(bo := named(site, "Bo"))
    win_today(site, bo)
    assert len(standings(ada)) == 100
    for page in ("/standings/glenwood", f"/standings/glenwood?club={club.id}"):
        assert text(ada.get(page), ".further-down .rank") == "106"
    totals.catch_up(site.db)
    assert text(ada.get("/standings/glenwood"), ".further-down .rank") == "106"
    hide(site, "Ada")
    assert not select(ada.get("/standings/glenwood"), ".own")


def test_a_ranked_move_takes_five_statements_whatever_board_it_is_for(site, client):
    def note(_connection, _cursor, statement, *_):
        if current_thread().name != "upkeep" and not statement.startswith(
            ("BEGIN", "SET LOCAL", "SAVEPOINT", "RELEASE")
        ):
            asked.append(statement)

    for game in start_daily(client), fresh(site, client).attempt(client):
        asked = []
        event.listen(site.db.engine, "before_cursor_execute", note)
        client.post(f"{game.page}/actions", data={"step": 0, "action": "r1-f"}, headers=HTMX)
        event.remove(site.db.engine, "before_cursor_execute", note)
        assert len(asked) == 5, asked


def test_a_club_ranks_its_members_alone_with_what_they_played_before_joining(site):
    ada, bo, cy = (named(site, name) for name in ("Ada", "Bo", "Cy"))
    play(site, ada, 1), nearly_win(site, bo), win_today(site, cy)
    club = Club(ada).admit(bo)
    Club(cy, "Another")

    day = f"/api/v1/daily/glenwood/2027-01-15/leaderboard?club={club.id}"
    for entries in standings(bo, club=club.id), bo.get(day).json()["entries"]:
        assert [(each["rank"], each["name"]) for each in entries] == [(1, "Bo"), (2, "Ada")]
    for page in f"{club.page}?game=glenwood", f"/daily/glenwood?club={club.id}":
        shown = ada.get(page)
        assert text(shown, "#leaderboard .own .rank") == "2"
        assert "Cy" not in text(shown, "main")
    tabs = [(tab.text(), "aria-current" in tab.attributes) for tab in select(shown, ".audiences a")]
    assert tabs == [("Everyone", False), ("The Hansens", True)]
    for page in shown, ada.get(f"/standings/glenwood?club={club.id}"):
        assert [club.id in link for link in addresses(page, ":is(.tabs, .onward)")] == [True] * 4
        assert "noindex" in values(page, "content")

    totals.catch_up(site.db)
    bo.post(f"{club.api}/leave")
    assert [each["name"] for each in standings(ada, club=club.id)] == ["Ada"]


def test_players_with_one_name_are_numbered_and_a_clubs_numbers_hold_on_all_its_pages(site):
    first, second, third = (named(site, name) for name in ("Anna", "ANNA", "An\u200dna"))
    club = Club(third).admit(second, first)
    nearly_win(site, first), play(site, second, 1), play(site, named(site, "Bo"), 1)

    def numbers(page, table):
        return [each.text() for each in select(third.get(page), f"{table} .namesake")]

    assert numbers("/daily/glenwood", "#leaderboard") == ["#1", "#2"]
    assert numbers(f"{club.page}?game=glenwood", "main") == ["#3", "#2"] * 2
    assert numbers(f"/standings/glenwood?club={club.id}", "#standings") == ["#3", "#2"]
    assert numbers(f"{club.page}/members", "#members") == ["#1", "#2", "#3"]
    assert [member["namesake"] for member in club.read()["members"]] == [1, 2, 3]
