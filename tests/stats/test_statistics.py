"""Totals, streaks, the list of past games, and replays."""

import pytest

from app.clock import SECOND
from app.store.tables import pruned_totals
from tests.support.pages import HTMX, face_up, figures, piles, select, step, text, texts, values
from tests.support.playing import NEARLY_WON, secret_seed, start, start_daily, win

LABELS = ["Played", "Won", "Best score", "Fewest moves", "Best time"]


def totals(client):
    """For a player of one game."""
    page = client.get("/stats")
    return [figure for label in LABELS for figure in figures(page, label)]


def streaks(client, path="/daily/glenwood"):
    """The current and the longest of Glenwood."""
    page = client.get(path)
    return int(figures(page, "Streak")[-1]), int(figures(page, "Longest")[-1])


def test_only_what_has_been_played_is_shown_and_details_are_folded(client):
    def headings():
        return [heading.text() for heading in select(client.get("/stats"), "main h2")]

    assert headings() == []
    assert text(client.get("/stats"), ".empty [href='/']") == "Play a game"
    start_daily(client).play("r1-f")
    assert headings() == ["Your results", "Daily Glenwood", "Past games"]
    page = client.get("/stats")
    assert not select(page, "details[open], .puzzle-results, .pager a, #past button")
    assert not select(page, ".empty, .win, #daily-glenwood .figures")
    assert [row.text() for row in select(page, ".by-level tbody th")] == ["Medium"]
    assert (text(page, ".calendar th"), text(page, ".calendar .is-today")) == ("Mo", "15")
    assert text(page, "h2 [href='/daily/glenwood']") == "Daily Glenwood"
    assert values(page, "abbr")[0] == "Monday"
    first_week = [cell.text() for cell in select(page, ".calendar td")[:7]]
    assert first_week == ["", "", "", "", "1", "2", "3"]
    assert select(client.get("/stats?month=2027-01-01"), "details[open] .calendar")


def test_a_game_counts_as_played_from_its_first_move(client):
    game = start(client)
    assert totals(client) == []
    game.play("draw", "undo")
    assert totals(client) == ["1", "0", "4"]


def test_best_results_leave_out_layouts_and_helped_games(site, client):
    seed = secret_seed(site, start_daily(site.client(), "danish-canfield"))
    start(client, **NEARLY_WON).play("finish")
    helped = start(client, seed=seed)
    helped.ask("verdict")
    win(site, helped)
    assert totals(client) == ["2", "2"]

    site.now += SECOND
    unaided = start(client, winnable=True).play("draw", "undo")
    site.now += 42 * SECOND
    win(site, unaided)
    unaided.ask("verdict")
    assert totals(client) == ["3", "3", "52", str(unaided.state["step"] - 1), "0:42"]
    rows = select(client.get("/stats"), "#past tbody tr")
    assert [cell.text() for cell in rows[0].css("td")[:2]] == ["52", str(unaided.state["step"] - 1)]
    assert rows[0].css_first(".win").text() == "52"
    assert sorted("helped" in row.text() for row in rows) == [False, False, True]
    assert rows[0].css_first("button").attributes["formaction"] == f"{unaided.page}/review"


@pytest.mark.parametrize(
    "moments",
    [
        pytest.param(days, marks=pytest.mark.site(timezone="Europe/Copenhagen", now=days[0]))
        for days in [
            ["2027-03-27T23:59+01", "2027-03-28T00:00+01", "2027-03-29T00:00+02"],
            ["2027-10-30T00:00+02", "2027-10-31T23:59+01", "2027-11-01T00:00+01"],
        ]
    ],
    ids=["spring", "autumn"],
)
def test_a_change_of_the_clocks_gives_three_deals_and_a_streak_of_three(site, client, moments):
    seeds = set()
    for moment in moments:
        site.go_to(moment)
        game = start_daily(client)
        win(site, game)
        seeds.add(secret_seed(site, game))
        assert game.state["daily"] == moment[:10]
    assert (len(seeds), streaks(client)) == (3, (3, 3))


def test_a_streak_is_broken_only_by_a_day_that_can_no_longer_be_won(site, client):
    for day in 15, 16:
        site.go_to(f"2027-01-{day}T12:00Z")
        win(site, start_daily(client))
    site.go_to("2027-01-17T23:00Z")
    assert streaks(client) == (2, 2)
    start_daily(client).play("r1-f")
    site.go_to("2027-01-18T00:59Z")
    assert streaks(client) == streaks(client, "/stats") == (2, 2)
    site.go_to("2027-01-18T01:00Z")
    assert streaks(client) == (0, 2)
    win(site, start_daily(client))
    assert streaks(client) == streaks(client, "/stats") == (1, 2)
    assert text(client.get("/stats"), ".days summary") == "4 days played"
    site.go_to("2027-01-20T00:00Z")
    assert streaks(client) == (0, 2)


@pytest.mark.site(now="2027-01-31T12:00Z")
def test_the_calendar_marks_days_won_and_played_month_by_month(site, client):
    def marked(page):
        days = texts(page, "td")
        return [day for day in days if day.endswith((", Won", ", Played"))]

    win(site, start_daily(client))
    site.go_to("2027-02-01T12:00Z")
    start_daily(client).play("r1-f")
    february = client.get("/stats?page=2")
    assert text(february, "#daily-glenwood .key") == "Won Played Today"
    back = select(february, "#daily-glenwood [rel=prev]")[0].attributes["href"]
    assert back == "/stats?month=2027-01-01&page=2#daily-glenwood"
    january = client.get(back)
    assert (marked(january), marked(february)) == (["31, Won"], ["1, Played"])
    assert (text(january, "td .won"), text(february, "td .tried")) == ("31", "1")
    assert text(january, ".days h3") == "January 2027"
    forth = select(january, ".days a")[0].attributes
    assert forth["href"] == "/stats?month=2027-02-01&page=2#daily-glenwood"
    assert forth["aria-label"] == "February 2027"
    assert marked(client.get("/stats?month=0001-01-01")) == marked(january)
    assert marked(client.get("/stats?month=9999-01-01")) == marked(february)
    ways = [[a.attributes["rel"] for a in select(it, ".days a")] for it in (january, february)]
    assert ways == [["next"], ["prev"]]
    newcomer = start_daily(site.client()).play("r1-f").client
    assert not select(newcomer.get("/stats"), ".days a")


def test_past_games_are_listed_newest_first_a_page_at_a_time(site, client, monkeypatch):
    monkeypatch.setattr("app.stats.service._GAMES_PER_PAGE", 2)
    replays = []
    for _ in range(4):
        site.now += SECOND
        replays.insert(0, f"/replay/{start(client).play('draw').id}")
    first, second = (values(client.get(f"/stats?page={page}"), "href") for page in (1, 2))
    assert [href for href in first + second if href.startswith("/replay/")] == replays
    assert "/stats?page=2#past" in first
    assert [href for href in second if href.endswith("#past")] == ["/stats?page=1#past"]


def test_a_past_game_is_told_by_its_deal_its_rules_and_its_day(client):
    game = start(client, seed="7", rules=["partial-runs"]).play("draw", "draw")
    page = client.get("/stats")
    assert text(page, "#past table") == (
        "Game Score Moves Replay Danish Canfield Deal 7 · Partial runs · 15 Jan 2027 4 2"
    )
    assert select(page, "#past th a")[0].attributes["href"] == game.page


def test_a_replay_shows_every_step_as_it_was_played_to_its_player_only(site, client):
    game = start(client)
    states = [game.state]
    states += [game.play(action).state for action in ("draw", "draw", "undo", "redo", "restart")]
    replay = f"/replay/{game.id}"
    for number, state in enumerate(states):
        reply = client.get(replay, params={"step": number}, headers=HTMX if number % 2 else {})
        assert (step(reply), piles(reply)) == (number, face_up(state))
    assert "Restart" in text(reply, "#notice")
    assert [step(client.get(replay, params={"step": far})) for far in (-1, 10**30)] == [0, 5]
    assert site.client().get(replay).status_code == 404


def test_games_that_an_earlier_release_pruned_count_as_lost_and_break_a_streak(site, client):
    win(site, start(client, winnable=True))
    lost = {"player_id": 1, "game": "danish-canfield", "played": 1, "started_at": site.now + 1}
    with site.db.write() as tx:
        tx.execute(pruned_totals.insert().values(lost))
    site.now += SECOND
    start(client).play("draw")
    page = client.get("/stats")
    assert text(page, ".totals summary small") == "1 of 3 won"
    assert text(page, ".by-level tbody tr") == "No level 33% 1 of 3 0 1"
