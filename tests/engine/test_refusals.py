"""Every illegal action comes with a reason that a player can act on."""

import pytest

from app.engine.errors import Illegal
from tests.engine.playing import after, game_of
from tests.support.records import ACES, ending_with, layout_with

TABLE = {"w": "4D 7H", "r1": "3C JD", "t1": "9S 8H 7S", "t2": "9C", "t3": "8D"}
DANISH = game_of("danish-canfield", layout_with(**TABLE, **ACES))
GLENWOOD = game_of("glenwood", layout_with(**TABLE, fC="5C"))
BEFORE_THE_BASE = game_of("glenwood", layout_with(**TABLE))
RAINBOW = game_of("rainbow", layout_with(**TABLE, t4="KS", fC="5C"))
STOREHOUSE = game_of("storehouse", layout_with(w="7H", t1="8D", fC="2C"))
ACME = game_of("acme", layout_with(t1="7H 6H", t2="8H", **ACES))
DUKE = game_of("duke", layout_with(w="KH", t1="AS"))
EAGLE_WING = game_of("eagle-wing", layout_with(w="5H", t1="8H 7H 6H", fC="AC"))
CHOOSE_THE_BASE = "First choose the base: move the top card of a reserve to a foundation."


@pytest.mark.parametrize(
    ("game", "actions", "reason"),
    [
        (DANISH, "w-t3", "The 7♥ needs a black 8."),
        (DANISH, "t1-t2", "The 7♠ needs a red 8."),
        (DANISH, "r1-t2", "The J♦ needs a black queen."),
        (RAINBOW, "w-t2", "The 7♥ needs any 8."),
        (RAINBOW, "t4-t2", "The K♠ needs any ace."),
        (STOREHOUSE, "w-t1", "The 7♥ needs the 8♥."),
        (DANISH, "w-f", "The foundation needs the 2♥ first."),
        (GLENWOOD, "w-f", "The foundation needs the 5♥ first."),
        (DANISH, "w-fS", "The 7♥ belongs on the foundation of its own suit."),
        (DANISH, "t1-f:2", "Cards go to a foundation one at a time."),
        (DANISH, "fC-t4", "A card never leaves a foundation."),
        (DANISH, "s-w", "Cards leave the stock only by drawing."),
        (DANISH, "w-r1", "Cards go only to the tableau and the foundations."),
        (DANISH, "t1-t1", "The 7♠ is already in that pile."),
        (DANISH, "r2-t4", "This game has no pile r2."),
        (DANISH, "t4-t1", "There is no card in t4."),
        (DANISH, "t1-t4:4", "There are not that many cards in t1."),
        (DANISH, "r1-t4:2", "Only the top card of a reserve or the waste can be played."),
        (DANISH, "t1-t2:2", "Move either the whole pile or its exposed card alone."),
        (GLENWOOD, "t1-t3", "Only a whole pile moves within the tableau."),
        (GLENWOOD, "t2-t4", "Tableau cards never enter a space in this game."),
        (GLENWOOD, "w-t4", "A space takes a waste card only once the reserves are empty."),
        (ACME, "t1-t2:2", "Only one card moves at a time in this game."),
        (DUKE, "w-t1", "A king goes on no other card in this game."),
        (EAGLE_WING, "w-t1", "That pile is full: it holds 3 cards at most."),
        (BEFORE_THE_BASE, "draw", CHOOSE_THE_BASE),
        (BEFORE_THE_BASE, "t3-t2", CHOOSE_THE_BASE),
        (BEFORE_THE_BASE, "t3-f", CHOOSE_THE_BASE),
        (BEFORE_THE_BASE, "r1-t4", CHOOSE_THE_BASE),
        (DANISH, "undo", "There is nothing to undo."),
        (DANISH, "draw restart undo", "There is nothing to undo."),
        (DANISH, "redo", "There is nothing to redo."),
        (DANISH, "draw undo w-t4 redo", "There is nothing to redo."),
        (DANISH, "draw undo restart redo", "There is nothing to redo."),
        (
            game_of("canfield", ending_with(t1="KS")),
            "draw",
            "The stock and the waste are both empty.",
        ),
        (
            game_of("rainbow", ending_with(w="KS")),
            "draw",
            "The stock is empty, and there are no redeals left.",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_illegal_action_is_refused_with_its_reason(game, actions, reason):
    with pytest.raises(Illegal) as refusal:
        after(game, actions)
    assert str(refusal.value) == reason
