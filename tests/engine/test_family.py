"""What recorded games cannot show of money, hidden reserves, full piles, refills and twins."""

import pytest

from app.engine.actions import write_line
from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.engine.errors import Illegal, Unreadable
from app.engine.safety import collecting_line
from app.engine.view import view
from tests.engine.playing import after, game_of, legal, piles
from tests.engine.shapes import ending_of
from tests.support.records import layout_with


def ending(game, redeals_used=0, **given):
    return game_of(game, ending_of(GAMES[game], **given), redeals_used=redeals_used)


def tableau(*held):
    return {f"t{number}": cards for number, cards in enumerate(held, start=1)}


def collected(game):
    return write_line(collecting_line(game.position))


EIGHT_PILES = tableau("2C", "9C", "5D", "9D", "5H", "9H", "5S", "9S")


def test_casino_money_follows_the_position():
    game = game_of("casino-canfield", layout_with(fC="AC", w="3C", t1="2C"))
    sums = {"": -47, "t1-f w-f": -37, "t1-f w-f undo": -42, "t1-f undo redo": -42}
    sums |= {"t1-f w-f restart": -47, "draw": -47}
    assert {actions: view(after(game, actions)).money for actions in sums} == sums


def test_casino_is_ahead_from_the_eleventh_card_and_a_win_pays_no_bonus():
    ten = " ".join(rank + "C" for rank in "A23456789T")
    game = game_of("casino-canfield", layout_with(fC=ten, t1="JC"))
    assert (view(game).money, view(after(game, "t1-f")).money) == (-2, 3)
    won = view(after(ending("casino-canfield", t1="KS"), "t1-f"))
    assert (won.money, won.score) == (208, 52)


def test_no_other_game_has_money():
    with_money = [name for name, rules in GAMES.items() if deal(rules, "1").money is not None]
    assert with_money == ["casino-canfield"]


def test_undoing_a_redeal_gives_canfield_rush_its_larger_draw_back():
    game = game_of("canfield-rush", layout_with("w", fC="AC"))
    assert [view(after(game, line)).draw_size for line in ("", "draw", "draw undo")] == [3, 2, 3]


def test_a_card_that_comes_up_only_in_a_smaller_draw_keeps_canfield_rush_going():
    given = {"w": "8S 9S TS", "r1": "QC QD QH QS JS", **tableau("KC", "KD", "KH", "KS")}
    assert view(ending("canfield", **given)).status == "stuck"
    assert view(ending("canfield-rush", **given)).status == "playing"
    assert view(ending("canfield-rush", 2, **given)).status == "stuck"


@pytest.mark.parametrize(
    ("game", "given"),
    [
        ("eagle-wing", {"fC": "AC", "t1": "2H AH KH"}),
        ("gate", {"w": "7H", "t1": "9S 8H"}),
        ("gate", {"r1": "3C 4C 5C 6C 7C", **EIGHT_PILES}),
        ("duke", {"r4": "3C 4C 5C", "t1": "2S AH"}),
    ],
    ids=["three in a pile", "a space beside a waste", "nothing home", "a space beside a reserve"],
)
def test_a_valid_layout_is_read_as_it_is(game, given):
    assert given.items() <= piles(game_of(game, layout_with(**given))).items()


@pytest.mark.parametrize(
    ("game", "given", "reason"),
    [
        ("eagle-wing", {"fC": "AC", "t1": "9H 8H 7H 6H"}, "t1 may hold at most 3 cards."),
        ("eagle-wing", {"fC": "AC", "r1": "7H"}, "t1 is empty, but the reserve would"),
        ("eagle-wing", {"t1": "9H"}, "needs a base card"),
        ("gate", {**EIGHT_PILES, "r2": "7H", "t8": ""}, "t8 is empty, but the reserve would"),
        ("gate", {**EIGHT_PILES, "r2": "3C 4C 5C 6C 7C 8C"}, "r2 may hold at most 5 cards."),
        ("gate", {"t1": "AS KH"}, "In t1, KH may not lie on AS."),
        ("duke", {"t1": "AS KH"}, "In t1, KH may not lie on AS."),
        ("duke", {"fC": "2C"}, "fC has 2C where AC belongs."),
        ("duke", {"t5": "7H"}, "This game has no pile t5."),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_invalid_layout_names_its_fault(game, given, reason):
    with pytest.raises(Unreadable, match=reason):
        game_of(game, layout_with(**given))


def eagle_wing(reserve):
    return game_of("eagle-wing", layout_with(fC="AC", r1=reserve, **EIGHT_PILES))


def test_eagle_wings_reserve_tells_nothing_even_when_its_top_card_would_fit():
    games = [eagle_wing(reserve) for reserve in ("KS 8C AD", "AD KS 8C", "8C AD KS")]
    assert view(games[0]).piles["r1"] == (None,) * 3
    assert view(games[0]) == view(games[1]) == view(games[2])
    for game in games:
        assert game.seen.isdisjoint(game.position["r1"])
        for action in "r1-f", "r1-t2":
            with pytest.raises(Illegal, match="The reserve only fills spaces"):
                after(game, action)


def test_eagle_wings_last_reserve_card_turns_up_and_plays_or_refills():
    game = after(eagle_wing("8C 3C"), "t1-f")
    assert [card.code for card in view(game).piles["r1"]] == ["8C"]
    assert game.seen >= {*game.position["r1"], *game.position["t1"]}
    assert piles(after(game, "r1-t2"))["t2"] == "9C 8C"
    assert piles(after(game, "t1-f"))["t1"] == "8C"
    assert view(after(game, "undo")).piles["r1"] == (None, None)


def test_finish_and_collect_reach_eagle_wings_reserve_only_through_refills():
    table = tableau("JC", "KC", "KD", "KH", "KS", "QD", "QH", "QS")
    game = ending("eagle-wing", r1="JD JH QC", **table)
    assert not view(game).can_finish
    assert collected(game).startswith("t1-f t1-f r1-f t1-f")
    assert view(after(game, "t1-f t1-f restart finish")).status == "won"


@pytest.mark.parametrize(("clubs", "status"), [("QC JC TC", "stuck"), ("JC TC", "playing")])
def test_a_full_pile_is_no_way_out(clubs, status):
    table = tableau(clubs, "KD", "KH", "KS", "JD", "JH", "JS", "8D")
    buried = "7D 9D TD TH TS QD QH QS KC 8C" + ("" if "QC" in clubs else " QC")
    assert view(ending("eagle-wing", 2, w=f"{buried} 9C", **table)).status == status


def test_a_pile_that_gate_refills_from_the_waste_is_a_way_out():
    table = tableau("KC", "QD", "KD", "KH", "9C", "9D", "9H", "9S")
    game = ending("gate", w="8C 8D 8H 8S TC TD TH TS JC JD JH QC QH QS KS JS", **table)
    game = after(game, "w-t2")
    assert legal(game) == {"t2-t1:2"}
    assert view(game).status == "playing"
    assert piles(after(game, "t2-t1:2"))["t2"] == "KS"


def test_a_gate_space_that_found_no_waste_stays_free_until_it_is_emptied_again():
    game = after(ending("gate", s="KC QC", t1="KS", t2="KH"), "t1-f draw")
    assert (piles(game)["t1"], piles(game)["w"]) == ("", "QC")
    game = after(game, "t2-t1")
    assert (piles(game)["t2"], piles(game)["w"]) == ("QC", "")
    assert piles(after(game, "draw t1-f"))["t1"] == "KC"


def test_collect_leaves_gate_a_lone_card_to_time_a_refill_until_the_stock_is_gone():
    table = {"t1": "KS QH", "t2": "QD"}
    assert collected(ending("gate", s="KD KH", **table)) == "t1-f"
    assert collected(ending("gate", s="KD", w="KH KS")) == ""
    assert collected(ending("gate", w="KD KH", **table)) == "t1-f w-f t1-f t2-f t1-f"


def test_finish_follows_gates_refills_from_the_waste():
    game = ending("gate", w="QC KC", t1="KS")
    assert write_line(after(game, "finish").line()) == "t1-f w-f t1-f"


def test_collect_leaves_a_card_that_might_take_the_place_its_twin_needs():
    # Only the higher foundation wants a Q♣, and the other Q♣ covers the J♣.
    game = ending("variegated-canfield", r1="KC KC JC QC", **tableau("QC", "KD", "KD", "KH", "KH"))
    assert {"r1-f", "t1-f"} <= legal(game)
    assert collected(game) == ""
    assert view(after(game, "finish")).status == "won"


def test_collect_takes_both_twins_when_both_foundations_want_them():
    assert collected(ending("double-canfield", t1="KC", t2="KC")) == "t1-f t2-f"


def test_shuttling_a_card_between_twins_is_stuck():
    table = tableau("KS QH", "KS", "KH", "KH", "KC")
    game = ending("variegated-canfield", r1="JH JH QH QS QS QC QC KC", **table)
    assert legal(game) == {"t1-t2", "t1-t5"}
    assert view(game).status == view(after(game, "t1-t2")).status == "stuck"
