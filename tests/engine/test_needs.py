"""What a card is said to need would let it move, and nothing else would."""

from random import Random

from app.engine.actions import Move
from app.engine.cards import SUITS, Card, Rank
from app.engine.deal import deal
from app.engine.legality import legal_moves, objection
from app.engine.moves import play
from app.engine.needs import needs
from app.engine.piles import HOME
from app.engine.rules import Runs
from tests.engine.sampling import each_rule_set


def positions_of(rules):
    random, position = Random(rules.name), deal(rules, "needs")
    for _ in range(60):
        yield position
        if not (legal := legal_moves(position)):
            return
        position = play(position, random.choice(legal))


@each_rule_set
def test_each_need_is_enough(rules):
    checked = 0
    for position in positions_of(rules):
        for source, size, host, space, after in needs(position, legal_moves(position)):
            card = position[source][-size]
            other = next(pile for pile in rules.tableau if pile != source)
            move = Move(source, other, size)
            if host is not None:
                hosts = [position.with_piles({other: (Card(host, suit),)}) for suit in SUITS]
                assert any(objection(changed, move) is None for changed in hosts)
            if space:
                assert objection(position.with_piles({other: ()}), move) is None
            if after is not None:
                home = {rules.foundations_of[card.suit][0]: (Card(after, card.suit),)}
                assert objection(position.with_piles(home), Move(source, HOME, size)) is None
            checked += 1
    assert checked > 20


def could_ever_move_whole(rules, pile):
    """Onto a card, since a whole pile gains nothing by a space."""
    has_host = rules.king_on_ace or pile[0].rank is not Rank.KING
    return has_host and rules.runs is not Runs.TOP_CARD


@each_rule_set
def test_an_exposed_card_or_a_whole_pile_can_move_or_has_a_need(rules):
    for position in positions_of(rules):
        if position.base_rank is None:
            continue
        legal = legal_moves(position)
        movable = {(move.source, move.size) for move in legal}
        waiting = {need[:2] for need in needs(position, legal)}
        exposed = {(pile, 1) for pile in position.playable_piles()}
        built = {(pile, size) for pile in rules.tableau if (size := len(position[pile])) > 1}
        free = {run for run in built if could_ever_move_whole(rules, position[run[0]])}
        assert (exposed | built) & waiting == (exposed | free) - movable
        assert not movable & waiting
        assert {source for source, _ in waiting} <= set(position.playable_piles())
