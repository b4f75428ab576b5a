"""Every lesson, played through the engine, and the truth of what it says."""

from collections import Counter

import pytest

from app.engine.actions import DRAW, Command, Draws, read_action
from app.engine.cards import read_card
from app.engine.catalogue import MAIN_GAMES
from app.engine.deal import deal
from app.engine.errors import Illegal
from app.engine.game import act
from app.engine.legality import building_objection, legal_moves
from app.engine.moves import draws, play
from app.engine.seen_stock import seen_stock
from app.engine.view import Status, view
from app.lessons import danish_canfield as danish
from app.lessons import glenwood
from app.lessons.courses import COURSES
from app.lessons.words import Wrong
from app.solver.analysis import Verdict
from app.solver.solve import solve

each_lesson = pytest.mark.parametrize(
    "lesson",
    [lesson for course in COURSES.values() for lesson in course],
    ids=lambda lesson: f"{lesson.opening.rules.name}: {lesson.title.template}",
)


def at(lesson, step):
    return lesson.game_at(step).position


def on_offer(lesson, step):
    places = seen_stock(lesson.game_at(step)).places if lesson.shows_stock else ()
    return legal_moves(at(lesson, step)) + [place.action for place in places if place.action]


def marks(lesson, step):
    """The seen stock's places, by their cards."""
    return {place.card.code: place for place in seen_stock(lesson.game_at(step)).places}


def playing(lesson, step):
    return {code: place.draws for code, place in marks(lesson, step).items() if place.plays}


def moves_of(position, source):
    return {str(move) for move in legal_moves(position) if move.source == source}


def after_wrong_moves(lesson, step, saying):
    """The positions that the moves with this reason would have led to."""
    wrong = lesson.steps[step].wrong
    (moves,) = [moves for moves, reason in wrong.items() if saying in str(reason)]
    return [play(at(lesson, step), read_action(move)) for move in moves.split()]


def test_each_main_game_has_five_to_seven_lessons():
    assert tuple(COURSES) == MAIN_GAMES
    assert all(5 <= len(course) <= 7 for course in COURSES.values())


@each_lesson
def test_a_lesson_takes_its_right_move_and_no_other(lesson):
    assert lesson.steps
    for number, step in enumerate(lesson.steps):
        assert view(lesson.game_at(number)).status is Status.PLAYING
        answers = {str(m): lesson.answer(number, m) for m in on_offer(lesson, number)}
        assert answers.pop(step.right) == number + 1
        assert all(isinstance(answer, Wrong) for answer in answers.values())
        for moves, reason in step.wrong.items():
            assert {answers[move] for move in moves.split()} == {reason}


@each_lesson
def test_a_lesson_names_only_cards_that_are_in_sight(lesson):
    for number, step in enumerate(lesson.steps):
        named = {
            card for said in (step.task, *step.wrong.values()) for card in said.values.values()
        }
        position = at(lesson, number)
        assert named <= {*position.face_up_cards(), *(position["s"] if lesson.shows_stock else ())}


@each_lesson
def test_a_lesson_looks_like_a_real_game(lesson):
    opening, dealt = lesson.opening, deal(lesson.opening.rules, "1")
    assert len(opening["s"] + opening["w"]) <= len(dealt["s"] + dealt["w"])
    assert all(opening[pile] for pile in dealt.rules.foundations if dealt[pile])


@pytest.mark.parametrize(
    ("lesson", "step", "move", "reason"),
    [
        (danish.BUILDING, 1, "r1-t1", "The 7♣ needs a red 8."),
        (
            danish.PILE_OR_CARD,
            0,
            "t1-t3:2",
            "Move either the whole pile or its exposed card alone.",
        ),
        (glenwood.BASE, 0, "draw", "First choose the base"),
        (glenwood.WHOLE_PILES, 1, "t1-t3", "Only a whole pile moves within the tableau."),
        (glenwood.SPACES, 0, "t1-t2", "Tableau cards never enter a space in this game."),
        (
            glenwood.SPACES,
            0,
            "w-t2",
            "A space takes a waste card only once the reserves are empty.",
        ),
    ],
)
def test_an_illegal_move_gets_the_engines_reason(lesson, step, move, reason):
    answer = lesson.answer(step, read_action(move))
    assert isinstance(answer, Illegal)
    assert str(answer).startswith(reason)


def test_a_foundation_may_be_named_by_its_suit():
    assert danish.BUILDING.answer(0, read_action("W-fH")) == 1


def test_undo_and_restart_go_back_and_no_command_plays_for_the_learner():
    answers = {command: danish.COUNT.answer(4, command) for command in Command}
    assert (answers.pop(Command.UNDO), answers.pop(Command.RESTART)) == (3, 0)
    assert all(isinstance(answer, Wrong) for answer in answers.values())
    assert str(danish.COUNT.answer(0, Command.UNDO)) == "There is nothing to undo."
    assert str(danish.COUNT.answer(5, DRAW)) == "This lesson is done."


@pytest.mark.parametrize(
    ("lesson", "step", "pile", "host"),
    [
        (danish.BUILDING, 0, "fH", "AH"),
        (danish.BUILDING, 1, "t1", "8S"),
        (danish.RESERVE, 0, "t2", "9C"),
        (glenwood.BASE, 2, "fS", "5S"),
        (glenwood.BUILDING, 0, "t1", "8S"),
        (glenwood.WRAPPING, 0, "t3", "AS"),
        (glenwood.WRAPPING, 1, "fD", "KD"),
    ],
)
def test_the_right_move_lands_on_the_card_that_is_named(lesson, step, pile, host):
    assert (at(lesson, step)[pile][-1].code, at(lesson, step + 1)[pile][-2].code) == (host, host)


@pytest.mark.parametrize(("lesson", "card"), [(danish.PILE_OR_CARD, "4H"), (danish.SPACES, "4D")])
def test_only_the_right_move_uncovers_the_card(lesson, card):
    for position in after_wrong_moves(lesson, 0, "still be covered"):
        assert card not in [
            position[pile][-1].code for pile in position.rules.tableau if position[pile]
        ]
    assert at(lesson, 1)["t1"][-1].code == at(lesson, 2)[f"f{card[1]}"][-1].code == card


def test_the_reserve_is_emptied_and_the_waste_comes_round_again():
    assert at(danish.RESERVE, 3)["r1"] == ()
    assert "8D" in [position["w"][-1].code for position in draws(danish.RESERVE.opening)]


def test_any_other_card_in_the_space_leaves_the_three_nowhere_to_go():
    for position in after_wrong_moves(danish.SPACES, 0, "nowhere to go"):
        assert position["t1"][-1].code == "3C"
        assert moves_of(position, "t1") == set()


def test_a_king_fits_an_ace_but_needs_a_space():
    opening = danish.KINGS.opening
    assert not building_objection(opening.rules.building, read_card("KS"), onto=read_card("AH"))
    assert (opening["r1"][-1].code, moves_of(opening, "r1")) == ("KS", set())
    for position in after_wrong_moves(danish.KINGS, 1, "still block"):
        assert position["r1"][-1].code == "KS"


def test_six_cards_show_the_same_two_and_five_carry_over_to_the_nine():
    for step in 0, 1:
        position = at(danish.COUNT, step)
        assert len(position["s"] + position["w"]) == 6
        assert {drawn["w"][-1].code for drawn in draws(position)} == {"JS", "QC"}
    assert (len(at(danish.COUNT, 2)["w"]), at(danish.COUNT, 2)["s"]) == (5, ())
    assert len(at(danish.COUNT, 3)["s"]) == 2
    assert at(danish.COUNT, 4)["w"][-1].code == "9H"


def test_the_base_is_the_rank_that_shows_most():
    opening = glenwood.BASE.opening
    shown = Counter(card.rank.index for card in opening.face_up_cards())
    assert [shown[opening[pile][-1].rank.index] for pile in opening.rules.reserves] == [1, 3, 1, 1]
    assert [rank for rank, count in shown.items() if count >= 3] == ["5"]
    assert at(glenwood.BASE, 1).base_rank.index == "5"


@pytest.mark.parametrize(
    ("lesson", "step"),
    [(danish.SPACES, 2), (danish.KINGS, 1), (glenwood.WHOLE_PILES, 2), (glenwood.SPACES, 2)],
)
def test_a_space_opens_where_one_is_promised(lesson, step):
    before, after = at(lesson, step - 1), at(lesson, step)
    assert all(before[pile] for pile in before.rules.tableau)
    assert not all(after[pile] for pile in after.rules.tableau)


def test_the_waste_enters_a_space_once_the_reserves_are_empty():
    assert not at(glenwood.SPACES, 2).has_reserve_cards
    assert moves_of(at(glenwood.SPACES, 2), "w") == {"w-t3"}


def test_the_redeal_buries_the_top_card_and_is_the_only_one():
    (hasty,) = after_wrong_moves(glenwood.REDEAL, 0, "last")
    assert (glenwood.REDEAL.opening["s"], hasty["s"][0].code) == ((), "8D")
    assert [at(glenwood.REDEAL, step).redeals_left for step in range(3)] == [1, 1, 0]


def test_only_a_lesson_on_the_seen_stock_takes_several_draws():
    assert str(danish.COUNT.answer(2, Draws(2))) == "A lesson takes one move at a time."
    for too_few_or_many in DRAW, Draws(3):
        assert str(danish.SEEN_STOCK.answer(0, too_few_or_many)).endswith("in the row below.")
    assert isinstance(glenwood.SECOND_PASS.answer(0, Draws(7)), Illegal)


def test_playing_the_eight_shifts_the_count_so_that_the_jack_comes_up():
    lesson = danish.SEEN_STOCK
    assert (marks(lesson, 0)["JD"].fits, playing(lesson, 0)) == (True, {"8C": 2})
    assert [place.draws is not None for place in marks(lesson, 2).values()] == [True] * 8
    assert playing(lesson, 2)["JD"] == 3


def test_the_nine_hides_the_queen_and_gets_stuck_but_the_queen_brings_up_the_nine_and_wins():
    lesson = danish.SEEN_STOCK
    assert (len(marks(lesson, 4)), playing(lesson, 4)) == (7, {"9S": 1, "QD": 6})
    drawn = act(lesson.game_at(4), DRAW)
    assert moves_of(drawn.position, "w") == {"w-f"}
    hasty = act(drawn, read_action("w-f"))
    assert "QD" not in [position["w"][-1].code for position in draws(hasty.position)]
    assert view(hasty).status is Status.STUCK
    assert playing(lesson, 6)["9S"] == 0
    assert solve(at(lesson, 6)).verdict is Verdict.WINNABLE


def test_the_first_red_seven_loses_the_last_pass_and_the_second_wins_it():
    lesson = glenwood.SECOND_PASS
    assert (lesson.opening.redeals_left, playing(lesson, 0)) == (0, {"7D": 2, "7H": 5, "5H": 6})
    hasty = act(act(lesson.game_at(0), Draws(2)), read_action("w-t1"))
    buried = act(hasty, Draws(3)).position
    assert ([card.code for card in buried["w"][-2:]], moves_of(buried, "w")) == (
        ["6H", "7H"],
        set(),
    )
    assert solve(hasty.position).verdict is Verdict.LOST
    assert at(lesson, 5)["fH"][-1].code == "6H"
    assert solve(at(lesson, 5)).verdict is Verdict.WINNABLE
