"""Every way to learn a deal that the site can see marks an entry, once the entry gains from it."""

import pytest

from app.engine.actions import read_line
from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.engine.layout import write_layout
from app.engine.likeness import fingerprint
from app.engine.moves import play_line
from app.solver.advice import Advice
from app.solver.analysis import Analysis, Verdict
from tests.support.challenges import fresh, from_game, merge, proven_game
from tests.support.playing import (
    Game,
    append,
    named,
    secret_seed,
    start,
    start_daily,
    win,
    winning_line,
)

BASE = "r1-f"
LOST = Advice(Analysis(Verdict.LOST))


@pytest.fixture
def ada(site):
    return named(site, "Ada")


def layout_after(seed, moves=()):
    position = play_line(deal(GAMES["glenwood"], seed), read_line(" ".join(moves)))[-1]
    return {"layout": write_layout(position.piles), "redeals_used": position.redeals_used}


SAME_CARDS = {
    "seed": lambda seed, _: {"game": "glenwood", "seed": seed},
    "house rules": lambda seed, _: {"game": "glenwood", "seed": seed, "rules": ["partial-runs"]},
    "another game": lambda seed, _: {"game": "duke", "seed": seed},
    "layout": lambda seed, _: {"game": "glenwood", **layout_after(seed)},
    "later layout": lambda seed, line: {"game": "glenwood", **layout_after(seed, line[:12])},
}


def same_cards(site, client, game, way):
    site.now += 1000
    return start(client, **SAME_CARDS[way](secret_seed(site, game), winning_line(site, game)))


def move(game):
    return game.play(game.state["legal"][0])


def gain(site, game):
    """Follows the winning line until the score rises."""
    site.now += 1000
    line = winning_line(site, game)[game.state["step"] :]
    next_home = next(n for n, move in enumerate(line, start=1) if move.endswith("-f"))
    append(site, game, line[:next_home])
    return game


def test_a_rehearsal_marks_an_unfinished_entry_at_its_next_best_score(site, ada):
    challenge = fresh(site, ada)
    game = gain(site, challenge.attempt(ada))
    move(same_cards(site, ada, game, "another game"))
    assert challenge.entries() == [("Ada", False)]
    gain(site, game)
    assert challenge.entries() == [("Ada", True)]


def test_help_on_the_side_marks_an_open_entry_at_once_and_no_download_tells_the_deal(site, ada):
    challenge = fresh(site, ada)
    game = gain(site, challenge.attempt(ada))
    site.solver.search = lambda _: LOST
    assert same_cards(site, ada, game, "later layout").analyse().json()["verdict"] != "unknown"
    assert challenge.entries() == [("Ada", True)]
    download = ada.get("/me/data")
    assert download.json()["helped_deals"] == [
        {"game": "glenwood", "rules": "", "seed": None, "helped_at": site.now}
    ]
    assert fingerprint(deal(GAMES["glenwood"], secret_seed(site, game))) not in download.text


@pytest.mark.parametrize(("way", "learn"), [("layout", move), ("house rules", Game.analyse)])
def test_what_was_learnt_before_entering_marks_the_entry(site, ada, way, learn):
    first = proven_game(named(site, "Bo")).play(BASE)
    site.solver.search = lambda _: LOST
    learn(same_cards(site, ada, first, way))
    challenge = from_game(site, first)
    challenge.attempt(ada).play(BASE)
    assert challenge.entries() == [("Bo", False), ("Ada", True)]


def test_an_attempt_at_a_daily_deal_marks_a_challenge_on_it_before_any_gain(site, ada):
    start_daily(ada, "danish-canfield").play("draw")
    others = start_daily(named(site, "Bo"), "danish-canfield").play("draw")
    site.go_to("2027-01-16T12:00Z")
    challenge = from_game(site, others)
    challenge.attempt(ada).play("draw")
    assert challenge.entries() == [("Bo", False), ("Ada", True)]


def test_giving_up_a_challenge_on_the_same_cards_marks_the_next_best_score(site, ada):
    first = proven_game(named(site, "Bo"))
    entered = from_game(site, first)
    other = from_game(site, same_cards(site, site.client(), first, "another game"))
    game = gain(site, entered.attempt(ada))
    other.attempt(ada)
    other.resign(ada)
    assert ("Ada", False) in entered.entries()
    gain(site, game)
    assert ("Ada", True) in entered.entries()


def test_other_cards_an_unplayed_game_and_another_players_game_mark_nothing(site, ada):
    challenge = fresh(site, ada)
    game = challenge.attempt(ada)
    site.solver.search = lambda _: LOST
    move(start(ada, "canfield", seed=secret_seed(site, game))).analyse()
    move(start(ada, "glenwood", **layout_after("another"))).analyse()
    same_cards(site, ada, game, "seed")
    move(same_cards(site, site.client(), game, "seed")).analyse()
    win(site, game)
    assert challenge.entries() == [("Ada", False)]


def test_a_game_begun_before_a_result_but_played_after_it_does_not_mark_it(site, ada):
    challenge = fresh(site, ada)
    game = challenge.attempt(ada)
    other = same_cards(site, ada, game, "seed")
    gain(site, game)
    site.now += 1000
    move(other)
    challenge.resign(ada)
    assert challenge.entries() == [("Ada", False)]


def test_a_false_start_is_three_actions_at_most(site, ada):
    challenge = fresh(site, ada)
    for client, draws in (ada, 2), (named(site, "Bo"), 3):
        false_start = challenge.attempt(site.client())
        append(site, false_start, [BASE, *["draw"] * draws])
        gain(site, gain(site, challenge.attempt(client)))
        merge(false_start.client, into=client)
    assert challenge.entries() == [("Ada", False), ("Bo", True)]
