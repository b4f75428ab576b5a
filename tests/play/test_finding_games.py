"""Which stored games, help and contests belong to a deal, and which do not."""

from datetime import date

import pytest
from sqlalchemy import select

from app.clock import DAY, HOUR, MINUTE
from app.deals.deals import Deal
from app.engine.actions import DRAW, Command, Draws, read_action
from app.engine.catalogue import GAMES, read_rules
from app.engine.deal import deal
from app.engine.likeness import fingerprint
from app.engine.moves import play
from app.errors import NotFound
from app.people import players
from app.people.limits import Limits
from app.people.visitor import Visitor
from app.play import games, logbook, service
from app.store import tables
from tests.support.challenges import fresh
from tests.support.playing import secret_seed, start_daily

pytestmark = pytest.mark.site(shared=True)

CARDS = Deal(GAMES["canfield"], "1")
OTHER_CARDS = [
    Deal(GAMES["canfield"], "2"),
    Deal(GAMES["rainbow"], "1"),
    Deal(read_rules("canfield", "partial-runs"), "1"),
]


class Player:
    """Plays with no request, and takes a second over each thing."""

    def __init__(self, site):
        self.db, self.now = site.db, site.now
        with site.db.write() as tx:
            player, token = players.create(tx, site.now)
        self.id = player.id
        self.visitor = Visitor(site.db, site.now, [token], Limits(enabled=False), "")

    def play(self, cards, actions=""):
        with self.db.write() as tx:
            saved = games.start(tx, self.id, deal(*cards), self.now, seed=cards.seed)
            for action in actions.split():
                self.now += 1000
                step = saved.record.step
                saved = logbook.submit(tx, saved, step, read_action(action), self.now).saved
        return saved.record

    def begin(self, cards, first):
        with self.db.write() as tx:
            return logbook.begin_deal(tx, self.id, cards, self.now, first).record


@pytest.fixture
def ada(site):
    return Player(site)


def test_a_deals_games_are_the_players_own_of_those_cards_and_rules_the_latest_first(site, ada):
    first, second = ada.play(CARDS, "draw"), ada.play(CARDS, "draw")
    for cards in OTHER_CARDS:
        ada.play(cards)
    Player(site).play(CARDS)
    with site.db.read() as tx:
        assert games.of_deal(tx, ada.id, CARDS, site.now) == [second, first]


@pytest.mark.parametrize(
    ("played", "first", "is_the_same"),
    [
        ("", None, True),
        ("", DRAW, True),
        ("draw", DRAW, True),
        ("draw", None, False),
        ("draw", Draws(2), False),
        ("draw draw", DRAW, False),
    ],
)
def test_a_link_takes_up_only_a_game_that_is_untouched_or_has_just_had_that_move(
    ada, played, first, is_the_same
):
    earlier = ada.play(CARDS, played)
    assert (ada.begin(CARDS, first).id == earlier.id) == is_the_same


def test_a_link_remembers_a_game_from_its_first_move_and_the_best_is_unaided_and_short(site, ada):
    def remembered():
        known = service.look_up_deal(ada.visitor, CARDS)
        return known.best and (known.best.id, known.unfinished.id)

    ada.play(CARDS)
    assert remembered() is None
    short, long = ada.play(CARDS, "draw"), ada.play(CARDS, "draw draw")
    assert remembered() == (short.id, long.id)
    with site.db.write() as tx:
        tx.execute(tables.games.update().filter_by(id=short.id).values(helped=True))
        tx.execute(tables.games.update().filter_by(id=long.id).values(won=True))
    assert remembered() == (long.id, short.id)


def test_a_game_begins_helped_only_if_its_player_has_had_help_with_those_cards(site, ada):
    help_given = {
        "game": "canfield",
        "rules": "",
        "deal": fingerprint(deal(*CARDS)),
        "helped_at": 0,
    }
    with site.db.write() as tx:
        tx.execute(tables.helped_deals.insert().values(player_id=ada.id, **help_given))
    assert [ada.play(cards).helped for cards in OTHER_CARDS] == [False, True, True]
    assert (ada.play(CARDS).helped, Player(site).play(CARDS).helped) == (True, False)


def test_only_a_past_dailys_own_seed_and_rules_are_known_by_its_day(site, client):
    rules, seed = GAMES["glenwood"], secret_seed(site, start_daily(client))
    others = [(rules, "1"), (GAMES["duke"], seed), (read_rules("glenwood", "partial-runs"), seed)]
    with site.db.read() as tx:
        assert games.archived_day(tx, rules, seed, site.now) is None
        assert games.archived_day(tx, rules, seed, site.now + DAY) == date(2027, 1, 15)
        assert {games.archived_day(tx, *other, site.now + DAY) for other in others} == {None}


@pytest.mark.site
def test_a_layout_counts_as_a_challenges_deal_only_if_it_follows_from_an_open_attempt(site, client):
    def is_of_the_deal(player_id, layout):
        with site.db.write() as tx:
            game_id = games.start(tx, player_id, layout, site.now, seed=None).record.id
            cards = tx.scalar(select(tables.games.c.deal).filter_by(id=game_id))
        return cards == fingerprint(opening)

    challenge = fresh(site, client)
    opening = deal(GAMES["glenwood"], secret_seed(site, challenge.attempt(client)))
    later = play(opening, read_action("r1-f"))
    assert is_of_the_deal(1, later)
    assert not is_of_the_deal(1, deal(GAMES["glenwood"], "other-cards"))
    assert not is_of_the_deal(Player(site).id, later)
    challenge.resign(client)
    assert not is_of_the_deal(1, later)


def test_a_game_takes_its_par_from_its_own_deal(site, ada):
    for seed, par in ("short", 3), ("long", 4):
        record = ada.play(Deal(GAMES["canfield"], seed), "draw:5")
        proof = {"game": "canfield", "rules": "", "seed": seed, "line": "draw " * par}
        with site.db.write() as tx:
            tx.execute(tables.proven_deals.insert().values(dealt_at=0, **proof))
            assert logbook.set_par(tx, record, games.reload(tx, record, site.now).game).par == par


def test_a_sealed_game_is_not_told_its_par(site, client):
    game = start_daily(client)
    with site.db.write() as tx:
        saved = games.reload(tx, games.find(tx, game.id, site.now), site.now)
        assert logbook.set_par(tx, saved.record, saved.game).par is None
        assert games.find(tx, game.id, site.now).par is None
        assert games.find(tx, game.id, site.now + DAY).par > 52
        tx.rollback()


def test_the_best_score_outlasts_an_undo_and_the_clock_counts_a_minute_at_most(site, ada):
    record = ada.play(Deal(GAMES["glenwood"], "1"), "r1-f undo")
    assert (record.score, record.best_score, record.moves, record.millis) == (0, 1, 1, 2000)
    with site.db.write() as tx:
        saved = games.reload(tx, record, site.now, lock=True)
        later = logbook.append(tx, saved, Command.REDO, ada.now + HOUR).record
    assert (later.millis, later.updated_at) == (2000 + MINUTE, ada.now + HOUR)


def test_a_game_that_has_gone_cannot_be_held_though_others_are_there(site, ada):
    kept = ada.play(CARDS)
    with site.db.write() as tx:
        games.hold(tx, kept.id)
        with pytest.raises(NotFound):
            games.hold(tx, "0" * 20)
