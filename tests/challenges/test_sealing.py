"""Until a player has won or given up, nothing gives them the seed or another entry's game."""

from tests.support.challenges import fresh, from_game, proven_game
from tests.support.pages import HTMX, piles, text, values
from tests.support.pages import select as select_in
from tests.support.playing import (
    error,
    message,
    secret_seed,
    start_daily,
    stored,
    win,
)

BASE = "r1-f"


def pages_of(challenge, client):
    addresses = "/challenges", challenge.page, f"{challenge.page}/board", challenge.api
    yield from map(client.get, addresses)
    yield client.post(f"{challenge.api}/rematch")


def pages_of_attempt(game):
    lists = "/", "/stats", "/me/data", "/unfinished"
    own = game.page, f"{game.page}/table", game.api, f"/replay/{game.id}?step=1"
    return map(game.client.get, lists + own)


def shown_in(*replies):
    assert max(reply.status_code for reply in replies) < 500
    return "".join(f"{reply.headers} {reply.text}" for reply in replies)


def test_the_seed_and_the_others_games_come_with_ones_own_result(site, client):
    win(site, first := proven_game(site.client()))
    challenge = from_game(site, first)
    second = challenge.attempt(site.client()).play(BASE)
    secrets = [first.state["seed"], first.id, second.id]

    before_start = shown_in(client.get(challenge.page))
    assert "data-card" not in before_start
    game = challenge.attempt(client).play(BASE)
    while_playing = shown_in(
        *pages_of(challenge, client),
        *pages_of_attempt(game),
        client.post(challenge.page),
        passed_on := client.post(f"{game.page}/challenge", data={"name": "x" * 25}),
        client.post(f"{game.page}/par"),
        game.send("fC-t1"),
        game.click("fC-t1", headers={}),
        game.click("draw", step=-1),
    )
    assert [secret for secret in secrets if secret in before_start + while_playing] == []
    assert passed_on.status_code == 403

    assert challenge.resign(client).state["seed"] == first.state["seed"]
    page = client.get(challenge.page)
    assert [secret for secret in secrets if secret in page.text] == secrets
    assert piles(client.get(f"/replay/{second.id}"))
    still_sealed = shown_in(*map(second.client.get, (challenge.page, second.api)))
    assert first.state["seed"] not in still_sealed


def test_another_entrys_id_leads_a_sealed_player_nowhere(site, client):
    first = proven_game(site.client()).play(BASE)
    challenge = from_game(site, first)
    second = challenge.attempt(site.client()).play(BASE)
    challenge.attempt(client).play(BASE)
    for viewer, game, sent in (client, first, {}), (site.client(), second, HTMX):
        refused = [viewer.get(game.page), viewer.get(game.api)]
        refused.append(viewer.get(f"/replay/{game.id}", headers=sent))
        assert [reply.status_code for reply in refused] == [404, 404, 403]
        assert "once you have won the challenge" in refused[-1].text
        assert first.state["seed"] not in shown_in(*refused)
        assert challenge.id not in shown_in(*refused)
    challenge.resign(client)
    assert client.get(first.page).status_code == 404


def test_the_solver_says_when_it_will_help_and_tells_nothing_before(site, client):
    game = fresh(site, client).attempt(client)
    before = stored(site)
    calls = game.analyse(), client.post(f"{game.api}/review")
    for refused in calls:
        assert error(refused) == (403, "sealed")
        assert "until you win or give up" in message(refused)
    questions = "hint", "verdict", "rewind", "solution", "bases", "review"
    notices = [
        client.post(f"{game.page}/{each}", data={"step": 0}, headers=HTMX) for each in questions
    ]
    for notice in notices:
        assert "until you win or give up" in text(notice, "#notice")
    pages = [client.get(f"{game.page}/{page}") for page in ("review", "solution")]
    pages += [client.post(f"{game.page}/review"), game.ask("coach", headers={})]
    assert [page.status_code for page in pages] == [403] * 4
    assert not select_in(client.get(game.page), "#coach, [name=question]")
    assert secret_seed(site, game) not in shown_in(*calls, *notices, *pages)
    assert stored(site) == before


def test_an_attempt_does_not_say_which_past_daily_it_is(site, client):
    daily = start_daily(site.client()).play(BASE)
    site.go_to("2027-01-16T12:00Z")
    challenge = from_game(site, daily)
    game = challenge.attempt(client).play(BASE)
    shown = shown_in(client.get(challenge.page), *pages_of_attempt(game))
    assert ("2027-01-15" in shown, "15 Jan" in shown) == (False, False)
    assert "reached" not in client.get("/daily/glenwood/2027-01-15").text
    assert "15 Jan" in client.get(f"/deal/glenwood/{secret_seed(site, game)}").text


def test_the_deals_own_link_neither_finds_nor_continues_a_sealed_attempt(site, client):
    challenge = fresh(site, client)
    game = challenge.attempt(client)
    link = f"/deal/glenwood/{secret_seed(site, game)}"
    assert client.post(link, data={"action": BASE}).headers["location"] != game.page
    assert game.reload()["step"] == 0
    other = challenge.attempt(site.client()).play(BASE)
    page = other.client.get(link)
    assert (other.id in page.text, "Your best" in page.text) == (False, False)


def test_a_replay_gives_away_no_other_challenge_that_its_game_is_in(site, client):
    first, bo = fresh(site, client), site.client()
    game = first.attempt(bo).play(BASE)
    first.resign(bo)
    second = from_game(site, game)
    second.attempt(client)
    second.resign(client)
    links = values(client.get(f"/replay/{game.id}"), "href")
    assert (first.page in links, second.page in links) == (False, True)
