"""Notation is read as people type it, and what cannot be read is named."""

import pytest

from app.engine.actions import read_action, read_line, write_line
from app.engine.cards import read_cards, write_cards
from app.engine.catalogue import read_rules
from app.engine.deal import read_seed
from app.engine.errors import Unreadable
from tests.engine.playing import game_of
from tests.support.records import ACES, POSITIONS, layout_with


@pytest.mark.parametrize(
    "typed",
    ["th 7c as", "10H,7C, AS,", "  10♥\t7♣\nA♠ ", "T♥\ufe0f 7♧ a♤", "TH\u00a07C AS\r\n"],
)
def test_cards_are_read_as_typed(typed):
    assert write_cards(read_cards(typed)) == "TH 7C AS"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" DRAW\n", "draw"),
        ("Undo,", "undo"),
        ("W-F", "w-f"),
        ("w-f♥", "w-f"),
        ("r1 – T2", "r1-t2"),
        ("T1 - T3 : 4", "t1-t3:4"),
        ("t1-t3:1", "t1-t3"),
    ],
)
def test_actions_are_read_as_typed(typed, meant):
    assert str(read_action(typed)) == meant


def test_a_line_takes_commas_and_holds_only_moves():
    assert write_line(read_line("Draw, W-F  t1-t2:3,")) == "draw w-f t1-t2:3"
    with pytest.raises(Unreadable, match="“undo” is not a move"):
        read_line("draw undo")


@pytest.mark.parametrize("typed", ["", "fly", "w", "w-", "w-t9", "w-f-f", "t1-t2:0", "t1-t2:x"])
def test_nonsense_is_no_action(typed):
    with pytest.raises(Unreadable, match=r"is not (an action|a pile)"):
        read_action(typed)


@pytest.mark.parametrize("game", [" DANISH-canfield ", "Danish Canfield", "danish_canfield"])
@pytest.mark.parametrize(
    "house_rules",
    [
        "Short-Packet, PARTIAL-RUNS,",
        "short-packet partial-runs",
        ["partial runs", " short-packet", "partial-runs"],
    ],
)
def test_games_and_house_rules_are_read_as_typed(game, house_rules):
    rules = read_rules(game, house_rules)
    assert (rules.name, rules.house_rules_text) == ("danish-canfield", "partial-runs,short-packet")


@pytest.mark.parametrize(
    ("game", "house_rules", "reason"),
    [
        ("klondike", "", "no game called “klondike”"),
        ("canfield", "partial-runs,jokers", "no house rule “jokers”. It takes partial-runs."),
        ("duke", "jokers", "Duke has no house rule “jokers”. It takes –."),
        ("glenwood", "short-packet", "Glenwood has no house rule “short-packet”"),
    ],
)
def test_an_unknown_name_never_deals_another_game(game, house_rules, reason):
    with pytest.raises(Unreadable, match=reason):
        read_rules(game, house_rules)


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        (read_cards, "7H 8S"),
        (read_action, "draw"),
        (read_seed, "abc"),
        (read_rules, "glenwood"),
        (lambda text: read_rules("glenwood", text), "partial-runs"),
    ],
)
def test_invisible_characters_that_come_with_pasting_are_dropped(read, meant):
    assert read(f"\ufeff{meant}\u200b \u200e") == read(meant)


def test_a_seed_is_trimmed_and_lower_cased():
    assert read_seed("  My-Deal-7\r\n") == "my-deal-7"
    assert read_seed("z" * 32) == "z" * 32


@pytest.mark.parametrize("typed", ["", " ", "z" * 33, "two words", "søren", "a_b", "a\nb", "١"])
def test_anything_else_is_no_seed(typed):
    with pytest.raises(Unreadable, match="is not a seed"):
        read_seed(typed)


def test_a_message_repeats_only_a_short_printable_piece_of_the_input():
    with pytest.raises(Unreadable, match=r"^“\?\?x{38}…” is not a seed"):
        read_seed("\x00\u202e" + "x" * 5000)
    with pytest.raises(Unreadable, match=r"^“x{40}” is not a seed"):
        read_seed("x" * 40)


def test_a_layout_is_read_as_typed():
    trap = POSITIONS["trap"]
    typed = {
        f" {pile.swapcase()} ": cards.replace("T", "10")
        .replace("H", "♥")
        .replace(" ", ", ")
        .lower()
        for pile, cards in trap["layout"].items()
        if cards
    }
    assert game_of(trap["game"], typed).position == game_of(**trap).position


@pytest.mark.parametrize(
    ("game", "layout", "reason"),
    [
        ("glenwood", {"t1": "7X"}, "“7X” is not a card"),
        ("glenwood", {"t1": "??"}, "“??” is not a card"),
        ("glenwood", {"t9": "7H"}, "“t9” is not a pile"),
        ("canfield", layout_with(r2="7H"), "This game has no pile r2."),
        ("glenwood", layout_with(t1="7H", T1="8H"), "The layout gives t1 twice."),
        ("glenwood", layout_with(t1="7H", w="7H"), "has 7H once too often: in w and again in t1."),
        ("glenwood", {**layout_with(t1="7H 6S"), "t1": ""}, "The layout lacks 7H 6S."),
        ("glenwood", layout_with(fC="5C 7C"), "fC has 7C where 6C belongs."),
        ("glenwood", layout_with(fC="5D"), "fC has 5D where 5C belongs."),
        ("glenwood", layout_with(fC="5C", fH="6H"), "fH has 6H where 5H belongs."),
        ("danish-canfield", layout_with(fC="2C"), "fC has 2C where AC belongs."),
        ("storehouse", layout_with(**ACES), "fC has AC where 2C belongs."),
        ("canfield", layout_with(), "needs a base card in fC, fD, fH or fS."),
        ("glenwood", layout_with(t2="8H 7D"), "In t2, 7D may not lie on 8H."),
        ("storehouse", layout_with(t2="8H 7S"), "In t2, 7S may not lie on 8H."),
        ("rainbow", layout_with(fC="AC", t2="8H 6H"), "In t2, 6H may not lie on 8H."),
        ("glenwood", layout_with(r3="2C 3C 4C 5C"), "r3 may hold at most 3 cards."),
        ("danish-canfield", layout_with(rest="r1"), "r1 may hold at most 13 cards."),
        ("canfield", layout_with(fC="AC", r1="5H"), "t1 is empty, but the reserve would"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_invalid_layout_names_its_card_or_pile(game, layout, reason):
    with pytest.raises(Unreadable) as refusal:
        game_of(game, layout)
    assert reason in str(refusal.value)


@pytest.mark.parametrize(("game", "used"), [("glenwood", 2), ("rainbow", 1), ("canfield", -1)])
def test_a_layout_cannot_have_used_more_redeals_than_there_are(game, used):
    with pytest.raises(Unreadable, match=f"redeals_used to be {used}"):
        game_of(game, layout_with(fC="AC"), redeals_used=used)
