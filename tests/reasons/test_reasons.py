"""Finding a reason, checking it, and telling it."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from app.engine.actions import read_action, read_line, write_line
from app.engine.cards import DECK, read_card, read_cards
from app.engine.moves import play_line
from app.engine.rules import Spaces
from app.solver.reasons.clashes import Clash, claim_of
from app.solver.reasons.finder import BRISK, explain
from app.solver.reasons.reason import Claim, Mistake, Reason
from app.solver.reasons.sentences import Told, tell
from app.solver.reasons.steps import Way, brought_up, steps_of
from app.solver.solve import solve
from app.web.common.rendering import environment
from app.web.site.application import urls_under
from benchmarks.claims import doubts
from tests.support.records import ending_with, position_of, records

SAMPLES = {sample["claim"]: sample for sample in records("reasons.jsonl")}
# Found among random positions: each is told otherwise by a finder that breaks the rule it is about.
CASES = [*map(json.loads, Path(__file__).with_name("cases.jsonl").read_bytes().splitlines())]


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
    assert mistake.reason.kind == SAMPLES[claim]["kind"]
    assert set(mistake.reason.cards) == set(tell(mistake.reason).cards)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_a_reason_says_no_more_than_is_true(case):
    before, seen = position_of(case), set(DECK) - set(read_cards(case.get("unseen", "")))
    move = read_action(case["move"])
    mistake = explain(Mistake(before, move, solve(before).line, seen=seen), BRISK)
    assert (tell(mistake.reason).text, write_line(mistake.shown)) == (case["text"], case["shown"])
    assert not mistake.reason or doubts(mistake, mistake.reason) == []


@pytest.mark.parametrize(
    ("game", "move", "claim"),
    [
        ("danish-canfield", "w-t2", Claim.COUNT_SHIFTED),
        ("danish-canfield", "t1-t2", None),
        ("rainfall", "w-t2", None),
    ],
)
def test_only_a_move_from_a_waste_that_is_drawn_in_threes_shifts_the_count(game, move, claim):
    layout = ending_with(w="QS", t1="QC", t2="KH", t3="KS", t4="KC")
    before = position_of({"game": game, "layout": layout})
    (losing,) = steps_of(before, read_line(move))
    assert claim_of(before, losing, Clash(losing, Way((), before), is_skipped=True)) == claim


@pytest.mark.parametrize(
    ("since", "claim"), [("", Claim.SPACE_TAKEN), ("t2-f", None), ("t4-t1 w-t4", None)]
)
def test_a_move_is_blamed_for_a_space_only_while_it_fills_the_last(since, claim):
    layout = ending_with(w="KS QS", t1="KH", t2="KD", t3="KC")
    before = position_of({"game": "danish-canfield", "layout": layout})
    (losing,) = steps_of(before, read_line("w-t4"))
    *_, wanted = steps_of(before, read_line("w-t1 w-t4"))
    end = play_line(before, read_line(f"w-t4 {since}"))[-1]
    assert claim_of(before, losing, Clash(wanted, Way((), end))) == claim


def test_no_redeal_is_spent_on_reaching_a_card_unless_the_win_had_spent_it():
    before = position_of({"game": "glenwood", "layout": ending_with(w="QS KS")})
    (step,) = steps_of(before, read_line("draw draw w-f"))
    assert brought_up(Way((), before), step._replace(redeals_used=0)) is None
    assert brought_up(Way((), before), step).line == read_line("draw draw")


def test_no_draw_is_blamed_for_passing_a_card_where_the_waste_fills_spaces():
    sample = mistake_of("passed-home")
    rules = replace(sample.before.rules, spaces=Spaces.REFILLED_THEN_FROM_WASTE)
    before = replace(sample.before, rules=rules)
    assert explain(replace(sample, before=before), BRISK).reason is None


def test_a_reason_names_twins_by_their_faces():
    needy, played, host = (card._replace(copy=1) for card in read_cards("8S 8C 9D"))
    assert tell(Reason(Claim.HOST_TAKEN, needy, played, host)).cards == read_cards("8S 9D 8C")


def test_a_red_card_is_said_to_need_a_black_one():
    reason = Reason(Claim.LAST_HOST_SENT_HOME, *read_cards("7H 8S"))
    assert "on a black 8," in tell(reason).text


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


def test_a_page_gets_a_tag_for_each_pile_with_the_cards_that_are_buried_in_it():
    buried = dict(zip(read_cards("TH QH 7D"), ["s", "w", "s"], strict=True))
    macros = environment("en", urls_under("")).get_template("reasons/reason.html").module
    # A parser keeps what is in a template out of reach.
    _, tags = str(macros.reason(Told((), tuple(buried)), buried)).split("<template>")
    tagged = [(tag.attrs["data-in"], tag.text()) for tag in LexborHTMLParser(tags).css(".buried")]
    assert tagged == [("s", "10♥7♦"), ("w", "Q♥")]
