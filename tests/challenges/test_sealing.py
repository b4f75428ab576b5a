"""Until a player has won or given up, nothing gives them the seed or another entry's game."""

import pytest

from tests.support.challenges import fresh, from_game, proven_game
from tests.support.pages import HTMX, piles, text, values
from tests.support.pages import select as select_in
from tests.support.playing import (
    QUESTIONS,
    error,
    message,
    named,
    secret_seed,
    start_daily,
    stored,
    win,
)

BASE = "r1-f"


def everything_shown(challenge, client, game=None):
    replies = [
        client.get(address)
        for address in (
            *("/", "/stats", "/me", "/me/data", "/challenges"),
            *(challenge.page, f"{challenge.page}/board", challenge.api),
        )
    ]
    replies += [client.post(f"{address}/rematch") for address in (challenge.page, challenge.api)]
    if game:
        own = game.page, f"{game.page}/table", game.api, f"/replay/{game.id}?step=1"
        own += f"{game.page}/review", f"{game.page}/solution", "/unfinished"
        replies += [client.get(address) for address in own]
        replies += [
            client.post(challenge.page),
            client.post(f"{game.page}/challenge"),
            client.post(f"{game.api}/review"),
            game.analyse(),
            *(game.ask(question, headers={}) for question in QUESTIONS),
            *(client.post(f"{game.page}/{page}") for page in ("review", "par")),
            game.send("fC-t1"),
            game.click("fC-t1", headers={}),
            game.click("draw", step=-1),
        ]
    assert all(reply.status_code < 500 for reply in replies)
    return "".join(f"{reply.headers} {reply.text}" for reply in replies)


@pytest.mark.parametrize("ending", ["win", "resign"])
def test_the_seed_and_the_others_games_come_with_ones_own_result(site, client, ending):
    first = proven_game(named(site, "Ada"))
    win(site, first)
    challenge = from_game(site, first)
    second = challenge.attempt(named(site, "Bo")).play(BASE)
    secrets = [first.state["seed"], first.id, second.id]

    before_start = everything_shown(challenge, client)
    assert "data-card" not in client.get(challenge.page).text
    game = challenge.attempt(client)
    (last_move,) = win(site, game, short_of=1)
    while_playing = everything_shown(challenge, client, game)
    assert [secret for secret in secrets if secret in before_start + while_playing] == []
    assert client.get("/me/data").json()["games"][0]["par"] is None

    state = game.play(last_move).state if ending == "win" else challenge.resign(client).state
    assert state["seed"] == first.state["seed"]
    assert all(secret in client.get(challenge.page).text for secret in secrets)
    assert client.post(f"{game.api}/review").is_success
    assert piles(client.get(f"/replay/{second.id}"))
    assert first.state["seed"] not in everything_shown(challenge, second.client, second)


def test_another_entrys_id_leads_a_sealed_player_nowhere(site, client):
    first = proven_game(named(site, "Ada")).play(BASE)
    challenge = from_game(site, first)
    second = challenge.attempt(named(site, "Bo")).play(BASE)
    challenge.attempt(client).play(BASE)
    for viewer in client, site.client():
        for game in first, second:
            refused = [viewer.get(game.page), viewer.get(game.api)]
            refused += [viewer.get(f"/replay/{game.id}", headers=sent) for sent in ({}, HTMX)]
            assert [reply.status_code for reply in refused] == [404, 404, 403, 403]
            shown = "".join(f"{reply.headers} {reply.text}" for reply in refused)
            assert first.state["seed"] not in shown
            assert challenge.id not in shown
    challenge.resign(client)
    assert client.get(first.page).status_code == 404


def test_the_solver_says_when_it_will_help(site, client):
    game = fresh(site, client).attempt(client)
    before = stored(site)
    for refused in game.analyse(), client.post(f"{game.api}/review"):
        assert error(refused) == (403, "sealed")
        assert "until you win or give up" in message(refused)
    for question in "hint", "verdict", "rewind", "solution", "bases", "review":
        assert "until you win or give up" in text(game.ask(question), "#notice")
    pages = [client.get(f"{game.page}/{page}") for page in ("review", "solution")]
    pages += [client.post(f"{game.page}/review"), game.ask("coach", headers={})]
    assert [page.status_code for page in pages] == [403] * 4
    assert not select_in(client.get(game.page), "#coach, [name=question]")
    assert stored(site) == before


def test_an_attempt_does_not_say_which_past_daily_it_is(site, client):
    daily = start_daily(named(site, "Ada")).play(BASE)
    site.go_to("2027-01-17T12:00Z")
    challenge = from_game(site, daily)
    game = challenge.attempt(client).play(BASE)
    shown = everything_shown(challenge, client, game)
    assert ("2027-01-15" in shown, "15 Jan" in shown) == (False, False)
    assert "reached" not in client.get("/daily/glenwood/2027-01-15").text
    assert "15 Jan" in client.get(f"/deal/glenwood/{secret_seed(site, game)}").text


def test_the_deals_own_link_neither_finds_nor_continues_a_sealed_attempt(site, client):
    game = fresh(site, client).attempt(client)
    link = f"/deal/glenwood/{secret_seed(site, game)}"
    assert client.post(link, data={"action": BASE}).headers["location"] != game.page
    assert game.reload()["step"] == 0
    game.play(BASE, "draw")
    assert game.id not in client.get(link).text
    client.post("/me/delete")
    game = fresh(site, client).attempt(client).play(BASE)
    assert "Your best" not in client.get(f"/deal/glenwood/{secret_seed(site, game)}").text


def test_a_replay_gives_away_no_other_challenge_that_its_game_is_in(site, client):
    first, bo = fresh(site, named(site, "Ada")), named(site, "Bo")
    game = first.attempt(bo).play(BASE)
    first.resign(bo)
    second = from_game(site, game)
    second.attempt(client)
    second.resign(client)
    links = values(client.get(f"/replay/{game.id}"), "href")
    assert (first.page in links, second.page in links) == (False, True)
