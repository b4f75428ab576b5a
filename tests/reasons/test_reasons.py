"""Finding a reason, checking it, and telling it."""

from dataclasses import replace
from functools import cache

import pytest

from app.engine.actions import read_action
from app.engine.cards import DECK, read_card, read_cards
from app.solver.reasons.finder import BRISK, explain
from app.solver.reasons.reason import Claim, Mistake
from app.solver.reasons.sentences import Told, tell
from app.solver.solve import solve
from benchmarks.claims import doubts
from tests.support.records import position_of, records

SAMPLES = {sample["claim"]: sample for sample in records("reasons.jsonl")}


@cache
def mistake_of(claim, unseen=None):
    before = position_of(SAMPLES[claim])
    seen = unseen and frozenset(DECK) - {unseen}
    move = read_action(SAMPLES[claim]["move"])
    return explain(Mistake(before, move, solve(before).line, seen=seen), BRISK)


@pytest.mark.parametrize("claim", Claim)
def test_each_reason_is_found_confirmed_and_told(claim):
    mistake = mistake_of(claim)
    assert (mistake.reason.claim, doubts(mistake, mistake.reason)) == (claim, [])
    assert tell(mistake.reason).text == SAMPLES[claim]["text"]


@pytest.mark.parametrize(
    ("change", "doubt"),
    [
        ({"played": read_card("2H")}, "that card was played"),
        ({"needy": read_card("QD")}, "the win moves the card"),
        ({"claim": Claim.LAST_HOST_SENT_HOME}, "its host went home"),
        ({"is_luck": True}, "it is luck if a card was unseen"),
    ],
)
def test_the_independent_check_doubts_a_false_reason(change, doubt):
    mistake = mistake_of("host-taken")
    assert doubt in doubts(mistake, replace(mistake.reason, **change))


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ("last-host-sent-home", "for a hidden card to lie on"),
        ("space-taken", "the space for a hidden card"),
        ("host-taken", "that place for a hidden card"),
        ("count-shifted", "skip a hidden card"),
        ("left-in-reserve", "a hidden card stuck in the reserve"),
    ],
)
def test_a_reason_that_rests_on_an_unseen_card_is_luck_and_names_it_only_once_seen(claim, words):
    reason = replace(mistake_of(claim).reason, is_luck=True)
    hidden, shown = tell(reason, set(DECK) - {reason.needy}), tell(reason, set(DECK))
    assert reason.needy in shown.cards
    assert reason.needy not in hidden.cards
    assert str(reason.needy) not in hidden.text
    assert words in hidden.text
    assert hidden.text.endswith("bad luck.")
    assert shown.text.endswith("bad luck.")


def test_a_reason_that_the_player_could_have_seen_goes_before_one_that_is_luck():
    needy = mistake_of("host-taken").reason.needy
    mistake = mistake_of("host-taken", unseen=needy)
    assert needy not in mistake.reason.cards
    assert (mistake.reason.is_luck, doubts(mistake, mistake.reason)) == (False, [])


def test_a_named_card_is_buried_if_it_is_face_down_or_covered_in_the_waste():
    told = Told((), read_cards("TH QH TD 7D 4D 9S"))
    buried = told.buried_in(position_of(SAMPLES["host-sent-home"]))
    assert {card.code: pile for card, pile in buried.items()} == {"TH": "s", "QH": "w", "7D": "r1"}
