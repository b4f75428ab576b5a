"""A move that lost, and what is known of why. A reason is stored as JSON."""

from collections.abc import Set
from dataclasses import dataclass
from enum import StrEnum

from app.engine.actions import DRAW, Move
from app.engine.cards import Card
from app.engine.position import Position
from app.solver.analysis import Line


class Kind(StrEnum):
    """What a player can learn to avoid."""

    SENT_HOME = "sent-home"
    SPACE = "space"
    EQUAL_CARDS = "equal-cards"
    COVERED = "covered"
    RESERVE = "reserve"
    COUNT = "count"
    PASSED = "passed"
    BASE = "base"


class Claim(StrEnum):
    """Each has a sentence of its own. `played`, `needy` and `host` are those of the `Reason`.

    A sentence says that a card *needed* a move only if that move alone would have saved the game.
    """

    # `played` went home, and `needy` was to lie on it. The last: its equals were home already.
    HOST_SENT_HOME = "host-sent-home"
    LAST_HOST_SENT_HOME = "last-host-sent-home"
    # `played` filled a space, and `needy` then found none.
    SPACE_TAKEN = "space-taken"
    # `played` went on `host`, where `needy` was to go. The second: from a reserve, unlike `played`.
    HOST_TAKEN = "host-taken"
    HOST_TAKEN_FROM_RESERVE = "host-taken-from-reserve"
    # `played` went on `needy`, which was to go home, or to move. The third: `host` was free for it.
    COVERED_BEFORE_HOME = "covered-before-home"
    COVERED_BEFORE_MOVING = "covered-before-moving"
    WRONG_HOST = "wrong-host"
    # `played` went on `needy`, which lay alone, and would have left a space by going home.
    COVERED_BEFORE_SPACE = "covered-before-space"
    # As above, where that move alone is not proved to be enough. They say only that it could win.
    HOST_WORTH_KEEPING = "host-worth-keeping"
    PLACE_WORTH_KEEPING = "place-worth-keeping"
    WORTH_PLAYING_FIRST = "worth-playing-first"
    # `needy` can never leave its reserve.
    LEFT_IN_RESERVE = "left-in-reserve"
    # `played` left the waste, and the draws then skip `needy`.
    COUNT_SHIFTED = "count-shifted"
    # No win draws before `needy` is played from the waste: to `host`, home, or to a space.
    PASSED_HOST = "passed-host"
    PASSED_HOME = "passed-home"
    PASSED_SPACE = "passed-space"
    # The same, with a redeal left. In the second, the draw was that redeal.
    PASSED_EARLY = "passed-early"
    TURNED_BACK = "turned-back"
    # With `played` as the base the reserves can never be emptied, and with `needy` there is a win.
    WRONG_BASE = "wrong-base"


_KINDS = {
    Claim.HOST_SENT_HOME: Kind.SENT_HOME,
    Claim.LAST_HOST_SENT_HOME: Kind.SENT_HOME,
    Claim.HOST_WORTH_KEEPING: Kind.SENT_HOME,
    Claim.SPACE_TAKEN: Kind.SPACE,
    Claim.HOST_TAKEN: Kind.EQUAL_CARDS,
    Claim.PLACE_WORTH_KEEPING: Kind.EQUAL_CARDS,
    Claim.WRONG_HOST: Kind.EQUAL_CARDS,
    Claim.COVERED_BEFORE_HOME: Kind.COVERED,
    Claim.COVERED_BEFORE_MOVING: Kind.COVERED,
    Claim.COVERED_BEFORE_SPACE: Kind.COVERED,
    Claim.WORTH_PLAYING_FIRST: Kind.COVERED,
    Claim.HOST_TAKEN_FROM_RESERVE: Kind.RESERVE,
    Claim.LEFT_IN_RESERVE: Kind.RESERVE,
    Claim.COUNT_SHIFTED: Kind.COUNT,
    Claim.PASSED_HOST: Kind.PASSED,
    Claim.PASSED_HOME: Kind.PASSED,
    Claim.PASSED_SPACE: Kind.PASSED,
    Claim.PASSED_EARLY: Kind.PASSED,
    Claim.TURNED_BACK: Kind.PASSED,
    Claim.WRONG_BASE: Kind.BASE,
}


class Gain(StrEnum):
    """What moving `needy` does for another card."""

    UNCOVERS = "uncovers"
    HOLDS = "holds"
    LEAVES_A_SPACE = "leaves-a-space"
    LEADS_HOME = "leads-home"


@dataclass(frozen=True)
class Sequel:
    gain: Gain
    card: Card
    # The move of the win that plays the card, from 1.
    number: int


@dataclass(frozen=True)
class Reason:
    """It belongs to a position, a losing move, and a line that wins from the position."""

    claim: Claim
    # The card that the win moves, and that the losing move stood in the way of.
    needy: Card
    # The card that was moved, if the sentence names it.
    played: Card | None = None
    host: Card | None = None
    # The move of the win that plays `needy`, from 1.
    point: int = 1
    # In notation: moves that follow the losing one as the win would, up to where it cannot.
    dead_end: str = ""
    # Why it matters, by one of these at most: a card that can never leave its reserve after the
    # losing move, or what the win goes on to do.
    stuck: Card | None = None
    sequel: Sequel | None = None
    # Whether the player had yet to see `needy`. They had seen the other cards.
    is_luck: bool = False

    @property
    def kind(self) -> Kind:
        return _KINDS[self.claim]

    @property
    def cards(self) -> tuple[Card, ...]:
        """Those that its sentences name."""
        named = self.needy, self.played, self.host, self.stuck, self.sequel and self.sequel.card
        return tuple(dict.fromkeys(card for card in named if card))

    @property
    def shown(self) -> int:
        """How many moves of the win it takes for the difference to show."""
        return self.sequel.number if self.sequel else self.point


@dataclass(frozen=True)
class Mistake:
    """A move that is proved to have lost, and a line that does better."""

    before: Position
    move: Move
    # From `before`. It begins with the better move.
    win: Line
    # None if no simple reason was found, or none has been looked for.
    reason: Reason | None = None
    # What the player had seen by then. None if every card was open.
    seen: Set[Card] | None = None

    @property
    def shown(self) -> Line:
        """The win as far as the difference. Without a reason, as far as its first card."""
        if self.reason:
            return self.win[: self.reason.shown]
        return self.win[: next(n for n, move in enumerate(self.win, start=1) if move != DRAW)]
