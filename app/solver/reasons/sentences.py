"""A reason in the game's own words."""

from collections.abc import Set
from typing import NamedTuple

from app.engine.cards import RANK_ABOVE, Card
from app.engine.errors import Refusal
from app.engine.piles import WASTE, Pile
from app.engine.position import Position
from app.solver.reasons.reason import Claim, Gain, Kind, Reason, Sequel


class Sentence(Refusal):
    """Never raised. As a refusal it is extracted for translation, and a page draws its cards."""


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


NO_REASON = Told((Sentence("No simple reason was found."),), ())


def tell(reason: Reason | None, seen: Set[Card] | None = None) -> Told:
    """`seen` is what the player has seen by now. No other card is named. Without it, any is."""
    if reason is None:
        return NO_REASON
    if reason.is_luck and seen is not None and reason.needy not in seen:
        luck = Sentence("You had not seen that card, so that was bad luck.")
        sentences = [_without_the_needy_card(reason), luck]
    else:
        sentences = [_in_full(reason)]
        if reason.stuck:
            card = reason.stuck.face
            sentences.append(Sentence("That left the %(card)s stuck in the reserve.", card=card))
        if reason.sequel:
            sentences.append(_sequel(reason.sequel, reason.needy.face))
        if reason.is_luck:
            card = reason.needy.face
            sentences.append(
                Sentence("You had not seen the %(card)s yet, so that was bad luck.", card=card)
            )
    values = (value for sentence in sentences for value in sentence.values.values())
    return Told(tuple(sentences), tuple(dict.fromkeys(v for v in values if isinstance(v, Card))))


def _in_full(reason: Reason) -> Sentence:
    card, played, host = (c and c.face for c in (reason.needy, reason.played, reason.host))
    rank = RANK_ABOVE[reason.needy.rank]
    match reason.claim:
        case Claim.HOST_SENT_HOME:
            return Sentence(
                "The %(card)s needed to go on the %(played)s, but you sent the %(played)s home.",
                card=card,
                played=played,
            )
        case Claim.LAST_HOST_SENT_HOME if reason.needy.is_red:
            return Sentence(
                "The %(card)s needed to go on a black %(rank)s, but you sent the last one home:"
                " the %(played)s.",
                card=card,
                rank=rank,
                played=played,
            )
        case Claim.LAST_HOST_SENT_HOME:
            return Sentence(
                "The %(card)s needed to go on a red %(rank)s, but you sent the last one home: the"
                " %(played)s.",
                card=card,
                rank=rank,
                played=played,
            )
        case Claim.SPACE_TAKEN:
            return Sentence(
                "You filled a space with the %(played)s, but saving the space for the %(card)s"
                " could have won.",
                played=played,
                card=card,
            )
        case Claim.HOST_TAKEN:
            return Sentence(
                "The %(card)s needed to go on the %(host)s, but you put the %(played)s there.",
                card=card,
                host=host,
                played=played,
            )
        case Claim.HOST_TAKEN_FROM_RESERVE:
            return Sentence(
                "The %(card)s in the reserve needed to go on the %(host)s, but you put the"
                " %(played)s there.",
                card=card,
                host=host,
                played=played,
            )
        case Claim.WRONG_HOST:
            return Sentence(
                "The %(played)s belonged on the %(host)s, because the %(card)s needed to stay"
                " uncovered.",
                played=played,
                host=host,
                card=card,
            )
        case Claim.COVERED_BEFORE_HOME:
            return Sentence(
                "The %(card)s needed to go home, but you covered it with the %(played)s.",
                card=card,
                played=played,
            )
        case Claim.COVERED_BEFORE_SPACE:
            return Sentence(
                "The %(card)s needed to go home and leave a space, but you covered it with the"
                " %(played)s.",
                card=card,
                played=played,
            )
        case Claim.COVERED_BEFORE_MOVING:
            return Sentence(
                "The %(card)s needed to move to another pile, but you covered it with the"
                " %(played)s.",
                card=card,
                played=played,
            )
        case Claim.HOST_WORTH_KEEPING:
            return Sentence(
                "You sent the %(played)s home, but keeping it for the %(card)s to lie on could"
                " have won.",
                played=played,
                card=card,
            )
        case Claim.PLACE_WORTH_KEEPING:
            return Sentence(
                "You put the %(played)s on the %(host)s, but saving that place for the %(card)s"
                " could have won.",
                played=played,
                host=host,
                card=card,
            )
        case Claim.WORTH_PLAYING_FIRST:
            return Sentence(
                "You covered the %(card)s with the %(played)s, but leaving it free to move could"
                " have won.",
                card=card,
                played=played,
            )
        case Claim.LEFT_IN_RESERVE:
            return Sentence(
                "That move left the %(card)s stuck in the reserve for good.",
                card=card,
            )
        case Claim.COUNT_SHIFTED:
            return Sentence(
                "Taking the %(played)s from the waste changed which cards come up, so the draws"
                " skip the %(card)s when you need it.",
                played=played,
                card=card,
            )
        case Claim.PASSED_HOST:
            return Sentence(
                "You drew past the %(card)s with no redeal left, when it could have gone on the"
                " %(host)s.",
                card=card,
                host=host,
            )
        case Claim.PASSED_HOME:
            return Sentence(
                "You drew past the %(card)s with no redeal left, when it could have gone home.",
                card=card,
            )
        case Claim.PASSED_SPACE:
            return Sentence(
                "You drew past the %(card)s with no redeal left, when it could have gone into a"
                " space.",
                card=card,
            )
        case Claim.PASSED_EARLY:
            return Sentence(
                "You drew past the %(card)s, and by the next pass it is too late to play it.",
                card=card,
            )
        case Claim.TURNED_BACK:
            return Sentence(
                "The %(card)s had to be played before you turned the waste back.", card=card
            )
        case Claim.WRONG_BASE:
            return Sentence(
                "With the %(played)s as the base the reserves can never be emptied, but with the"
                " %(card)s they can.",
                played=played,
                card=card,
            )


def _sequel(sequel: Sequel, needy: Card) -> Sentence:
    card = sequel.card.face
    match sequel.gain:
        case Gain.UNCOVERS:
            return Sentence(
                "Playing the %(first)s would have uncovered the %(card)s.", first=needy, card=card
            )
        case Gain.HOLDS:
            return Sentence(
                "The %(card)s could then have gone on the %(first)s.", card=card, first=needy
            )
        case Gain.LEAVES_A_SPACE:
            return Sentence(
                "Moving the %(first)s would have left a space for the %(card)s.",
                first=needy,
                card=card,
            )
        case Gain.LEADS_HOME:
            return Sentence(
                "The %(card)s could then have followed the %(first)s home.", card=card, first=needy
            )


def _without_the_needy_card(reason: Reason) -> Sentence:
    """In the other claims it is face up."""
    played = reason.played and reason.played.face
    match reason.kind:
        case Kind.SENT_HOME:
            return Sentence(
                "You sent the %(played)s home, but keeping it for a hidden card to lie on could"
                " have won.",
                played=played,
            )
        case Kind.SPACE:
            return Sentence(
                "You filled a space with the %(played)s, but saving the space for a hidden card"
                " could have won.",
                played=played,
            )
        case Kind.COUNT:
            return Sentence(
                "Taking the %(played)s from the waste changed which cards come up, so the draws"
                " skip a hidden card when you need it.",
                played=played,
            )
        case _ if reason.host:
            return Sentence(
                "You put the %(played)s on the %(host)s, but saving that place for a hidden card"
                " could have won.",
                played=played,
                host=reason.host.face,
            )
        case _:
            return Sentence("That move left a hidden card stuck in the reserve for good.")
