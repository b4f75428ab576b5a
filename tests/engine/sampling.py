"""Seeded games and positions for the property tests."""

from functools import cache
from itertools import product
from random import Random

import pytest

from app.engine.actions import DRAW, Move, read_action
from app.engine.catalogue import GAMES, HOUSE_RULES, read_rules
from app.engine.deal import deal
from app.engine.layout import read_layout
from app.engine.legality import legal_moves
from app.engine.moves import play, play_line
from app.engine.piles import ALL_RESERVES, ALL_TABLEAU, HOME, STOCK, WASTE
from app.engine.position import Position
from tests.engine.shapes import UNLIKE_ANY_GAME, name_of
from tests.solver.plain import late_position
from tests.support.records import position_of, recorded_games

# For what does not depend on which runs may move, one game is enough to try the house rules on.
_GAMES = [*GAMES.values(), read_rules("danish-canfield", HOUSE_RULES)]

# A house rule replaces one policy, so these few show it beside each kind of the others.
RULE_SETS = [
    *_GAMES,
    *(read_rules(game, ["partial-runs"]) for game in ("glenwood", "storehouse", "rainbow")),
]

each_game = pytest.mark.parametrize("rules", _GAMES, ids=name_of)
each_table = pytest.mark.parametrize("rules", _GAMES + UNLIKE_ANY_GAME, ids=name_of)
each_rule_set = pytest.mark.parametrize("rules", RULE_SETS, ids=name_of)


def conceivable_moves(position):
    """Between every two piles, some of which the game lacks, with up to one card too many."""
    rules = position.rules
    reserves, tableau = (
        ALL_RESERVES[: rules.reserve_count + 1],
        ALL_TABLEAU[: rules.tableau_count + 1],
    )
    names = (STOCK, WASTE, *reserves, *tableau, *rules.foundations, HOME)
    yield DRAW
    for source, target in product(names, names):
        longest = len(position[source]) if source in position.rules.tableau else 1
        for size in range(1, longest + 2):
            yield Move(source, target, size)


def wander(position, random, length):
    """The positions of a game that is played at random."""
    positions = [position]
    while len(positions) <= length and (moves := legal_moves(positions[-1])):
        positions.append(play(positions[-1], random.choice(moves)))
    return positions


@cache
def sample_positions(rules):
    """Random play rarely gets far, so it also sets out from late in recorded games."""
    random = Random(f"{rules.name} {rules.house_rules}")
    starts = [deal(rules, f"sample-{number}") for number in range(3)]
    for record in _recorded_games(rules.name)[::-8]:
        moves = (read_action(step["move"]) for step in record["steps"])
        positions = play_line(position_of(record), moves)
        starts += [_under(rules, positions[len(positions) * 3 // 4]), _under(rules, positions[-5])]
    return [position for start in starts for position in wander(start, random, 40)]


def made_up_endings(rules):
    """For games whose records never get stuck, or never reach a finish that draws."""
    random = Random(name_of(rules))
    for _ in range(500):
        yield (position := late_position(rules, random, cards_left=random.randint(9, 24)))
        while homeward := [move for move in legal_moves(position) if move.target == HOME]:
            position = play(position, homeward[0])
        yield position


def recorded_ends(rules):
    """With every redeal spent."""
    ends = (record["end"] for record in _recorded_games(rules.name))
    return [read_layout(rules, end, rules.redeals or 0) for end in ends]


def _under(rules, position):
    return Position(rules, position.piles, position.redeals_used)


def _recorded_games(game):
    """From the lowest final score to the highest."""
    own = (record for record in recorded_games() if record["game"] == game)
    return sorted(own, key=lambda record: record["score"])
