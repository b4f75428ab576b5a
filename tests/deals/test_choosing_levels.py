"""Choosing a level, and being told the truth about it."""

import pytest

from app.deals import service
from app.deals.choices import Choices, LevelChoice
from app.engine.catalogue import GAMES
from app.people.limits import ALLOWANCE, Limit
from app.solver.rating import levels
from app.web.common import routing
from tests.support.challenges import fresh
from tests.support.clubs import Club
from tests.support.pages import select, text
from tests.support.playing import stored

GAME = "storehouse"


@pytest.fixture(autouse=True)
def offer(monkeypatch):
    """Sets the levels of a game whose deals are quick to prove."""
    surveyed = dict(levels._surveyed())
    monkeypatch.setattr(levels, "_surveyed", lambda: surveyed)

    def only(*names):
        surveyed[GAME] = {levels.Level(name): levels.Band(0, 48) for name in names}

    only(*levels.Level)
    return only


def deal(client, **fields):
    return client.post("/new", data={"game": GAME, **fields}).headers["location"]


def claim(client, link):
    """What the table's header says of the deal."""
    said = select(client.get(link), "header .proof")
    return said[0].text().removesuffix("Dealt winnable") if said else None


def chosen(client, path):
    return [box.attributes["value"] for box in select(client.get(path), "[name=level][checked]")]


def test_a_newcomer_gets_easy_and_looking_stores_nothing(site, client):
    before = stored(site)
    assert chosen(client, "/") == chosen(client, "/new") == ["easy"]
    assert chosen(client, "/new?level=hard") == ["hard"]
    assert (stored(site), list(client.cookies)) == (before, [])
    assert claim(client, deal(client)) == "Easy"


@pytest.mark.parametrize(
    ("typed", "kept", "said"), [(" Hard", "hard", "Hard"), ("any", "any", None)]
)
def test_a_choice_is_remembered_by_every_form(client, typed, kept, said):
    link = deal(client, level=typed)
    assert claim(client, link) == claim(client, deal(client)) == said
    assert chosen(client, "/") == chosen(client, "/new") == [kept]
    assert select(client.get(link), "#new-deal .primary")[0].attributes["value"] == kept


def test_forms_from_before_levels_get_what_they_ask_for_and_change_no_choice(client):
    deal(client, level="medium")
    assert claim(client, deal(client, winnable="false")) is None
    assert claim(client, deal(client, winnable="true")) == "Medium"
    deal(client, level="any")
    assert claim(client, deal(client, winnable="true")) == "Easy"
    assert chosen(client, "/") == ["any"]
    assert Choices(level="hard", winnable=False).level_or(LevelChoice.EASY) == "hard"


def test_a_seed_that_the_site_has_proved_needs_no_search(site, client):
    link = deal(client)
    site.solver.is_busy = True
    assert deal(client, seed=link, ask=True) == link


def test_an_unknown_level_is_refused_and_a_spoilt_cookie_is_a_newcomers(client):
    reply = client.post("/new", data={"game": GAME, "level": "brutal"})
    assert reply.status_code == 422
    assert "easy, medium, hard, any" in text(reply)
    deal(client, level="any")
    (name,) = client.cookies
    assert select(client.get("/", headers={"cookie": f"{name}=x"}), "[value=easy][checked]")


@pytest.mark.parametrize(
    ("offered", "wanted", "said", "buttons"),
    [
        (["medium", "hard"], "easy", "Medium", ["Medium", "Hard"]),
        (["easy", "medium"], "hard", "Medium", ["Easy", "Medium"]),
        (["hard"], "easy", "Winnable", ["Winnable deal", "Hard"]),
        ([], "hard", "Winnable", ["Winnable deal"]),
    ],
)
def test_a_game_without_the_level_deals_its_nearest_and_keeps_the_choice(
    client, offer, offered, wanted, said, buttons
):
    offer(*offered)
    link = deal(client, level=wanted)
    assert "#" not in link
    assert claim(client, link) == said
    sheet = select(client.get(link), "#new-deal [name=level]")
    assert [button.text() for button in sheet] == [*buttons, "Any deal"]
    assert [b.attributes["value"] for b in sheet if "autofocus" in b.attributes] == [wanted]
    assert chosen(client, f"/new?game={GAME}") == [wanted]
    names = select(client.get(f"/new?game={GAME}"), ".choice:has([name=level]) b")
    assert [name.text() for name in names] == [*buttons, "Any deal"]


def test_medium_gives_way_to_easy_first_and_hard_never_does(offer):
    offer("easy", "hard")
    assert LevelChoice.MEDIUM.level_in(GAMES[GAME]) == "easy"
    offer("hard")
    assert LevelChoice.MEDIUM.level_in(GAMES[GAME]) == "hard"
    assert LevelChoice.HARD.menu(GAMES[GAME]) == {"easy": None, "hard": "hard"}
    offer("easy")
    assert LevelChoice.HARD.level_in(GAMES[GAME]) is None


def test_a_level_that_is_not_found_in_time_is_not_claimed(site, client, monkeypatch):
    monkeypatch.setattr(service, "_SECONDS_FOR_ANY_WINNABLE_DEAL", 7.97)
    site.solver.search = lambda task: [] if task.level else site.shelf.run(task)
    link = deal(client, level="hard")
    assert link.endswith("#unrated")
    assert claim(client, link) == "Winnable"
    monkeypatch.setattr(routing, "_SECONDS_TO_STORE_AN_ANSWER", 9.97)
    site.solver.search = lambda task: []
    assert deal(client).endswith("#unproven")


def test_a_challenge_and_its_rematch_say_what_was_not_found(site, client):
    first = fresh(site, client, GAME, level="hard")
    first.attempt(client)
    first.resign(client)
    site.solver.search = lambda task: None if task.level else site.shelf.run(task)
    link = client.post(f"{first.page}/rematch").headers["location"]
    assert link.endswith("#unrated")
    assert "no level" in text(client.get(link), "#unrated")
    site.solver.is_busy = True
    for path in "/challenges", f"{Club(client).page}/challenges/new":
        assert client.post(path, data={"game": GAME}).headers["location"].endswith("#unproven")


def test_the_rematch_of_a_level_that_is_no_longer_offered_claims_none(site, client, offer):
    first = fresh(site, client, GAME, level="hard")
    first.attempt(client)
    first.resign(client)
    offer("easy")
    assert "#" not in client.post(f"{first.page}/rematch").headers["location"]
    rematch = client.post(f"{first.api}/rematch").json()
    assert (first.made["level"], rematch["level"]) == ("hard", None)
    assert "Proven winnable" in text(client.get(f"/challenge/{rematch['id']}"))


def test_the_level_shows_in_a_shared_link_its_game_and_every_list(site, client):
    link, friend = deal(client, level="medium"), site.client()
    preview = select(friend.get(link), "[property='og:title']")[0]
    assert preview.attributes["content"] == "Storehouse · Medium"
    game = friend.post(link, data={"action": "draw"}).headers["location"]
    assert claim(friend, game) == "Medium"
    for path, row in [("/", ".unfinished"), ("/unfinished", ".unfinished"), ("/stats", "#past")]:
        assert " · Medium" in text(friend.get(path), row)
    assert " · Medium" in text(friend.get(game.replace("game", "replay", 1)), "hgroup")
    assert claim(friend, f"/deal/{GAME}/1") is None


def test_the_daily_shows_its_level_before_start_and_in_the_archive(site, client):
    assert text(client.get("/daily/glenwood"), "#level") == "Medium"
    site.go_to("2027-01-18T12:00Z")
    days = select(client.get("/daily/glenwood/archive"), "tbody th small")
    assert [day.text() for day in days] == ["Easy", "Hard", "Medium", "Medium"]


def test_dealing_and_entering_a_challenge_are_rate_limited(site, client, monkeypatch):
    monkeypatch.setitem(ALLOWANCE, Limit.GAMES, 1)
    deal(client, level="any")
    refused = client.post("/new", data={"game": GAME, "level": "any"})
    assert (refused.status_code, int(refused.headers["Retry-After"]) > 0) == (429, True)
    assert select(refused, "[name=level][value=any][checked]")
    assert client.post(f"{fresh(site, client).api}/attempt").status_code == 429
