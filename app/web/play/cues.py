"""What the table's scripts are told about the cards, so that they decide no rule themselves.

A card goes by the id of its element.
"""

from app.engine.cards import Rank
from app.engine.legality import building_objection
from app.engine.needs import Need
from app.engine.piles import Area, Pile
from app.engine.rules import Build, Runs
from app.engine.view import Placement, Shown, View
from app.web.play.news import Seen


def targets(view: View) -> dict[str, dict[Pile, str]]:
    """For each card that can move, the move that takes it to each pile."""
    found: dict[str, dict[Pile, str]] = {}
    for legal in view.placements:
        found.setdefault(_id(legal.card), {})[legal.pile] = str(legal.move)
    return found


def obvious(view: View) -> dict[str, Pile]:
    """Where a tap sends a card without asking."""
    return {_id(legal.card): legal.pile for legal in view.placements if legal.move in view.obvious}


def needs(view: View) -> dict[str, str]:
    """For cards that cannot move, phrases and their ranks: `black:8 space home:6`.

    Only ranks are named, since the card that is needed may be face down. A phrase that starts with
    `!` is a remark on the rule that is in the way.
    """
    return _held_by_a_rule(view) | {
        _id(card): _phrases(view, card, need)
        for need in view.needs
        if (card := view.piles[need.source][-need.size])
    }


def run(moves: tuple[Seen, ...]) -> list[tuple[str, Pile] | None]:
    """Each card that went home, and from where. None is a draw."""
    return [
        (_id(seen.card), seen.move.source) if isinstance(seen, Placement) else None
        for seen in moves
    ]


def _held_by_a_rule(view: View) -> dict[str, str]:
    """Covered tableau cards that wait for no other card."""
    piles = (view.piles[pile] for pile in view.rules.tableau)
    covered = [card for cards in piles for card in cards[:-1] if card]
    if view.rules.runs is Runs.TOP_CARD:
        return {_id(card): "!oneCard" for card in covered}
    return {_id(card): "space !king" for card in covered if _goes_on_no_card(view, card)}


def _phrases(view: View, card: Shown, need: Need) -> str:
    phrases = []
    if need.host is not None:
        phrases.append(f"{_kind_of_host(view.rules.build, card)}:{need.host.index}")
    if need.space:
        phrases.append("space")
    if need.after is not None:
        phrases.append(f"home:{need.after.index}")
    # It had a space to go to, and was kept out.
    if not all(view.piles[pile] for pile in view.rules.tableau):
        phrases.append("!noTableau" if need.source.area is Area.TABLEAU else "!noWaste")
    if _goes_on_no_card(view, card):
        phrases.append("!king")
    if need.host is not None and _fits_a_full_pile(view, card):
        phrases.append("!full")
    return " ".join(phrases)


def _goes_on_no_card(view: View, card: Shown) -> bool:
    return card.face.rank is Rank.KING and not view.rules.king_on_ace


def _fits_a_full_pile(view: View, card: Shown) -> bool:
    rules = view.rules
    piles = (view.piles[pile] for pile in rules.tableau)
    tops = [cards[-1] for cards in piles if len(cards) == rules.pile_limit]
    return any(top and not building_objection(rules.building, card.face, top.face) for top in tops)


def _kind_of_host(build: Build, card: Shown) -> str:
    if build is Build.ALTERNATE_COLOURS:
        return "black" if card.face.is_red else "red"
    return "suit" if build is Build.SAME_SUIT else "any"


def _id(card: Shown) -> str:
    return f"c{card.id}"
