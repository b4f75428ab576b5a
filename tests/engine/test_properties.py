"""What holds in every game, under every house rule."""

from itertools import accumulate
from random import Random

import pytest

from app.engine.actions import Command
from app.engine.cards import DECK, Rank
from app.engine.deal import deal
from app.engine.errors import Illegal
from app.engine.game import act, begin
from app.engine.layout import read_layout, write_layout
from app.engine.legality import legal_moves, objection
from app.engine.moves import play
from app.engine.rules import Base, Build, Rules, Runs, Spaces
from app.engine.view import view
from tests.engine.sampling import (
    RULE_SETS,
    conceivable_moves,
    each_game,
    each_table,
    sample_positions,
    wander,
)
from tests.engine.shapes import UNLIKE_ANY_GAME, name_of
from tests.support.records import with_hidden_cards_shuffled


def all_cards(position):
    return sorted(card for cards in position.piles.values() for card in cards)


def accepted_moves(position):
    return {str(move) for move in conceivable_moves(position) if not objection(position, move)}


@each_table
def test_the_cards_are_conserved(rules):
    cards = sorted(rules.cards)
    assert len(set(cards)) == 52 * rules.decks
    assert all(all_cards(position) == cards for position in sample_positions(rules))


@pytest.mark.parametrize("rules", RULE_SETS + UNLIKE_ANY_GAME, ids=name_of)
def test_a_move_is_accepted_exactly_when_it_is_listed(rules):
    for position in sample_positions(rules)[::23]:
        assert sorted(accepted_moves(position)) == sorted(map(str, legal_moves(position)))


@each_game
def test_a_move_that_is_not_listed_cannot_be_played(rules):
    position = sample_positions(rules)[30]
    listed = set(map(str, legal_moves(position)))
    for move in conceivable_moves(position):
        if str(move) not in listed:
            with pytest.raises(Illegal):
                play(position, move)


def played_at_random(opening, random):
    games, actions = [begin(opening)], []
    for _ in range(random.choice([3, 12, 40])):
        back = [Command.UNDO] if games[-1].past else []
        actions.append(random.choice(legal_moves(games[-1].position) + back))
        games.append(act(games[-1], actions[-1]))
    return games, actions


def with_unseen_cards_shuffled(games, random):
    """Read back from notation, which also settles anew which twin is which."""
    positions = [game.position for game in games]
    seen = {c for p in positions for pile in p.piles for c in p[pile][p.face_down_count(pile) :]}
    opening = positions[0]
    unseen = [card for card in opening.rules.cards if card not in seen]
    swapped = dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))
    piles = {pile: [swapped.get(card, card) for card in opening[pile]] for pile in opening.piles}
    return read_layout(opening.rules, write_layout(piles))


@each_table
def test_shuffling_the_unseen_cards_of_an_opening_changes_no_view_and_no_refusal(rules):
    random = Random(name_of(rules))
    for seed in "12":
        games, actions = played_at_random(deal(rules, seed), random)
        others = list(
            accumulate(actions, act, initial=begin(with_unseen_cards_shuffled(games, random)))
        )
        assert list(map(view, others)) == list(map(view, games))
        ours, theirs = games[-1].position, others[-1].position
        for move in conceivable_moves(ours):
            assert str(objection(theirs, move)) == str(objection(ours, move))


@each_game
def test_late_in_a_game_the_view_does_not_depend_on_the_hidden_cards_either(rules):
    for position in sample_positions(rules)[::60]:
        assert view(begin(with_hidden_cards_shuffled(position))) == view(begin(position))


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
