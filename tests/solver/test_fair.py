"""The fair player does not peek, and its plans do what they say."""

from functools import cache
from random import Random

import pytest

from app.engine.actions import DRAW, Command
from app.engine.catalogue import GAMES, MAIN_GAMES
from app.engine.deal import deal
from app.engine.game import act, begin
from app.engine.knowledge import knowledge_of
from app.engine.piles import STOCK, Area
from app.solver import fair
from app.solver.fair import plan, play_fairly
from app.solver.kernel.binding import Goal, Layout, Search
from app.solver.review.odds import shuffled
from app.solver.solve import MOST_BYTES
from app.solver.weights import weights_for
from tests.engine.sampling import each_table
from tests.engine.shapes import name_of
from tests.support.records import POSITIONS, position_of

WIDTH = 6


@pytest.fixture(autouse=True)
def _in_a_hurry(monkeypatch):
    monkeypatch.setattr(fair, "BEAM_WIDTH", WIDTH)
    monkeypatch.setattr(fair, "STATES_FOR_A_WIN", 3000)


@cache
def stages(rules, seed="fair"):
    """Each plan of a game, with the engine's own record of the game before it and after."""
    game, found = begin(deal(rules, seed)), []
    for one in play_fairly(game.opening).plans:
        games = [game]
        for move in one.line:
            games.append(game := act(game, move))
        found.append((one, games))
    assert found
    return found


@each_table
def test_shuffling_the_unseen_cards_at_any_point_changes_no_choice_up_to_there(rules):
    played, random = stages(rules), Random(name_of(rules))
    for index in random.sample(range(len(played)), min(2, len(played))):
        game = played[index][1][0]
        other = shuffled(game.opening, game.seen, random)
        assert other != game.opening or len(rules.cards) - len(game.seen) < 4
        plans = play_fairly(other).plans
        assert plans[: index + 1] == tuple(one for one, _ in played[: index + 1])


@each_table
def test_a_plan_achieves_its_goal_and_shows_a_card_only_with_its_last_move(rules):
    for (goal, line), (first, *_, last), games in ((p, g, g) for p, g in stages(rules)):
        assert games[-2].seen == first.seen
        shown = last.seen - first.seen
        from_stock = shown & set(first.position[STOCK])
        assert {
            Goal.TURN_THE_STOCK: line[-1] == DRAW and from_stock,
            Goal.FREE_THE_RESERVE: shown and not from_stock,
            Goal.SCORE: not shown and last.position.score > first.position.score,
            Goal.WIN: last.position.is_won,
        }[goal]


@each_table
def test_the_rehearsal_that_weights_are_fitted_on_is_the_same_game(rules):
    before_the_end = [games[0] for one, games in stages(rules) if one.goal is Goal.WIN]
    game = next(iter(before_the_end), stages(rules)[-1][1][-1])
    with Search(None, MOST_BYTES) as search:
        layout, promise = Layout(game.opening), weights_for(rules).promise
        unknown, progress = search.start_after_rehearsal(layout, promise, WIDTH), search.run(0)
    assert unknown == len(rules.cards) - len(game.seen)
    if unknown or before_the_end:
        in_reserve = (
            len(cards) for p, cards in game.position.piles.items() if p.area is Area.RESERVES
        )
        assert (progress.most_home, progress.fewest_in_reserve) == (
            game.position.score,
            sum(in_reserve),
        )


@pytest.mark.parametrize("rules", MAIN_GAMES, ids=name_of)
def test_it_wins_most_deals_of_a_main_game_even_in_a_hurry(rules):
    assert sum(play_fairly(deal(rules, f"fair-{number}")).is_won for number in range(20)) >= 12


def test_it_remembers_cards_that_were_turned_and_taken_back():
    game = begin(deal(GAMES["danish-canfield"], "1"))
    for action in DRAW, DRAW, Command.RESTART:
        game = act(game, action)
    known = knowledge_of(game.position, game.seen)
    assert known.piles[STOCK] == (None,) * 22 + game.position[STOCK][-6:]
    assert plan(known) == (Goal.TURN_THE_STOCK, (DRAW,) * 3)


def test_once_nothing_is_unknown_it_is_the_solver():
    trap = position_of(POSITIONS["trap"])
    goal, line = plan(knowledge_of(trap, set(trap.rules.cards)))
    assert (goal, str(line[0])) == (Goal.WIN, "t1-f")


def test_it_makes_no_move_in_a_dead_position_that_has_legal_ones():
    shuttle = position_of(POSITIONS["shuttle"])
    assert plan(knowledge_of(shuttle, set(shuttle.rules.cards))) == (Goal.NOTHING, ())
