"""Which positions are the same deal."""

import random
from collections import defaultdict

import pytest

from app.engine.catalogue import GAMES, every_rule_set
from app.engine.deal import deal
from app.engine.layout import read_layout, write_layout
from app.engine.legality import legal_moves
from app.engine.likeness import fingerprint, seems_to_follow
from app.engine.moves import play


def test_a_fingerprint_never_changes():
    assert fingerprint(deal(GAMES["glenwood"], "1")) == "2b3f00680181ee9e249e6800800c8842"


def test_games_that_deal_alike_share_a_fingerprint_under_all_house_rules():
    alike = defaultdict(set)
    for rules in every_rule_set():
        alike[fingerprint(deal(rules, "1"))].add(rules.name)
    assert sum(map(len, alike.values())) == len(GAMES)
    assert [names for names in alike.values() if len(names) > 1] == [
        {"danish-canfield", "acme"},
        {"glenwood", "duke"},
        {
            "canfield",
            "superior-canfield",
            "rainbow",
            "rainfall",
            "casino-canfield",
            "canfield-rush",
        },
    ]


@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
def test_a_layout_is_of_its_own_deal_and_of_no_other(rules):
    opening, choose = deal(rules, "1"), random.Random(1).choice
    position = read_layout(rules, write_layout(opening.piles))
    assert fingerprint(position) == fingerprint(opening) != fingerprint(deal(rules, "2"))
    for _ in range(20):
        position = play(position, choose(sorted(legal_moves(position), key=str)))
    assert [
        seed for seed in map(str, range(20)) if seems_to_follow(position, deal(rules, seed))
    ] == ["1"]


def test_it_takes_a_quarter_of_the_cards_and_both_the_stock_and_the_reserves_in_order():
    opening = deal(GAMES["canfield"], "1")

    def follows(stock, reserve):
        return seems_to_follow(opening.with_piles({"w": (), "s": stock, "r1": reserve}), opening)

    stock, reserve = opening["s"][:8], opening["r1"][:5]
    assert follows(stock, reserve)
    assert not follows(stock[:-1], reserve)
    assert not follows(stock[::-1], reserve)
    assert not follows(stock, reserve[::-1])
