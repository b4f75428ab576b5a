"""A daily deal is known by its day, and its figures say whether and what they count."""

from datetime import date

from sqlalchemy import select as query

from app.store import tables
from app.store.migrate import migrate
from tests.support.files import url_of
from tests.support.formats import connected, load_format
from tests.support.pages import select, text, values
from tests.support.playing import append, secret_seed, start, start_daily, win, winning_line

DAY = "/daily/glenwood/2027-01-15"
RANKED, UNRANKED = "Daily, 15 Jan 2027", "Unranked, 15 Jan 2027"


def archived(client):
    return " ".join(select(client.get("/daily/glenwood/archive"), "tbody td")[-2].text().split())


def marked_as_wins(client):
    return [score.text() for score in select(client.get("/daily/glenwood/archive"), ".win")]


def shared(page):
    return values(page, "data-share-text")[0]


def test_a_win_after_the_extra_hour_is_unranked_before_after_and_in_every_list(site, client):
    game = start_daily(client)
    score = game.play("r1-f").state["score"]
    assert RANKED in text(client.get(game.page), "header")
    site.go_to("2027-01-16T01:00Z")
    assert UNRANKED in text(client.get(game.page), "header")
    assert UNRANKED in text(client.get("/"), ".unfinished")
    assert RANKED in text(client.get("/stats"), "#past tbody")

    win(site, game.play("undo"))
    reply = client.get(game.page)
    assert text(reply, "#unranked") == f"Unranked: its day ended with your score at {score}."
    assert "2027-01-15 · unranked" in shared(reply)
    assert f"{UNRANKED} · Medium · {score} on the leaderboard" in text(
        client.get("/stats"), "#past tbody"
    )
    assert archived(client) == f"{score} 52 unranked"
    assert marked_as_wins(client) == ["52"]
    page = client.get(DAY)
    assert text(page, "#unranked") == "You won this deal, unranked."
    assert f"{score}/52" in shared(page)


def test_a_table_that_was_open_when_the_hour_ended_is_told_at_its_next_move(site, client):
    game = start_daily(client)
    assert not select(game.click("r1-f"), "#unranked")
    site.go_to("2027-01-16T01:00Z")
    assert "Unranked" in text(game.click("draw"), "#outcome")


def test_a_win_in_time_stays_ranked(site, client):
    game = start_daily(client)
    win(site, game)
    site.go_to("2027-01-16T12:00Z")
    for path in game.page, DAY, "/stats", f"/replay/{game.id}":
        page = client.get(path)
        assert (select(page, "#unranked"), UNRANKED in page.text) == ([], False)
    assert (archived(client), marked_as_wins(client)) == ("52", ["52"])
    assert text(client.get("/stats"), "#past .detail") == f"{RANKED} · Medium"


def test_a_win_from_the_archive_is_known_by_its_day(site, client):
    seed = secret_seed(site, start_daily(site.client()))
    site.go_to("2027-01-16T01:00Z")
    assert UNRANKED in text(client.get(f"/deal/glenwood/{seed}"), "header")
    game = start(client, "glenwood", seed=seed).play("r1-f")
    assert text(client.get(DAY), "#unranked") == "You reached 1 in this deal, unranked."
    assert (archived(client), marked_as_wins(client)) == ("1 unranked", [])
    win(site, game.play("undo"))
    page = client.get(game.page)
    assert UNRANKED in text(page, "header")
    assert text(page, "#unranked") == "This game is unranked."
    assert DAY in values(page, "href")
    assert text(client.get("/stats"), "#past .detail") == f"{UNRANKED} · Medium"
    assert archived(client) == "52 unranked"

    other_rules = start(client, "glenwood", seed=seed, rules=["partial-runs"])
    assert "2027" not in text(client.get(other_rules.page), "header")


def test_the_archive_leaves_out_unplayed_games_other_games_and_other_players(site, client):
    start_daily(client)
    start_daily(client, "danish-canfield").play("draw")
    start_daily(site.client()).play("r1-f")
    assert archived(client) == "–"


def test_a_sealed_seed_is_not_told_from_any_other_by_its_name(site, client):
    seed = secret_seed(site, start_daily(site.client()))
    site.go_to("2027-01-16T00:59:59Z")
    game = start(client, "glenwood", seed=seed).play("r1-f")
    for path in f"/deal/glenwood/{seed}", game.page:
        assert f"Deal {seed}" in text(client.get(path), "header")
    assert archived(client) == "–"


def test_an_upgrade_finds_the_day_of_games_already_played_from_the_archive(tmp_path):
    load_format(url := url_of(tmp_path / "kabale.db"), "0002")
    with connected(url) as tx:
        for name, after in ("sealed", 3_599_999), ("open", 3_600_000):
            tx.exec_driver_sql(
                "INSERT INTO games (id, player_id, game, rules, seed, redeals_used, proven, helped,"
                " created_at, step, updated_at, moves, millis, score, best_score)"
                f" SELECT '{name}', 1, game, rules, seed, 0, true, false, closes_at + {after},"
                " 0, 0, 0, 0, 0, 0 FROM contests WHERE game = 'glenwood' ORDER BY day LIMIT 1"
            )
    migrate(url)
    with connected(url) as tx:
        game = tables.games.c
        known = query(game.id, game.archived_day).where(game.archived_day.is_not(None))
        assert tx.execute(known).all() == [("open", date(2026, 6, 1))]


def test_past_games_and_the_board_agree_after_a_restart(site, client):
    game = start_daily(client)
    append(site, game, winning_line(site, game)[:12])
    best = str(game.state["score"])
    game.play("restart")
    assert best != str(game.state["score"])
    assert text(client.get("/stats"), "#past tbody td") == best
    page = client.get(DAY)
    assert text(page, "#leaderboard tbody td:nth-of-type(2)") == best
    assert f"{best}/52 · reached in" in shared(page)
    assert (archived(client), select(page, "#unranked")) == (best, [])


def test_moves_that_gained_nothing_are_not_shown_as_no_moves(client):
    start_daily(client, "danish-canfield").play("draw:5")
    page = client.get("/daily/danish-canfield")
    assert [cell.text() for cell in select(page, "#leaderboard tbody td")] == ["1", "4", "–", "–"]
    assert shared(page).endswith("\n4/52")


def test_start_on_a_page_from_yesterday_begins_no_other_day(site, client):
    action = select(client.get("/daily/glenwood"), ".today form")[0].attributes["action"]
    site.go_to("2027-01-16T00:00:01Z")
    page = client.post(action)
    assert "That day is over" in text(page, ".banner")
    assert "16 January 2027" in text(page, ".today h2")
    assert values(page, "hx-get") == ["/daily/glenwood"]
    assert not client.cookies


def test_a_move_at_a_deals_link_is_never_made_in_an_attempt_on_the_same_deal(site, client):
    attempt = start_daily(client)
    site.go_to("2027-01-16T12:00Z")
    moved = client.post(f"/deal/glenwood/{secret_seed(site, attempt)}", data={"action": "r1-f"})
    assert moved.headers["location"] != attempt.page
    assert attempt.reload()["step"] == 0
