"""The solver's copy of the rules says what the engine says."""

from random import Random

import pytest

from app.engine.actions import DRAW
from app.engine.cards import Rank, read_card
from app.engine.deal import deal
from app.engine.legality import legal_moves, objection
from app.engine.moves import play, play_line, refilling_pile
from app.engine.piles import WASTE
from app.engine.rules import Build, Building
from app.solver.search.hops import Hopper, safe_cards
from app.solver.search.spelling import spell_out
from app.solver.search.state import DRAWING, card_of, number_of, pack
from app.solver.search.talon import reach
from tests.engine.shapes import each_shape


def after_draws(position):
    positions = [position]
    while objection(position, DRAW) is None and (position := play(position, DRAW)) not in positions:
        positions.append(position)
    return positions


def arrangement(state):
    """The order of the talon is left out, since carrying over turns it round."""
    return state.tableau, state.reserves, state.wanted


def uses(position, move):
    return move.source, refilling_pile(position, move)


def after_one_move(hopper, state):
    for hop in hopper.hops(state):
        after = hopper.after(state, hop)
        yield from after_one_move(hopper, after) if hop == DRAWING else [after]


@each_shape
def test_hops_lead_to_the_same_arrangements_as_the_engines_moves(rules, monkeypatch):
    monkeypatch.setattr("app.solver.search.hops.safe_cards", lambda build, wanted: b"")
    hopper, random = Hopper(rules), Random(1)
    for seed in "12":
        position = deal(rules, seed)
        if position.base_rank is None:
            position = play(position, legal_moves(position)[0])
        state = pack(position)
        for _ in range(40):
            by_engine = {
                arrangement(pack(play(drawn, move)))
                for drawn in after_draws(position)
                for move in legal_moves(drawn)
                if move != DRAW and (drawn is position or WASTE in uses(drawn, move))
            }
            hops = hopper.hops(state)
            assert len(set(hops)) == len(hops)
            by_solver = set(map(arrangement, after_one_move(hopper, state)))
            assert by_solver == by_engine - {arrangement(state)}
            if not hops:
                break
            hop = random.choice(hops)
            position = play_line(position, spell_out(position, [hop], state.base))[-1]
            state = hopper.after(state, hop)
            assert state.redeals_left == position.redeals_left


@pytest.mark.parametrize(
    ("build", "wanted", "safe"),
    [
        # A king may be built on a base card.
        (Build.ALTERNATE_COLOURS, "AC AD AH AS", ""),
        (Build.ALTERNATE_COLOURS, "2C AD 2H 2S", "2H"),
        (Build.ALTERNATE_COLOURS, "6C 5D 5H 4S", "6C 5D 5H 4S"),
        (Build.ALTERNATE_COLOURS, "6C 5D 5H 3S", "3S"),
        (Build.ALTERNATE_COLOURS, "7C 5D 7H 7S", "5D 7H"),
        (Build.SAME_SUIT, "AC 5D 9H KS", "5D 9H KS"),
        (Build.ANY_SUIT, "5C 6D 7H 6S", "5C 6D 6S"),
        (Build.ANY_SUIT, "4C 6D 6H 6S", "4C"),
        # With two decks, both copies are safe or neither is. The second foundations come last.
        (Build.SAME_SUIT, "5C AD AH AS 5C AD AH AS", "5C 5C"),
        (Build.SAME_SUIT, "9C AD AH AS 5C AD AH AS", "5C 5C"),
        (Build.ALTERNATE_COLOURS, "6C 6D 6H AS 6C 6D 3H AS", ""),
    ],
)
def test_a_card_is_safe_once_nothing_could_need_it(build, wanted, safe):
    packed = bytes(number_of(read_card(card), Rank.ACE) for card in wanted.split())
    assert [
        card_of(card, Rank.ACE).code
        for card in safe_cards(Building(build, king_on_ace=True), packed)
    ] == safe.split()


def test_a_far_card_of_a_long_talon_is_not_mistaken_for_a_near_one_with_a_redeal_to_spare():
    last_pass = reach(draw_size=1, carry_over=False, size=100, cursor=1, redeals=0)
    two_passes = reach(draw_size=1, carry_over=False, size=100, cursor=1, redeals=1)
    assert (last_pass.bits.bit_count(), two_passes.bits.bit_count()) == (100, 200)
