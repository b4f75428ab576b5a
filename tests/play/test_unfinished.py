"""Finding the games that were left, and hiding them."""

from app.clock import HOUR
from app.play import positions
from tests.support.forms import form_on
from tests.support.pages import select, text, texts, values
from tests.support.playing import start
from tests.support.records import POSITIONS


def listed(client, path="/unfinished"):
    return [link.attributes["href"] for link in select(client.get(path), "a.unfinished")]


def leave(site, client, count):
    """Newest first."""
    left = []
    for _ in range(count):
        left.insert(0, start(client).play("draw"))
        site.now += HOUR
    return left


def test_home_shows_the_last_and_leads_to_all(site, client):
    pages = [game.page for game in leave(site, client, 12)]
    site.solver.is_busy = True
    client.post("/deal/rainbow/1/help/hint")
    assert listed(client, "/") == pages[:1]
    assert text(client.get("/"), ".unfinished b") == "Resume Danish Canfield"
    assert text(client.get("/"), "[href='/unfinished']") == "All unfinished games (12)"
    assert listed(client) + listed(client, "/unfinished?page=2") == pages
    assert listed(client, f"/unfinished?page={10**30}") == pages[10:]
    assert listed(site.client()) == []


def test_older_leads_to_the_next_page_and_hiding_a_game_stays_there(site, client):
    leave(site, client, 12)
    newest = client.get("/unfinished")
    assert not select(newest, "[rel=prev]")
    assert text(newest, "[href='/stats#past']") == "Past games"
    older = client.get(select(newest, "[rel=next]")[0].attributes["href"])
    assert len(select(older, "a.unfinished")) == 2
    assert values(older, "rel")[-1] == "prev"
    assert select(older, "[rel=prev]")[0].attributes["href"] == "/unfinished?page=1"
    hidden = form_on(older, ".all-unfinished form").send(client, follow_redirects=True)
    assert len(select(hidden, "a.unfinished")) == 1
    undo = form_on(hidden, ".dismissed form", dismissed="false")
    assert len(select(undo.send(client, follow_redirects=True), "a.unfinished")) == 2


def test_games_of_one_deal_can_be_told_apart(site, client):
    leave(site, client, 2)
    start(client, rules=["partial-runs"]).play("draw", "draw")
    assert texts(client.get("/unfinished"), "a.unfinished") == [
        "Danish Canfield Deal 1 · Partial runs 2 moves · 1 minute ago 4/52",
        "Danish Canfield Deal 1 1 move · 1 hour ago 4/52",
        "Danish Canfield Deal 1 1 move · 2 hours ago 4/52",
    ]


def test_a_stuck_game_says_so_from_its_log_alone(client):
    stuck = start(client, **POSITIONS["shuttle"]).play(*["draw"] * 3)
    assert stuck.state["status"] == "stuck"
    playing = start(client).play("draw")
    positions.forget_all()
    page = client.get("/unfinished")
    assert "Stuck" in text(page, f"[href='{stuck.page}']")
    assert "Stuck" not in text(page, f"[href='{playing.page}']")


def test_a_dismissed_game_is_only_hidden_and_play_brings_it_back(site, client):
    game, other = leave(site, client, 2)
    for _twice in range(2):
        page = client.post(f"{game.page}/dismissal", follow_redirects=True)
    assert "Hidden: Danish Canfield · Deal 1" in text(page, ".dismissed")
    assert listed(client) == listed(client, "/") == [other.page]
    assert game.page in values(client.get("/stats"), "href")
    assert [each["dismissed"] for each in client.get("/me/data").json()["games"]] == [False, True]

    game.play("draw")
    assert listed(client) == [game.page, other.page]
    assert not select(client.get(page.url), ".dismissed")


def test_only_its_player_can_dismiss_a_game(site, client):
    (game,), stranger = leave(site, client, 1), site.client()
    start(stranger)
    for who in stranger, site.client():
        assert who.post(f"{game.page}/dismissal").status_code == 404
    assert client.post("/game/%00/dismissal").status_code == 404
    assert listed(client) == [game.page]
    client.post(f"{game.page}/dismissal")
    for other in "0" * 20, "%00":
        page = client.get(f"/unfinished?dismissed={other}")
        assert (page.status_code, select(page, ".dismissed")) == (200, [])
    assert not select(stranger.get(f"/unfinished?dismissed={game.id}"), ".dismissed")
