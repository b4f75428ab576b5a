"""Whatever is written in notation reads back the same."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.actions import DRAW, Command, Move, read_action, read_line, write_line
from app.engine.cards import DECK, read_cards, write_cards
from app.engine.catalogue import every_rule_set, read_rules
from app.engine.deal import deal
from app.engine.layout import read_layout, write_layout
from app.engine.piles import ALL_FOUNDATIONS, ALL_RESERVES, ALL_TABLEAU, HOME, WASTE, read_pile
from tests.engine.sampling import each_table, sample_positions, wander
from tests.engine.shapes import UNLIKE_ANY_GAME

quickly = settings(derandomize=True, database=None, deadline=None, max_examples=50)

SOURCES = (WASTE, *ALL_RESERVES, *ALL_TABLEAU)
MOVES = st.just(DRAW) | st.builds(
    Move, st.sampled_from(SOURCES), st.sampled_from((HOME, *ALL_TABLEAU)), st.integers(1, 99)
)
CASES = st.sampled_from([str, str.upper, str.lower])


@quickly
@given(st.lists(st.sampled_from(DECK)).map(tuple), CASES)
def test_cards_read_back_from_notation_and_from_print(cards, case):
    assert read_cards(case(write_cards(cards))) == cards
    assert read_cards(case(", ".join(map(str, cards)))) == cards


@quickly
@given(st.sampled_from((*SOURCES, *ALL_FOUNDATIONS)), CASES)
def test_a_pile_reads_back(pile, case):
    assert read_pile(case(pile)) is pile


@quickly
@given(MOVES | st.sampled_from(Command), CASES)
def test_an_action_reads_back(action, case):
    assert read_action(case(str(action))) == action


@quickly
@given(st.lists(MOVES).map(tuple), CASES)
def test_a_line_reads_back(line, case):
    assert read_line(case(write_line(line))) == line


@quickly
@given(st.sampled_from(every_rule_set()), CASES)
def test_rules_read_back(rules, case):
    assert read_rules(case(rules.name), case(rules.house_rules_text)) == rules


def reads_back(position):
    read = read_layout(position.rules, write_layout(position.piles), position.redeals_used)
    return read.faces() == position.faces()


@quickly
@given(st.sampled_from(every_rule_set() + UNLIKE_ANY_GAME), st.integers(0, 999), st.integers(0, 60))
def test_a_layout_reads_back(rules, seed, length):
    assert reads_back(wander(deal(rules, str(seed)), Random(seed), length)[-1])


@each_table
def test_layouts_from_all_through_a_game_read_back(rules):
    assert all(map(reads_back, sample_positions(rules)[::20]))
