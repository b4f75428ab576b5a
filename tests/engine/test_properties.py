"""What holds in every game, under every house rule."""

from random import Random

import pytest

from app.engine.actions import Command, read_action, read_line, write_line
from app.engine.cards import DECK, Rank
from app.engine.catalogue import every_rule_set
from app.engine.deal import deal
from app.engine.errors import Illegal
from app.engine.game import act, begin
from app.engine.layout import read_layout, write_layout
from app.engine.legality import legal_moves, objection
from app.engine.moves import play
from app.engine.rules import Base, Build, Rules, Runs, Spaces
from app.engine.view import view
from tests.engine.sampling import conceivable_moves, each_rule_set, sample_positions, wander
from tests.support.records import with_hidden_cards_shuffled


def all_cards(position):
    return sorted(card for cards in position.piles.values() for card in cards)


def accepted_moves(position):
    return {str(move) for move in conceivable_moves(position) if not objection(position, move)}


def test_there_are_fourteen_ways_to_play():
    assert len(set(every_rule_set())) == 14


@each_rule_set
def test_the_52_cards_are_conserved(rules):
    deck = sorted(DECK)
    assert all(all_cards(position) == deck for position in sample_positions(rules))


@each_rule_set
def test_a_move_is_accepted_exactly_when_it_is_listed(rules):
    for position in sample_positions(rules)[::12]:
        assert sorted(accepted_moves(position)) == sorted(map(str, legal_moves(position)))


@each_rule_set
def test_a_move_that_is_not_listed_cannot_be_played(rules):
    position = sample_positions(rules)[30]
    listed = set(map(str, legal_moves(position)))
    for move in conceivable_moves(position):
        if str(move) not in listed:
            with pytest.raises(Illegal):
                play(position, move)


@each_rule_set
def test_undo_redo_and_restart_restore_the_exact_position(rules):
    random = Random(1)
    game = begin(deal(rules, "undo"))
    behind, ahead = [game.position], []
    for step in range(1, 300):
        roll, legal = random.random(), legal_moves(game.position)
        if roll < 0.01 or not legal:
            game, behind, ahead = act(game, Command.RESTART), behind[:1], []
        elif roll < 0.25 and len(behind) > 1:
            game = act(game, Command.UNDO)
            ahead.append(behind.pop())
        elif roll < 0.6 and ahead:
            game = act(game, Command.REDO)
            behind.append(ahead.pop())
        else:
            move = random.choice(legal)
            game, ahead = act(game, move), []
            behind.append(play(behind[-1], move))
        assert (game.position, game.step) == (behind[-1], step)
        assert (bool(game.past), bool(game.future)) == (len(behind) > 1, bool(ahead))


@each_rule_set
def test_layouts_and_moves_read_back_as_they_were_written(rules):
    for position in sample_positions(rules)[::5]:
        assert read_layout(rules, write_layout(position.piles), position.redeals_used) == position
        moves = tuple(legal_moves(position))
        assert tuple(read_action(str(move)) for move in moves) == moves
        assert read_line(write_line(moves)) == moves


@each_rule_set
def test_neither_a_view_nor_a_refusal_depends_on_the_hidden_cards(rules):
    for position in sample_positions(rules)[::120]:
        other = with_hidden_cards_shuffled(position)
        assert view(begin(other)) == view(begin(position))
        for move in conceivable_moves(position):
            assert str(objection(other, move)) == str(objection(position, move))


@pytest.mark.parametrize("base", [Base.CHOSEN, Base.DEALT, Rank.SEVEN])
def test_a_seventh_game_needs_no_new_logic(base):
    rules = Rules(
        name="seventh",
        title="Seventh",
        base=base,
        reserve_count=2,
        reserve_size=5,
        build=Build.ANY_SUIT,
        runs=Runs.ANY_TAIL,
        spaces=Spaces.REFILLED,
        draw_size=2,
        carry_over=True,
    )
    opening = deal(rules, "1")
    assert [card is None for card in view(begin(opening)).piles["r2"]] == [True] * 4 + [False]

    positions = wander(opening, Random(7), 600)
    assert positions[-1].score > opening.score + 4
    for position in positions[::20]:
        assert all_cards(position) == sorted(DECK)
        assert accepted_moves(position) == set(map(str, legal_moves(position)))
        assert read_layout(rules, write_layout(position.piles)) == position
