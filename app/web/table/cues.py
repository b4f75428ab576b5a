"""What the table's scripts are told about the cards, so that they decide no rule themselves.

A card goes by the id of its element.
"""

from app.engine.needs import Need
from app.engine.piles import Area, Pile
from app.engine.rules import Build
from app.engine.view import Placement, Shown, View
from app.web.table.news import Seen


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

    Only ranks are named, since the card that is needed may be face down.
    """
    return {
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
    return " ".join(phrases)


def _kind_of_host(build: Build, card: Shown) -> str:
    if build is Build.ALTERNATE_COLOURS:
        return "black" if card.face.is_red else "red"
    return "suit" if build is Build.SAME_SUIT else "any"


def _id(card: Shown) -> str:
    return f"c{card.id}"
