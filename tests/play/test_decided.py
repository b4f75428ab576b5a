"""A game is won once Finish is on offer, whether or not it is pressed."""

import pytest

from app.engine.actions import read_line
from app.engine.catalogue import read_rules
from app.engine.deal import deal
from app.engine.finish import finishing_line
from app.engine.game import act, begin
from app.stats import results, streaks
from tests.support.challenges import fresh, from_game
from tests.support.pages import select
from tests.support.playing import append, board, named, secret_seed, start_daily, winning_line


def decide(site, game):
    """Plays until Finish is on offer. Returns the moves that the game would then end with."""
    played = begin(deal(read_rules(game.state["game"]), secret_seed(site, game)))
    line = iter(read_line(" ".join(winning_line(site, game))))
    while not (finish := finishing_line(played.position, played.seen)):
        played = act(played, next(line))
    append(site, game, map(str, played.line()))
    assert game.state["status"] == "playing"
    return played.moves + len(finish)


def figures(site):
    return [(entry["score"], entry["moves"]) for entry in board(site)]


@pytest.fixture
def daily(site):
    return start_daily(named(site, "Ada"))


def test_someone_who_leaves_has_won_in_every_list_figure_streak_and_board(site, daily):
    moves = decide(site, daily)
    assert figures(site) == [(52, moves)]
    assert not select(daily.client.get("/unfinished"), f"a[href='{daily.page}']")
    with site.db.read() as tx:
        totals = results.totals(tx, 1)["glenwood"]
        assert (totals.played, totals.won, totals.best_score) == (1, 1, 52)
        assert [tally.streak for tally in streaks.by_level(tx, 1, "glenwood").values()] == [1]
    (standing,) = daily.client.get("/api/v1/standings/glenwood/2027-01").json()["entries"]
    assert (standing["wins"], standing["moves"]) == (1, moves)


def test_finish_takes_the_moves_that_were_counted(site, daily):
    moves = decide(site, daily)
    assert f"{moves} moves" in select(daily.click("finish"), "#outcome")[0].text()
    assert figures(site) == [(52, moves)]


def test_an_undo_keeps_the_win_and_a_longer_way_is_counted(site, daily):
    moves = decide(site, daily)
    assert not daily.play("undo").state["can_finish"]
    assert figures(site) == [(52, moves)]
    daily.play("redo", "finish")
    assert figures(site) == [(52, moves + 1)]


def test_a_challenge_counts_it_but_stays_sealed_until_it_is_played_out(site, client):
    challenge = fresh(site, client)
    game = challenge.attempt(client)
    moves = decide(site, game)
    assert challenge.entries("score", "moves") == [(52, moves)]
    assert game.state["seed"] is None
    assert game.play("finish").state["seed"]


def test_it_can_be_the_first_entry_of_a_challenge(site, daily):
    moves = decide(site, daily)
    site.go_to("2027-01-16T12:00Z")
    assert from_game(site, daily).entries("score", "moves") == [(52, moves)]
