"""The engine against games that other programs played."""

from functools import cache

import pytest

from app.engine.actions import read_action
from app.engine.cards import DECK
from app.engine.catalogue import GAMES, read_rules
from app.engine.deal import deal, shuffle
from app.engine.layout import write_layout
from app.engine.legality import legal_moves
from app.engine.moves import play
from tests.support.records import position_of, recorded_games, records

RECORDED = recorded_games()
OPENINGS = records("openings.jsonl") + records("family-openings.jsonl")


# The same few hundred moves are read and written again and again.
read, written = cache(read_action), cache(str)


def legal(position):
    return sorted(map(written, legal_moves(position)))


def test_the_records_are_all_there():
    assert (len(RECORDED), sum(len(record["steps"]) for record in RECORDED)) == (564, 79_323)


@pytest.mark.parametrize("game", GAMES)
def test_recorded_games_replay(game):
    games = [record for record in RECORDED if record["game"] == game]
    assert len(games) >= 12
    for record in games:
        position = position_of(record)
        for step in record["steps"]:
            assert legal(position) == sorted(step["legal"].split())
            position = play(position, read(step["move"]))
        assert write_layout(position.piles) == record["end"]
        assert legal(position) == sorted(record["end_legal"].split())
        assert (position.score, position.is_won) == (record["score"], record["won"])


@pytest.mark.parametrize("record", OPENINGS, ids=lambda r: r["game"] + r["seed"])
def test_openings_never_change(record):
    position = deal(read_rules(record["game"]), record["seed"])
    assert write_layout(position.piles) == record["layout"]


def test_the_shuffle_of_seed_1():
    assert [card.code for card in shuffle(DECK, "1")[:5]] == ["KS", "JS", "6S", "7C", "5H"]
