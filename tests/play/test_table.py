"""Deal links, a game's page, and the replies to its moves."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest

from app.engine.catalogue import GAMES
from tests.support.pages import HTMX, face_up, piles, select, step, text, values
from tests.support.playing import NEARLY_WON, start, start_daily
from tests.support.records import POSITIONS, layout_with

pytestmark = pytest.mark.site(shared=True)

LINK = "/deal/danish-canfield/1"


@pytest.mark.parametrize("name", GAMES)
def test_a_deal_link_and_a_game_page_show_every_pile_as_the_api_does(client, name):
    game = start(client, name)
    for page in client.get(f"/deal/{name}/1"), client.get(game.page):
        assert (piles(page), step(page)) == (face_up(game.state), 0)


@pytest.mark.parametrize(
    "link", ["/deal/Danish%20Canfield/%20ABC%20", "/deal/danish-canfield/abc/?rules=&utm_source=x"]
)
def test_a_link_survives_retyping_and_tracking_parameters(client, link):
    assert piles(client.get(link)) == piles(client.get("/deal/danish-canfield/abc"))


@pytest.mark.parametrize(
    ("form", "link"),
    [
        ({"seed": " My-Seed "}, "/deal/danish-canfield/my-seed"),
        (
            {"seed": "1", "rules": ["Short-Packet", "partial-runs"]},
            f"{LINK}?rules=partial-runs,short-packet",
        ),
        (
            {"seed": " https://example.org/kabale/deal/glenwood/x?a=b&rules=partial-runs#top "},
            "/deal/glenwood/x?rules=partial-runs",
        ),
        ({"seed": "I won! https://example.org/deal/rainbow/x. Can you?"}, "/deal/rainbow/x"),
        (
            {"seed": "<HTTP://EXAMPLE.ORG/DEAL/RAINBOW/X?A=B&amp;RULES=PARTIAL-RUNS>"},
            "/deal/rainbow/x?rules=partial-runs",
        ),
    ],
)
def test_a_typed_seed_or_a_pasted_link_leads_to_its_deal(client, form, link):
    reply = client.post("/new", data={"game": "danish-canfield", **form})
    assert (reply.status_code, reply.headers["location"]) == (303, link)


@pytest.mark.parametrize(("headers", "address"), [({}, "location"), (HTMX, "hx-replace-url")])
def test_the_first_move_starts_the_game_and_changes_the_address(client, headers, address):
    reply = client.post(f"{LINK}?rules=short-packet", data={"action": "draw"}, headers=headers)
    game_id = reply.headers[address].removeprefix("/game/")
    state = client.get(f"/api/v1/games/{game_id}").json()
    assert (state["seed"], state["rules"], state["step"]) == ("1", ["short-packet"], 1)


def test_a_first_move_sent_twice_starts_one_game(client):
    first, again = (client.post(LINK, data={"action": "draw"}, headers=HTMX) for _ in range(2))
    assert again.headers["hx-replace-url"] == first.headers["hx-replace-url"]
    assert (step(again), len(piles(again))) == (1, 11)


def test_an_unfinished_game_is_offered_at_home_and_at_its_own_deal_link(site, client):
    game = start(client).play("draw", "draw")
    assert game.page in values(client.get("/"), "href")
    assert game.page in values(client.get(LINK), "href")
    assert step(client.get(LINK)) == 0
    assert game.id not in client.get(f"{LINK}?rules=partial-runs").text
    assert game.id not in site.client().get(LINK).text


def test_a_best_that_had_help_says_so(client):
    start(client, seed="helped").play("draw").analyse()
    assert text(client.get("/deal/danish-canfield/helped"), "#own-best").endswith("cards (helped).")


def test_a_won_game_is_not_offered(client):
    assert start(client, **NEARLY_WON).play("finish").id not in client.get("/").text


def test_anyone_else_is_sent_to_the_same_cards(site, client):
    friend = site.client()
    seeded, daily = start(client, rules=["partial-runs"]), start_daily(client)
    assert friend.get(seeded.page).headers["location"] == f"{LINK}?rules=partial-runs"
    assert friend.get(daily.page).headers["location"] == "/daily/glenwood/2027-01-15"
    assert friend.get(start(client, **NEARLY_WON).page).status_code == 404
    form = {"step": 0, "action": "draw"}
    assert friend.post(f"{seeded.page}/actions", data=form).status_code == 404


def test_without_htmx_a_move_redirects_to_the_game(client):
    game = start(client)
    reply = game.click("draw", headers={})
    assert (reply.status_code, reply.headers["location"]) == (303, game.page)
    assert step(client.get(game.page)) == 1


def test_a_reply_holds_only_the_piles_that_changed(client):
    layout = layout_with(fC="AC", r1="9D 3S", t1="2C", t2="4H", t3="5S", t4="KD")
    game = start(client, "canfield", layout=layout)
    for action, changed in [
        ("draw", {"s", "w"}),
        ("r1-t2", {"r1", "t2"}),
        ("t1-f", {"t1", "fC", "r1"}),
        ("t2-t3:2", {"t2", "t3"}),
        ("undo", {"t2", "t3"}),
        ("restart", {"s", "w", "r1", "t1", "t2", "fC"}),
    ]:
        reply = game.click(action)
        assert piles(reply) == {pile: face_up(game.state)[pile] for pile in changed}
        assert step(reply) == game.state["step"]


def test_a_move_is_not_sent_the_forms_or_the_buttons(client):
    game = start(client).play("draw", "draw")
    reply = game.click("undo")
    assert not select(reply, "form, #undo, #clock")
    assert "hx-replace-url" not in reply.headers
    assert select(reply, "#turn[data-can-undo][data-can-redo]")


def test_choosing_the_base_redraws_the_foundations_which_show_it(client):
    sent = values(start(client, "glenwood").click("r2-f"), "data-pile")
    assert sorted(sent) == ["fC", "fD", "fH", "fS", "r2"]


@pytest.mark.parametrize(
    ("action", "sent_step", "plain_status", "reason"),
    [
        ("undo", 0, 409, "another tab"),
        ("fC-t1", 1, 422, "never leaves a foundation"),
        ("fly", 1, 422, "is not an action"),
    ],
    ids=["stale", "illegal", "unreadable"],
)
def test_an_action_that_plays_nothing_redraws_every_pile(
    client, action, sent_step, plain_status, reason
):
    game = start(client).play("draw")
    before = game.state
    reply = game.click(action, step=sent_step)
    assert (reply.status_code, piles(reply), step(reply)) == (200, face_up(before), 1)
    assert reason in text(reply, "#notice")
    plain = game.click(action, headers={}, step=sent_step)
    assert plain.status_code == plain_status
    assert reason in plain.text
    assert game.state == before


def test_a_move_sent_again_redraws_every_pile_and_is_not_complained_of(client):
    game = start(client).play("draw")
    before = game.state
    reply = game.click("draw", step=0)
    assert (reply.status_code, piles(reply), step(reply)) == (200, face_up(before), 1)
    assert text(reply, "#notice") == text(client.get(game.page), "#notice")
    assert not select(reply, "#notice.refusal")
    plain = game.click("draw", headers={}, step=0)
    assert (plain.status_code, plain.headers["location"]) == (303, game.page)
    assert game.state == before


def test_a_player_is_told_of_a_stale_step_without_its_number(client):
    game = start(client).play("draw", "draw")
    for reply in game.click("undo", step=0), game.ask("hint", headers={}, step=0):
        assert "moved on" in text(reply, "#notice")
        assert not {"step", "2"} & set(text(reply, "#notice").replace(".", "").split())


def test_a_page_that_has_been_away_gets_the_table_only_if_it_has_changed(site, client):
    game = start(client).play("draw")
    same, behind = (client.get(f"{game.page}/table?step={n}", headers=HTMX) for n in (1, 0))
    assert (same.status_code, piles(behind), step(behind)) == (204, face_up(game.state), 1)
    assert start(site.client()).client.get(f"{game.page}/table").status_code == 404


def test_a_browser_that_keeps_no_cookies_is_told_so(site, client):
    page = client.post(LINK, data={"action": "draw"}).headers["location"]
    daily = client.post("/daily/glenwood").headers["location"]
    forgetful = site.client(headers={"Referer": site.url + LINK})
    for reply in (
        forgetful.post(f"{page}/actions", data={"step": 1, "action": "draw"}, headers=HTMX),
        forgetful.post(f"{page}/hint", data={"step": 1}, headers=HTMX),
        forgetful.get(page),
        forgetful.get(daily),
    ):
        assert (reply.status_code, "Allow cookies" in reply.text) == (404, True)
    from_a_chat = site.client(headers={"Referer": "https://example.org/"})
    assert from_a_chat.get(page).headers["location"] == LINK
    client.post(f"{page}/actions", data={"step": 1, "action": "draw"})
    assert forgetful.get(page).headers["location"] == LINK


def test_the_introduction_links_to_the_rules_being_played_with_a_way_back(client):
    link, _sign_in = select(client.get(f"{LINK}?rules=partial-runs"), "#notice a")
    address = urlsplit(link.attributes["href"])
    assert address.path == "/rules/danish-canfield"
    wanted = {"rules": ["partial-runs"], "back": [f"{LINK}?rules=partial-runs"]}
    assert parse_qs(address.query) == wanted


def test_drawing_before_the_base_says_what_to_do_first(client):
    reply = client.post("/deal/glenwood/1", data={"action": "draw"}, headers=HTMX)
    assert text(reply, "#notice").startswith("First choose the base: move the top card")


def test_a_stuck_game_offers_undo_a_review_and_a_new_deal(client):
    outcome = text(start(client, **POSITIONS["shuttle"]).click("draw"), "#outcome")
    assert all(words in outcome for words in ("stuck", "Undo", "Review", "New deal"))


def test_finish_is_offered_and_wins(client):
    game = start(client, **NEARLY_WON)
    assert select(client.get(game.page), "#finish")
    assert select(game.click("finish"), "#won")


def test_an_address_left_by_a_refused_form_leads_back_to_the_table(client):
    game = start(client)
    for left, table in [
        (f"{game.page}/actions", game.page),
        (f"{game.page}/hint", game.page),
        (f"{LINK}/help/hint", LINK),
    ]:
        assert client.get(left).headers["location"] == table


def test_the_list_of_shortcuts_has_only_those_that_work_at_that_table(client):
    def listed(path):
        return "".join(key.text() for key in select(client.get(path), "#keys kbd"))

    assert listed(LINK).endswith("EscUYHCLENM")
    assert listed(start_daily(client).page).endswith("EscUYLENM")
    assert listed("/learn/glenwood").endswith("F←→↑↓↵EscHM")


def test_a_quiet_reply_is_what_the_full_one_would_be(site, monkeypatch):
    def replies():
        game = start(site.client())
        return [game.click(action).text for action in ("draw", "draw", "seek", "undo")]

    quiet = replies()
    monkeypatch.setattr("app.web.play.table.Table.is_quiet", lambda *_: False)
    messages = re.compile(r'<div id="(?:notice|outcome)".*?</div>', re.DOTALL)
    for full, short in zip(replies()[1:], quiet[1:], strict=True):
        assert messages.findall(full) == messages.findall(short) != []


def test_a_move_may_be_sent_as_a_multipart_form(client):
    game = start(client)
    client.post(f"{game.page}/actions", files={"step": (None, "0"), "action": (None, "draw")})
    assert game.reload()["step"] == 1
