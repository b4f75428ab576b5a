"""The computer's game of each contest: its mark on the board, at an ending, and to watch."""

from dataclasses import replace
from functools import cache
from threading import Event

from sqlalchemy import select as select_rows

from app.contests import computer
from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.solver.computer_game import ComputerGame, PlayAsComputer
from app.solver.fair import play_fairly
from app.store import tables
from tests.support.challenges import fresh, from_game, merge
from tests.support.clubs import Club
from tests.support.pages import HTMX, face_up, piles, select, step, text, values
from tests.support.playing import named, secret_seed, start, start_daily, win
from tests.support.servers import wait_for

DAY = "/daily/glenwood/2027-01-15"

played = cache(PlayAsComputer.run)


def let_it_play(site, game):
    """One round of upkeep, in which the solver has time for this game's deal alone."""
    its_task = PlayAsComputer(deal(GAMES[game.state["game"]], secret_seed(site, game)))
    computer.catch_up(site.db, lambda task: played(task) if task == its_task else None, site.now)
    return played(its_task)


def set_every_mark(site, score, moves):
    computer.catch_up(site.db, lambda _: ComputerGame(score, moves, ()), site.now)


def test_its_result_is_the_fair_players_and_stands_beside_the_entries(site):
    game = start_daily(named(site, "The computer")).play("r1-f")
    client, address = game.client, f"/api/v1{DAY}/leaderboard"
    assert client.get(address).json()["computer"] is None
    assert not select(client.get(DAY), "#computer")

    let_it_play(site, game)
    fair = play_fairly(deal(GAMES["glenwood"], secret_seed(site, game)))
    board = client.get(address).json()
    assert board["computer"] == {"score": 52, "moves": len(fair.line)}
    assert [(entry["rank"], entry["score"]) for entry in board["entries"]] == [(1, 1)]
    for page in client.get(DAY), client.get(Club(client).page, params={"game": "glenwood"}):
        assert f"The computer: a win in {len(fair.line)} moves" in text(page, "#computer")
        assert len(select(page, "#leaderboard tbody tr")) == 1


def test_a_new_challenge_does_not_wait_for_it_and_an_open_board_then_learns_of_it(site, client):
    game, may_play = start(client, "glenwood").play("r1-f"), Event()
    site.solver.takes_background_work = True
    site.solver.search = lambda task: (
        ComputerGame(2, 2, ()) if isinstance(task, PlayAsComputer) else site.shelf.run(task)
    )
    earlier = fresh(site, client)
    wait_for(lambda: client.get(earlier.api).json()["computer"], "the computer to play")

    site.solver.search = lambda _: may_play.wait(60) and ComputerGame(1, 1, ())
    challenge = from_game(site, game)
    (poll,) = values(client.get(challenge.page), "hx-get")
    assert (challenge.made["computer"], client.get(poll).status_code) == (None, 204)
    assert client.get(f"{challenge.page}/computer").headers["Retry-After"] == "10"

    may_play.set()
    wait_for(lambda: client.get(challenge.api).json()["computer"], "the computer to play")
    assert select(client.get(poll), "#computer a")


def test_upkeep_plays_every_stored_contest_once_and_the_nearest_first(site, client):
    fresh(site, client)
    with site.db.read() as tx:
        stored = tx.execute(select_rows(tables.contests).order_by("opens_at")).all()
    asked = []

    def run(task):
        asked.append(task.opening)
        # The first search is lost.
        return ComputerGame(1, 1, ()) if len(asked) > 1 else None

    for _ in range(3):
        computer.catch_up(site.db, run, site.now)
    openings = {row.challenge or row.id: deal(GAMES[row.game], row.seed) for row in stored}
    (of_the_challenge,) = (opening for key, opening in openings.items() if isinstance(key, str))
    assert asked[0] == asked[-1] == of_the_challenge
    assert len(asked) == len(stored) + 1
    assert all(opening in asked for opening in openings.values())


def test_a_dailys_game_is_sealed_with_the_deal_and_then_shows_its_goals(site, client):
    game = start_daily(client)
    opening, its_game = face_up(game.state), let_it_play(site, game)
    site.go_to("2027-01-16T00:59Z")
    assert not select(client.get(DAY), "#computer a")
    for headers in {}, HTMX:
        refused = client.get(f"{DAY}/computer?step=5", headers=headers)
        assert (refused.status_code, piles(refused)) == (403, {})
    assert client.get("/daily/glenwood/2027-01-17/computer").status_code == 404

    site.go_to("2027-01-16T01:00Z")
    (link,) = select(site.client().get(DAY), "#computer a")
    address = link.attributes["href"]
    first = client.get(address, params={"step": -1})
    assert (piles(first), select(first, "header span a")[0].attributes["href"]) == (opening, DAY)
    assert text(first, "#notice") == (
        f"The computer sees only the cards that you see. 0/{its_game.moves} The opening"
    )
    chooses = next(n for n in range(1, 99) if its_game.stretch_with(n).goal == "choose_the_base")
    fragments = client.get(address, params={"step": chooses}, headers=HTMX)
    assert text(fragments, "#goal") == "This move chooses the base."
    assert not select(fragments, "title")
    whole = client.get(address, params={"step": chooses})
    assert (piles(fragments), step(fragments)) == (piles(whole), chooses)
    assert text(fragments, "#facts") == text(whole, "#facts")
    assert select(fragments, "#last")[0].attributes["value"] == str(its_game.moves)
    assert text(fragments, "#notice").endswith("to its foundation")
    last = client.get(address, params={"step": 10**30})
    assert text(last, "title").startswith("The computer’s game: Glenwood")
    assert "win" in text(last, "#goal")
    assert f"{its_game.moves}/{its_game.moves}" in text(last, "#notice")


def test_a_game_that_it_lost_says_so_at_the_last_move_only(site, client):
    won = played(PlayAsComputer(deal(GAMES["glenwood"], secret_seed(site, start_daily(client)))))
    lost = replace(won, score=1, stretches=won.stretches[:3])
    computer.catch_up(site.db, lambda _: lost, site.now)
    site.go_to("2027-01-16T01:00Z")
    for moves_left in 0, 1:
        page = client.get(f"{DAY}/computer?step={len(lost.line) - moves_left}", headers=HTMX)
        assert (text(page, "#goal") == "The computer could get no further.") == (not moves_left)


def test_a_challenges_game_opens_to_each_player_with_the_replays_and_is_not_help(site, client):
    challenge, other = fresh(site, client), site.client()
    challenge.attempt(client).play("r1-f")
    set_every_mark(site, 0, 0)
    watch = f"{challenge.page}/computer"
    assert client.get(challenge.api).json()["computer"].keys() == {"score", "moves"}
    assert client.get(watch).status_code == 403
    challenge.resign(client)
    assert other.get(watch).status_code == 403
    assert challenge.page in values(client.get(watch), "href")
    assert challenge.entries("helped") == [(False,)]


def test_an_ending_says_whether_it_was_beaten(site, client):
    win(site, game := start_daily(client))
    set_every_mark(site, 0, 0)
    for score, more_moves, words in [
        (52, 1, "You beat the computer by 1 move!"),
        (51, -9, "You beat the computer!"),
        (52, 0, "You tied with the computer."),
        (52, -2, "The computer beat you by 2 moves."),
    ]:
        with site.db.write() as tx:
            moves = game.state["step"] + more_moves
            tx.execute(tables.computer_games.update().values(score=score, moves=moves))
        assert text(client.get(game.page), "#against-computer") == words


def test_a_stuck_game_is_told_who_did_better_but_not_by_how_much(site, client):
    game = start_daily(client).play("r1-f")
    while game.state["status"] != "stuck":
        legal, draw = game.state["legal"], "seek" if game.state["piles"]["s"] else "draw"
        game.play(draw if "draw" in legal else legal[0])
    set_every_mark(site, game.state["score"], 0)
    assert text(client.get(game.page), "#against-computer") == "The computer did better."


def test_only_the_win_that_is_on_the_board_is_measured_against_it(site, client):
    challenge = fresh(site, client)
    set_every_mark(site, 52, 4000)
    winner, merged, late = map(challenge.attempt, (site.client(), site.client(), client))
    for game in merged, late:
        game.play("r1-f", "undo")
    challenge.resign(client)
    for game in winner, merged, late:
        win(site, game)
    merge(merged.client, into=winner.client)
    assert "You beat the computer" in text(winner.client.get(winner.page), "#outcome")
    for game in merged, late:
        assert "computer" not in text(game.client.get(game.page), "#outcome")
