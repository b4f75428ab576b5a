"""A player may be deleted or merged between any two transactions of one of their requests."""

from functools import cache
from itertools import count
from threading import current_thread

import pytest

from app.engine.actions import read_line
from app.me import accounts
from app.people import players
from app.solver.analysis import Analysis, Verdict
from app.store import tables
from tests.support.cookies import token_of
from tests.support.pages import HTMX
from tests.support.playing import NEARLY_WON, start, stored, win, winning_line
from tests.support.records import POSITIONS
from tests.support.servers import wait_for


@cache
def search_once(task):
    return task.run()


def lost(client):
    return start(client, **POSITIONS["trap"]).play("t3-f")


def at_the_table(question):
    def send(client):
        game = lost(client)
        return lambda: client.post(f"{game.page}/{question}", data={"step": 1}, headers=HTMX)

    return send


def post(make_game, path, **body):
    def send(client):
        game = make_game(client)
        return lambda: client.post(path.format(id=game.id), **body)

    return send


def challenge_from_a_game(client):
    body = {"game_id": start(client).id}
    return lambda: client.post("/api/v1/challenges", json=body)


REQUESTS = {
    **{
        question: at_the_table(question)
        for question in ("hint", "verdict", "coach", "rewind", "solution", "review")
    },
    "analysis": post(lost, "/api/v1/games/{id}/analysis"),
    "review call": post(lost, "/api/v1/games/{id}/review"),
    "try again": post(lost, "/game/{id}/retry", data={"step": 1, "moves": 0}),
    "win": post(
        lambda client: start(client, **NEARLY_WON),
        "/game/{id}/actions",
        data={"step": 0, "action": "finish"},
        headers=HTMX,
    ),
    "challenge": challenge_from_a_game,
}


def interrupted(site, monkeypatch, send, number, interrupt):
    """Interrupts before the request's transaction of that number. None if it has no such one."""
    begun, write, done = count(), site.db.write, []

    def after_the_interruption(begin):
        def counted():
            # A review goes on after its request, on the solver's thread.
            if current_thread().name != "solver" and next(begun) == number:
                with write() as tx:
                    done.append(interrupt(tx))
            return begin()

        return counted

    with monkeypatch.context() as patch:
        for kind in "read", "write":
            patch.setattr(site.db, kind, after_the_interruption(getattr(site.db, kind)))
        reply = send()
    return reply if done else None


@pytest.mark.site(rate_limit=False)
@pytest.mark.parametrize("fate", ["deleted", "merged"])
@pytest.mark.parametrize("kind", REQUESTS)
def test_a_deleted_players_request_finds_nothing_and_a_merged_ones_goes_through(
    site, monkeypatch, kind, fate
):
    with site.db.write() as tx:
        owner, _ = players.create(tx, site.now)
    statuses, site.solver.search = set(), search_once

    def interrupt(tx):
        device = players.lock_device(tx, [token_of(client)])
        if fate == "merged":
            accounts.merge(tx, device, into=owner)
        else:
            accounts.delete(tx, device.player.id)

    for number in count(1):
        client = site.client()
        send = REQUESTS[kind](client)
        if not (reply := interrupted(site, monkeypatch, send, number, interrupt)):
            break
        statuses.add(reply.status_code)
    assert statuses
    assert statuses - {200, 201, 202, 303} <= ({404} if fate == "deleted" else set())


def test_par_for_a_player_who_is_deleted_during_its_search_is_not_found(site, client):
    game = start(client, winnable=True)
    found = Analysis(Verdict.WINNABLE, read_line(" ".join(winning_line(site, game))))
    win(site, game)
    with site.db.write() as tx:
        tx.execute(tables.proven_deals.delete())
        tx.execute(tables.games.update().values(par=None))
    site.solver.search = lambda _: client.post("/me/delete") and found
    assert client.post(f"{game.page}/par").status_code == 404


@pytest.mark.parametrize("question", ["hint", "rewind", "solution"])
def test_a_player_deleted_during_a_search_gets_not_found(site, client, question):
    game, search = lost(client), site.solver.search
    site.solver.search = lambda task: client.post("/me/delete") and search(task)
    assert game.ask(question).status_code == 404


def test_a_review_that_is_waited_for_stores_nothing_of_a_player_deleted_meanwhile(site, client):
    game, search = lost(client), site.solver.search
    site.solver.search = lambda task: client.post("/me/delete") and search(task)
    # On a slow machine it stops waiting, and leads to its page.
    assert game.ask("review", headers={}).status_code in (404, 303)
    wait_for(lambda: not stored(site)["players"], "the player to go")
    assert stored(site)["reviews"] == []
