"""Winnable deals, hints, verdicts, rewind and the comparison of bases."""

from functools import cache

import pytest

from app.help import rewind
from app.solver.analysis import UNDECIDED
from app.store.tables import games
from tests.support.pages import HTMX, face_up, piles, select, text, values
from tests.support.playing import (
    TWO_BASES,
    Game,
    append,
    secret_seed,
    start,
    start_daily,
    win,
    winning_line,
)
from tests.support.records import POSITIONS, ending_with, position_of, records
from tests.support.site import running_site

TRAP, SHUTTLE = POSITIONS["trap"], POSITIONS["shuttle"]
LOOKED = "The computer looked at hidden cards."


def notice(reply):
    return text(reply, "#notice")


def follow_hints(game, count):
    """Returns the layouts passed through."""
    passed = []
    while game.state["status"] != "won" and len(passed) < count:
        passed.append(str(game.play(game.analyse().json()["hint"]).state["piles"]))
    return passed


def proven_game(site, client, name="glenwood"):
    """An ordinary game of a deal that the site has already proved."""
    return start(client, name, seed=secret_seed(site, start_daily(site.client(), name)))


def test_a_new_deal_is_found_under_its_house_rules(site, client):
    link = client.post("/new", data={"game": "glenwood", "rules": "partial-runs"}).headers[
        "location"
    ]
    assert link.endswith("?rules=partial-runs")
    assert "Easy" in text(client.get(link), "header")

    searched = start(client, "glenwood", rules=["partial-runs"], winnable=True)
    assert searched.state["proven"]
    assert searched.state["seed"] not in link
    win(site, searched)
    assert searched.state["status"] == "won"


def test_the_search_for_a_deal_goes_on_after_many_tries_in_vain(site, client):
    site.solver.search = lambda task: [] if site.solver.searches <= 100 else site.shelf.run(task)
    assert start(client, "glenwood", winnable=True).state["proven"]


def test_any_deal_needs_no_solver_and_claims_nothing(site, client):
    link = client.post("/new", data={"game": "glenwood", "winnable": "false"}).headers["location"]
    assert "#" not in link
    assert "Winnable" not in text(client.get(link), "header")
    assert (start(client, winnable=False).state["proven"], site.solver.searches) == (False, 0)


def test_when_no_winnable_deal_is_found_any_is_dealt_and_that_is_said(site, client):
    site.solver.is_busy = True
    assert client.post("/new", data={"game": "glenwood"}).headers["location"].endswith("#unproven")
    reply = client.post("/api/v1/games", json={"game": "glenwood"})
    assert (reply.status_code, reply.json()["proven"]) == (201, False)


@pytest.mark.parametrize("name", ["danish-canfield", "glenwood"])
def test_hints_win_a_proven_deal_without_the_solver(site, client, name):
    game, site.solver.is_busy = proven_game(site, client, name), True
    line = winning_line(site, game)
    follow_hints(game, 2)
    append(site, game, line[2:-2])
    assert len(follow_hints(game, 1000)) == 2
    assert game.state["status"] == "won"
    assert game.analyse().json() == {"verdict": "winnable", "hint": None, "fair": None}


def test_a_win_once_found_is_followed_even_after_a_restart(database_url):
    with running_site(database_url=database_url) as site:
        before = start(site.client(), **TRAP)
        passed = follow_hints(before, 3)
    with running_site(database_url=database_url) as site:
        site.solver.is_busy = True
        client = site.client(cookies=before.client.cookies)
        game = Game(client, client.get(before.api))
        passed += follow_hints(game, 3)
        assert game.analyse().json()["verdict"] == "winnable"
    assert len(set(passed)) == 6


def test_leaving_the_line_costs_one_more_search(site, client):
    game = start(client, layout=ending_with(t1="KS", t2="KH", t3="KD"))
    hint = game.analyse().json()["hint"]
    game.play(next(move for move in ("t1-t4", "t2-t4") if move != hint))
    follow_hints(game, 100)
    assert (game.state["status"], site.solver.searches) == ("won", 2)


def test_the_trap_is_hinted_around_and_rewound_from(client):
    game = start(client, **TRAP)
    opening = game.state
    assert game.analyse().json() == {"verdict": "winnable", "hint": "t1-f", "fair": False}
    assert notice(game.ask("verdict")) == f"Yes, this game can still be won. {LOOKED}"
    assert "No need to rewind" in notice(game.ask("rewind"))

    game.play("t3-f", "t1-f")
    assert game.analyse().json() == {"verdict": "lost", "hint": None, "fair": None}
    lost = game.ask("verdict")
    assert notice(lost) == f"This game can no longer be won. {LOOKED} Rewind"
    assert text(lost, "#notice [form=ask-rewind]") == "Rewind"

    reply = game.ask("rewind")
    assert notice(reply).endswith("The move that lost it: Q♥ to its foundation.")
    assert (game.state["piles"], piles(reply)) == (opening["piles"], face_up(opening))
    assert game.analyse().json()["hint"] == "t1-f"


def test_rewind_finds_the_losing_move_with_no_earlier_help(client):
    game = start(client, **TRAP).play("t1-f", "undo", "t3-f", "t1-f")
    assert "The move that lost it: Q♥" in notice(game.ask("rewind"))
    assert game.state["piles"]["t3"] == "KC QH"


def test_rewind_blames_no_move_that_was_not_proved_to_lose(site, client):
    game = start(client, **TRAP)
    game.analyse()
    game.play("t3-f", "t1-f")
    unproved = position_of(TRAP).score + 1
    site.solver.search = lambda task: UNDECIDED if task.position.score == unproved else task.run()
    assert "No win is known after your next move: Q♥" in notice(game.ask("rewind"))


def test_rewind_does_not_blame_the_first_of_several_draws_for_a_later_one(client):
    (sample,) = (it for it in records("reasons.jsonl") if it["claim"] == "last-host-sent-home")
    game = start(client, "glenwood", layout=sample["layout"], redeals_used=1).play("draw:3")
    assert "No win is known after your next move" in notice(game.ask("rewind"))


def test_a_rewind_sent_again_undoes_no_more_and_is_explained_without_a_search(site, client):
    game = start(client, **TRAP).play("t3-f", "t1-f")
    first, rewound, searches = game.ask("rewind"), game.state, site.solver.searches
    again = game.ask("rewind", step=2)
    assert (notice(again), piles(again), game.state) == (notice(first), piles(first), rewound)
    assert "The move that lost it: Q♥" in notice(again)
    assert site.solver.searches == searches


def test_a_rewind_that_its_twin_overtakes_is_explained_too(client, monkeypatch):
    game = start(client, **TRAP).play("t3-f", "t1-f")

    def after_the_twin(*arguments):
        monkeypatch.undo()
        game.ask("rewind")
        return rewind.undo_to(*arguments)

    monkeypatch.setattr(rewind, "undo_to", after_the_twin)
    assert "The move that lost it: Q♥" in notice(game.ask("rewind"))
    assert game.state["step"] == 4


def test_a_move_that_is_made_during_a_rewinds_search_is_not_taken_back(site, client):
    game = start(client, **TRAP).play("t3-f")
    play_once = cache(lambda: game.play("t1-f"))
    site.solver.search = lambda task: play_once() and task.run()
    assert "moved on" in notice(game.ask("rewind"))
    assert game.state["step"] == 2


@pytest.mark.parametrize("line", ["t3-f t1-f undo", "t1-f undo", "t3-f undo t3-f undo"])
def test_undos_in_another_tab_are_not_taken_for_a_rewind(client, line):
    game = start(client, **TRAP).play(*line.split())
    step = 2 if line.startswith("t3-f t1-f") else 1
    assert "moved on" in notice(game.ask("rewind", step=step))
    assert game.state["step"] == len(line.split())


def test_a_stale_tab_rewinds_nothing(client):
    game = start(client, **TRAP).play("t3-f")
    assert game.ask("rewind", headers={}, step=0).status_code == 409
    assert game.state["step"] == 1


def test_a_busy_solver_is_reported_as_unknown_and_rewinds_nothing(site, client):
    site.solver.is_busy = True
    game = start(client, **TRAP).play("t3-f")
    assert game.analyse().json() == {"verdict": "unknown", "hint": None, "fair": None}
    for question in "hint", "verdict", "rewind":
        assert notice(game.ask(question)).startswith("No win is known")
    assert game.state["step"] == 1


@pytest.mark.parametrize("is_busy", [False, True])
def test_a_stuck_game_is_lost_and_gets_no_hint_to_draw_or_shuttle(site, client, is_busy):
    site.solver.is_busy = is_busy
    game = start(client, **SHUTTLE).play("draw")
    assert game.analyse().json() == {"verdict": "lost", "hint": None, "fair": None}
    assert "no longer be won" in notice(game.ask("hint"))
    assert "lost from the start" in notice(game.ask("rewind"))


def test_no_verdict_is_given_unasked(site, client):
    game = start(client, **TRAP)
    assert "be won" not in game.click("t3-f").text + text(client.get(game.page))
    assert site.solver.searches == 0


def test_asking_at_a_deal_link_starts_one_game_and_marks_it_helped(site, client):
    link = f"/deal/glenwood/{secret_seed(site, start_daily(site.client()))}"
    for _ in range(2):
        reply = client.post(f"{link}/help/hint", headers=HTMX)
    assert notice(reply).startswith("Hint:")
    (game,) = client.get("/me/data").json()["games"]
    assert (reply.headers["hx-replace-url"], game["helped"]) == (f"/game/{game['id']}", True)


@pytest.mark.parametrize(("line", "status"), [("r2-f finish", "won"), ("r1-f", "stuck")])
def test_a_finished_game_of_glenwood_compares_its_bases(site, client, line, status):
    game = start(client, **TWO_BASES)
    assert "bases" not in values(client.get(game.page), "value")
    assert game.ask("bases", headers={}).status_code == 422

    game.play(*line.split())
    assert game.state["status"] == status
    # A winner's own moves are the proof for their base.
    site.solver.is_busy = status == "won"
    assert "bases" in values(client.get(game.page), "value")
    verdicts = [
        (li.attributes["class"], li.text()) for li in select(game.ask("bases"), ".bases li")
    ]
    assert verdicts == [("lost", "7♣ could not win"), ("winnable", "A♣ could win")]


@pytest.mark.parametrize("name", ["danish-canfield", "glenwood"])
def test_a_game_with_no_choice_of_base_has_none_to_compare(client, name):
    game = start(client, name, layout=ending_with(t1="KS")).play("finish")
    assert "bases" not in values(client.get(game.page), "value")
    assert game.ask("bases", headers={}).status_code == 422


def test_par_needs_no_search_if_the_deal_was_proved_after_the_win(site, client):
    game = start(client, winnable=True)
    win(site, game)
    with site.db.write() as tx:
        tx.execute(games.update().values(par=None))
    site.solver.is_busy = True
    asking = select(client.get(game.page), "#par")[0].attributes
    assert asking["hx-status:5xx"] == "text:''", "Nobody asked, so nobody hears of a failure"
    par = len(winning_line(site, game))
    assert text(client.post(f"{game.page}/par")) == f"You matched the par of {par}."
