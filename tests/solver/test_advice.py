"""Hints come from the fair player where they can, name no unseen card, and lead to the win."""

import json
from functools import cache, reduce
from random import Random

import pytest

from app.engine.actions import DRAW, Command, read_line
from app.engine.cards import DECK, read_card
from app.engine.catalogue import GAMES, MAIN_GAMES
from app.engine.deal import deal
from app.engine.game import act, begin
from app.engine.legality import legal_moves
from app.engine.moves import play_line
from app.help.hints import tell
from app.solver import advice, fair
from app.solver.advice import Advise, HintLine
from app.solver.analysis import UNDECIDED, Analysis, Verdict, wins_along
from app.solver.fair import play_fairly
from app.solver.kernel.binding import Goal
from app.solver.questions import Priority, Question, ran_out_of_time
from app.solver.review.odds import shuffled
from app.solver.solve import glance, solve
from app.solver.stretches import joined
from tests.engine.sampling import each_game
from tests.engine.shapes import name_of
from tests.support.records import POSITIONS, ending_with, position_of

DANISH = GAMES["danish-canfield"]
each_main_game = pytest.mark.parametrize("rules", MAIN_GAMES, ids=name_of)


@pytest.fixture(autouse=True)
def _in_a_hurry(monkeypatch):
    """Searches count states here, so that a slow machine gets the same hints."""
    monkeypatch.setattr(fair, "BEAM_WIDTH", 6)
    monkeypatch.setattr(fair, "STATES_FOR_A_WIN", 3000)
    monkeypatch.setattr(advice, "solve", lambda position, _: glance(position, 3000))


class Hinter:
    """Keeps a game's line and its latest win, as the site does."""

    def __init__(self, start=None, win=()):
        self.hint_line, self.start, self.win = None, start, win

    def win_from(self, game):
        return wins_along(self.start, self.win).get(game.position.faces(), ()) if self.win else ()

    def __call__(self, game):
        if game.position.is_won:
            return None
        if self.hint_line and (hint := self.hint_line.next_in(game)):
            return hint
        analysis, hint_line, _ = advise(game, self.win_from(game))
        if analysis.line:
            self.start, self.win = game.position, analysis.line
            assert play_line(game.position, analysis.line)[-1].is_won
            assert analysis.line[: len(line := joined(hint_line.stretches))] == line
        self.hint_line = hint_line
        return hint_line and hint_line.next_in(game)


def advise(game, win=(), seconds=1):
    return Advise(game.position, game.seen, win, seconds).run()


def follow(game, hinter=None, most=1000, moves_of_each=None):
    """No hint is given twice with the same cards seen."""
    hinter, hints, met = hinter or Hinter(), [], set()
    while len(hints) < most and (hint := hinter(game)):
        assert (game.position, game.seen) not in met
        met.add((game.position, game.seen))
        hints.append((game, hint))
        game = reduce(act, hint.stretch.line[:moves_of_each], game)
    return game, hints


@cache
def first_deal(rules, *, fair_player_wins):
    openings = (deal(rules, f"advice-{number}") for number in range(100))
    return next(
        opening
        for opening in openings
        if play_fairly(opening).is_won == fair_player_wins and glance(opening, 3000).line
    )


@pytest.mark.parametrize(
    ("rules", "solver_decides"), [(DANISH, True), (DANISH, False), (GAMES["glenwood"], True)]
)
def test_hints_alone_win_what_the_fair_player_wins_and_all_are_fair(
    rules, solver_decides, monkeypatch
):
    if not solver_decides:
        monkeypatch.setattr(advice, "solve", lambda *_: UNDECIDED)
    end, hints = follow(begin(first_deal(rules, fair_player_wins=True)))
    assert end.position.is_won
    assert all(hint.is_fair for _, hint in hints)


@each_main_game
def test_where_the_fair_player_would_lose_the_solver_steps_in_and_then_hands_back(rules):
    end, hints = follow(begin(first_deal(rules, fair_player_wins=False)))
    fairness = [hint.is_fair for game, hint in hints if len(game.seen) < 52]
    assert end.position.is_won
    assert True in fairness[fairness.index(False) :]


@each_main_game
def test_hints_still_win_after_undos_restarts_and_the_players_own_moves(rules):
    random, hinter = Random(rules.name), Hinter()
    game = begin(first_deal(rules, fair_player_wins=True))
    for stray in Command.UNDO, "own", Command.RESTART, "own", Command.UNDO:
        game, _ = follow(game, hinter, most=9, moves_of_each=1)
        game = act(game, random.choice(legal_moves(game.position)) if stray == "own" else stray)
        if not hinter(game):
            game = act(game, Command.UNDO)
    assert follow(game, hinter)[0].position.is_won


@each_game
def test_a_plan_ends_where_a_card_turns_up_and_a_fair_one_owes_nothing_to_unseen_cards(
    rules, monkeypatch
):
    monkeypatch.setattr(advice, "solve", lambda *_: UNDECIDED)
    monkeypatch.setattr(advice, "play_fairly", lambda position, _: fair.FairGame((), position))
    _, hints = follow(begin(opening := deal(rules, "advice")), most=18)
    for game, hint in hints:
        assert reduce(act, hint.stretch.line[:-1], game).seen == game.seen
    index = len(hints) // 2
    other = shuffled(opening, hints[index][0].seen, Random(1))
    _, others = follow(begin(other), most=index + 1)
    assert [hint for _, hint in others] == [hint for _, hint in hints[: index + 1]]
    assert tell(*others[-1], None) == tell(*hints[index], None)


def test_a_known_win_is_not_left_for_a_plan_that_is_undecided(monkeypatch):
    monkeypatch.setattr(advice, "solve", lambda *_: UNDECIDED)
    opening = first_deal(DANISH, fair_player_wins=False)
    hinter = Hinter(opening, solve(opening, most_states=3000).line)
    assert follow(begin(opening), hinter)[0].position.is_won


def test_with_nothing_decided_the_fair_plan_is_given_and_more_time_is_asked_for(monkeypatch):
    monkeypatch.setattr(advice, "solve", lambda *_: UNDECIDED)
    game = begin(first_deal(DANISH, fair_player_wins=False))
    analysis, hint_line, is_settled = advise(game)
    assert (analysis, is_settled) == (UNDECIDED, False)
    assert hint_line.next_in(game) == (("see_the_stock", (DRAW,)), True)


def test_a_short_turn_leaves_the_fair_players_whole_game_to_a_long_one(monkeypatch):
    monkeypatch.setattr(advice, "solve", lambda *_: UNDECIDED)
    game = begin(first_deal(DANISH, fair_player_wins=True))
    task = Advise(game.position, game.seen, (), 2)
    turns = Question(task, Priority.PLAYER, None).turns()
    assert [ran_out_of_time(turn.run()) for turn in turns] == [True, True, False]


def test_a_fair_plan_that_keeps_to_the_known_win_needs_no_search(monkeypatch):
    opening = first_deal(DANISH, fair_player_wins=True)
    monkeypatch.delattr(advice, "solve")
    assert advise(begin(opening), play_fairly(opening).line).hint_line.is_fair


def test_a_hint_that_looked_goes_as_far_as_the_first_card_that_it_moves():
    position = position_of({"game": "glenwood", "layout": ending_with(s="KS JS QS")})
    win, seen = read_line("draw draw w-f w-f draw w-f"), frozenset(DECK) - {read_card("KS")}
    assert joined(advice.along_win(position, seen, win).hint_line.stretches) == win[:3]


def test_the_trap_is_avoided():
    game = begin(position_of(POSITIONS["trap"]))
    _, hint_line, is_settled = advise(game)
    assert (str(hint_line.next_in(game).stretch.line[0]), is_settled) == ("t1-f", True)


def test_where_the_fair_player_has_no_plan_the_solver_gives_the_hint(monkeypatch):
    monkeypatch.setattr(advice, "plan", lambda _: fair.Plan(Goal.NOTHING, ()))
    game = begin(position_of(POSITIONS["trap"]))
    assert advise(game).hint_line.next_in(game).is_fair is False


def test_a_lost_position_gets_no_hint():
    game = begin(position_of(POSITIONS["shuttle"]))
    assert advise(game) == (Analysis(Verdict.LOST), None, True)


def test_a_stored_hint_line_tells_seen_twins_from_unseen_ones():
    game = act(act(begin(deal(GAMES["double-canfield"], "1")), DRAW), Command.UNDO)
    hint_line = advise(game).hint_line
    stored = HintLine.from_json(game.opening.rules, json.loads(json.dumps(hint_line.to_json())))
    assert stored.next_in(game) == hint_line.next_in(game)
    assert stored.next_in(game).stretch.line == (DRAW, DRAW)
    assert stored.next_in(begin(game.opening)) is None
