"""Undo, redo and restart, against a model that simply keeps every position."""

from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from app.engine.actions import Command
from app.engine.catalogue import GAMES, every_rule_set
from app.engine.deal import deal
from app.engine.errors import Illegal
from app.engine.game import _MOVES_BETWEEN_CHECKPOINTS, act, begin
from app.engine.legality import legal_moves
from app.engine.moves import play, play_line
from tests.engine.playing import after
from tests.engine.shapes import UNLIKE_ANY_GAME

PAST_TWO_CHECKPOINTS = 2 * _MOVES_BETWEEN_CHECKPOINTS + 2
# Actions come in bursts, since single ones would rarely get as far as a checkpoint.
BURSTS = st.tuples(
    st.sampled_from(["move", Command.UNDO, Command.REDO]), st.integers(1, PAST_TWO_CHECKPOINTS)
) | st.sampled_from([("move", PAST_TWO_CHECKPOINTS), (Command.RESTART, 1)])
THERE_AND_BACK = [(kind, PAST_TWO_CHECKPOINTS) for kind in ("move", Command.UNDO, Command.REDO)]


@settings(derandomize=True, database=None, deadline=None, max_examples=25)
@given(
    st.sampled_from(every_rule_set() + UNLIKE_ANY_GAME), st.lists(BURSTS, min_size=3, max_size=8)
)
@example(GAMES["canfield"], [*THERE_AND_BACK, (Command.UNDO, 30), (Command.RESTART, 1)])
@example(GAMES["canfield"], [("move", 30), (Command.UNDO, 9), ("move", 9), (Command.UNDO, 31)])
def test_a_game_agrees_with_a_list_of_its_positions(rules, bursts):
    random, game = Random(1), begin(deal(rules, "undo"))
    behind, ahead, steps, moves = [game.position], [], 0, 0
    for kind in (kind for kind, times in bursts for _ in range(times)):
        action = kind
        if (kind is Command.UNDO and len(behind) == 1) or (kind is Command.REDO and not ahead):
            with pytest.raises(Illegal, match="nothing to"):
                act(game, kind)
            continue
        if kind is Command.RESTART:
            behind, ahead = behind[:1], []
        elif kind is Command.UNDO:
            ahead.append(behind.pop())
        elif kind is Command.REDO:
            behind.append(ahead.pop())
        elif legal := legal_moves(behind[-1]):
            action, ahead = random.choice(legal), []
            behind.append(play(behind[-1], action))
        else:
            continue
        game, steps, moves = act(game, action), steps + 1, moves + (kind in ("move", Command.REDO))
        assert game.position == behind[-1]
        assert (game.step, game.moves, bool(game.future)) == (steps, moves, bool(ahead))
    assert play_line(game.opening, game.line()) == behind


def test_a_game_knows_what_had_been_seen_before_each_move_of_its_line():
    start = begin(deal(GAMES["rainfall"], "1"))
    played = after(start, "draw draw undo draw draw:2")
    seen = [len(cards - start.seen) for cards in played.seen_before_each_move()]
    assert (start.seen_before_each_move(), seen) == ((), [0, 2, 2, 2])
