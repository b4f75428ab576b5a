"""A reason in the game's own words."""

import re
from collections.abc import Iterator, Set
from typing import NamedTuple, Self

from app.engine.cards import RANK_ABOVE, Card
from app.engine.errors import Refusal
from app.engine.piles import WASTE, Pile
from app.engine.position import Position
from app.solver.reasons.reason import Claim, Gain, Kind, Reason


class Sentence(Refusal):
    """Never raised. As a refusal it is extracted for translation, and a page draws its cards."""

    def about(self, **values: object) -> Self:
        """With those of the values that it has blanks for."""
        blanks = re.findall(r"%\((\w+)\)s", self.template)
        return type(self)(self.template, **{blank: values[blank] for blank in blanks})


KIND_NAMES = {
    Kind.SENT_HOME: Sentence("Sending a card home too early"),
    Kind.SPACE: Sentence("Giving a space to the wrong card"),
    Kind.EQUAL_CARDS: Sentence("Choosing the wrong one of two equal cards"),
    Kind.COVERED: Sentence("Covering a card that you need"),
    Kind.RESERVE: Sentence("Leaving a card in the reserve"),
    Kind.COUNT: Sentence("Shifting the count of the stock"),
    Kind.PASSED: Sentence("Drawing past a card that you need"),
    Kind.BASE: Sentence("Choosing the wrong base"),
}
_CLAIMS = {
    Claim.HOST_SENT_HOME: Sentence(
        "The %(card)s needed to go on the %(played)s, but you sent the %(played)s home."
    ),
    Claim.LAST_HOST_SENT_HOME: Sentence(
        "The %(card)s needed to go on a red %(rank)s, but you sent the last one home: the"
        " %(played)s."
    ),
    Claim.SPACE_TAKEN: Sentence(
        "You filled a space with the %(played)s, but saving the space for the %(card)s could have"
        " won."
    ),
    Claim.HOST_TAKEN: Sentence(
        "The %(card)s needed to go on the %(host)s, but you put the %(played)s there."
    ),
    Claim.HOST_TAKEN_FROM_RESERVE: Sentence(
        "The %(card)s in the reserve needed to go on the %(host)s, but you put the %(played)s"
        " there."
    ),
    Claim.WRONG_HOST: Sentence(
        "The %(played)s belonged on the %(host)s, because the %(card)s needed to stay uncovered."
    ),
    Claim.COVERED_BEFORE_HOME: Sentence(
        "The %(card)s needed to go home, but you covered it with the %(played)s."
    ),
    Claim.COVERED_BEFORE_SPACE: Sentence(
        "The %(card)s needed to go home and leave a space, but you covered it with the %(played)s."
    ),
    Claim.COVERED_BEFORE_MOVING: Sentence(
        "The %(card)s needed to move to another pile, but you covered it with the %(played)s."
    ),
    Claim.HOST_WORTH_KEEPING: Sentence(
        "You sent the %(played)s home, but keeping it for the %(card)s to lie on could have won."
    ),
    Claim.PLACE_WORTH_KEEPING: Sentence(
        "You put the %(played)s on the %(host)s, but saving that place for the %(card)s could"
        " have won."
    ),
    Claim.WORTH_PLAYING_FIRST: Sentence(
        "You covered the %(card)s with the %(played)s, but leaving it free to move could have won."
    ),
    Claim.LEFT_IN_RESERVE: Sentence("That move left the %(card)s stuck in the reserve for good."),
    Claim.COUNT_SHIFTED: Sentence(
        "Taking the %(played)s from the waste changed which cards come up, so the draws skip the"
        " %(card)s when you need it."
    ),
    Claim.PASSED_HOST: Sentence(
        "You drew past the %(card)s with no redeal left, when it could have gone on the %(host)s."
    ),
    Claim.PASSED_HOME: Sentence(
        "You drew past the %(card)s with no redeal left, when it could have gone home."
    ),
    Claim.PASSED_SPACE: Sentence(
        "You drew past the %(card)s with no redeal left, when it could have gone into a space."
    ),
    Claim.PASSED_EARLY: Sentence(
        "You drew past the %(card)s, and by the next pass it is too late to play it."
    ),
    Claim.TURNED_BACK: Sentence("The %(card)s had to be played before you turned the waste back."),
    Claim.WRONG_BASE: Sentence(
        "With the %(played)s as the base the reserves can never be emptied, but with the %(card)s"
        " they can."
    ),
}
_LAST_BLACK_HOST_SENT_HOME = Sentence(
    "The %(card)s needed to go on a black %(rank)s, but you sent the last one home: the %(played)s."
)
_GAINS = {
    Gain.UNCOVERS: Sentence("Playing the %(first)s would have uncovered the %(card)s."),
    Gain.HOLDS: Sentence("The %(card)s could then have gone on the %(first)s."),
    Gain.LEAVES_A_SPACE: Sentence("Moving the %(first)s would have left a space for the %(card)s."),
    Gain.LEADS_HOME: Sentence("The %(card)s could then have followed the %(first)s home."),
}
# For a card that the player has yet to see. In the other claims, it is face up.
_HIDDEN = {
    Kind.SENT_HOME: Sentence(
        "You sent the %(played)s home, but keeping it for a hidden card to lie on could have won."
    ),
    Kind.SPACE: Sentence(
        "You filled a space with the %(played)s, but saving the space for a hidden card could"
        " have won."
    ),
    Kind.COUNT: Sentence(
        "Taking the %(played)s from the waste changed which cards come up, so the draws skip a"
        " hidden card when you need it."
    ),
}
_HIDDEN_LOST_ITS_HOST = Sentence(
    "You put the %(played)s on the %(host)s, but saving that place for a hidden card could"
    " have won."
)
_HIDDEN_LEFT_IN_RESERVE = Sentence("That move left a hidden card stuck in the reserve for good.")


class Told(NamedTuple):
    # The reason itself comes first. Any others say what came of it, or that it was luck.
    sentences: tuple[Sentence, ...]
    # The faces that they name.
    cards: tuple[Card, ...]

    @property
    def text(self) -> str:
        """In English."""
        return " ".join(map(str, self.sentences))

    def buried_in(self, position: Position) -> dict[Card, Pile]:
        """Where those of its cards lie that are face down, or covered in the waste."""
        piles = position.piles.items()
        out_of_sight = {pile: cards[: position.face_down_count(pile)] for pile, cards in piles}
        out_of_sight[WASTE] = position[WASTE][:-1]
        return {
            card: pile
            for pile, cards in out_of_sight.items()
            for card in cards
            if card in self.cards
        }


def tell(reason: Reason | None, seen: Set[Card] | None = None) -> Told:
    """`seen` is what the player has seen by now. No other card is named. Without it, any is."""
    if reason is None:
        return Told((Sentence("No simple reason was found."),), ())
    is_hidden = reason.is_luck and seen is not None and reason.needy not in seen
    sentences = tuple(_without_the_needy_card(reason) if is_hidden else _in_full(reason))
    values = (value for sentence in sentences for value in sentence.values.values())
    return Told(sentences, tuple(dict.fromkeys(v for v in values if isinstance(v, Card))))


def _in_full(reason: Reason) -> Iterator[Sentence]:
    card, claim = reason.needy.face, _CLAIMS[reason.claim]
    if reason.claim is Claim.LAST_HOST_SENT_HOME and card.is_red:
        claim = _LAST_BLACK_HOST_SENT_HOME
    yield claim.about(card=card, rank=RANK_ABOVE[card.rank], **_other_cards(reason))
    if reason.stuck:
        yield Sentence("That left the %(card)s stuck in the reserve.", card=reason.stuck.face)
    if reason.sequel:
        yield _GAINS[reason.sequel.gain].about(first=card, card=reason.sequel.card.face)
    if reason.is_luck:
        yield Sentence("You had not seen the %(card)s yet, so that was bad luck.", card=card)


def _without_the_needy_card(reason: Reason) -> Iterator[Sentence]:
    otherwise = _HIDDEN_LOST_ITS_HOST if reason.host else _HIDDEN_LEFT_IN_RESERVE
    yield _HIDDEN.get(reason.kind, otherwise).about(**_other_cards(reason))
    yield Sentence("You had not seen that card, so that was bad luck.")


def _other_cards(reason: Reason) -> dict[str, Card | None]:
    return {
        "played": reason.played and reason.played.face,
        "host": reason.host and reason.host.face,
    }
