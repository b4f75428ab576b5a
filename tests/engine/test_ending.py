"""Stuck, finish and won."""

from random import Random

import pytest

from app.engine.actions import DRAW, Command, Move, read_action, write_line
from app.engine.errors import Illegal
from app.engine.finish import finishing_line
from app.engine.game import act, settle
from app.engine.legality import legal_moves, objection
from app.engine.moves import play, play_line
from app.engine.piles import HOME, Area
from app.engine.stuck import is_stuck
from app.engine.view import view
from tests.engine.playing import after, game_of, legal, reachable
from tests.engine.sampling import (
    each_game,
    each_rule_set,
    made_up_endings,
    recorded_ends,
    sample_positions,
)
from tests.support.records import POSITIONS, ending_with


def status(game):
    return view(game).status


def plainly_stuck(start, seen):
    """The rule word for word, with draws and tableau moves in every order."""

    def is_idle(move):
        return move == DRAW or (move.source.area is move.target.area is Area.TABLEAU)

    def in_tableau(position):
        return sum(len(position[pile]) for pile in start.rules.tableau)

    for position in reachable(start, is_idle):
        refilled = in_tableau(position) > in_tableau(start)
        if refilled or not all(map(is_idle, legal_moves(position))):
            return False
        if position["w"] and position["w"][-1] not in seen:
            return False
    return not start.is_won


@each_rule_set
def test_stuck_agrees_with_an_exhaustive_reading_of_the_rule(rules):
    random = Random(3)

    def checked(position):
        unseen = random.sample(position["s"], k=min(len(position["s"]), random.choice([0, 0, 1])))
        seen = set(rules.cards).difference(unseen)
        stuck = is_stuck(position, legal_moves(position), seen)
        assert stuck == plainly_stuck(position, seen)
        return stuck

    answers = set(map(checked, sample_positions(rules)[::25] + recorded_ends(rules)[::3]))
    assert False in answers
    assert True in answers or any(map(checked, made_up_endings(rules)))


def wins_by_the_plain_recipe(position):
    """Send home the first card that can go, or else draw, until a position repeats."""
    met, line = set(), []
    while position not in met and not position.is_won:
        met.add(position)
        recipe = [*(Move(pile, HOME) for pile in position.rules.sources), DRAW]
        if move := next((move for move in recipe if not objection(position, move)), None):
            position = play(position, move)
            line.append(move)
    return tuple(line) if position.is_won else ()


@each_game
def test_finish_is_legal_exactly_as_the_contract_says(rules):
    def checked_line(position):
        face_up = not any(map(position.face_down_count, position.piles))
        homeward = reachable(position, lambda move: move.target == HOME)
        line = finishing_line(position, seen=set(rules.cards))
        if face_up and any(end.is_won for end in homeward):
            assert DRAW not in line
            assert play_line(position, line)[-1].is_won
        else:
            assert line == wins_by_the_plain_recipe(position)
            assert finishing_line(position, seen=set(rules.cards[1:])) == ()
        return line

    drew = [DRAW in checked_line(position) for position in sample_positions(rules)[::19]]
    assert any(drew) or any(DRAW in checked_line(position) for position in made_up_endings(rules))


def test_finish_waits_for_the_last_unseen_card_and_remembers_those_seen():
    game = game_of("danish-canfield", ending_with(s="QC KC", r1="KS QS", t1="KH"))
    assert not view(after(game, "draw")).can_finish
    assert not view(after(game, "r1-f")).can_finish
    assert view(after(game, "draw r1-f")).can_finish
    won = after(game, "draw r1-f restart finish")
    assert (won.step, write_line(won.line())) == (4, "r1-f r1-f t1-f draw w-f w-f")


def test_a_game_that_looks_dead_until_the_third_draw_is_never_stuck():
    game = game_of(**POSITIONS["late"])
    assert {status(after(game, "draw " * count)) for count in range(13)} == {"playing"}
    assert "w-t2" in legal(after(game, "draw draw draw"))


def test_shuttling_a_queen_is_stuck_once_the_stock_has_been_seen():
    game = game_of(**POSITIONS["shuttle"])
    assert status(game) == "playing"
    assert status(after(game, "draw")) == "stuck"
    assert status(after(game, "draw t1-t2 t2-t1 draw")) == "stuck"


@pytest.mark.parametrize("way_back", ["undo", "restart"])
def test_a_card_stays_seen_after_it_goes_back_into_the_stock(way_back):
    assert status(after(game_of(**POSITIONS["shuttle"]), f"draw {way_back}")) == "stuck"


def test_a_tableau_move_that_brings_a_refill_is_not_stuck():
    layout = ending_with(r1="QC QD QH TS JS KC", t1="KD", t2="KH", t3="KS", t4="QS")
    game = game_of("canfield", layout)
    assert legal(game) == {"t4-t1", "t4-t2"}
    assert status(game) == "playing"


def test_a_tableau_move_that_makes_room_for_a_card_yet_to_be_drawn_is_not_stuck():
    # Only the K♥ ever comes up. It needs a space, which the Q♥ or the J♠ can leave.
    layout = ending_with(s="KH TS TH", t1="QH", t2="JS", t3="KS", t4="QS JH")
    game = after(game_of("danish-canfield", layout), "draw undo")
    assert not any(move.endswith("-f") for move in legal(game))
    assert legal(after(game, "draw")) == legal(game)
    assert status(game) == "playing"


def test_finish_is_one_action_and_one_move_for_each_card():
    game = game_of("superior-canfield", ending_with(w="KD QD", r1="KC QC", t1="KS QH", t2="KH"))
    won = after(game, "finish")
    assert (view(game).can_finish, status(won), won.step, won.moves) == (True, "won", 1, 7)


def test_finish_chooses_the_base_that_wins():
    def run(suit, ranks="KQJT98765432A"):
        return " ".join(rank + suit for rank in ranks)

    # Only aces as the base let the waste go home in its order.
    waste = " ".join([run("C", "KQJT9876543"), run("D"), run("H"), run("S")])
    game = game_of("glenwood", {"w": waste, "r1": "2C", "r2": "AC"})
    assert status(after(game, "finish")) == "won"


@pytest.mark.parametrize("piles", [{"s": "KS"}, {"r1": "KS QS"}, {"s": "QS KS"}])
def test_finish_waits_for_hidden_or_buried_cards(piles):
    game = game_of("danish-canfield", ending_with(**piles))
    assert not view(game).can_finish
    with pytest.raises(Illegal, match="Finish works once"):
        after(game, "finish")


@pytest.mark.parametrize("action", ["draw", "t1-f", *Command])
def test_a_won_game_takes_no_more_actions(action):
    won = after(game_of("danish-canfield", ending_with(t1="KS")), "t1-f")
    assert (status(won), view(won).legal, view(won).can_undo) == ("won", [], False)
    with pytest.raises(Illegal, match="already won"):
        act(won, settle(won, read_action(action)))
