"""What a hint says, and which line it chooses."""

import pytest

from app.engine.actions import read_line
from app.engine.game import begin
from app.help.hints import Gain, next_card
from app.solver.analysis import Analysis, Verdict
from tests.support.pages import select, text
from tests.support.playing import start
from tests.support.records import POSITIONS, ending_with, position_of

TRAP = POSITIONS["trap"]


def hint(game):
    return text(game.ask("hint"), "#notice")


@pytest.mark.parametrize(
    ("piles", "line", "point"),
    [
        ({"t1": "KS", "t2": "KH"}, "t1-f", Gain.OPENS_A_SPACE),
        ({"t1": "KS", "t2": "KH"}, "t1-t3", None),
        ({"r1": "KD QD"}, "r1-f", Gain.UNCOVERS_A_RESERVE_CARD),
        ({"r1": "KD"}, "r1-f", None),
        (
            {"r1": "QD KD", "w": "QS", "t1": "KS QH", "t2": "KH", "t3": "KC", "t4": "QC"},
            "w-f",
            None,
        ),
        (
            {"r1": "QS KS", "w": "QH", "t1": "KH", "t2": "KD", "t3": "KC QD", "t4": "QC"},
            "t4-t2",
            Gain.OPENS_A_SPACE,
        ),
        (
            {"r1": "KS", "w": "QS", "t1": "KH", "t2": "KD", "t3": "KC QD", "t4": "QC"},
            "w-f",
            Gain.FREES_A_RESERVE_CARD,
        ),
        ({"s": "KS KH KD", "w": "KC QC JC"}, "w-f", Gain.SHIFTS_THE_COUNT),
    ],
)
def test_a_plan_claims_only_what_its_move_achieves(piles, line, point):
    position = position_of({"game": "danish-canfield", "layout": ending_with(**piles)})
    assert next_card(begin(position), read_line(line)).gain is point


def test_a_hint_counts_the_draws_and_names_the_card_only_if_it_has_been_seen(site, client):
    win = read_line("draw draw draw w-f w-t1 w-f t1-f draw w-f")
    site.solver.search = lambda task: Analysis(Verdict.WINNABLE, win)
    game = start(client, "glenwood", layout=ending_with(s="KS 10S QS JS"))
    assert hint(game) == "Hint: Draw 3 times. The card that turns up goes to its foundation."
    game.play("draw", "draw", "draw", "restart")
    assert hint(game) == "Hint: Draw 3 times, then 10♠ to its foundation."


def test_a_hint_warns_when_the_tempting_move_loses(client):
    layout = TRAP["layout"] | {"t1": TRAP["layout"]["t3"], "t3": TRAP["layout"]["t1"]}
    assert hint(start(client, layout=layout)) == (
        "Hint: 10♦ to its foundation. That opens a space."
        " Beware: Q♥ to its foundation loses the game."
    )


def test_a_hint_leaves_a_known_line_for_the_tempting_move_if_that_wins_too(site, client):
    game = start(client, layout=ending_with(t1="KS", r1="KD"))
    site.solver.search = lambda task: Analysis(Verdict.WINNABLE, read_line("t1-t2 r1-f t2-f"))
    game.ask("verdict")
    site.solver.search = lambda task: task.run()
    assert game.analyse().json()["hint"] == "r1-f"


def test_a_move_that_was_rewound_is_not_marked_as_a_hint(client):
    game = start(client, **TRAP).play("t3-f")
    (turn,) = select(game.ask("rewind"), "#turn")
    assert {"data-blamed", "data-shown-card"} & turn.attributes.keys() == {"data-blamed"}
