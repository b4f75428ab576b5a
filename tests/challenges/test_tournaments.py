"""A challenge with a title and a closing time."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from threading import Event
from unittest.mock import patch
from zoneinfo import ZoneInfo

import pytest

from app.challenges import challenges
from app.challenges.tournaments import read_closing_time, settle
from app.clock import to_datetime, to_millis
from app.contests import attempts
from app.daily import schedule
from app.engine.errors import Unreadable
from app.play import games
from tests.support.challenges import fresh, merge
from tests.support.clubs import Club, hide
from tests.support.forms import form_on
from tests.support.pages import has_qr_code_of, links, select, text, texts, values
from tests.support.playing import (
    append,
    error,
    message,
    named,
    secret_seed,
    start,
    stored,
    winning_line,
)

shared = pytest.mark.site(shared=True)

CLOSE = "2027-01-15T19:00:00+01:00"
AT_THE_CLOSE = to_millis(datetime.fromisoformat(CLOSE))
# In Glenwood, choosing the base is always legal and scores one.
BASE = "r1-f"
FAMILY = "👨‍👩‍👧‍👦"


@pytest.fixture
def cup(site):
    return fresh(site, site.client(), title="Friday <b>cup</b>", closes_at=CLOSE)


def enter(site, cup, name, *moves):
    return cup.attempt(named(site, name)).play(*moves)


def winner_of(cup):
    winner = cup.site.client().get(cup.api).json()["winner"]
    return winner and winner["name"]


def one_move_from_the_lead(site, cup):
    """Ada leads, and Bo's next move would put him ahead."""
    ada, bo = enter(site, cup, "Ada", BASE), enter(site, cup, "Bo")
    line = winning_line(site, bo)
    second_home = [n for n, move in enumerate(line) if move.endswith("-f")][1]
    append(site, bo, line[:second_home])
    return ada, bo, line[second_home]


@shared
@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"title": "x" * 41}, "A title has at most 40 characters."),
        ({"title": " "}, "A title cannot be empty"),
        ({"title": "a\u202eb"}, "control characters"),
        ({"closes_at": "2027-01-15T12:00:00Z"}, "in the past"),
        ({"closes_at": "0001-01-01T00:00+14:00"}, "in the past"),
        ({"closes_at": "2028-01-15T12:00:01Z"}, "more than a year off"),
        ({"closes_at": "9999-12-31T23:59-12:00"}, "more than a year off"),
        ({"closes_at": "2027-01-20T19:00"}, "with its offset"),
        ({"closes_at": "Friday"}, "with its offset"),
    ],
)
def test_bad_terms_are_refused_with_their_reason(site, client, terms, cause):
    before = stored(site)
    reply = client.post("/api/v1/challenges", json={"game": "glenwood", **terms})
    assert (reply.status_code, stored(site)) == (422, before)
    assert cause in message(reply)


def test_a_year_after_a_leap_day_is_the_first_of_march():
    now = to_millis(datetime.fromisoformat("2028-02-29T12:00Z"))
    assert read_closing_time(" 2029-03-01t12:00z ", now) > now
    with pytest.raises(Unreadable, match="more than a year"):
        read_closing_time("2029-03-01T12:01Z", now)


@shared
def test_either_term_can_be_given_alone_and_a_game_keeps_the_ones_it_was_given(site, client):
    made = fresh(site, client, title=FAMILY * 40).made
    assert (made["title"], made["closes_at"], made["winner"]) == (FAMILY * 40, None, None)
    body = {"game_id": start(client).play("draw").id, "closes_at": CLOSE}
    first, again = (client.post("/api/v1/challenges", json=body).json() for _ in range(2))
    assert (first["title"], first["closes_at"]) == (None, "2027-01-15T18:00:00Z")
    assert again == first
    assert "already" in message(client.post("/api/v1/challenges", json=body | {"title": "Cup"}))


@pytest.mark.parametrize(
    ("typed", "moment"),
    [
        ("2027-03-27T19:00", "2027-03-27T19:00:00+01:00"),
        ("2027-03-28T19:00", "2027-03-28T19:00:00+02:00"),
        ("2027-03-28T02:30", "2027-03-28T03:30:00+02:00"),
        ("2027-10-31T02:30", "2027-10-31T02:30:00+02:00"),
    ],
)
def test_a_time_with_no_offset_is_read_in_the_zone_as_it_is_on_that_day(typed, moment):
    zone = ZoneInfo("Europe/Copenhagen")
    assert to_datetime(read_closing_time(typed, AT_THE_CLOSE, zone), zone).isoformat() == moment


@pytest.mark.site(timezone="Europe/Copenhagen")
def test_the_form_reads_the_devices_moment_or_else_the_sites_zone(site, client):
    page = client.get("/tournament")
    assert "Europe/Copenhagen, where it is now 13:00" in text(page, "#closes_at-note")
    for from_a_script, moment, in_words in [
        ("", "2027-03-27T19:00:00+01:00", "Saturday, 27 March 2027, 19:00 CET"),
        (
            "2027-03-27T23:00:00.000Z",
            "2027-03-28T00:00:00+01:00",
            "Sunday, 28 March 2027, 00:00 CET",
        ),
    ]:
        form = form_on(page, "#tournament", title="Cup", day="2027-03-27", time="19:00")
        form.fields["closes_at"] = from_a_script
        made = form.send(client, follow_redirects=True)
        assert (values(made, "datetime"), text(made, "time")) == ([moment], in_words)


@shared
def test_a_refused_form_keeps_what_was_typed_and_a_good_one_is_posted_to_its_club(site, client):
    club = Club(client)
    (link,) = select(client.get(club.page), "a[href^='/tournament']")
    page = client.get(link.attributes["href"])
    assert "It is posted to The Hansens." in text(page)
    assert links(page, ".tabs")["Glenwood"] == f"/tournament?game=glenwood&club={club.id}"
    typed = {"title": 'The "cup"', "day": "2027-01-14", "time": "19:00"}
    refused = form_on(page, "#tournament", **typed).send(client)
    assert (refused.status_code, "in the past" in text(refused, ".refusal")) == (422, True)
    assert {*typed.values(), club.id} <= set(values(refused, "value"))

    no_day = form_on(page, "#tournament", title="Cup").send(client)
    assert text(no_day, ".refusal") == "Choose the day and the time at which it closes."

    typed["day"] = "2027-01-18"
    assert form_on(refused, "#tournament", **typed).send(client).status_code == 303
    page = client.get(club.page)
    assert (text(page, ".post b"), "3 days left" in text(page, ".post")) == ('The "cup"', True)
    its_page = client.get(select(page, ".post a")[0].attributes["href"])
    assert text(its_page, "#closing .figure") == "3 days 7:00:00"
    stranger = site.client().post("/tournament", data=typed | {"club": club.id})
    assert stranger.status_code == 404


def test_the_close_unseals_the_deal_for_all_names_the_winner_and_takes_no_more(site, cup, client):
    ada, bo, gain = one_move_from_the_lead(site, cup)
    site.now = AT_THE_CLOSE - 1
    page = client.get(cup.page)
    assert (text(page, "h1"), text(page, "#countdown")) == ("Friday <b>cup</b>", "0:01")
    assert text(page, "#closing .figure") == "0:01"
    assert select(page, "#countdown")[0].attributes["hx-get"] == cup.page
    assert not select(page, "#winner, #no-winner")
    assert (winner_of(cup), ada.reload()["seed"]) == (None, None)
    assert secret_seed(site, ada) not in page.text + client.get(f"{cup.page}/screen").text
    assert client.get(f"/replay/{ada.id}").status_code == 403

    site.now = AT_THE_CLOSE
    assert "your tournament ended with your score at 1" in text(bo.click(gain), "#outcome")
    assert (winner_of(cup), cup.entries("name", "score")) == ("Ada", [("Ada", 1), ("Bo", 1)])
    assert ada.reload()["seed"] == secret_seed(site, ada)
    assert client.get(f"/replay/{ada.id}").status_code == 200
    assert error(client.post(f"{cup.api}/attempt")) == (403, "closed")
    too_late = form_on(page, ".naming", name="Cy").send(client)
    assert (too_late.status_code, "has closed" in text(too_late, "[role=alert]")) == (403, True)
    assert text(too_late, "#winner") == "The winner is Ada, with 1 of 52 cards in 1 move."
    assert f"{text(too_late, '#winner')} {cup.made['url']}" == text(too_late, "#share-text")
    assert not select(too_late, "#to-beat")
    assert list(links(too_late, ".links")) == ["Play it unranked", "Show on a big screen"]
    assert text(client.get(f"{cup.page}/screen"), "#winner") == text(too_late, "#winner")
    assert cup.attempt(ada.client).id == ada.id


def test_a_game_whose_entry_went_in_a_merge_is_unranked(site, cup):
    ada, phone = enter(site, cup, "Ada", BASE), enter(site, cup, "Phone", BASE)
    merge(phone.client, into=ada.client)
    assert text(ada.client.get(phone.page), "#unranked") == "This game is unranked."


def test_a_move_that_reaches_the_database_after_the_winner_was_named_is_left_out(site, cup):
    _, bo, gain = one_move_from_the_lead(site, cup)
    site.now, changing, named_meanwhile = AT_THE_CLOSE - 1, games.changing, []

    def held_up(*arguments):
        site.now = AT_THE_CLOSE
        named_meanwhile.append(winner_of(cup))
        return changing(*arguments)

    with patch.object(games, "changing", held_up):
        bo.play(gain)
    assert (bo.state["score"], named_meanwhile, winner_of(cup)) == (2, ["Ada"], "Ada")
    assert cup.entries("name", "score") == [("Ada", 1), ("Bo", 1)]
    site.now = AT_THE_CLOSE - 1
    assert error(site.client().post(f"{cup.api}/attempt")) == (403, "closed")


def test_a_tournament_is_settled_once_and_by_itself(site, cup, client):
    other = fresh(site, client, closes_at="2027-01-20T12:00Z")
    enter(site, cup, "Ada", BASE), enter(site, cup, "Bo", BASE)
    site.now = AT_THE_CLOSE
    with site.db.read() as tx:
        as_a_second_looker_read_it = challenges.find(tx, cup.id, None, site.now)
    assert winner_of(cup) == "Ada"
    hide(site, "Ada")
    with site.db.write() as tx:
        settle(tx, as_a_second_looker_read_it)
    assert winner_of(cup) is None
    assert other.attempt(client).state["challenge"] == other.id


def test_the_winner_is_not_named_while_a_move_of_the_last_millisecond_is_being_stored(site, cup):
    _, bo, gain = one_move_from_the_lead(site, cup)
    site.now, submit, is_written, may_commit = AT_THE_CLOSE - 1, attempts.submit, Event(), Event()

    def slow_to_commit(*arguments):
        played = submit(*arguments)
        is_written.set()
        may_commit.wait(60)
        return played

    with patch.object(attempts, "submit", slow_to_commit), ThreadPoolExecutor() as pool:
        move = pool.submit(bo.send, gain)
        assert is_written.wait(60)
        site.now = AT_THE_CLOSE
        first_look = pool.submit(winner_of, cup)
        # Time enough for an answer that would be too early.
        with suppress(TimeoutError):
            first_look.result(0.3)
        may_commit.set()
    assert (move.result().status_code, first_look.result(), winner_of(cup)) == (200, "Bo", "Bo")


def test_help_after_the_close_marks_nobody_though_no_one_has_looked_yet(site, cup):
    ada, cheat = enter(site, cup, "Ada", BASE), enter(site, cup, "Cy", BASE)
    start(cheat.client, "glenwood", seed=secret_seed(site, ada)).analyse()
    site.now = AT_THE_CLOSE
    assert ada.analyse().json()["verdict"] != "unknown"
    assert cup.entries() == [("Ada", False), ("Cy", True)]


def test_no_merge_hiding_or_deletion_hands_the_win_to_another(site, cup, client):
    ada, _ = enter(site, cup, "Ada", BASE), enter(site, cup, "Bo", BASE)
    # Merged into her, this earlier game of the same cards would mark an open entry as helped.
    site.now -= 60_000
    rehearsal = start(site.client(), "glenwood", seed=secret_seed(site, ada)).play(BASE)
    site.now = AT_THE_CLOSE
    assert winner_of(cup) == "Ada"
    merge(rehearsal.client, into=ada.client)
    assert cup.entries() == [("Ada", False), ("Bo", False)]
    hide(site, "Ada")
    assert winner_of(cup) is None
    hide(site, "Ada", hidden=False)
    assert winner_of(cup) == "Ada"
    ada.client.post("/me/delete")
    assert (winner_of(cup), cup.entries()) == (None, [("Bo", False)])
    assert "no longer" in text(client.get(cup.page), "#no-winner")


def test_the_big_screen_is_the_same_for_everyone_and_follows_the_board(site, cup):
    ada = enter(site, cup, "Ada", BASE)
    cup.resign(ada.client)
    screen = ada.client.get(links(ada.client.get(cup.page))["Show on a big screen"])
    assert texts(screen, "header > *") == ["Friday <b>cup</b>", "Glenwood"]
    assert select(screen, "#countdown")[0].attributes["hx-get"] == f"{cup.page}/screen"
    assert not select(screen, ".own, #live-board a, #winner, #no-winner")
    assert "Played" not in screen.text
    poll = select(screen, "#live-board")[0].attributes["hx-get"]
    assert ada.client.get(poll).status_code == 204
    enter(site, cup, "Bo", BASE)
    assert "Bo" in text(ada.client.get(poll))


def test_its_page_and_its_big_screen_show_the_way_in_and_say_when_it_has_closed(site, cup, client):
    for now, state, purpose in [
        (site.now, "6:00:00", "play"),
        (AT_THE_CLOSE, "This tournament has closed.", "see the results"),
    ]:
        site.now = now
        for page in client.get(cup.page), client.get(f"{cup.page}/screen"):
            assert text(page, "title") == "Friday <b>cup</b> · Kabale"
            assert text(page, "#closing b") == state
            assert text(page, ".way-in p").endswith(f"here to {purpose}. {cup.made['url']}")
            assert has_qr_code_of(page, cup.made["url"])
            assert ("Be the first." in page.text) == (purpose == "play")
            for needed in "common.qr", "challenges.tournament", "countdown.js", "local_time.js":
                assert needed in page.text


def test_one_that_nobody_played_has_no_winner_and_can_have_a_rematch(site, cup, client):
    cup.attempt(looked_in := site.client())
    site.now = AT_THE_CLOSE
    assert text(client.get(cup.page), "#no-winner") == "Nobody played, so there is no winner."
    rematch = client.post(f"{cup.api}/rematch").json()
    assert (rematch["title"], rematch["closes_at"]) == (None, None)
    assert not links(client.get(f"{cup.page}/screen"), "#live-board")
    listed = looked_in.get("/friends")
    assert values(listed, "data-listed") == [rematch["id"], cup.id]
    assert text(listed, f"[data-listed='{cup.id}']").endswith("Closed")


def test_an_open_tournament_does_not_pass_for_todays_daily(site, client):
    for game in "glenwood", "danish-canfield":
        fresh(site, client, game, closes_at="2027-06-01T00:00Z")
    assert not schedule.is_today_ready(
        site.db, to_millis(datetime.fromisoformat("2027-05-01T00:00Z"))
    )
