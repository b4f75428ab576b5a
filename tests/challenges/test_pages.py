"""What the pages say of a challenge, and of a plain deal link."""

import pytest

from app.challenges import service
from app.challenges.boards import Size
from app.clock import HOUR
from app.people.limits import Limits
from app.people.visitor import Visitor
from tests.contests.test_computer import set_every_mark
from tests.contests.test_leaderboard import add_crowd
from tests.support.challenges import fresh, from_game, proven_game
from tests.support.clubs import Club, hide
from tests.support.forms import form_on
from tests.support.me import press
from tests.support.pages import HTMX, buttons, faults, filled_in, links, select, text, texts, values
from tests.support.playing import named, start, start_daily, stored, win, winning_line

BASE = "r1-f"
TOO_LONG = "A name has at most 24 characters."


def offers(reply):
    return texts(reply, "#sharing-choices .button")


def test_share_offers_a_challenge_first_and_the_first_move_brings_its_form(client):
    assert offers(client.get("/deal/glenwood/1")) == ["Challenge a friend", "Send the deal’s link"]
    reply = client.post("/deal/glenwood/1", data={"action": BASE}, headers=HTMX)
    game = reply.headers["HX-Replace-Url"]
    assert select(reply, "#sharing-choices form")[0].attributes["action"] == f"{game}/challenge"
    assert not offers(
        client.post(f"{game}/actions", data={"step": 1, "action": "draw"}, headers=HTMX)
    )


def test_a_name_is_asked_for_once_and_can_be_skipped(site, client):
    from_game(site, start(site.client()))
    start_daily(client)
    first, second = start(client), start(client)
    asking = client.post(f"{first.page}/challenge")
    assert (asking.status_code, text(asking, "form .link")) == (200, "Skip the name")
    assert "Allow cookies" in site.client().post(f"{first.page}/challenge").text
    refused = client.post(f"{first.page}/challenge", data={"name": "x" * 25, "was_asked": True})
    assert (refused.status_code, filled_in(refused)) == (422, {"name": "x" * 25})
    assert (faults(asking), faults(refused)) == ({}, {"name": TOO_LONG})
    assert form_on(asking, ".naming").fields["was_asked"] == "true"
    assert not select(asking, "[required]")
    assert text(press(client, refused, "form:has(.link)"), "h1") == "Your challenge"
    assert client.post(f"{second.page}/challenge").headers["location"].startswith("/challenge/")


def test_a_name_is_taken_whenever_it_is_given_and_is_then_not_asked_for(site, client):
    game = start(client)
    for name in "Ada", "Adele":
        client.post(f"{game.page}/challenge", data={"name": name})
        challenge = from_game(site, game)
        assert challenge.entries("name") == [(name,)]
    client.post(challenge.page, data={"name": "Addy"})
    assert challenge.entries("name") == [("Addy",)]
    bo = named(site, "Bo")
    assert not select(bo.get(challenge.page), ".naming")
    refused = bo.post(challenge.page, data={"name": "x" * 25})
    assert (faults(refused), texts(refused, "[role=alert]")) == ({"name": TOO_LONG}, [TOO_LONG])


def test_whoever_skips_the_name_is_offered_one_once_they_are_on_the_board(site, client):
    challenge = fresh(site, client)
    page = client.get(challenge.page)
    assert values(page, "data-share-url") == [challenge.made["url"]]
    assert (list(buttons(page)), texts(page, ".primary")) == (["Start", "Skip the name"], ["Start"])
    assert not values(site.client().get(challenge.page), "data-share-url")
    challenge.attempt(client).play(BASE)
    renamed = form_on(client.get(challenge.page), ".rename", name="Ada").send(client)
    assert (renamed.headers["location"], challenge.entries("name")) == (challenge.page, [("Ada",)])


def test_the_page_offers_each_player_their_next_step(site):
    def seen_by(client):
        page = client.get(challenge.page)
        assert text(page, ".challenge h2") == "Glenwood · Partial runs"
        assert values(page, "data-share-url") == [challenge.made["url"]]
        assert text(page, "#share-text").endswith(f"one attempt each. {challenge.made['url']}")
        parts = "h1, #to-beat, #own-result, .challenge > .actions .primary, .proven, .posting"
        return texts(page, parts), links(page, ".challenge > :not(.sign-in-offer)")

    ada, bo = named(site, "Ada"), named(site, "Bo")
    # Only other rules on the same cards are proven.
    seed = proven_game(site.client()).state["seed"]
    challenge = from_game(site, first := start(ada, "glenwood", seed=seed, rules=["partial-runs"]))
    unranked = {"Play it unranked": f"/deal/glenwood/{seed}?rules=partial-runs"}
    rules = f"/rules/glenwood?rules=partial-runs&back=%2Fchallenge%2F{challenge.id}"
    assert seen_by(ada) == (
        ["Your challenge", "Your result: 0 of 52 cards.", "Send the link"],
        {"Your game": first.page, **unranked},
    )
    from_ada = "Ada challenges you", "To beat: 0 of 52 cards, by Ada."
    assert seen_by(bo) == ([*from_ada, "Start"], {"How to play": rules})
    game = challenge.attempt(bo).play(BASE)
    assert seen_by(bo) == ([*from_ada, "Resume"], {})
    page = bo.get(challenge.page)
    assert buttons(page) == {"Resume": challenge.page, "Give up": f"{challenge.page}/resign"}
    challenge.resign(bo)
    assert seen_by(bo) == (
        ["Ada challenges you", "Your result: 1 of 52 cards in 1 move.", "Rematch"],
        {"Your game": game.page, **unranked},
    )


@pytest.mark.parametrize("path", ["/challenges", "/tournament"])
def test_a_form_deals_the_game_rules_and_level_that_were_chosen(site, client, path):
    dealt = []
    site.solver.search = lambda task: dealt.append((task.rules.house_rules, task.level))
    terms = {"title": "Cup", "day": "2027-01-18", "time": "19:00"}
    chosen = {"game": "glenwood", "rules": "partial-runs", "level": "hard"}
    page = client.post(path, data=terms | chosen).headers["location"]
    assert (dealt[0], page.endswith("#unproven")) == ((("partial-runs",), "hard"), True)
    assert text(client.get(page), ".challenge h2").startswith("Glenwood")


def test_each_board_has_as_many_entries_as_it_has_room_for(site, client):
    challenge = from_game(site, start(client, "glenwood"))
    add_crowd(site, 100, first=challenge.attempt(site.client()))
    stranger = Visitor(site.db, site.now, [], Limits(enabled=False), "")
    shown = {size: len(service.scoreboard(stranger, challenge.id, size).board.top) for size in Size}
    assert shown == {Size.PAGE: 100, Size.BRIEF: 3, Size.SCREEN: 10}
    assert "Played: 101. Won: 0." in text(client.get(f"{challenge.page}/board?size=screen"))
    assert "Played" not in client.get(f"{challenge.page}/board?size=brief").text


def test_the_link_and_its_preview_name_the_challenger_as_text_and_store_nothing(site, client):
    name = '<b>"Ada"</b>'
    challenge = from_game(site, proven_game(named(site, name)).play(BASE))
    before = stored(site)
    page = client.get(challenge.page)
    previewed = [select(page, f"[property='og:{tag}']")[0] for tag in ("title", "description")]
    title, description = (tag.attributes["content"] for tag in previewed)
    assert title == f"{name} challenges you to Glenwood"
    assert description.startswith(f"To beat: 1 of 52 cards in 1 move, by {name}.")
    assert (stored(site), "set-cookie" in page.headers) == (before, False)
    assert select(page, "[name=robots][content=noindex]")
    game = challenge.attempt(client)
    for address in challenge.page, game.page, "/challenges":
        page = client.get(address)
        assert ("<b>&#34;" in page.text, name in text(page)) == (False, True)


def test_the_table_shows_what_to_beat_and_the_ending_the_board(site, client):
    first = proven_game(named(site, "Ada"))
    win(site, first)
    game = from_game(site, first).attempt(client).play(BASE, "undo")
    assert text(client.get(game.page), "#to-beat") == f"To beat: {first.state['step']} moves · Ada"
    win(site, game)
    ending = game.click(winning_line(site, game)[-1], step=game.state["step"] - 1)
    assert [cell.text() for cell in select(ending, "#outcome .rank")][1:] == ["1", "2"]
    assert text(ending, "#outcome .primary") == "Rematch"
    assert offers(ending) == ["Send the challenge", "Send the deal’s link"]


def test_an_open_board_is_sent_again_only_when_it_has_changed(site, client):
    challenge = fresh(site, client)
    game = challenge.attempt(bo := named(site, "Bo"))
    shown = client.get(challenge.page)
    for change, says in (
        (lambda: game.play(BASE), "Bo 1 1"),
        (lambda: bo.put("/api/v1/me", json={"name": "Bodil"}), "Bodil 1 1"),
        (lambda: (challenge.attempt(client), challenge.resign(client)), "Replay"),
        (lambda: client.post(f"{challenge.api}/rematch"), "A rematch has begun."),
        (lambda: hide(site, "Bodil"), "Nobody has played yet."),
    ):
        (address,) = values(shown, "hx-get")
        assert client.get(address).status_code == 204
        assert says not in text(shown, "#live-board")
        change()
        shown = client.get(address)
        assert says in text(shown, "#live-board")
    assert shown.headers["X-Robots-Tag"] == "noindex"
    set_every_mark(site, 40, 99)
    rematch = client.post(f"{challenge.page}/rematch").headers["location"]
    onward = {"Watch": f"{challenge.page}/computer", "A rematch has begun.": rematch}
    assert links(client.get(address), "#live-board") == onward
    screen = client.get(f"{challenge.page}/screen")
    assert (text(screen, "h1"), links(screen)) == ("Challenge", {"Challenge": challenge.page})


def test_challenges_are_listed_with_the_latest_news_first(site, client, monkeypatch):
    assert not select(client.get("/challenges"), "#yours")
    older, newer = fresh(site, client, level="hard"), fresh(site, client)
    assert values(client.get("/friends"), "data-listed") == [newer.id, older.id]
    site.now += 2 * HOUR
    older.attempt(site.client()).play(BASE)
    older.attempt(bo := named(site, "Bo")).play(BASE)
    bos_move_at = site.now
    older.attempt(client).play(BASE)
    start_daily(client)
    board = select(client.get(older.page), "#live-board")[0].attributes
    assert (board["data-challenge"], board["data-news-at"]) == (older.id, str(bos_move_at))
    page = client.get("/friends")
    assert values(page, "data-listed") == [older.id, newer.id]
    assert values(page, "data-news-at") == [str(bos_move_at), "0"]
    assert texts(page, "[data-listed] .figure") == ["#3/3"]
    page = bo.get("/friends")
    assert values(page, "data-listed") == [older.id]
    assert text(page, "[data-listed] .figure[aria-label='Rank 2 of 3.']") == "#2/3"
    assert not values(Club(site.client()).founder.get("/friends"), "data-listed")

    monkeypatch.setattr("app.challenges.service._LISTED_PER_PAGE", 1)
    first = client.get("/challenges")
    second = client.get(select(first, "[rel=next]")[0].attributes["href"])
    assert [values(page, "data-listed") for page in (first, second)] == [[older.id], [newer.id]]
    assert links(first, ".pager") == {"Older": "/challenges/2"}
    assert (links(second, ".pager"), buttons(second)) == ({"Newer": "/challenges/1"}, {})
    assert texts(first, "[data-listed] > span:first-child > *") == [
        "Your challenge",
        "Glenwood · Hard",
        "New results · Your turn · 2 hours ago",
    ]


def test_a_new_challenge_is_listed_first_however_old_its_first_result_is(site, client):
    old_game = start(client)
    site.now += 1000
    earlier = from_game(site, start(client))
    site.now += 1000
    later = from_game(site, old_game)
    assert values(client.get("/friends"), "data-listed") == [later.id, earlier.id]


def test_a_rematch_is_listed_for_a_player_once_their_own_result_is_final(site, client):
    challenge = from_game(site, game := start(site.client()))
    rematch = game.client.post(f"{challenge.api}/rematch").json()["id"]
    challenge.attempt(client)
    assert values(client.get("/friends"), "data-listed") == [challenge.id]
    assert rematch not in client.get(challenge.page).text
    challenge.resign(client)
    page = client.get("/friends")
    assert set(values(page, "data-listed")) == {challenge.id, rematch}
    assert "Your turn" in text(page, f"[data-listed='{rematch}']")
    assert "Your turn" not in text(page, f"[data-listed='{challenge.id}']")


def test_a_deal_link_shows_your_own_best_and_nobody_elses(site, client):
    game = proven_game(client).play(BASE)
    link = f"/deal/glenwood/{game.state['seed']}"
    assert text(client.get(link), "#own-best") == "Your best on this deal: 1 of 52 cards."
    better = start(client, "glenwood", seed=game.state["seed"])
    win(site, better)
    page = client.get(link)
    assert text(page, "#own-best").endswith(f"a win in {better.state['step']} moves.")
    assert game.page in values(page, "href")
    assert not select(named(site, "Bo").get(link), "#own-best")


def test_a_hidden_challenger_is_named_on_no_page_but_can_still_play(site, client):
    ada = named(site, "Ada")
    game = proven_game(ada).play(BASE)
    challenge = from_game(site, game)
    hide(site, "Ada")
    attempt = challenge.attempt(client).play(BASE)
    for address in challenge.page, challenge.api, attempt.page, "/challenges":
        assert "Ada" not in client.get(address).raise_for_status().text
    challenge.resign(client)
    assert client.get(f"/replay/{game.id}").status_code == 404
    win(site, game.play("undo"))
    assert text(ada.get(game.page), "#won") == "You won!"
    assert ada.get(challenge.page).status_code == 200


def test_a_game_of_two_decks_is_scored_out_of_104(site, client):
    challenge = from_game(site, game := start(named(site, "Ada"), "double-canfield", seed="1"))
    score = game.state["score"]
    assert f"{score} of 104 cards" in text(client.get(challenge.page), "#to-beat")
    assert f"{score}/104" in text(client.get(challenge.attempt(client).page), "#to-beat")
