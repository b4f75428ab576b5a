"""The coach's word, and the question that the table leaves for it."""

import re
from threading import Event

from tests.support.pages import HTMX, select
from tests.support.playing import NEARLY_WON, start, start_daily
from tests.support.records import POSITIONS
from tests.support.servers import wait_for

TRAP, SHUTTLE = POSITIONS["trap"], POSITIONS["shuttle"]


def coach(game):
    wait_for(lambda: game.ask("coach").status_code != 202, "the coach")
    return "".join(word.text(deep=False).strip() for word in select(game.ask("coach"), "p"))


def test_the_coach_speaks_only_once_a_move_is_proved_to_have_lost(client):
    game = start(client, **TRAP)
    assert coach(game.play("t1-f")) == ""
    assert coach(game.play("undo", "t3-f")) == "Coach: that move lost the game."
    assert coach(game.play("t1-f")) == "Coach: an earlier move lost the game."
    game = start(client, **SHUTTLE)
    assert (coach(game), coach(game.play("draw"))) == ("", "")


def test_the_coach_searches_no_more_while_the_win_that_it_found_is_followed(site, client):
    game = start(client, **TRAP)
    coach(game)
    site.solver.is_busy = True
    assert game.play("t1-f").ask("coach").status_code == 200


def test_the_coach_blames_no_move_before_it_knows_that_there_was_a_win(site, client):
    game = start(client, **TRAP).play("t3-f")
    game.ask("verdict")
    site.solver.is_busy = True
    assert game.ask("coach").status_code == 202


def test_the_coach_does_not_wait_for_a_slow_solver_nor_answer_about_a_past_step(site, client):
    gate, game = Event(), start(client, **TRAP).play("t3-f", "t1-f")
    site.solver.search = lambda task: gate.wait() and task.run()
    assert game.ask("coach").status_code == 202
    assert game.ask("coach", step=1).status_code == 409
    gate.set()


def test_only_a_coached_move_in_an_open_game_leaves_a_question(client):
    def asks(reply):
        return bool(select(reply, "#coach [hx-post]"))

    game = start(client, **TRAP)
    assert not asks(game.click("t1-f"))
    client.post("/me/preferences", data={"options": "coach"})
    assert asks(game.click("undo"))
    assert not asks(start(client, **TRAP).click("undo")), "Nothing has been played"
    assert not asks(client.get(game.page))
    assert not asks(start(client, **NEARLY_WON).click("finish"))
    assert not asks(start_daily(client, "danish-canfield").click("draw"))


def test_a_question_that_the_solver_does_not_answer_comes_back_a_dozen_times(site, client):
    client.post("/me/preferences", data={"options": "coach"})
    game, site.solver.is_busy = start(client, **TRAP), True
    reply, asked = game.click("t3-f"), 0
    while (questions := select(reply, "[data-coach][hx-post]")) and asked < 20:
        question = questions[0].attributes
        fields = dict(re.findall(r"(\w+):(\d+)", question["hx-vals"]))
        assert f"load delay:{900 if asked else 250}ms" in question["hx-trigger"]
        reply, asked = client.post(question["hx-post"], data=fields, headers=HTMX), asked + 1
        assert reply.status_code == 202
    assert asked == 12
