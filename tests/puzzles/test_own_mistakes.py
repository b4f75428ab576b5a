"""Reviewed mistakes: coming back as puzzles, and telling what to work on."""

from dataclasses import replace

import pytest

from app.clock import SECOND
from app.engine.catalogue import MAIN_GAMES
from app.puzzles import own
from app.puzzles.own import COMES_BACK_AFTER
from app.solver.reasons.reason import Claim, Kind
from app.solver.review.findings import FINDINGS, Findings, Stage
from app.store.tables import contests, games, reviews
from tests.puzzles.samples import PASSED, SAMPLES, SPACE, link_of, play, shelve
from tests.support.pages import piles, select, text, values
from tests.support.playing import start, start_daily, stored
from tests.support.servers import wait_for


def fall_into(site, client, puzzle):
    site.now += SECOND
    opening = {"layout": dict(puzzle.layout), "redeals_used": puzzle.redeals_used}
    return start(client, puzzle.game, **opening).play(puzzle.trap.split()[0])


def reviewed(site, client, puzzle=SPACE, **changes):
    """A game that fell into the puzzle's trap, with the review that it would get."""
    return with_review(site, fall_into(site, client, puzzle), puzzle, **changes)


def with_review(site, game, puzzle, **changes):
    reason, lead_up = replace(puzzle.reason, **changes), puzzle.trap.split()[0]
    found = Findings(0, 1, puzzle.win, stage=Stage.DONE, reason=reason, lead_up=lead_up)
    with site.db.write() as tx:
        findings = FINDINGS.dump_python(found, mode="json")
        tx.execute(reviews.insert().values(game_id=game.id, line="", findings=findings))
    return game


def is_own(page):
    return text(page, "#about") == "Puzzle from a game of yours"


@pytest.fixture(autouse=True)
def _others(site):
    for name in "danish-canfield count", "glenwood covered":
        shelve(site, replace(SAMPLES[name], difficulty=1))


def test_a_reviewed_mistake_comes_back_once_after_three_days_and_only_to_its_player(site, client):
    game = fall_into(site, client, PASSED)
    wait_for(lambda: client.post(f"{game.api}/review").status_code == 200, "the review")
    site.now += COMES_BACK_AFTER - SECOND
    assert not is_own(client.get("/puzzles"))
    site.now += SECOND
    page, friend = client.get("/puzzles"), site.client()
    assert is_own(page)
    assert piles(page)["t3"] == dict(PASSED.layout)["t3"].split()
    assert link_of(friend.get("/puzzles/glenwood")) != link_of(page)
    assert text(friend.get(link_of(page)), "#about") == "Puzzle"
    assert "You drew past" in text(play(client, page, "draw"), "#task")
    assert not is_own(client.get("/puzzles"))
    client.post("/me/delete")
    assert (friend.get(link_of(page)).status_code, len(stored(site)["puzzles"])) == (404, 2)


@pytest.mark.parametrize("changes", [{"is_luck": True}, {"point": 40}], ids=["luck", "far"])
def test_bad_luck_and_a_point_that_is_far_off_do_not_come_back(site, client, changes):
    reviewed(site, client, **changes)
    site.now += COMES_BACK_AFTER
    assert not is_own(client.get("/puzzles"))


def test_the_latest_mistake_of_the_game_and_kind_that_are_asked_for_comes_back(site, client):
    count = SAMPLES["danish-canfield count"]
    ids = [reviewed(site, client, puzzle).id for puzzle in (SPACE, count, PASSED)]
    reviewed(site, site.client())
    asked = (MAIN_GAMES[:1], Kind.SPACE), (MAIN_GAMES[:1], None), (MAIN_GAMES, None)
    with site.db.read() as tx:
        due = [own.due(tx, 1, *each, site.now + COMES_BACK_AFTER) for each in asked]
        assert [each.game_id for each in due] == ids
        # Each kind was made once, so the last counts.
        assert own.weakness(tx, 1, site.now)[:3] == (Kind.PASSED, 1, 3)


@pytest.mark.parametrize(
    ("claim", "game", "has_puzzles"),
    [
        (Claim.SPACE_TAKEN, "glenwood", True),
        (Claim.COUNT_SHIFTED, "danish-canfield", True),
        (Claim.WRONG_BASE, "glenwood", False),
    ],
)
def test_a_weakness_is_practised_where_it_showed_if_that_game_has_such_puzzles(
    site, client, claim, game, has_puzzles
):
    reviewed(site, client, SAMPLES["danish-canfield covered"])
    reviewed(site, client, PASSED, claim=claim)
    with site.db.read() as tx:
        weakness = own.weakness(tx, 1, site.now)
    assert (weakness.rules.name, weakness.has_puzzles) == (game, has_puzzles)


def test_a_deal_that_has_become_a_challenge_is_no_puzzle(site, client):
    game = reviewed(site, client)
    site.now += COMES_BACK_AFTER
    link = link_of(client.get("/puzzles"))
    with site.db.write() as tx:
        tx.execute(games.update().filter_by(id=game.id).values(seed="7"))
        tx.execute(contests.insert().values(game=SPACE.game, seed="7", opens_at=site.now))
    assert site.client().get(link).status_code == 200
    with site.db.write() as tx:
        tx.execute(contests.update().filter_by(seed="7").values(challenge="secret"))
    assert site.client().get(link).status_code == 404
    assert not is_own(client.get("/puzzles"))


def test_a_sealed_game_has_no_mistake_to_tell_of(site, client):
    with_review(site, start_daily(client), SPACE)
    assert not select(client.get("/stats"), "#weakness")


def test_statistics_name_the_commonest_kind_and_lead_to_its_puzzles(site, client):
    assert not select(client.get("/stats"), "#weakness")
    reviewed(site, client)
    assert "Giving a space to the wrong card." in text(client.get("/stats"), "#weakness")
    for puzzle in PASSED, PASSED, SPACE, PASSED:
        reviewed(site, client, puzzle)
    statistics = client.get("/stats")
    assert "that you need. That was 3 of the last 5 mistakes" in text(statistics, "#weakness")
    link = shelve(site, PASSED)
    (practise,) = [href for href in values(statistics, "href") if href.startswith("/puzzles")]
    assert link_of(client.get(practise)) == f"{link}?kind=passed"


def test_statistics_read_no_review_beyond_the_latest_mistakes(site, client, monkeypatch):
    monkeypatch.setattr("app.puzzles.own._LATEST_MISTAKES", 2)
    oldest, *_ = (reviewed(site, client) for _ in range(3))
    with site.db.write() as tx:
        tx.execute(reviews.update().filter_by(game_id=oldest.id).values(findings="unreadable"))
    assert "2 of the last 2 mistakes" in text(client.get("/stats"), "#weakness")
