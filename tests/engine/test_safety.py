"""Collecting safe cards, and the moves that need no second tap."""

from random import Random

import pytest

from app.engine.actions import Command, read_action, read_line, read_logged
from app.engine.errors import Illegal, Unreadable
from app.engine.game import act, settle
from app.engine.legality import legal_moves
from app.engine.moves import play, play_line
from app.engine.piles import HOME
from app.engine.safety import collecting_line, next_to_collect, obvious_moves
from app.engine.view import view
from app.solver.solve import glance
from tests.engine.playing import after, game_of, piles
from tests.engine.sampling import RULE_SETS, each_game, sample_positions
from tests.engine.shapes import SIX_PILES, TWO_DECKS_OPEN, name_of
from tests.solver.plain import can_be_won, late_position
from tests.support.records import (
    ending_with,
    layout_with,
    position_of,
    records,
    with_hidden_cards_shuffled,
)

each_narrow_shape = pytest.mark.parametrize(
    "rules", [*RULE_SETS, SIX_PILES, TWO_DECKS_OPEN], ids=name_of
)
# The Q♥ is safe since the J♠ is. The K♥ under it is safe once the J♠ has gone.
CHAIN = ending_with(s="KS KC KD", r1="KH QH", t1="JS", t2="QS")


@each_narrow_shape
def test_no_win_is_lost_by_collecting(rules):
    random, winnable = Random(name_of(rules)), 0
    for _ in range(25):
        position = late_position(rules, random, cards_left=random.randint(9, 12))
        if not (line := collecting_line(position)):
            continue
        # The solver only picks out the suspects, which is far quicker.
        if glance(play_line(position, line)[-1], 5000).verdict != "winnable":
            assert not can_be_won(position, 20_000)
        else:
            winnable += 1
    assert winnable


def test_collect_avoids_every_trap_that_a_tempting_shortcut_falls_into():
    """On the way to each trap's win, a card could often go home and lose the game."""
    losing = 0
    for trap in records("solver-traps.jsonl"):
        for position in play_line(position_of(trap), read_line(trap["line"]))[:12]:
            for move in legal_moves(position):
                if move.target == HOME and glance(play(position, move), 2000).verdict == "lost":
                    assert collecting_line(position)[:1] != (move,)
                    losing += 1
    assert losing > 5


@each_game
def test_hidden_cards_make_no_difference_to_what_is_offered(rules):
    for position in sample_positions(rules)[::5]:
        other, legal = with_hidden_cards_shuffled(position), legal_moves(position)
        assert next_to_collect(other) == next_to_collect(position)
        assert obvious_moves(other, legal) == obvious_moves(position, legal)


def test_collect_takes_what_it_uncovers_and_is_one_step_to_undo_and_redo():
    game = game_of("danish-canfield", CHAIN)
    collected = after(game, "collect")
    assert str(settle(game, Command.COLLECT)) == "collect r1-f t1-f r1-f t2-f"
    assert (collected.step, collected.moves, view(collected).can_collect) == (1, 4, False)
    assert piles(after(collected, "undo")) == piles(game)
    assert piles(after(collected, "undo redo")) == piles(collected)
    assert [after(collected, "draw").undos_to(length) for length in (5, 4, 3, 0)] == [0, 1, 2, 2]


def test_a_logged_collect_makes_its_own_moves_but_a_player_cannot_name_them():
    game = game_of("danish-canfield", CHAIN)
    assert piles(act(game, read_logged("collect t1-f"))) == piles(after(game, "t1-f"))
    with pytest.raises(Unreadable):
        read_action("collect t1-f")


def test_a_base_card_stays_since_a_king_may_need_it():
    spades = " ".join(rank + "S" for rank in "23456789TJQK")
    game = game_of("danish-canfield", ending_with(s=f"{spades} KH QH", t1="AS"))
    with pytest.raises(Illegal, match="No card is safe"):
        after(game, "collect")


@pytest.mark.parametrize(("game", "collects"), [("glenwood", True), ("danish-canfield", False)])
def test_a_waste_card_is_collected_only_when_drawing_one(game, collects):
    seen = view(game_of(game, ending_with(s="KS KC", w="KH")))
    assert seen.can_collect == collects
    # A player who taps it has chosen to move it, and home is then the best place.
    assert list(map(str, seen.obvious)) == ["w-f"]


def test_no_single_tap_chooses_the_base():
    seen = view(game_of("glenwood", layout_with(r1="7H")))
    assert (list(map(str, seen.legal)), seen.obvious) == (["r1-f"], [])


@pytest.mark.parametrize(
    ("layout", "obvious"),
    [
        ({"w": "KH", "s": "QH JH TH", "t1": "KS"}, {"w-t2", "t1-f"}),
        ({"w": "QH", "s": "JH KH", "t1": "KS", "t2": "KC"}, {"t1-f", "t2-f"}),
        ({"w": "QH", "s": "JS QS KS KH"}, {"w-f"}),
        ({"w": "QH", "s": "TS JS QS KS KH"}, set()),
        ({"w": "QH", "s": "9D TD JD QD KD JS QS KS KH"}, set()),
    ],
    ids=["several spaces", "two hosts", "a safe guest", "a late guest", "a guest's late guest"],
)
def test_a_tap_asks_only_when_there_is_a_real_choice(layout, obvious):
    seen = view(game_of("danish-canfield", ending_with(**layout)))
    assert set(map(str, seen.obvious)) == obvious
