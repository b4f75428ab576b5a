"""The lessons in Danish Canfield."""

from functools import partial

from app.lessons.lesson import Lesson, Step, lay_out
from app.lessons.words import Words, Wrong

_lay_out = partial(lay_out, "danish-canfield", fC="AC", fD="AD", fH="AH", fS="AS")

BUILDING = Lesson(
    Words("Building"),
    _lay_out(
        s="3H 5S 9H",
        w="QC 7D 2H",
        r1="2C 4D 6H 8C TS QH 3D 5H 9D JS KD 6S 7C",
        t1="8S",
        t2="JD",
        t3="5C",
        t4="KS",
    ),
    (
        Step(Words("Foundations build up in suit. Put %(2H)s on %(AH)s."), "w-f"),
        Step(Words("The tableau builds down, alternating colours. What fits on %(8S)s?"), "w-t1"),
        Step(Words("Tap the stock to draw three."), "draw"),
        Step(Words("Play the waste’s top card."), "w-f"),
    ),
    Words("Fill the foundations to win."),
)

PILE_OR_CARD = Lesson(
    Words("A card or a pile"),
    _lay_out(
        w="8C KH 9D",
        r1="2C 6H TS QH 3D 9S JS KD JC",
        t1="6D 5C 4H 3S",
        t2="4D",
        t3="7S",
        t4="KC",
        fH="AH 2H 3H",
    ),
    (
        Step(
            Words("A pile’s exposed card can move alone. Uncover %(4H)s."),
            "t1-t2",
            {"t1-t3:4": Wrong("%(4H)s would still be covered. Move only %(3S)s.")},
        ),
        Step(Words("Send %(4H)s to its foundation."), "t1-f"),
        Step(
            Words("A whole pile can move too. Move %(6D)s."),
            "t1-t3:2",
            {"t2-t1:2": Wrong("That fits too, but try %(6D)s.")},
        ),
    ),
    Words("One card or all, nothing between."),
)

RESERVE = Lesson(
    Words("The reserve"),
    _lay_out(
        w="4S JH 8D",
        r1="7S 3S 8H",
        t1="KD",
        t2="9C",
        t3="JD",
        t4="JC",
        fC="AC 2C 3C 4C",
        fD="AD 2D 3D 4D",
        fH="AH 2H 3H 4H",
        fS="AS 2S",
    ),
    (
        Step(
            Words("The reserve hides cards you need. Which 8 belongs on %(9C)s?"),
            "r1-t2",
            {"w-t2": Wrong("The waste comes round again. %(8H)s blocks the reserve.")},
        ),
        Step(Words("Play the card that turned up."), "r1-f"),
        Step(Words("And the last."), "r1-t2"),
    ),
    Words("Empty the reserve early."),
)

SPACES = Lesson(
    Words("Spaces"),
    _lay_out(
        w="6S KH 7D",
        r1="2C 6H TS QH 5D 9S JS KD JC",
        t1="4D 3C",
        t3="9H",
        t4="KC",
        fD="AD 2D 3D",
        fH="AH 2H",
        fS="AS 2S",
    ),
    (
        Step(
            Words("A space takes any playable card or pile. Uncover %(4D)s."),
            "t1-t2",
            {
                "t1-t2:2 t3-t2 t4-t2": Wrong("%(4D)s would still be covered. Move only %(3C)s."),
                "w-t2 r1-t2": Wrong("Then %(3C)s would have nowhere to go."),
            },
        ),
        Step(Words("Send %(4D)s to its foundation."), "t1-f"),
    ),
    Words("A space may stay empty until you need it."),
)

KINGS = Lesson(
    Words("Kings"),
    _lay_out(
        w="4C JH 8D",
        r1="2C 6H TS QH 3D 9S JS KD 5H 7C 2D KS",
        t1="3H",
        t2="TD",
        t3="6D 5S",
        t4="7S",
    ),
    (
        Step(
            Words("A king fits on an ace, but these aces stay put. Make a space for %(KS)s."),
            "t3-t4:2",
        ),
        Step(
            Words("Fill the space."),
            "r1-t3",
            {"w-t3 t1-t3 t2-t3 t4-t3 t4-t3:3": Wrong("%(KS)s would still block the reserve.")},
        ),
    ),
    Words("Spend spaces on the reserve."),
)

COUNT = Lesson(
    Words("The count"),
    _lay_out(
        s="JS JC KD",
        w="9H KC QC",
        r1="TC TD 9S TS QD KH",
        t1="KS QH",
        t2="QS JD",
        t3="JH",
        t4="TH",
        fC="AC 2C 3C 4C 5C 6C 7C 8C 9C",
        fD="AD 2D 3D 4D 5D 6D 7D 8D 9D",
        fH="AH 2H 3H 4H 5H 6H 7H 8H",
        fS="AS 2S 3S 4S 5S 6S 7S 8S",
    ),
    (
        Step(
            Words("You need %(9H)s, but six cards drawn in threes always skip it. Draw."),
            "draw",
        ),
        Step(
            Words("Play %(JS)s to shift the count."),
            "w-t1",
            {"draw": Wrong("With six cards, %(9H)s never lands on top.")},
        ),
        Step(Words("Draw. Redeals are unlimited."), "draw"),
        Step(Words("Only two left, so the count carries over to %(9H)s. Draw."), "draw"),
        Step(Words("There it is. Play it."), "w-f"),
    ),
    Words("Same cards every time? Play one to shift the count."),
)

SEEN_STOCK = Lesson(
    Words("The seen stock"),
    _lay_out(
        s="8C TS KH TC QD 9S",
        w="JD KD QS",
        r1="JH 9C TH QH JS",
        t1="KS",
        t2="JC",
        t3="QC",
        t4="KC",
        fC="AC 2C 3C 4C 5C 6C 7C",
        fD="AD 2D 3D 4D 5D 6D 7D 8D 9D TD",
        fH="AH 2H 3H 4H 5H 6H 7H 8H 9H",
        fS="AS 2S 3S 4S 5S 6S 7S 8S",
    ),
    (
        Step(Words("Only bright cards come up, and %(JD)s is not one. Tap %(8C)s."), "draw:2"),
        Step(Words("Play it to shift the count, and watch which cards light up."), "w-f"),
        Step(Words("With eight cards, all of them come up. Tap %(JD)s."), "draw:3"),
        Step(Words("Send it to its foundation."), "w-f"),
        Step(
            Words("Two cards play. Tap the one that lets the other come up next."),
            "draw:6",
            {"draw": Wrong("Playing %(9S)s would leave six cards, and always skip %(QD)s.")},
        ),
        Step(Words("Send it to its foundation."), "w-f"),
    ),
    Words("Before you play a card, see what would come up next."),
    shows_stock=True,
)

LESSONS = (BUILDING, PILE_OR_CARD, RESERVE, SPACES, KINGS, COUNT, SEEN_STOCK)
