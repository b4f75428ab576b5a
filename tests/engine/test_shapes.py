"""Tables with six piles, and with two decks."""

from random import Random

import pytest

from app.engine.actions import DRAW, write_line
from app.engine.cards import Rank, write_cards
from app.engine.catalogue import GAMES
from app.engine.deal import deal, shuffle
from app.engine.errors import Illegal, Unreadable
from app.engine.finish import finishing_line
from app.engine.game import begin
from app.engine.layout import read_layout, write_layout
from app.engine.moves import play_line
from app.engine.piles import HOME
from app.engine.rules import Shows
from app.engine.view import view
from tests.engine.playing import after, piles, reachable
from tests.engine.shapes import SIX_PILES, ending_of, made_up

OPEN = made_up("open", decks=2, base=Rank.ACE, reserve_count=3, reserve_shows=Shows.ALL)
CLUBS = " ".join(rank + "C" for rank in "A23456789TJQK")


def ending(rules, **given):
    return begin(read_layout(rules, ending_of(rules, **given)))


def test_six_piles_are_dealt_and_played_on_and_a_seventh_is_not():
    opening = deal(SIX_PILES, "1")
    assert [len(opening[f"t{number}"]) for number in range(1, 7)] == [1] * 6
    assert len(opening["s"] + opening["w"]) == 52 - 4 - 13 - 6

    game = ending(SIX_PILES, t5="QH", t6="KS", t1="KH")
    assert piles(after(game, "t5-t6"))["t6"] == "KS QH"
    with pytest.raises(Illegal, match="no pile t7"):
        after(game, "t5-t7")


def test_two_decks_are_shuffled_together():
    assert write_cards(shuffle(GAMES["demon"].cards, "1")[:7]) == "4S KS JS 6S 7C 5H 5D"
    opening = deal(GAMES["demon"], "1")
    assert write_cards(opening["r1"][:7]) == "4S KS JS 6S 7C 5H 5D"
    assert (len(opening["r1"]), len(opening["s"] + opening["w"]), opening.score) == (40, 55, 1)


def test_placed_aces_start_all_eight_foundations():
    dealt = write_layout(deal(OPEN, "1").piles)
    assert [dealt[f"f{suit}{n}"] for suit in "CS" for n in ("", "2")] == ["AC", "AC", "AS", "AS"]


@pytest.mark.parametrize("target", ["f", "fC", "fC2"])
def test_a_card_goes_to_the_first_foundation_that_takes_it_and_a_full_one_takes_no_more(target):
    game = ending(OPEN, t1="KC", t2="KC")
    assert sorted(move for move in map(str, view(game).legal) if "-f" in move) == ["t1-f", "t2-f"]
    game = after(game, f"t2-{target}")
    assert (piles(game)["fC"], view(game).score, view(game).status) == (CLUBS, 103, "playing")
    game = after(game, f"t1-{target}")
    assert (piles(game)["fC2"], view(game).score, view(game).status) == (CLUBS, 104, "won")


def test_a_full_foundation_does_not_go_round_to_its_base_again():
    game = ending(OPEN, r1=CLUBS[3:], t1="AC")
    moved = piles(after(game, "t1-f"))
    assert (moved["fC"], moved["fC2"]) == (CLUBS, "AC")
    with pytest.raises(Illegal, match="needs the A♣ first"):
        after(game, "r1-f")


def test_the_second_foundation_may_be_the_longer():
    layout = ending_of(OPEN, t1="KC", t2="KC", t3="QC")
    layout["fC"], layout["fC2"] = layout["fC2"], layout["fC"]
    assert piles(after(begin(read_layout(OPEN, layout)), "t1-f"))["fC2"] == CLUBS


@pytest.mark.parametrize(
    ("changed", "reason"),
    [
        ({"t2": "KC"}, "KC once too often"),
        ({"t1": ""}, "lacks KC."),
        ({"t1": "", "fC": "KC"}, "lacks"),
    ],
)
def test_a_layout_of_two_decks_has_each_card_twice(changed, reason):
    with pytest.raises(Unreadable, match=reason):
        read_layout(OPEN, ending_of(OPEN, t1="KC") | changed)


def test_a_foundation_holds_one_suit_of_one_deck_and_no_more():
    layout = ending_of(OPEN, t1=CLUBS[-2:], r1=CLUBS[3:-3]) | {"fC": f"{CLUBS} AC", "fC2": ""}
    with pytest.raises(Unreadable, match="fC may hold at most 13 cards"):
        read_layout(OPEN, layout)


@pytest.mark.parametrize(("useful", "idle"), [("r1", "r2"), ("r2", "r1")])
def test_finish_sends_home_the_twin_that_frees_the_way(useful, idle):
    game = ending(OPEN, **{useful: "KC KC JC QC", idle: "QC"}, t1="KD")
    # A card with no rival for its place goes before either.
    assert write_line(finishing_line(game.position, game.seen)[:2]) == f"t1-f {useful}-f"
    assert view(after(game, "finish")).status == "won"


def test_finish_with_twins_agrees_with_trying_every_order():
    random, answers = Random(1), []
    cards = ["9C", "TC", "JC", "JC", "QC", "QC", "KC", "KC", "QD", "KD", "KD"]
    for _ in range(150):
        held = dict.fromkeys(("w", "r1", "r2", "r3"), "")
        for card in sorted(cards, key=lambda c: random.gauss("KQJT9".index(c[0]), 1.5)):
            held[random.choice(list(held))] += f" {card}"
        position = ending(OPEN, **held).position
        line = finishing_line(position, set(position.face_up_cards()))
        homeward = reachable(position, lambda move: move.target == HOME)
        assert (bool(line) and DRAW not in line) == any(end.is_won for end in homeward)
        assert not line or play_line(position, line)[-1].is_won
        answers.append(bool(line))
    assert 20 < sum(answers) < 130


def test_seeing_one_twin_does_not_see_the_other():
    rules = made_up("blocked", decks=2, base=Rank.ACE, tableau_count=3, draw_size=1, redeals=0)
    game = ending(rules, s="KC", w="KC", r1="QC QC QD QD QH QH KH", t1="KH", t2="KD", t3="KD")
    assert view(game).legal == [DRAW]
    assert view(game).status == "playing"
    assert view(after(game, "draw undo")).status == "stuck"


def test_twins_have_ids_of_their_own_that_follow_them():
    game = ending(OPEN, t1="KC", t2="KC")
    (first,), (second,) = view(game).piles["t1"], view(game).piles["t2"]
    assert first.face == second.face
    assert first.id != second.id
    assert view(after(game, "t2-t3")).piles["t3"] == (second,)
