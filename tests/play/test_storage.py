"""Games outlast the server, and looking stores nothing."""

from urllib.parse import urldefrag, urljoin

import pytest

from app.engine.actions import DRAW
from app.play import games, logbook, positions
from tests.support.pages import face_up, piles, select
from tests.support.playing import Game, start, start_daily, stored
from tests.support.site import running_site


def test_a_game_carries_on_after_a_restart_with_its_undo_redo_and_retry(database_url):
    with running_site(database_url=database_url) as site:
        before = start(site.client()).play("draw", "draw")
        second_draw = before.state["piles"]
        before.play("undo")

    with running_site(database_url=database_url) as site:
        client = site.client(cookies=before.client.cookies)
        game = Game(client, client.get(before.api))
        assert game.state == before.state
        assert piles(client.get(game.page)) == face_up(before.state)
        assert game.send("undo", step=2).json() == before.state
        assert game.play("redo").state["piles"] == second_draw


def remember(saved):
    record = saved.record
    positions.remember(
        record.id, positions.Latest(saved.game, (record.last_action, record.updated_at))
    )


@pytest.mark.parametrize("played_elsewhere", [[], ["restart"], ["restart", "draw"]])
def test_a_position_remembered_from_a_failed_commit_is_not_trusted(site, client, played_elsewhere):
    game = start(client).play("draw")
    with site.db.read() as tx:
        saved = games.load(tx, game.id, games.find(tx, game.id, site.now).player_id, site.now)
    with site.db.write() as tx:
        never_stored = logbook.append(tx, saved, DRAW, site.now)
        tx.rollback()
    remember(saved)
    game.play(*played_elsewhere)

    # As in a worker that knows nothing of what the others have played since.
    remember(never_stored)
    assert client.get(game.api).json() == game.state


def test_a_crawler_finds_an_end_stores_nothing_and_runs_no_solver(site):
    start_daily(site.client()).play("r1-f")
    site.go_to("2027-01-17T12:00Z")
    before, crawler = stored(site), site.client()

    # A puzzle may have to be made for whoever asks.
    assert "Disallow: /puzzles\n" in crawler.get("/robots.txt").text
    found, areas = ["/"], set()
    for address in found:
        reply = crawler.get(address)
        assert reply.status_code == 200, address
        if (area := address.split("/")[1].partition("?")[0]) not in areas:
            areas.add(area)
            head = crawler.head(address)
            assert (head.status_code, head.content) == (200, b""), address
        if reply.headers["content-type"].startswith("text/html"):
            tags = [tag.attributes for tag in select(reply, "[href], [src], meta[property]")]
            previews = {tag.get("property") for tag in tags if tag.get("content")}
            assert previews >= {"og:title", "og:description", "og:image"}
            links = {tag.get("href") or tag.get("src") for tag in tags} - {None, *found}
            for link in {urldefrag(urljoin(address, link)).url for link in links} - {*found}:
                assert link.startswith("/"), "Pages load and link to nothing elsewhere"
                if not link.startswith("/puzzles"):
                    found.append(link)
        assert len(found) < 400

    assert len(found) > 50
    assert {"deal", "replay", "daily", "rules"} <= areas
    assert not crawler.cookies
    assert (stored(site), site.solver.searches) == (before, 0)


def test_a_player_who_only_looks_changes_nothing(site, client):
    game = start(client).play("draw")
    before = stored(site)
    site.now += 5000
    for address in (game.page, game.api, f"/replay/{game.id}", "/daily/glenwood", "/stats", "/me"):
        assert client.get(address).status_code == 200
    assert client.get("/healthz").json() == {"status": "ok"}
    assert (stored(site), site.solver.searches) == (before, 0)
