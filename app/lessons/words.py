"""What a lesson says. A placeholder is a card, as in `%(7H)s`, and the page draws it."""

import re

from app.engine.cards import Card, read_card
from app.engine.errors import Refusal


class Words:
    """English that `app.locale.update` extracts, and the page translates like a refusal."""

    def __init__(self, template: str) -> None:
        self.template = template
        self.values = cards_named(template)


class Wrong(Refusal):
    """Why a lesson does not take a move that the rules allow."""

    code = "wrong_move"

    def __init__(self, template: str) -> None:
        super().__init__(template, **cards_named(template))


def cards_named(template: str) -> dict[str, Card]:
    return {code: read_card(code) for code in re.findall(r"%\((\w+)\)s", template)}
