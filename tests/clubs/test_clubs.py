"""Making, joining and running a club."""

from urllib.parse import quote

import pytest

from app.clubs import clubs
from app.people import players
from app.people.limits import ALLOWANCE, Limit
from tests.support.challenges import from_game, merge
from tests.support.clubs import Club, hide
from tests.support.forms import form_on
from tests.support.me import name_of, new_code, press, recover
from tests.support.pages import faults, filled_in, links, select, text, texts, values
from tests.support.playing import error, message, named, start, start_daily, stored, win

FOUNDERS_FORMS = ("name", "invitation", "remove/2", "close")


@pytest.fixture
def ada(site):
    return named(site, "Ada")


@pytest.fixture
def bo(site):
    return named(site, "Bo")


@pytest.fixture
def club(ada, bo):
    return Club(ada).admit(bo)


def test_an_invitation_names_the_club_and_only_a_post_joins_it(site, club):
    newcomer, before = site.client(), stored(site)
    page = newcomer.get(club.link)
    assert text(page, "h1") == "The Hansens"
    assert text(page, "main header small") == "2 members"
    assert [secret for secret in ("Ada", club.id) if secret in page.text] == []
    assert (stored(site), len(newcomer.cookies)) == (before, 0)

    refused = newcomer.post(club.link, data={"own_name": "x" * 25})
    assert (refused.status_code, stored(site)) == (422, before)
    assert "x" * 25 in values(refused, "value")
    for _ in range(2):
        assert newcomer.post(club.link, data={"own_name": "Cy"}).headers["location"] == club.page
    assert club.names() == ["Ada", "Bo", "Cy"]
    assert newcomer.get(club.link).headers["location"] == club.page
    assert Club(site.client(), "Another").founder.get(club.link).status_code == 200


def test_an_invitation_works_as_people_pass_it_on(site, club):
    token = club.link.rpartition("/")[2]
    wrapped = f"https://filter.example/{'0' * 32}?url={quote(club.link, safe='')}"
    for invite in token, f" {token.upper()}\n", f"Join us: <{club.link}>.", wrapped:
        with site.db.read() as tx:
            assert clubs.invited_to(tx, invite).id == club.id
    assert text(site.client().get(f"{club.link}).", follow_redirects=True), "h1") == "The Hansens"

    before = stored(site)
    for invite in "", club.id, site.url + club.page, token[:-1], "\x00":
        reply = site.client().post("/api/v1/clubs/join", json={"invite": invite})
        assert error(reply) == (404, "not_found")
    assert stored(site) == before


def test_a_stranger_cannot_tell_a_club_from_none(site, club):
    pages = ("", "?game=nonsense", "/members", "/remove/2")
    requests = [
        *(("GET", f"/club/ID{page}") for page in pages),
        *(("POST", f"/club/ID/{form}") for form in (*FOUNDERS_FORMS, "leave")),
        *(("POST", f"/club/ID/challenges{form}") for form in ("", "/new", "/take-down")),
        ("GET", "/api/v1/clubs/ID"),
        ("POST", "/api/v1/clubs/ID/leave"),
        ("GET", "/api/v1/standings/glenwood/2027-01?club=ID"),
        ("GET", "/api/v1/daily/glenwood/2027-01-15/leaderboard?club=ID"),
        ("GET", "/standings/glenwood?club=ID"),
        ("GET", "/daily/glenwood?club=ID"),
    ]
    eve = Club(site.client(), "Another").founder
    before = stored(site)
    for method, path in requests:
        real, made_up = (eve.request(method, path.replace("ID", it)) for it in (club.id, "0" * 20))
        assert (real.status_code, real.text) == (404, made_up.text), path
    assert site.solver.searches == 0
    assert eve.get("/club/a%00b").status_code == site.client().get(club.page).status_code == 404
    assert stored(site) == before


def test_a_clubs_pages_are_not_indexed_or_cached_and_store_nothing(site, ada, club):
    before = stored(site)
    own = club.page, f"{club.page}/members", f"{club.page}/remove/2", "/clubs"
    boards = (f"/{page}/glenwood?club={club.id}" for page in ("standings", "daily"))
    for page in *map(ada.get, (*own, *boards)), site.client().get(club.link):
        assert select(page, "meta[name=robots][content=noindex]"), page.url
        assert page.headers["cache-control"] == "no-store"
        assert page.headers["referrer-policy"] == "same-origin"
    assert stored(site) == before


@pytest.mark.site(now="2027-01-31T12:00Z")
def test_names_stay_text(site):
    markup = '"><b id=x>%(club)s</b>'
    founder = named(site, markup)
    club = Club(founder, markup).admit(named(site, markup))
    start_daily(founder, "danish-canfield").play("draw")
    site.go_to("2027-02-01T12:00Z")
    own = club.page, f"{club.page}/members", f"{club.page}/remove/2", "/clubs", "/friends"
    month = f"/standings/danish-canfield/2027-01?club={club.id}"
    invitation = site.client().get(club.link)
    pages = [*map(founder.get, (*own, month)), invitation]
    for page in pages:
        assert markup in text(page, "main")
        assert not select(page, "#x")
    assert f"Join {markup}" in values(invitation, "content")
    assert f"Join {markup} on Kabale." in values(pages[0], "data-share-text")


def test_only_the_founder_runs_the_club(site, ada, bo, club):
    before = stored(site)
    for form in FOUNDERS_FORMS:
        assert bo.post(f"{club.page}/{form}", data={"name": "Ours"}).status_code == 403
    assert (stored(site), bo.get(f"{club.page}/remove/2").status_code) == (before, 403)
    forms = values(bo.get(f"{club.page}/members"), "action")
    assert [form for form in forms if club.id in form] == [f"{club.page}/leave"]

    assert ada.post(f"{club.page}/name", data={"name": " "}).status_code == 422
    ada.post(f"{club.page}/name", data={"name": "  The   Jensens "})
    ada.post(f"{club.page}/invitation")
    assert error(club.join(site.client())) == (404, "not_found")
    assert "Jensens" not in site.client().get(club.link).text
    assert club.read(bo)["name"] == "The Jensens"
    assert site.client().get(club.read(bo)["invite"]).status_code == 200

    ada.post(f"{club.page}/close")
    assert bo.get(club.api).status_code == 404
    assert stored(site)["clubs"] == stored(site)["memberships"] == []


def test_what_is_done_in_one_club_leaves_another_of_the_same_people_alone(site, ada, bo, club):
    def as_it_stands():
        with site.db.read() as tx:
            found = clubs.find(tx, other.id, 1)
            return found, clubs.posted(tx, found, limit=9)

    other = Club(ada, "Office").admit(bo)
    in_both, in_one = from_game(site, start(ada)), from_game(site, start(ada))
    for each in club, other:
        ada.post(f"{each.page}/challenges", data={"challenge": in_both.id})
    before = as_it_stands()
    ada.post(f"{club.page}/challenges", data={"challenge": in_one.id})
    assert as_it_stands() == before
    for form in "challenges/take-down", "name", "invitation", "remove/2", "leave":
        reply = ada.post(f"{club.page}/{form}", data={"name": "Ours", "challenge": in_both.id})
        assert (reply.status_code, as_it_stands()) == (303, before), form
    ada.post(f"{Club(ada).page}/close")
    assert as_it_stands() == before


def test_a_players_clubs_are_listed_as_they_were_joined_and_for_the_host_as_they_were_made(site):
    with site.db.write() as tx:
        ada, bo = (players.create(tx, 0)[0].id for _ in range(2))
        made = [clubs.create(tx, name, ada, now) for name, now in (("A", 3), ("C", 1), ("B", 2))]
        for club, now in (made[2], 4), (made[0], 5):
            clubs.join(tx, club.invite, bo, now)
        assert [(each.name, each.size) for each in clubs.of_player(tx, bo)] == [("B", 2), ("A", 2)]
        assert [each.name for each in clubs.search(tx, "")] == ["C", "B", "A"]


def test_the_clubs_page_offers_todays_deal_until_it_is_won(site, ada, club):
    def offered():
        return [button.text() for button in select(ada.get(club.page), ".club-boards button")]

    assert offered() == ["Play"]
    game = start_daily(ada, "danish-canfield").play("draw", "undo")
    assert offered() == ["Resume"]
    win(site, game)
    assert offered() == []


def test_a_removed_member_cannot_come_back_and_the_form_never_hits_another(site, ada, bo, club):
    question = ada.get(select(ada.get(f"{club.page}/members"), "#members a")[0].attributes["href"])
    assert text(question, "main bdi") == "Bo"
    assert links(question) == {"Cancel": f"{club.page}/members"}
    assert "is removed" in text(press(ada, question, "main form"), "main .banner")
    assert bo.get(club.api).status_code == club.join(bo).status_code == 404

    club.link = club.read()["invite"]
    club.admit(named(site, "Cy"))
    press(ada, question, "main form")
    assert ada.get(question.url).headers["location"] == f"{club.page}/members"
    ada.post(f"{club.page}/remove/1")
    assert club.names() == ["Ada", "Cy"]


@pytest.mark.parametrize("way_out", ["/club/{}/leave", "/me/delete"])
def test_the_longest_standing_member_succeeds_and_the_last_closes_it(site, way_out):
    cy, bo, ada = (named(site, name) for name in ("Cy", "Bo", "Ada"))
    club = Club(ada).admit(bo, cy)
    assert "Bo takes over as founder." in text(ada.get(f"{club.page}/members"), "#leave")
    ada.post(way_out.format(club.id))
    members = [(each["name"], each["founder"], each["you"]) for each in club.read(cy)["members"]]
    assert members == [("Bo", True, False), ("Cy", False, True)]
    assert bo.post(f"{club.page}/name", data={"name": "Bo’s"}).status_code == 303
    for client in bo, cy:
        client.post(way_out.format(club.id))
    assert stored(site)["clubs"] == []


def test_a_founder_who_comes_back_is_the_newest_member(ada, club):
    assert ada.post(f"{club.api}/leave").status_code == 204
    assert club.admit(ada).names() == ["Bo", "Ada"]


def test_a_merge_keeps_the_older_membership_and_the_download_lists_them(site, ada, bo, club):
    laptop = named(site, "Laptop")
    club.admit(laptop)
    other = Club(bo, "Office").admit(ada)
    merge(ada, into=laptop)
    assert club.names(bo) == ["Laptop", "Bo"]
    assert other.names() == ["Bo", "Laptop"]
    assert sorted(laptop.get("/me/data").json()["clubs"], key=lambda row: row["name"]) == [
        {"club_id": other.id, "name": "Office", "number": 2, "joined_at": site.now},
        {"club_id": club.id, "name": "The Hansens", "number": 1, "joined_at": site.now},
    ]


def test_a_hidden_member_is_named_to_nobody_else_but_can_be_removed(site, ada, bo, club):
    club.admit(rude := named(site, "Rude"))
    start_daily(rude, "danish-canfield").play("draw")
    hide(site, "Rude")
    assert club.names() == ["Ada", "Bo"]
    assert club.names(rude) == ["Ada", "Bo", "Rude"]
    for page in club.page, f"{club.page}/members", f"{club.page}/remove/3":
        assert "Rude" not in ada.get(page).text
    assert text(ada.get(f"{club.page}/members"), "#members li:last-child").startswith("A hidden")
    assert text(rude.get(f"{club.page}/members"), "#members li:last-child") == "Rude (you)"
    members = texts(bo.get(f"{club.page}/members"), "#members li")
    assert members == ["Ada founder", "Bo (you)"]
    ada.post(f"{club.page}/remove/3")
    assert rude.get(club.api).status_code == 404


def test_the_form_makes_one_club_and_keeps_what_was_typed_when_it_refuses(site, client):
    refused = client.post("/clubs", data={"name": "x" * 41, "own_name": "Ada"})
    assert faults(refused) == {"name": "A name has at most 40 characters."}
    assert filled_in(refused) == {"name": "x" * 41, "own_name": "Ada"}
    assert stored(site)["players"] == []

    form = form_on(refused, "main form", name="🇩🇰" * 40, own_name="Ada")
    assert len({form.send(client).headers["location"] for _ in range(2)}) == 1
    assert name_of(client) == "Ada"


def test_a_club_has_500_members_and_a_player_20_clubs(site, ada, bo, club):
    club.fill(site, 497)
    club.admit(site.client(), bo)
    before = stored(site)
    refused = club.join(site.client())
    assert (error(refused), stored(site)) == ((422, "no_room"), before)
    assert "500" in message(refused)

    with site.db.write() as tx:
        for _ in range(19):
            clubs.create(tx, "Another", 1, site.now)
    for refused in ada.post("/api/v1/clubs", json={"name": "More"}), Club(bo).join(ada):
        assert error(refused) == (422, "no_room")
        assert "20" in message(refused)
    assert "20 clubs" in text(ada.post("/clubs", data={"name": "More"}), "[role=alert]")
    assert len(stored(site)["clubs"]) == 21


def test_making_clubs_is_rate_limited(ada, monkeypatch):
    monkeypatch.setitem(ALLOWANCE, Limit.CLUBS, 1)
    Club(ada)
    refused = ada.post("/api/v1/clubs", json={"name": "More"})
    assert error(refused) == (429, "rate_limited")
    assert "too often" in message(refused)
    assert int(refused.headers["retry-after"]) > 0
    assert ada.post("/clubs", data={"name": "More"}).status_code == 429


def test_any_member_posts_a_challenge_and_the_founder_takes_it_down(site, ada, bo, club):
    def posted():
        links = select(ada.get(club.page), ".post a")
        return [(link.attributes["href"], link.css_first("b").text()) for link in links]

    game = start(bo).play("draw")
    shared = bo.post("/api/v1/challenges", json={"game_id": game.id}).json()["id"]
    press(bo, bo.get(f"/challenge/{shared}"), ".posting form")
    assert posted() == [(f"/challenge/{shared}", "Challenge from Bo")]
    assert "Hansens" not in site.client().get(f"/challenge/{shared}").text

    site.now += 1
    page = bo.get(club.page)
    assert not select(page, ".post form")
    made = form_on(page, "#challenges > form", game="glenwood").send(bo)
    assert made.headers["location"] == f"{club.page}#challenges"
    (fresh, _), _ = posted()
    assert ada.get(fresh.replace("/challenge", "/api/v1/challenges")).json()["game"] == "glenwood"
    site.now += 1
    bo.post(f"{club.page}/challenges", data={"challenge": shared})
    assert [link for link, _ in posted()] == [f"/challenge/{shared}", fresh]
    take_down = f"{club.page}/challenges/take-down"
    assert bo.post(take_down, data={"challenge": shared}).status_code == 403
    bo.post("/me/delete")
    press(ada, ada.get(club.page), ".post form")
    assert posted() == [(fresh, "Challenge")]
    ada.post(f"{club.page}/close")
    assert ada.get(f"/api/v1/challenges/{shared}").status_code == 200


def test_signing_in_asks_before_it_leaves_a_membership_behind(site, ada, club):
    club.admit(phone := site.client())
    question = recover(phone, new_code(ada))
    assert "They are in 1 club." in text(question, "main")
