"""The solver's copy of the rules says what the engine says."""

from random import Random

import pytest

from app.engine.actions import DRAW
from app.engine.cards import Rank, read_card
from app.engine.catalogue import every_rule_set
from app.engine.deal import deal
from app.engine.legality import legal_moves, objection
from app.engine.moves import play, play_line
from app.engine.piles import WASTE
from app.engine.rules import Build
from app.solver.search.spelling import spell_out
from app.solver.search.state import card_of, number_of, pack
from app.solver.search.steps import Stepper, safe_cards


def after_draws(position):
    positions = [position]
    while objection(position, DRAW) is None and (position := play(position, DRAW)) not in positions:
        positions.append(position)
    return positions


def arrangement(state):
    """The order of the talon is left out, since carrying over turns it round."""
    return state.tableau, state.reserves, state.wanted


@pytest.mark.parametrize("rules", every_rule_set(), ids=lambda r: f"{r.name} {r.house_rules_text}")
def test_steps_lead_to_the_same_arrangements_as_the_engines_moves(rules, monkeypatch):
    monkeypatch.setattr("app.solver.search.steps.safe_cards", lambda build, wanted: b"")
    stepper, random = Stepper(rules), Random(1)
    for seed in "123":
        position = deal(rules, seed)
        if position.base_rank is None:
            position = play(position, legal_moves(position)[0])
        state = pack(position)
        for _ in range(40):
            by_engine = {
                arrangement(pack(play(drawn, move)))
                for drawn in after_draws(position)
                for move in legal_moves(drawn)
                if move != DRAW and (drawn is position or move.source == WASTE)
            }
            steps = stepper.steps(state)
            by_solver = {arrangement(stepper.after(state, step)) for step in steps}
            assert by_solver == by_engine - {arrangement(state)}
            if not steps:
                break
            step = random.choice(steps)
            position = play_line(position, spell_out(position, [step], state.base))[-1]
            state = stepper.after(state, step)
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
    ],
)
def test_a_card_is_safe_once_nothing_could_need_it(build, wanted, safe):
    packed = bytes(number_of(read_card(card), Rank.ACE) for card in wanted.split())
    assert [card_of(card, Rank.ACE).code for card in safe_cards(build, packed)] == safe.split()
