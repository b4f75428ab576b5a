"""Games set up and played in notation."""

from app.engine.actions import read_action
from app.engine.catalogue import read_rules
from app.engine.game import act, begin
from app.engine.layout import read_layout, write_layout
from app.engine.legality import legal_moves
from app.engine.moves import play


def game_of(game, layout, rules="", redeals_used=0):
    return begin(read_layout(read_rules(game, rules), layout, redeals_used))


def after(game, actions):
    for action in actions.split():
        game = act(game, read_action(action))
    return game


def piles(game):
    return write_layout(game.position.piles)


def legal(game):
    return set(map(str, legal_moves(game.position)))


def reachable(start, allows):
    """Every position that moves of one kind lead to, found with no cleverness."""
    queue, visited = [start], {start}
    for position in queue:
        yield position
        for move in filter(allows, legal_moves(position)):
            if (following := play(position, move)) not in visited:
                visited.add(following)
                queue.append(following)
