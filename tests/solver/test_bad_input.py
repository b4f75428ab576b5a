"""Whatever the kernel is given, it answers or refuses. `make test-sanitized` sees the most here."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from app.engine.cards import DECK, Rank
from app.engine.catalogue import CANFIELD, every_rule_set
from app.engine.deal import deal
from app.engine.knowledge import Knowledge, knowledge_of
from app.engine.piles import ALL_TABLEAU, STOCK, WASTE
from app.engine.rules import Build, Runs, Shows, Spaces
from app.solver.kernel import binding
from app.solver.kernel.binding import Aim, BadInput, Layout, Outcome, Search, Style
from app.solver.weights import weights_for

OPENING = deal(CANFIELD, "1")
FIRST_PILE = CANFIELD.tableau[0]
GUIDE, PROMISE = weights_for(CANFIELD)
BYTES = 2**24


def search_from(layout, weights=GUIDE, most_bytes=BYTES):
    with Search(weights, most_bytes) as search:
        search.start(layout)
        search.run(200)
        return search.win(shortened=True)


def rehearse(layout, weights=PROMISE, width=1):
    with Search(None, BYTES) as search:
        return search.start_after_rehearsal(layout, weights, width)


CALLS = {
    "hops": lambda layout: binding.hops(layout, only_worth_trying=False),
    "sweep": search_from,
    "exhaustion": lambda layout: search_from(layout, None),
    "rehearsal": rehearse,
    "easier game": lambda layout: binding.is_reserve_trapped(layout, 50),
    "plan": lambda layout: binding.plan(layout, PROMISE, 1),
    "simple player": lambda layout: binding.play_simply(
        layout, Style(dict.fromkeys(Aim, 1), 5, True), 1
    ),
    "tempting move": binding.tempting_move,
}
for_each_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)


def with_rules(**policies):
    return replace(OPENING, rules=replace(CANFIELD, **policies))


BAD_POSITIONS = {
    "a card is missing": OPENING.with_piles({STOCK: OPENING[STOCK][1:]}),
    "a card is there twice": OPENING.with_piles({FIRST_PILE: OPENING[STOCK][:1]}),
    "three decks": OPENING.with_piles({STOCK: DECK * 3}),
    "more cards than a byte counts": OPENING.with_piles({STOCK: OPENING[STOCK] + DECK[:1] * 256}),
    "not a card": OPENING.with_piles({FIRST_PILE: ("AS",)}),
    "an unknown card face up": OPENING.with_piles({FIRST_PILE: (None,)}),
    "a pile of another game": OPENING.with_piles({ALL_TABLEAU[-1]: ()}),
    "nine piles": with_rules(tableau_count=9),
    "a draw of none": with_rules(draw_size=0),
    "a draw of nine": with_rules(draw_size=9),
    "a draw that shrinks to none": with_rules(draw_shrinks=True, redeals=3),
    "a ring with a last pass": with_rules(carry_over=True, redeals=1),
    "too many redeals used": replace(with_rules(redeals=1), redeals_used=2),
    "fewer than no redeals used": replace(with_rules(redeals=1), redeals_used=-1),
}


@for_each_call
def test_every_call_refuses_a_position_that_does_not_add_up(call):
    call(Layout(OPENING))
    accepted = []
    for fault, position in BAD_POSITIONS.items():
        with suppress(BadInput):
            call(Layout(position))
            accepted.append(fault)
    assert accepted == []


@pytest.mark.parametrize("name", sorted(CALLS.keys() - {"plan"}))
def test_only_a_plan_can_be_made_with_unknown_cards(name):
    layout = Layout(knowledge_of(OPENING, set(OPENING.face_up_cards())))
    assert CALLS["plan"](layout)[1]
    with pytest.raises(BadInput):
        CALLS[name](layout)


def odd_layout(chance):
    """Policies that no game has together, and cards heaped as no play could leave them."""
    rules = replace(
        chance.choice(every_rule_set()),
        tableau_count=chance.randint(0, 8),
        reserve_count=chance.randint(0, 4),
        reserve_shows=chance.choice(list(Shows)),
        build=chance.choice(list(Build)),
        runs=chance.choice(list(Runs)),
        spaces=chance.choice(list(Spaces)),
        pile_limit=chance.choice([None, None, 1, 3, 255]),
        draw_size=chance.randint(1, 8),
    )
    base, height = chance.choice(list(Rank)), chance.randint(0, 13)
    home = [card for card in rules.cards if (card.rank - base) % 13 < height]
    piles = dict.fromkeys(rules.piles, ())
    for card in home:
        piles[rules.foundations_of[card.suit][card.copy]] += (card,)
    places = [STOCK, *rules.sources]
    shares = [chance.random() ** 4 for _ in places]
    for card in chance.sample(rules.cards, len(rules.cards)):
        if card not in home:
            piles[chance.choices(places, shares)[0]] += (card,)
    return Layout(Knowledge(rules, piles, base if home or chance.randrange(2) else None, 0))


def damaged(layout, chance):
    """One byte is changed, most often among the rules and sizes."""
    packed = bytearray(layout._as_parameter_)
    packed[chance.randrange(chance.choice([37, len(packed)]))] = chance.choice([0, 1, 9, 63, 255])
    return bytes(packed)


@for_each_call
def test_odd_and_damaged_layouts_are_answered_or_refused(call):
    chance, answered = Random(1), 0
    for _ in range(40):
        layout = odd_layout(chance)
        for given in (layout, damaged(layout, chance)):
            with suppress(BadInput):
                call(given)
                answered += 1
    assert 30 < answered < 70


@pytest.mark.parametrize("weight", [binding.LARGEST_WEIGHT, -binding.LARGEST_WEIGHT])
def test_the_largest_weights_are_taken_and_no_larger(weight):
    layout = Layout(OPENING)
    search_from(layout, dict.fromkeys(GUIDE, weight))
    rehearse(layout, dict.fromkeys(PROMISE, weight))
    with pytest.raises(BadInput, match="at most"):
        search_from(layout, {"space": 2 * weight})
    with pytest.raises(BadInput, match="no feature called spade"):
        rehearse(layout, {"spade": weight})


@pytest.mark.parametrize("width", [0, -1, 2**16 + 1, 2**32 + 1])
def test_a_beam_must_have_a_sensible_width(width):
    with pytest.raises(BadInput):
        binding.plan(Layout(OPENING), PROMISE, width)
    with pytest.raises(BadInput):
        rehearse(Layout(OPENING), width=width)


def test_a_limit_far_below_zero_does_not_come_round_to_a_large_one():
    with Search(GUIDE, BYTES) as search:
        search.start(Layout(OPENING))
        assert search.run(50 - 2**32).states == 1


@pytest.mark.parametrize(
    "weights", [{"talon_to_foundation": -1}, None], ids=["sweep", "exhaustion"]
)
def test_a_search_that_runs_out_of_memory_never_calls_it_a_loss(weights):
    # With the waste in order, each card goes home as it comes.
    piles = dict.fromkeys(CANFIELD.piles, ()) | {WASTE: DECK[::-1]}
    layout, outcomes = Layout(Knowledge(CANFIELD, piles, Rank(0), 0)), set()
    for most_bytes in range(0, 60_000, 500):
        with Search(weights, most_bytes) as search:
            search.start(layout)
            outcomes.add(outcome := search.run(1000).outcome)
            assert len(search.win(shortened=True) or ()) == (52 if outcome == Outcome.WON else 0)
    assert outcomes == {Outcome.OUT_OF_MEMORY, Outcome.WON}


@pytest.mark.parametrize("weights", [GUIDE, None], ids=["sweep", "exhaustion"])
def test_a_search_that_is_used_again_decides_as_a_new_one_does(weights):
    chance, outcomes = Random(2), set()
    with Search(weights, BYTES) as used:
        for _ in range(60):
            layout = odd_layout(chance)
            with Search(weights, BYTES) as new, suppress(BadInput):
                used.start(layout)
                new.start(layout)
                outcomes.add(outcome := new.run(300).outcome)
                assert used.run(300).outcome == outcome
                assert used.win(shortened=False) == new.win(shortened=False)
    assert outcomes == {Outcome.UNDECIDED, Outcome.WON, Outcome.LOST}


def test_a_search_refuses_calls_out_of_order():
    with Search(GUIDE, BYTES) as search:
        assert search.win(shortened=True) is None
        with pytest.raises(BadInput, match="not been started"):
            search.run(1)
        search.start(Layout(OPENING))
    for call in (lambda: search.run(1), lambda: search.win(shortened=True)):
        with pytest.raises(BadInput, match="closed"):
            call()


@pytest.mark.parametrize("most_bytes", [-1, 2**31])
def test_an_allowance_of_memory_that_c_cannot_count_is_refused(most_bytes):
    with pytest.raises(BadInput):
        Search(None, most_bytes)
