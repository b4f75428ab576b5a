"""`draw:N`, `seek`, and the stock as the player has seen it."""

from itertools import accumulate
from random import Random

import pytest

from app.engine.actions import DRAW, Command, Draws, drawing, read_action, read_logged
from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.engine.errors import Illegal, Unreadable
from app.engine.game import act, begin, most_counted, settle, was_settled_as
from app.engine.layout import read_layout, write_layout
from app.engine.legality import legal_moves, moves_from, objection
from app.engine.moves import play
from app.engine.piles import WASTE
from app.engine.seen_stock import last_flick, seen_stock, write_seen_stock
from app.engine.view import view
from tests.engine.playing import after, game_of, piles
from tests.engine.sampling import each_rule_set, each_table, sample_positions
from tests.engine.shapes import ending_of, name_of
from tests.support.records import POSITIONS, layout_with, position_of


def ending(game, redeals_used=0, **layout):
    return game_of(game, ending_of(GAMES[game], **layout), redeals_used=redeals_used)


def nine_cards():
    """Threes bring up the Q♣, the K♦ and the J♠, which fits. The 9♥ would fit too."""
    tableau = {"t1": "KS QH", "t2": "KC", "t3": "KH", "t4": "TH"}
    return ending("danish-canfield", s="JS JC QS KD TC QD", w="9H JD QC", r1="JH", **tableau)


def outcome(game, action):
    try:
        return act(game, action)
    except Illegal as refusal:
        return str(refusal)


def codes(cards):
    return " ".join(card.code if card else "??" for card in cards)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [(" Draw : 12,", "draw:12"), ("draw:1", "draw"), ("DRAW:100", "draw:100"), ("Seek ", "seek")],
)
def test_they_are_read_as_typed(typed, meant):
    assert str(read_action(typed)) == meant
    assert read_logged(meant) == read_action(typed)


@pytest.mark.parametrize("count", ["", "0", "101", "-2", "2.5", "x", "٣", "2:2", "9" * 5000])
def test_a_bad_count_is_named(count):
    with pytest.raises(Unreadable, match=r"is not a number of draws. .* from 1 to 100"):
        read_action(f"draw:{count}")


def test_draws_are_one_action_and_one_undo_but_each_is_a_move_and_counts_towards_the_limit():
    start = begin(deal(GAMES["danish-canfield"], "1"))
    _, drawn, undone, redone = accumulate(["draw:7", "undo", "redo"], after, initial=start)
    assert drawn.position == redone.position == after(start, "draw " * 7).position
    assert (undone.position, undone.seen) == (start.position, drawn.seen)
    counts = [(game.step, game.moves, game.actions_counted) for game in (drawn, undone, redone)]
    assert counts == [(1, 7, 7), (2, 7, 8), (3, 14, 15)]
    further = Command.REDO, Command.UNDO, DRAW, Draws(3)
    assert [most_counted(undone, action) for action in further] == [7, 1, 1, 3]


def test_a_collect_counts_as_one_action_and_so_does_its_redo():
    start = ending("danish-canfield", s="KD", t1="KS", t2="KH")
    assert most_counted(start, Command.REDO) == 1
    assert most_counted(after(start, "collect undo"), Command.REDO) == 1
    assert after(start, "collect undo redo").actions_counted == 3


def test_an_undo_replays_few_moves_however_long_the_runs_of_draws():
    actions = [Draws(times) for times in (100, 2, 20, 5, 100, 100, 3, 3)]
    games = list(accumulate(actions, act, initial=begin(deal(GAMES["canfield"], "1"))))
    assert [link.since_checkpoint for link in games[-1].past][::-1] == [0, 0, 2, 22, 0, 0, 0, 3]
    undone = accumulate([Command.UNDO] * len(actions), act, initial=games[-1])
    assert [game.position for game in undone] == [game.position for game in reversed(games)]


def test_draws_are_refused_unless_all_are_legal():
    start = begin(deal(GAMES["glenwood"], "1"))
    for action in Draws(2), Command.SEEK:
        assert outcome(start, action).startswith("First choose the base")
    based = after(start, "r1-f")
    assert outcome(based, Draws(74)).endswith("The most that is possible is 73.")
    for action in Draws(2), Command.SEEK:
        assert outcome(act(based, Draws(73)), action).endswith("there are no redeals left.")


def test_a_seek_passes_a_space_and_stops_at_a_card_that_fits():
    game = ending("danish-canfield", s="JS JC QS KD TC QD", w="KC KH QC", t1="KS QH")
    assert settle(game, Command.SEEK) == Draws(2)
    flick = last_flick(act(game, Command.SEEK))
    assert (codes(flick.cards), flick.found) == ("KD JS", True)
    assert last_flick(game) is last_flick(after(game, "seek w-t1")) is None


def test_where_passes_are_limited_a_seek_never_spends_a_redeal():
    game = ending("glenwood", s="KD KC", w="QC QD", r1="KH", t1="KS")
    game = act(game, Command.SEEK)
    assert (piles(game)["s"], game.moves, last_flick(game).found) == ("", 2, False)
    assert outcome(game, Command.SEEK) == "The stock is empty. Draw to turn the waste back first."


def test_a_seek_in_a_dead_position_shows_each_card_once_and_says_that_none_fits():
    game = act(begin(position_of(POSITIONS["shuttle"])), Command.SEEK)
    flick = last_flick(game)
    assert (len(set(flick.cards)), flick.found) == (len(flick.cards), False)


def _seek_by_hand(position):
    """The contract's words, with no cleverness. None is a refusal."""
    limited, tops = position.redeals_left is not None, []
    while len(tops) < 150 and not objection(position, DRAW) and (position["s"] or not limited):
        position = play(position, DRAW)
        tops.append(position["w"][-1:])
        targets = [move.target for move in moves_from(position, [WASTE])]
        if any(target == "f" or position[target] for target in targets):
            return len(tops)
    return max((tops.index(top) + 1 for top in tops if top), default=None)


@each_rule_set
def test_a_seek_makes_the_draws_that_the_rules_describe(rules):
    for position in sample_positions(rules)[::17]:
        if not position.is_won:
            sought = outcome(begin(position), Command.SEEK)
            assert (None if isinstance(sought, str) else sought.moves) == _seek_by_hand(position)


def test_a_retry_is_told_from_another_action_at_the_same_step():
    start = nine_cards()
    for last, retries in ("draw:2", {"seek", "draw:2"}), ("draw", {"draw", "draw:1"}):
        sent = ["seek", "draw", "draw:1", "draw:2", "draw:3", "collect", "undo"]
        game, logged = after(start, last), read_logged(last)
        assert {one for one in sent if was_settled_as(game, read_action(one), logged)} == retries
    assert was_settled_as(start, Command.COLLECT, read_logged("collect t1-f"))
    assert not was_settled_as(start, DRAW, read_logged("collect t1-f"))
    assert not was_settled_as(after(start, "seek undo redo"), Command.SEEK, Command.REDO)


def test_a_card_stays_seen_after_an_undo_and_the_others_are_backs():
    game = after(nine_cards(), "draw undo")
    stock = seen_stock(game)
    assert write_seen_stock(game) == "?? ?? ?? KD TC QD"
    assert codes(place.card for place in stock.places) == "9H JD QC QD TC KD ?? ?? ??"
    assert [place.draws for place in stock.places] == [None, None, 0, None, None, 1, None, None, 2]
    assert (stock.waste_size, stock.has_space, stock.places[-1].fits) == (3, False, False)


def test_it_shows_what_comes_up_once_a_card_is_played():
    nine, *_, jack = places = seen_stock(after(nine_cards(), "draw:2 undo")).places
    assert (nine.fits, nine.plays, nine.action) == (True, False, None)
    assert (jack.plays, jack.action) == (True, Draws(2))
    then = {places[number].card.code: later.draws for number, later in jack.then.items()}
    assert then == {"JC": 0, "QC": 1, "KD": 2, "9H": 3, "QD": 4, "QS": 5, "JD": 6, "TC": 7}


def test_a_card_with_nowhere_to_go_yet_shows_what_would_play_once_it_had_gone():
    places = seen_stock(after(nine_cards(), "draw:2 undo")).places
    (king,) = [place for place in places if place.card.code == "KD"]
    assert (king.fits, [later.plays for later in king.then.values()]) == (False, [True] * 8)


def test_a_card_in_the_waste_is_marked_as_costing_a_redeal():
    stock = seen_stock(ending("glenwood", s="KD KC", w="QC QD", r1="KH", t1="KS"))
    assert [(place.draws, place.redeals) for place in stock.places] == [
        (4, 1),
        (0, 0),
        (1, 0),
        (2, 0),
    ]
    assert not any(place.then for place in stock.places)
    assert not stock.has_space
    assert not seen_stock(game_of("glenwood", layout_with())).has_space
    assert seen_stock(ending("glenwood", s="KD KC", t1="KS")).has_space


def _tops_by_hand(position):
    tops = {}
    for draws in range(101):
        for top in position["w"][-1:]:
            tops.setdefault(top, draws)
        if objection(position, DRAW):
            break
        position = play(position, DRAW)
    return tops


@each_table
def test_every_mark_is_borne_out_by_play(rules):
    for position in sample_positions(rules)[20::130]:
        game = begin(position, remembered=position["s"])
        row, stock = position["w"] + position["s"][::-1], seen_stock(game)
        reached = [(c, p) for c, p in zip(row, stock.places, strict=True) if p.draws is not None]
        assert {card: place.draws for card, place in reached} == _tops_by_hand(position)
        for _, place in reached[::3]:
            drawn = (act(game, place.action) if place.action else game).position
            moves = [move for move in legal_moves(drawn) if move.source == "w"]
            assert bool(moves) == (place.plays or stock.has_space)
            if moves and position.draw_size > 1:
                then = {row[number]: later.draws for number, later in place.then.items()}
                assert then == _tops_by_hand(play(drawn, moves[0]))
                marked = {row[number] for number, later in place.then.items() if later.plays}
                tables = [begin(play(drawn, move), remembered=row) for move in moves]
                playing = {p.card.face for t in tables for p in seen_stock(t).places if p.plays}
                assert {card.face for card in marked} == playing


def _wandered(opening, random):
    game, actions = begin(opening), []
    for _ in range(random.choice([1, 3, 8, 20])):
        further = [Command.SEEK, drawing(random.randint(1, 6)), Command.UNDO, Command.REDO]
        action = random.choice([*legal_moves(game.position), *further])
        if not isinstance(following := outcome(game, action), str):
            game, actions = following, [*actions, action]
    return game, actions


def _told(game):
    if isinstance(game, str):
        return game
    return view(game), seen_stock(game), write_seen_stock(game), last_flick(game)


@each_table
def test_nothing_depends_on_a_card_that_is_unseen_and_does_not_now_turn_up(rules):
    random = Random(name_of(rules))
    for seed in "12":
        game, actions = _wandered(opening := deal(rules, seed), random)
        for action in Command.SEEK, Draws(2), Draws(100):
            ours = outcome(game, action)
            seen = game.seen if isinstance(ours, str) else ours.seen
            unseen = [card for card in rules.cards if card not in seen]
            swapped = dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))
            layout = {pile: [swapped.get(c, c) for c in opening[pile]] for pile in opening.piles}
            # Read back from notation, which also settles anew which twin is which.
            start = begin(read_layout(rules, write_layout(layout)))
            *_, other = accumulate(actions, act, initial=start)
            assert _told(outcome(other, action)) == _told(ours)
            if action is Command.SEEK:
                assert _told(other) == _told(game)


@each_table
def test_whether_a_seek_is_legal_depends_on_no_unseen_card_at_all(rules):
    for position in sample_positions(rules)[::25]:
        turned = position.with_piles({"s": position["s"][::-1]})
        ours, theirs = (outcome(begin(one), Command.SEEK) for one in (position, turned))
        assert ours == theirs or not (isinstance(ours, str) or isinstance(theirs, str))
