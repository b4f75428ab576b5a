"""The reason that a move lost, the question, and the better line."""

import pytest

from app.engine.actions import read_line
from app.engine.catalogue import MAIN_GAMES
from app.engine.moves import play_line
from app.puzzles import own
from app.store.tables import reviews
from tests.reviews.test_reviews import review
from tests.support.forms import ask_why_not
from tests.support.pages import HTMX, face_up, figures, piles, select, step, text, values
from tests.support.playing import TWO_BASES, start, start_daily, stored
from tests.support.records import POSITIONS, position_of, records

SAMPLES = {sample["claim"]: sample for sample in records("reasons.jsonl")}
# Every card is open. Covering the 3♣ loses, and so does a draw. Two cards can go home, and win.
COVERED = SAMPLES["worth-playing-first"]
LOSING, OTHER_LOSING, WINNING = "t2-t1:3", "draw", ("t2-f", "t3-f")


def reviewed(client, sample=COVERED, move=LOSING):
    game = start(
        client, **{k: sample[k] for k in sample.keys() & {"game", "layout", "redeals_used"}}
    )
    game.opening = game.state
    game.loss = review(game.play(move))["losing_move"]
    return game


def attempt(game, action, headers=HTMX, step=0):
    (form,) = select(game.client.get(f"{game.page}/review"), "#play")
    data = {"step": step, "action": action}
    return game.client.post(form.attributes["action"], data=data, headers=headers)


@pytest.fixture(scope="module")
def game(shared_site):
    return reviewed(shared_site.client())


def test_the_call_gives_the_reason_and_a_line_that_wins(game):
    line, reason = game.loss["line"], game.loss["reason"]
    assert play_line(position_of(COVERED), read_line(line))[-1].is_won
    assert line.split()[0] == game.loss["better"]
    assert reason == {"kind": "covered", "cards": ["3C", "2H"], "text": COVERED["text"]}


def test_the_review_stops_before_the_losing_move_and_keeps_the_answer_back(game):
    page = game.client.get(f"{game.page}/review")
    assert piles(page) == face_up(game.opening)
    assert "Move 1 lost the game: 2♥ onto 3♣" in text(page, "#question")
    assert not select(page, ".reason, #onward")
    assert values(page, "data-blamed") == [select(page, "[data-card='2H']")[0].id]
    assert select(page, "#task[autofocus]")
    assert "bad luck" not in text(page, "#question")
    assert "That was a mistake" in text(game.client.get(f"{game.page}/review?step=0"), "#notice")


@pytest.mark.parametrize(("move", "headers"), [(WINNING[0], HTMX), (WINNING[1], {})])
def test_any_move_that_keeps_the_win_is_right_and_the_game_stays_as_it_was(game, move, headers):
    before, answer = game.state, attempt(game, move, headers)
    assert (text(answer, "#task"), step(answer)) == ("Yes, that keeps the win.", 1)
    assert select(answer, "#onward")[0].attributes["href"] == f"{game.page}/review/better"
    assert values(answer, "data-targets") == ["{}"]
    assert "to its foundation" in text(answer, "#announcement")
    assert game.reload() == before


@pytest.mark.parametrize(
    ("move", "words"), [(LOSING, "You covered the 3♣"), (OTHER_LOSING, "You drew past")]
)
def test_a_wrong_move_gets_its_own_reason_and_is_taken_back(game, move, words):
    answer = attempt(game, move)
    assert text(answer, ".reason").startswith(words)
    assert (piles(answer), step(answer)) == (face_up(game.opening), 0)
    assert text(answer, "#task").startswith("That loses. Try another move.")
    assert not select(answer, "#onward, [data-blamed], #task[autofocus]")


@pytest.mark.parametrize("action", ["t1-t1", "undo", "nonsense"])
def test_anything_but_one_legal_move_is_refused_beside_the_question(game, action):
    answer = attempt(game, action, headers={})
    assert (answer.status_code, step(answer)) == (422, 0)
    assert text(answer, ".refusal")


@pytest.mark.site(shared=True)
def test_several_draws_are_judged_by_where_they_end(client):
    game = reviewed(client, SAMPLES["place-worth-keeping"], "r4-t2")
    assert text(attempt(game, "draw:4"), "#task") == "Yes, that keeps the win."
    assert attempt(game, "seek", headers={}).status_code == 200
    game = reviewed(client, SAMPLES["last-host-sent-home"], "w-f")
    assert text(attempt(game, "draw:3"), "#task").startswith("That draws too far")


@pytest.mark.site(shared=True)
def test_a_draw_that_lost_among_several_is_reviewed_and_asked_about_at_its_own_number(client):
    game = reviewed(client, SAMPLES["last-host-sent-home"], "draw:3")
    assert (game.loss["move"], game.loss["cause"]) == ("draw", "mistake")
    (moves,) = figures(client.get(f"{game.page}/review"), "Moves")
    assert int(moves) == game.loss["number"] - 1 > 0


def test_a_tap_after_the_right_move_leaves_the_answer_standing(game):
    why_not = game.client.get(f"{game.page}/review/needs?pile=t1&step=1", headers=HTMX)
    for reply in attempt(game, "draw", step=1), why_not:
        assert (reply.status_code, select(reply, "#question, [data-pile]")) == (200, [])
    assert attempt(game, "draw", {}, step=1).headers["location"] == f"{game.page}/review/better"


def test_a_tapped_card_says_what_it_needs_before_the_losing_move(game):
    reply = ask_why_not(game.client, game.client.get(f"{game.page}/review"), pile="t4")
    assert "2♠" in text(reply, "#notice")
    assert piles(reply) == face_up(game.opening)


@pytest.mark.site(shared=True)
def test_cards_that_were_seen_and_taken_back_are_still_known_in_the_review(client):
    sample = SAMPLES["host-taken"]
    game = start(client, layout=sample["layout"]).play("draw:2", "undo", "w-t3")
    review(game)
    missed = attempt(game, "w-t3")
    assert text(missed, ".reason").startswith(sample["text"])
    assert ('data-in="s"' in missed.text, select(missed, "#seen-stock button")) == (True, [])
    client.post("/seen-stock", data={"is_open": "true"})
    assert "8 of spades" in str(values(attempt(game, "w-t3"), "aria-label")).lower()
    drawn = client.get(f"{game.page}/review/better?step=1", headers=HTMX)
    assert ("Draw 2 times" in text(drawn, "#notice"), select(drawn, "title")) == (True, [])


def test_the_better_line_ends_where_the_difference_shows(game):
    first, last = (game.client.get(f"{game.page}/review/better?step={n}") for n in (-1, 999))
    assert (piles(first), text(first, ".reason")) == (face_up(game.opening), COVERED["text"])
    assert (text(first, "#notice"), text(first, "title")[:6]) == ("Here is a better way.", "Review")
    assert values(first, "data-names") == ["3C 2H"]
    assert text(first, "#why") == COVERED["text"]
    assert "3♣ to its foundation. From here you can win." in text(last, "#notice")
    assert step(last) < len(game.loss["line"].split())


@pytest.mark.site(shared=True)
def test_luck_is_called_luck_and_its_card_is_not_named_until_it_turns_up(client):
    game = reviewed(client, POSITIONS["trap"], "t3-f")
    assert (game.loss["cause"], game.loss["reason"]["cards"]) == ("luck", ["QH"])
    assert "bad luck" in text(client.get(f"{game.page}/review"), "#question")
    for reply in attempt(game, "t3-f"), client.get(f"{game.page}/review/better"):
        assert (values(reply, "data-names"), select(reply, "[data-in]")) == (["QH"], [])
        assert "a hidden card" in text(reply, ".reason")
    assert len(values(client.get(f"{game.page}/review/better?step=999"), "data-names")[0]) > 2
    assert text(client.get(f"{game.page}/review/better"), "#why").count("bad luck") == 1


@pytest.mark.site(shared=True)
def test_the_move_and_the_luck_are_told_where_the_reason_leaves_them_out(client):
    game = reviewed(client, SAMPLES["left-in-reserve"], "w-f")
    page = client.get(f"{game.page}/review/better?step=3")
    assert text(page, "#why") == (
        "Move 1 lost the game: 4♥ to its foundation. That move left the 3♣ stuck in the reserve for"
        " good. It was bad luck: cards that you had not seen decided it."
    )
    assert text(page, "#notice") == "3/6 Draw once."


@pytest.mark.site(shared=True)
def test_where_no_simple_reason_is_found_the_review_says_so(client):
    game = reviewed(client, TWO_BASES, "r1-f")
    assert game.loss["reason"] is None
    page = client.get(f"{game.page}/review/better")
    assert text(page, "#why").endswith("7♣ to its foundation. No simple reason was found.")


def test_a_try_that_cannot_be_judged_is_called_neither_right_nor_wrong(site, client):
    game = reviewed(client)
    site.solver.is_busy = True
    answer = attempt(game, OTHER_LOSING)
    assert ("cannot tell" in text(answer, "#task"), step(answer)) == (True, 0)
    # The review itself has proved these two.
    assert text(attempt(game, LOSING), ".reason") == COVERED["text"]
    assert step(attempt(game, game.loss["better"])) == 1


@pytest.mark.site(shared=True)
def test_a_question_is_not_answered_for_a_stranger_or_once_the_game_has_moved_on(site, client):
    game = reviewed(client)
    address, data = f"{game.page}/review/try?game_step=1", {"action": WINNING[0]}
    stranger = start(site.client()).client
    assert stranger.post(address, data=data).status_code == 404
    assert stranger.get(f"{game.page}/review/better").status_code == 404
    game.play("undo")
    assert client.post(address, data=data).status_code == 409
    assert client.get(f"{game.page}/review/better").status_code == 404


def test_nothing_is_asked_or_shown_under_seal(site, client):
    page = f"{start_daily(client).page}/review"
    before = stored(site)
    replies = [client.get(f"{page}/better"), client.get(f"{page}/needs?pile=t1")]
    replies.append(client.post(f"{page}/try?game_step=0", data={"action": "r1-f"}))
    assert [reply.status_code for reply in replies] == [403] * 3
    assert (stored(site), site.solver.searches) == (before, 0)


def test_a_review_from_before_there_were_reasons_opens_and_gains_one(site, client):
    game = reviewed(client)
    with site.db.write() as tx:
        found = tx.execute(reviews.select()).one().findings
        del found["reason"], found["lead_up"]
        tx.execute(reviews.update().values(findings=found))
    assert "Looking for the reason" in text(client.get(f"{game.page}/review"), "#notice")
    assert review(game)["losing_move"]["reason"] == game.loss["reason"]


def test_a_mistake_is_remembered_once_even_after_its_game_goes_on_and_luck_is_not(site, client):
    reviewed(client, POSITIONS["trap"], "t3-f")
    game = reviewed(client)
    review(game.play("draw"))
    game.play("undo", "undo", WINNING[0])
    with site.db.read() as tx:
        weakness = own.weakness(tx, 1, site.now)
        due = own.due(tx, 1, MAIN_GAMES, None, site.now + own.COMES_BACK_AFTER)
    assert (due.game_id, weakness.kind, weakness.out_of) == (game.id, "covered", 1)
    puzzle = due.stored.puzzle
    assert (puzzle.position, puzzle.trap.split()[0]) == (position_of(COVERED), LOSING)
