"""A stretch is short, and achieves its goal."""

import json

import pytest

from app.engine.actions import DRAW, Draws, read_line, write_line
from app.engine.cards import DECK
from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.engine.game import begin
from app.engine.moves import draws, play_line
from app.solver import fair
from app.solver.computer_game import ComputerGame, PlayAsComputer
from app.solver.fair import play_fairly
from app.solver.stretches import LONGEST_STRETCH, Purpose, stretches_of
from tests.support.playing import TWO_BASES
from tests.support.records import POSITIONS, ending_with, position_of


@pytest.fixture(autouse=True)
def _in_a_hurry(monkeypatch):
    monkeypatch.setattr(fair, "BEAM_WIDTH", 6)
    monkeypatch.setattr(fair, "STATES_FOR_A_WIN", 3000)


def in_reserve(position):
    return [len(position[pile]) for pile in position.rules.reserves]


def spaces(position):
    return [position[pile] for pile in position.rules.tableau].count(())


def coming_up(position):
    return {card for at in [position, *draws(position)] for card in at["w"][-1:]}


def achieves(goal, before, after):
    """For the last move of a stretch."""
    return {
        Purpose.WIN: after.is_won,
        Purpose.CHOOSE_THE_BASE: before.base_rank is None,
        Purpose.EMPTY_A_RESERVE: in_reserve(after).count(0) > in_reserve(before).count(0),
        Purpose.FREE_THE_RESERVE: in_reserve(after) < in_reserve(before),
        Purpose.SEE_THE_STOCK: after["s"] != before["s"],
        Purpose.OPEN_A_SPACE: spaces(after) > spaces(before),
        Purpose.SEND_HOME: after.score > before.score,
        Purpose.SHIFT_THE_COUNT: coming_up(after) - coming_up(before),
        Purpose.BUILD: after.score == before.score and after["s"] == before["s"],
    }[goal]


@pytest.mark.parametrize(
    "name",
    ["danish-canfield", "glenwood", "canfield-rush", "eagle-wing", "gate", "double-canfield"],
)
def test_the_computers_game_comes_in_stretches_that_keep_their_word(name):
    position = deal(GAMES[name], "opponent")
    game = PlayAsComputer(position).run()
    scores = [at.score for at in play_line(position, game.line)]
    assert game.score == scores[game.moves] == scores[-1]
    assert game.score not in scores[: game.moves]
    assert ComputerGame.from_json(json.loads(json.dumps(game.to_json()))) == game
    for stretch in game.stretches:
        *_, before, position = play_line(position, stretch.line)
        assert len(stretch.actions) <= LONGEST_STRETCH
        assert achieves(stretch.goal, before, position)


def test_it_is_the_fair_players_game_with_one_caption_for_the_first_look_through_the_stock():
    game = PlayAsComputer(opening := deal(GAMES["danish-canfield"], "1")).run()
    assert game.line == play_fairly(opening).line
    assert game.stretches[0] == (Purpose.SEE_THE_STOCK, (DRAW,) * 10)
    assert game.stretches[0].actions == (Draws(10),)
    assert [game.stretch_with(step) for step in (0, 10, 11)] == [None, *game.stretches[:2]]


def test_a_space_that_is_made_for_the_reserve_belongs_to_its_stretch():
    game = begin(position_of(POSITIONS["trap"]))
    told = stretches_of(game.position, game.seen, read_line("t1-f r1-t1 r1-f"))
    assert [(goal, write_line(line)) for goal, line in told] == [
        (Purpose.FREE_THE_RESERVE, "t1-f r1-t1"),
        (Purpose.FREE_THE_RESERVE, "r1-f"),
    ]


@pytest.mark.parametrize(
    ("piles", "line", "goal"),
    [
        ({"t1": "QS", "t2": "KS", "r1": "KH"}, "t1-f", Purpose.OPEN_A_SPACE),
        ({"t1": "QS", "t2": "KS"}, "t1-f", Purpose.SEND_HOME),
        ({"t1": "QS", "t2": "KH", "t3": "KS"}, "t1-t2", Purpose.OPEN_A_SPACE),
        ({"t1": "KH", "w": "KS KD QS"}, "w-t1", Purpose.SHIFT_THE_COUNT),
        ({"t1": "KH", "s": "KS"}, "draw draw", Purpose.SEE_THE_STOCK),
    ],
)
def test_a_move_is_told_by_what_it_is_for(piles, line, goal):
    position = position_of({"game": "danish-canfield", "layout": ending_with(**piles)})
    assert stretches_of(position, set(DECK), read_line(line)) == ((goal, read_line(line)),)


def test_a_move_from_the_waste_shifts_no_count_where_one_card_is_drawn():
    layout = ending_with(t1="KH", w="KS QS")
    position = position_of({"game": "glenwood", "layout": layout, "redeals_used": 1})
    assert stretches_of(position, set(DECK), read_line("w-t1"))[0].goal is Purpose.BUILD


def test_a_long_run_of_cards_goes_home_six_at_a_time():
    layout = ending_with(w="KS QS JS TS 9S 8S 7S 6S")
    position = position_of({"game": "glenwood", "layout": layout})
    told = stretches_of(position, set(DECK), read_line("w-f") * 8)
    assert [(goal, len(line)) for goal, line in told] == [(Purpose.SEND_HOME, 6), (Purpose.WIN, 2)]


def test_the_choice_of_base_is_a_stretch_of_its_own():
    told = stretches_of(position_of(TWO_BASES), set(DECK), read_line("r2-f"))
    assert told[0].goal is Purpose.CHOOSE_THE_BASE
