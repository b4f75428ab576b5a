"""The lessons in Glenwood."""

from functools import partial

from app.lessons.lesson import Lesson, Step, lay_out
from app.lessons.words import Words, Wrong

_lay_out = partial(lay_out, "glenwood")

BASE = Lesson(
    Words("The base"),
    _lay_out(
        r1="KC 7H 9C",
        r2="6S 5S 5H",
        r3="5D 8C JD",
        r4="QH 4C 2S",
        t1="8S",
        t2="KD",
        t3="3C",
        t4="AH",
    ),
    (
        Step(
            Words("Start the foundations from a reserve. Pick the commonest rank."),
            "r2-f",
            {"r1-f r3-f r4-f": Wrong("That rank shows only once. Another shows three times.")},
        ),
        Step(Words("Now 5 is the base of all four. Play another."), "r2-f"),
        Step(Words("Foundations build up in suit. What goes on %(5S)s?"), "r2-f"),
    ),
    Words("Fill the foundations to win."),
)

BUILDING = Lesson(
    Words("Building"),
    _lay_out(
        s="6C",
        r1="KC 9H 7C",
        r2="6S TS",
        r3="5D 8C 7D",
        r4="QH 4C 2S",
        t1="8S",
        t2="KD",
        t3="3C",
        t4="JC",
        fH="5H",
    ),
    (
        Step(Words("The tableau builds down, alternating colours. What fits on %(8S)s?"), "r3-t1"),
        Step(Words("Tap the stock to draw."), "draw"),
        Step(Words("Play the waste’s top card."), "w-t1"),
    ),
    Words("Free the reserves when you can."),
)

WRAPPING = Lesson(
    Words("Ranks wrap"),
    _lay_out(
        w="6H",
        r1="7C 9H 4S",
        r2="3D 8D",
        r3="5D AD KH",
        r4="TC 6D",
        t1="8H",
        t2="2C",
        t3="AS",
        t4="5C",
        fD="JD QD KD",
    ),
    (
        Step(Words("In the tableau, a king goes on an ace. Try it."), "r3-t3"),
        Step(
            Words("On a foundation, the ace goes on the king. Try it."),
            "r3-f",
            {"r3-t2": Wrong("That fits too, but try it on %(KD)s.")},
        ),
    ),
    Words("Ranks wrap both ways."),
)

WHOLE_PILES = Lesson(
    Words("Whole piles"),
    _lay_out(
        w="2H",
        r1="KC 4S",
        r2="3D QH",
        r3="5D AD",
        r4="JH 4C",
        t1="9S 8H 7C",
        t2="TD",
        t3="TH 9C",
        t4="KD",
        fC="6C",
    ),
    (
        Step(
            Words("A pile’s exposed card may go to its foundation. Send one."),
            "t1-f",
            {"t1-t2:3": Wrong("That comes next. First send %(7C)s.")},
        ),
        Step(Words("Within the tableau, only whole piles move. Move one."), "t1-t2:2"),
    ),
    Words("That opened a space."),
)

SPACES = Lesson(
    Words("Spaces"),
    _lay_out(
        w="KS",
        r2="9D",
        t1="JH",
        t3="8C",
        t4="2S",
        fC="3C 4C 5C",
        fD="3D 4D 5D 6D",
        fH="3H 4H 5H",
        fS="3S 4S",
    ),
    (
        Step(Words("Fill the tableau’s space. Tableau cards may not enter."), "r2-t2"),
        Step(Words("Make another space."), "t3-t2"),
        Step(Words("With the reserves empty, the waste may fill it."), "w-t3"),
    ),
    Words("Reserves first, then the waste."),
)

REDEAL = Lesson(
    Words("One redeal"),
    _lay_out(
        rest="w",
        w="3S 8D",
        r1="KC",
        r3="5D QH",
        t1="6C",
        t2="9S",
        t3="4H",
        t4="2D",
        fC="TC JC",
        fD="TD JD QD",
        fH="TH",
        fS="TS JS QS",
    ),
    (
        Step(
            Words("The stock is empty. Before you redeal, play what you can."),
            "w-t2",
            {"draw": Wrong("%(8D)s would be the last card to come back. Play it first.")},
        ),
        Step(Words("Tap the stock to turn the waste back."), "draw"),
    ),
    Words("That was your only redeal."),
)

SECOND_PASS = Lesson(
    Words("The second pass"),
    _lay_out(
        redeals_used=1,
        s="5H 7H 6H 9H 7D 9D",
        r1="7S 7C 9C",
        r3="6S 8C",
        r4="5D 9S",
        t1="8S",
        t2="8H",
        t3="8D",
        t4="6D",
        fC="TC JC QC KC AC 2C 3C 4C 5C 6C",
        fD="TD JD QD KD AD 2D 3D 4D",
        fH="TH JH QH KH AH 2H 3H 4H",
        fS="TS JS QS KS AS 2S 3S 4S 5S",
    ),
    (
        Step(
            Words("Last pass. Two red 7s fit %(8S)s. Tap the one that would bury %(6H)s."),
            "draw:5",
            {"draw:2": Wrong("Then %(7H)s would have nowhere to go, and %(6H)s lies under it.")},
        ),
        Step(Words("Play it, to uncover %(6H)s."), "w-t1"),
        Step(Words("%(6H)s is waiting for %(5H)s. Draw."), "draw"),
        Step(Words("There it is. Play it."), "w-f"),
        Step(Words("Now %(6H)s can follow."), "w-f"),
    ),
    Words("In the last pass, keep a place for a card that would bury another."),
    shows_stock=True,
)

LESSONS = (BASE, BUILDING, WRAPPING, WHOLE_PILES, SPACES, REDEAL, SECOND_PASS)
