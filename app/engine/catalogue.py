"""Every game and house rule. No other module knows a game by name."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations

from app.engine.cards import Rank
from app.engine.errors import Unreadable, quoted
from app.engine.rules import Base, Build, Rules, Runs, Shows, Spaces, Wager
from app.engine.typed import tidy

MAIN_GAMES = (
    Rules(name="danish-canfield", title="Danish Canfield", base=Rank.ACE, carry_over=True),
    Rules(
        name="glenwood",
        title="Glenwood",
        other_names=("Duchess",),
        base=Base.CHOSEN,
        reserve_count=4,
        reserve_size=3,
        reserve_shows=Shows.ALL,
        runs=Runs.WHOLE_PILE,
        spaces=Spaces.RESERVE_THEN_WASTE,
        draw_size=1,
        opening_draw=False,
        redeals=1,
    ),
)
CANFIELD = Rules(name="canfield", title="Canfield", base=Base.DEALT, spaces=Spaces.REFILLED)
# Each is told by how it differs from Canfield.
RELATIVES = (
    CANFIELD,
    replace(
        CANFIELD,
        name="superior-canfield",
        title="Superior Canfield",
        reserve_shows=Shows.ALL,
        spaces=Spaces.FREE,
    ),
    replace(
        CANFIELD,
        name="storehouse",
        title="Storehouse",
        base=Rank.TWO,
        build=Build.SAME_SUIT,
        draw_size=1,
        redeals=2,
    ),
    replace(
        CANFIELD, name="rainbow", title="Rainbow", build=Build.ANY_SUIT, draw_size=1, redeals=0
    ),
    replace(CANFIELD, name="rainfall", title="Rainfall", draw_size=1, redeals=2),
    replace(
        CANFIELD,
        name="casino-canfield",
        title="Casino Canfield",
        other_names=("Reno",),
        draw_size=1,
        redeals=0,
        wager=Wager(stake=52, for_a_card=5),
    ),
    replace(CANFIELD, name="canfield-rush", title="Canfield Rush", draw_shrinks=True, redeals=2),
    replace(
        CANFIELD,
        name="chameleon",
        title="Chameleon",
        other_names=("Kansas",),
        tableau_count=3,
        reserve_size=12,
        build=Build.ANY_SUIT,
        draw_size=1,
        redeals=0,
    ),
    replace(
        CANFIELD,
        name="acme",
        title="Acme",
        base=Rank.ACE,
        build=Build.SAME_SUIT,
        king_on_ace=False,
        runs=Runs.TOP_CARD,
        draw_size=1,
        redeals=1,
    ),
    replace(
        CANFIELD,
        name="duke",
        title="Duke",
        base=Rank.ACE,
        base_is_placed=False,
        reserve_count=4,
        reserve_size=3,
        reserve_shows=Shows.ALL,
        king_on_ace=False,
        runs=Runs.ANY_TAIL,
        spaces=Spaces.FREE,
        draw_size=1,
        redeals=2,
    ),
    replace(
        CANFIELD,
        name="eagle-wing",
        title="Eagle Wing",
        other_names=("Thirteen Down", "Wings"),
        tableau_count=8,
        reserve_shows=Shows.LAST,
        build=Build.SAME_SUIT,
        pile_limit=3,
        runs=Runs.TOP_CARD,
        draw_size=1,
        redeals=2,
    ),
    replace(
        CANFIELD,
        name="gate",
        title="Gate",
        tableau_count=8,
        base=Rank.ACE,
        base_is_placed=False,
        reserve_count=2,
        reserve_size=5,
        reserve_shows=Shows.ALL,
        king_on_ace=False,
        runs=Runs.ANY_TAIL,
        spaces=Spaces.REFILLED_THEN_FROM_WASTE,
        draw_size=1,
        redeals=0,
    ),
    replace(CANFIELD, name="double-canfield", title="Double Canfield", decks=2, tableau_count=5),
    replace(
        CANFIELD,
        name="american-toad",
        title="American Toad",
        other_names=("The Toad",),
        decks=2,
        tableau_count=8,
        reserve_size=20,
        reserve_shows=Shows.ALL,
        build=Build.SAME_SUIT,
        draw_size=1,
        redeals=1,
    ),
    replace(
        CANFIELD,
        name="variegated-canfield",
        title="Variegated Canfield",
        decks=2,
        tableau_count=5,
        base=Rank.ACE,
        reserve_shows=Shows.ALL,
        king_on_ace=False,
        redeals=2,
    ),
    replace(
        CANFIELD,
        name="demon",
        title="Demon",
        decks=2,
        tableau_count=8,
        reserve_size=40,
        runs=Runs.ANY_TAIL,
    ),
)
GAMES = {rules.name: rules for rules in (*MAIN_GAMES, *RELATIVES)}


@dataclass(frozen=True)
class HouseRule:
    suits: Callable[[Rules], bool]
    apply: Callable[[Rules], Rules]


HOUSE_RULES = {
    "partial-runs": HouseRule(
        suits=lambda rules: rules.runs in (Runs.WHOLE_PILE, Runs.WHOLE_PILE_OR_TOP_CARD),
        apply=lambda rules: replace(rules, runs=Runs.ANY_TAIL),
    ),
    "short-packet": HouseRule(
        suits=lambda rules: rules.carry_over, apply=lambda rules: replace(rules, carry_over=False)
    ),
}


def house_rules_for(game: str) -> list[str]:
    return [token for token, rule in HOUSE_RULES.items() if rule.suits(GAMES[game])]


def read_rules(game: str, house_rules: str | Iterable[str] = ()) -> Rules:
    """The rules of a game under some house rules, both as people type them."""
    name = _by_other_name().get(_token(game), _token(game))
    if name not in GAMES:
        raise Unreadable(
            "There is no game called %(text)s. The games are %(known)s.",
            text=quoted(game),
            known=", ".join(GAMES),
        )
    tokens = house_rule_tokens(house_rules)
    if unsuitable := tokens.difference(house_rules_for(name)):
        raise Unreadable(
            "%(game)s has no house rule %(text)s. It takes %(known)s.",
            game=GAMES[name].title,
            text=quoted(min(unsuitable)),
            known=", ".join(house_rules_for(name)) or "–",
        )
    return _with_house_rules(name, tuple(sorted(tokens)))


def house_rule_tokens(house_rules: str | Iterable[str]) -> set[str]:
    """The names in what was typed, whether or not they are house rules."""
    typed = house_rules if isinstance(house_rules, str) else ",".join(house_rules)
    return {token for part in typed.split(",") for token in _tokens_in(part)}


def every_rule_set() -> list[Rules]:
    """Each game under each combination of its house rules."""
    return [
        read_rules(game, tokens)
        for game in GAMES
        for count in range(len(HOUSE_RULES) + 1)
        for tokens in combinations(house_rules_for(game), count)
    ]


def _token(text: str) -> str:
    return re.sub(r"[\s_-]+", "-", tidy(text))


@cache
def _by_other_name() -> dict[str, str]:
    return {_token(other): rules.name for rules in GAMES.values() for other in rules.other_names}


def _tokens_in(text: str) -> list[str]:
    """A space may stand inside one name or between two."""
    return [_token(text)] if _token(text) in HOUSE_RULES else tidy(text).split()


@cache
def _with_house_rules(name: str, tokens: tuple[str, ...]) -> Rules:
    rules = replace(GAMES[name], house_rules=tokens)
    for token in tokens:
        rules = HOUSE_RULES[token].apply(rules)
    return rules
