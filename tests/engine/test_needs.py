"""What a card is said to need would let it move."""

from random import Random

import pytest

from app.engine.actions import Move
from app.engine.cards import SUITS, Card
from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.engine.legality import legal_moves, objection
from app.engine.moves import play
from app.engine.needs import needs
from app.engine.piles import HOME, WASTE
from tests.engine.playing import game_of
from tests.engine.sampling import each_rule_set
from tests.engine.shapes import ending_of
from tests.support.records import layout_with


def positions_of(rules):
    random, position = Random(rules.name), deal(rules, "needs")
    for _ in range(60):
        yield position
        if not (legal := legal_moves(position)):
            return
        position = play(position, random.choice(legal))


def waiting_cards(rules):
    """Each card that a tap would not move, alone or as part of a run, with what it needs."""
    for position in positions_of(rules):
        movable = {(move.source, move.size) for move in legal_moves(position)}
        for source in rules.sources:
            count = len(position[source])
            for size in range(1, (count if source in rules.tableau else min(count, 2)) + 1):
                if not any((source, run) in movable for run in range(size, count + 1)):
                    yield position, source, size, needs(position, source, size)


def assert_is_enough(need, position, source, size):
    rules = position.rules
    assert need.card == position[source][-size].face
    other = next(pile for pile in rules.tableau if pile != source)
    move = Move(source, other, size)
    if need.host:
        hosts = [position.with_piles({other: (Card(need.host.rank, suit),)}) for suit in SUITS]
        assert any(objection(changed, move) is None for changed in hosts)
    if need.space:
        assert objection(position.with_piles({other: ()}), move) is None
    if need.after:
        home = {rules.foundations_of[need.card.suit][0]: (need.after,)}
        assert objection(position.with_piles(home), Move(source, HOME, size)) is None


@each_rule_set
def test_every_card_that_cannot_move_says_why_and_each_need_is_enough(rules):
    checked = 0
    for position, source, size, (own, of_pile, rule) in waiting_cards(rules):
        assert own or of_pile or rule
        if size == 1 and position.base_rank is not None and source in position.playable_piles():
            assert own.after
        if own:
            assert_is_enough(own, position, source, size)
            checked += 1
        if of_pile:
            assert_is_enough(of_pile, position, source, len(position[source]))
    assert checked > 20


@pytest.mark.parametrize(("game", "has_one"), [("acme", False), ("american-toad", True)])
def test_a_card_that_is_built_in_suit_has_another_host_only_with_two_decks(game, has_one):
    position = game_of(game, ending_of(GAMES[game], t1="KC QC", s="JC")).position
    assert bool(needs(position, position.rules.tableau[0], 1).own.host) == has_one


@pytest.mark.parametrize(
    ("game", "reserve", "is_named"),
    [("canfield", "KH", False), ("canfield", "", True), ("superior-canfield", "KH", True)],
)
def test_a_space_is_named_unless_the_reserve_would_fill_it(game, reserve, is_named):
    layout = layout_with(fC="AC", w="7H", r1=reserve, t1="2D", t2="2H", t3="5C", t4="5S")
    assert needs(game_of(game, layout).position, WASTE, 1).own.space == is_named


def test_a_run_of_all_thirteen_ranks_is_not_told_to_go_on_its_own_end():
    run = " ".join(rank + "H" for rank in "KQJT98765432A")
    position = game_of("rainbow", layout_with(fC="AC", t1=run, t2="5D", t3="5C", t4="5S")).position
    assert needs(position, position.rules.tableau[0], 13).rule is None
