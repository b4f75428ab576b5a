"""While a daily deal counts, nothing gives its seed or its cards away."""

from sqlalchemy import select

from app.store.tables import contests
from tests.support.pages import HTMX, piles, text, values
from tests.support.playing import error, named, secret_seed, start_daily, stored, win

LAST_SEALED_MOMENT = "2027-01-16T00:59:59.999Z"
QUESTIONS = ["hint", "verdict", "rewind", "bases"]


def pages_of_the_days(client):
    days = "", "/archive", "/2027-01-15", "/2027-01-17"
    yield from (client.get(f"/daily/glenwood{day}") for day in days)
    yield client.get("/api/v1/daily/glenwood/2027-01-15/leaderboard")


def pages_of_the_player(game):
    own = "/", "/stats", "/me/data", game.page, game.api, f"/replay/{game.id}?step=1"
    return map(game.client.get, own)


def seeds_shown(site, replies):
    shown = "".join(f"{reply.headers} {reply.text}" for reply in replies)
    with site.db.read() as tx:
        return {seed for seed in tx.scalars(select(contests.c.seed)) if seed in shown}


def test_no_page_call_download_or_error_holds_a_seed_until_an_hour_after_its_day(site, client):
    game = start_daily(client).play("r1-f", "undo")
    sealed = [*pages_of_the_player(game), client.get("/daily/glenwood"), game.analyse()]
    sealed += client.post("/daily/glenwood/2027-01-15"), game.ask("hint", headers={})
    sealed += game.send("fC-t1"), game.click("fC-t1", headers={}), game.click("draw", step=-1)
    site.go_to(LAST_SEALED_MOMENT)
    win(site, game)
    sealed += *pages_of_the_player(game), *pages_of_the_days(client), site.client().get(game.page)
    assert (game.state["seed"], seeds_shown(site, sealed)) == (None, set())

    site.now += 1
    seed = secret_seed(site, game)
    assert seeds_shown(site, pages_of_the_days(site.client())) == {seed}
    assert game.reload()["seed"] == client.get("/me/data").json()["games"][0]["seed"] == seed


def test_the_share_text_has_the_result_but_no_card_and_no_identity(site, client):
    game = start_daily(client)
    win(site, game)
    for page in client.get(game.page), client.get("/daily/glenwood"):
        assert set(values(page, "data-share-url")) == {f"{site.url}/daily/glenwood/2027-01-15"}
        (shared,) = filter(None, values(page, "data-share-text"))
        title, _squares, result = shared.splitlines()
        assert title == "Kabale · Glenwood · 2027-01-15"
        assert result == f"52/52 · {game.state['step']} moves · 0:00"


def test_the_solver_gives_no_help_until_the_seal_lifts(site, client):
    game = start_daily(client)
    site.go_to(LAST_SEALED_MOMENT)
    game.play("r1-f")
    before = stored(site)
    assert error(game.analyse()) == (403, "sealed")
    assert game.ask("hint", headers={}).status_code == 403
    for question in QUESTIONS:
        assert "gives no help" in text(game.ask(question), "#notice")
    assert set(QUESTIONS).isdisjoint(values(client.get(game.page), "value"))
    assert (stored(site), site.solver.searches) == (before, 0)

    site.now += 1
    assert game.play("undo").analyse().json()["verdict"] == "winnable"


def test_another_players_replay_opens_with_the_seal(site):
    client = named(site, "Ada")
    game, stranger = start_daily(client).play("r1-f"), site.client()
    replay = f"/replay/{game.id}"
    site.go_to(LAST_SEALED_MOMENT)
    assert (own := piles(client.get(replay)))
    for headers in {}, HTMX:
        refused = stranger.get(replay, headers=headers)
        assert (refused.status_code, piles(refused)) == (403, {})
    page = stranger.get("/daily/glenwood/2027-01-15")
    assert game.id not in page.text
    assert "opens to everyone within the hour" in text(page, ".today")

    site.now += 1
    page = stranger.get("/daily/glenwood/2027-01-15")
    assert replay in values(page, "href")
    assert "Replay: Ada" in values(page, "aria-label")
    assert text(page, "#leaderboard thead th:last-child") == "Replay"
    assert "within the hour" not in text(page, ".today")
    assert piles(stranger.get(replay)) == own
