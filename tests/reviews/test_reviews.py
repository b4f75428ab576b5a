"""Reviews and solutions, through the API and the pages."""

from itertools import accumulate
from threading import Event

import pytest

from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.engine.moves import play_line
from app.reviews import service
from app.reviews.report import moves_spent
from app.solver.review.findings import Findings, Stage
from app.solver.solve import glance
from app.store.tables import reviews
from tests.support.pages import HTMX, face_up, piles, select, text, values
from tests.support.playing import NEARLY_WON, Game, error, start, start_daily, stored, win
from tests.support.records import POSITIONS, ending_with
from tests.support.servers import wait_for
from tests.support.site import running_site

TRAP, SHUTTLE = POSITIONS["trap"], POSITIONS["shuttle"]
THE_TRAP = {"number": 1, "move": "t3-f", "better": "t1-f"}


def ask(game):
    return game.client.post(f"{game.api}/review")


def review(game):
    return wait_for(lambda: (reply := ask(game)).status_code != 202 and reply, "the review").json()


def lost_game(client):
    return start(client, **TRAP).play("t3-f", "t1-f")


def helped(client):
    return [game["helped"] for game in client.get("/me/data").json()["games"]]


def test_a_review_names_the_losing_move_changes_nothing_and_is_worked_out_once(site, client):
    game = lost_game(client)
    before, found = game.state, review(game)
    assert (found["verdict"], found["par"]) == ("lost", 24)
    assert found["losing_move"].items() > THE_TRAP.items()
    assert (game.reload(), helped(client)) == (before, [True])

    searches = site.solver.searches
    assert review(game.play("undo", "redo")) == found
    game.play("undo", "undo", "t1-f")
    assert "can still be won" in game.ask("verdict").text
    assert site.solver.searches == searches


def test_moves_are_numbered_along_the_line_and_not_the_log(client):
    game = start(client, **TRAP).play("t1-f", "r1-t1", "undo", "undo", "t3-f")
    assert review(game)["losing_move"]["number"] == 1


@pytest.mark.parametrize(
    ("opening", "actions", "expected", "words"),
    [
        (SHUTTLE, ["draw"], ("lost", None), "lost from the start"),
        (TRAP, ["t1-f"], ("winnable", 24), "can still be won"),
        (NEARLY_WON, ["finish"], ("winnable", 2), "No shorter win is known"),
    ],
)
def test_no_move_is_blamed_where_none_lost(client, opening, actions, expected, words):
    game = start(client, **opening).play(*actions)
    assert review(game) == {"verdict": expected[0], "par": expected[1], "losing_move": None}
    assert words in text(client.get(f"{game.page}/review"), "#notice")
    assert client.get(f"{game.page}/review/better").status_code == 404
    polled = game.ask("review", step="")
    assert (words in text(polled, "#notice"), select(polled, "title")) == (True, [])


@pytest.mark.site(shared=True)
@pytest.mark.parametrize(
    ("last_winnable", "first_lost", "verdict", "words"),
    [
        (-1, 3, "unknown", "could not tell whether this deal can be won"),
        (0, 2, "lost", "It was lost by move 2, but the computer cannot tell which"),
        (1, 3, "unknown", "cannot tell what happened later"),
    ],
)
def test_a_review_that_is_undecided_says_no_more_than_was_proved(
    site, client, last_winnable, first_lost, verdict, words, monkeypatch
):
    found = Findings(last_winnable, first_lost, stage=Stage.DONE)
    monkeypatch.setattr(site.solver, "search", lambda _: found)
    game = lost_game(client)
    assert words in text(client.get(game.ask("review", headers={}).headers["location"]), "#notice")
    assert (review(game)["verdict"], review(game)["losing_move"]) == (verdict, None)


def test_a_players_own_win_is_par_until_a_shorter_one_is_found(site, client):
    game, site.solver.is_busy = start(client, **NEARLY_WON).play("finish"), True
    assert ask(game).json() == {"verdict": "winnable", "par": 2, "losing_move": None}


@pytest.mark.parametrize(("opening", "action"), [(NEARLY_WON, "finish"), (SHUTTLE, "draw")])
def test_a_review_is_one_button_from_either_ending(client, opening, action):
    game = start(client, **opening)
    page, ending = client.get(game.page), game.click(action)
    (button,) = [each for each in select(ending, "#outcome button") if each.text() == "Review"]
    (form,) = select(page, f"form#{button.attributes['form']}")
    assert client.post(form.attributes["action"]).headers["location"] == f"{game.page}/review"


def test_the_moves_of_a_win_are_counted_for_each_quarter_of_the_cards():
    opening = deal(GAMES["glenwood"], "3")
    line = glance(opening, 10**6).line
    scores = [position.score for position in play_line(opening, line)]
    spent = moves_spent(opening, line)
    assert list(spent.by_quarter) == [13, 26, 39, 52]
    assert list(accumulate(spent.by_quarter.values())) == [*map(scores.index, spent.by_quarter)]


def test_a_win_is_set_against_par(site, client):
    game = start(client, layout=ending_with(t1="KS", t2="KH", s="KD")).play(*["draw"] * 3, "undo")
    game.play("finish")
    review(game)
    page = client.get(f"{game.page}/review")
    rows = [" ".join(cell.text() for cell in row.css("th, td")) for row in select(page, "tr")[1:]]
    assert [column.text() for column in select(page, "[scope=col]")] == ["You", "Par"]
    assert rows == ["13 0 0", "26 0 0", "39 0 0", "52 5 4", "In all 5 4", "Draws 2 1"]
    assert "took back 1 move" in text(page, "#notice")
    assert "No shorter win" not in page.text
    assert not select(page, "#try-again")
    assert "Still winnable" in text(client.get(f"{game.page}/review?step=1"), "#notice")


def test_while_it_is_worked_out_the_answer_is_202_and_the_page_shows_progress(site, client):
    gate, game = Event(), lost_game(client)
    site.solver.search = lambda task: gate.wait() and task.run()
    reply = ask(game)
    assert (reply.status_code, reply.headers["retry-after"]) == (202, "1")
    assert select(client.get(f"{game.page}/review"), "#notice progress")
    gate.set()
    # With nobody asking, each stage sets off the next.
    wait_for(lambda: select(client.get(f"{game.page}/review"), "#question"), "the review")


def test_a_review_is_taken_up_where_a_restart_left_it(database_url):
    stages = []

    def search(task, most):
        stages.append(task.found.stage)
        return task.run() if len(stages) <= most else None

    with running_site(database_url=database_url) as site:
        site.solver.search = lambda task: search(task, most=1)
        before = lost_game(site.client())
        ask(before)
        wait_for(lambda: len(stages) == 2, "the second stage")
    with running_site(database_url=database_url) as site:
        site.solver.search = lambda task: search(task, most=100)
        client = site.client(cookies=before.client.cookies)
        assert review(Game(client, client.get(before.api)))["losing_move"]["move"] == "t3-f"
    assert stages[:3] == ["glance", "better", "better"]


def test_a_stage_that_another_worker_has_stored_first_is_not_stored_again(
    site, client, monkeypatch
):
    def after_the_other_worker(task):
        with site.db.write() as tx:
            theirs = {"last_winnable": -1, "first_lost": 0, "stage": "done"}
            tx.execute(reviews.update().values(findings=theirs, stages=1))
        return task.run()

    answers, put = [], site.solver.ask
    monkeypatch.setattr(site.solver, "ask", lambda it: answers.append(put(it)) or answers[-1])
    game, site.solver.search = lost_game(client), after_the_other_worker
    ask(game)
    assert answers[0].result(60).last_winnable == 0
    assert (len(answers), review(game)["losing_move"]) == (1, None)


def test_a_dead_solver_ends_in_unknown_and_a_later_request_tries_again(site, client, monkeypatch):
    monkeypatch.setattr(service, "MOST_FAILURES", 3)
    game, site.solver.is_busy = lost_game(client), True
    ask(other := lost_game(client))
    replies = [ask(game) for _ in range(service.MOST_FAILURES + 1)]
    assert ask(other).status_code == 202
    assert {reply.status_code for reply in replies[:-1]} == {202}
    assert replies[-1].status_code == 200
    assert replies[-1].json() == {"verdict": "unknown", "par": None, "losing_move": None}
    notices = [text(game.ask("review"), "#notice") for _ in replies]
    assert ["review is unfinished" in notice for notice in notices] == [False] * 3 + [True]
    site.solver.is_busy = False
    assert review(game)["losing_move"]["move"] == "t3-f"


def test_a_review_whose_findings_cannot_be_stored_ends_in_unknown_too(client, monkeypatch):
    monkeypatch.setattr(service, "MOST_FAILURES", 1)
    monkeypatch.setattr(service, "keep_proof", lambda *_: 1 / 0)
    assert review(lost_game(client))["verdict"] == "unknown"


def test_the_page_stops_at_the_losing_move_and_play_goes_on_from_there(client):
    game = start(client, **TRAP)
    opening = game.state
    review(game.play("t3-f", "t1-f"))
    page = client.get(game.ask("review", headers={}).headers["location"])
    assert piles(page) == face_up(opening)
    assert "Move 1 lost the game: Q♥ to its foundation." in text(page, "#question")
    whole = client.get(f"{game.page}/review?step=0")
    assert text(whole, "#notice").endswith("foundation. That was bad luck. Find a better move")
    assert (values(whole, "data-stop"), text(whole, "#try-again")) == (["0"], "Try again")
    assert "Already lost" in text(client.get(f"{game.page}/review?step=1"), "#notice")
    assert game.ask("review", step="").headers["hx-redirect"] == f"{game.page}/review"
    assert "Already lost" in text(game.ask("review", step=1), "#notice")
    for _ in range(2):
        reply = client.post(f"{game.page}/retry", data={"step": 2, "moves": 0})
        assert reply.headers["location"] == game.page
    assert (game.reload()["piles"], game.state["step"]) == (opening["piles"], 4)


def test_a_stale_review_takes_back_nothing(client):
    game = lost_game(client)
    assert client.post(f"{game.page}/retry", data={"step": 1, "moves": 0}).status_code == 409
    assert game.reload()["step"] == 2


def test_a_game_that_is_won_is_not_tried_again(client):
    game = start(client, **NEARLY_WON).play("finish")
    reply = client.post(f"{game.page}/retry", data={"step": 1, "moves": 5})
    assert (reply.status_code, game.reload()["status"]) == (422, "won")


def test_a_solution_is_asked_for_once_and_can_be_watched_to_the_win(site, client):
    dealt = client.post("/new", data={"game": "glenwood"}).headers["location"]
    link = client.post(f"{dealt}/help/solution").headers["location"]
    searches = site.solver.searches
    end = client.get(f"{link}?step=999", headers=HTMX)
    assert (text(end, "#score"), select(end, "title")) == ("52", [])
    page = client.get(link)
    assert text(page, "title").startswith("A solution: Glenwood")
    assert select(page, "#replay")[0].attributes["action"] == link
    assert select(page, "hgroup a")[0].attributes["href"] == link.removesuffix("/solution")
    assert (site.solver.searches, site.client().get(link).status_code) == (searches, 404)


def test_a_deal_that_is_lost_has_no_solution(client):
    assert "cannot be won" in text(start(client, **SHUTTLE).ask("solution", headers={}), "#notice")


def test_looking_starts_nothing(site, client):
    game = lost_game(client)
    before = stored(site)
    for page in "review", "solution":
        assert client.get(f"{game.page}/{page}").headers["location"] == game.page
    assert client.get(f"{game.page}/review", headers=HTMX).status_code == 404
    assert (stored(site), site.solver.searches) == (before, 0)


def test_all_help_is_refused_under_seal(site, client):
    game = start_daily(client)
    before = stored(site)
    assert error(ask(game)) == (403, "sealed")
    for question in "review", "solution", "coach":
        assert game.ask(question, headers={}).status_code == 403
    for page in "review", "solution":
        assert client.get(f"{game.page}/{page}").status_code == 403
    assert (stored(site), site.solver.searches) == (before, 0)


@pytest.mark.parametrize("question", ["hint", "review", "solution"])
def test_help_marks_the_players_unwon_and_later_games_of_the_deal_and_no_others(site, question):
    client, stranger = site.client(), site.client()
    won = start(client, winnable=True)
    seed = won.state["seed"]
    win(site, won)
    for player, body in (
        (client, {"seed": seed}),
        (client, {"seed": seed, "rules": ["short-packet"]}),
        (client, {"seed": "another"}),
        (stranger, {"seed": seed}),
    ):
        site.now += 1
        start(player, **body)
    site.now += 1
    # The table has answered the other questions about a game that is won.
    asked = won if question in ("review", "solution") else start(client, seed=seed)
    assert asked.ask(question).status_code in (200, 303)
    site.now += 1
    start(client, seed=seed)
    marks = helped(client)
    assert (marks[:4], marks[-1], helped(stranger)) == ([False, True, True, False], True, [False])


def test_help_follows_a_merge(site):
    phone, laptop = site.client(), site.client()
    start(phone).analyse()
    start(laptop)
    code = laptop.post("/api/v1/me/code").json()["code"]
    phone.post("/api/v1/me/sign-in", json={"code": code, "merge": True}).raise_for_status()
    assert helped(laptop) == [True, True]
