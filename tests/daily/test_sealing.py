"""While a daily deal counts, nothing gives its seed or its cards away."""

import pytest
from sqlalchemy import select

from app.store.tables import contests
from tests.support.pages import HTMX, piles, text, values
from tests.support.playing import error, secret_seed, start_daily, stored, win

LAST_SEALED_MOMENT = "2027-01-16T00:59:59.999Z"
QUESTIONS = ["hint", "verdict", "rewind", "bases"]


def everything_a_player_can_get(site, game):
    client, stranger = game.client, site.client()
    for address in (
        "/",
        "/stats",
        "/me",
        "/me/data",
        "/daily/glenwood",
        "/daily/glenwood/archive",
        "/daily/glenwood/2027-01-15",
        "/daily/glenwood/2027-01-17",
        "/api/v1/daily/glenwood/2027-01-15/leaderboard",
        game.page,
        game.api,
        f"/replay/{game.id}?step=1",
    ):
        yield client.get(address)
        yield stranger.get(address)
    yield client.post("/daily/glenwood/2027-01-15")
    yield game.analyse()
    yield game.ask("hint", headers={})
    yield game.send("fC-t1")
    yield game.click("fC-t1", headers={})
    yield game.click("draw", step=-1)


def seeds_shown(site, replies):
    shown = "".join(f"{reply.headers} {reply.text}" for reply in replies)
    with site.db.read() as tx:
        return {seed for seed in tx.scalars(select(contests.c.seed)) if seed in shown}


@pytest.mark.parametrize("moment", ["2027-01-15T12:01Z", LAST_SEALED_MOMENT])
def test_no_page_call_download_share_text_or_error_holds_a_sealed_seed(site, client, moment):
    game = start_daily(client)
    (last_move,) = win(site, game, short_of=1)
    site.go_to(moment)
    while_playing = list(everything_a_player_can_get(site, game))
    once_won = [game.click(last_move), *everything_a_player_can_get(site, game)]
    assert game.state["seed"] is None
    assert seeds_shown(site, while_playing + once_won) == set()


def test_an_hour_after_its_day_only_that_days_seed_is_given(site, client):
    game = start_daily(client).play("r1-f")
    site.go_to(LAST_SEALED_MOMENT)
    site.now += 1
    assert seeds_shown(site, everything_a_player_can_get(site, game)) == {secret_seed(site, game)}
    assert game.state["seed"] == secret_seed(site, game)
    assert client.get("/me/data").json()["games"][0]["seed"] == game.state["seed"]


def test_the_share_text_has_the_result_but_no_card_and_no_identity(site, client):
    game = start_daily(client)
    win(site, game)
    for page in client.get(game.page), client.get("/daily/glenwood"):
        assert set(values(page, "data-share-url")) == {f"{site.url}/daily/glenwood/2027-01-15"}
        (shared,) = filter(None, values(page, "data-share-text"))
        title, _squares, result = shared.splitlines()
        assert title == "Kabale · Glenwood · 2027-01-15"
        assert result == f"52/52 · {game.state['step']} moves · 0:00"


def test_the_solver_gives_no_help_until_the_seal_lifts(site, client):
    game = start_daily(client)
    site.go_to(LAST_SEALED_MOMENT)
    game.play("r1-f")
    before = stored(site)
    assert error(game.analyse()) == (403, "sealed")
    for question in QUESTIONS:
        assert game.ask(question, headers={}).status_code == 403
        assert "gives no help" in text(game.ask(question), "#notice")
    assert set(QUESTIONS).isdisjoint(values(client.get(game.page), "value"))
    assert (stored(site), site.solver.searches) == (before, 0)

    site.now += 1
    assert game.play("undo").analyse().json()["verdict"] == "winnable"


def test_another_players_replay_opens_with_the_seal(site, client):
    game, stranger = start_daily(client).play("r1-f"), site.client()
    replay = f"/replay/{game.id}"
    site.go_to(LAST_SEALED_MOMENT)
    assert piles(client.get(replay))
    for headers in {}, HTMX:
        refused = stranger.get(replay, headers=headers)
        assert (refused.status_code, piles(refused)) == (403, {})
    assert game.id not in stranger.get("/daily/glenwood/2027-01-15").text

    site.now += 1
    assert replay in values(stranger.get("/daily/glenwood/2027-01-15"), "href")
    assert piles(stranger.get(replay)) == piles(client.get(replay))
