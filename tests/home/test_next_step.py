"""Home has one next step, and the navigation leads to all the rest."""

from urllib.parse import urlsplit

from app.clock import DAY, HOUR, MINUTE
from tests.host.hosting import new_host
from tests.support.challenges import fresh
from tests.support.clubs import Club
from tests.support.forms import form_on
from tests.support.pages import select, text, values
from tests.support.playing import named, start, start_daily, win
from tests.support.records import POSITIONS

TODAY = ".todays-deal[href$=glenwood]"


def next_step(client):
    return [link.attributes["href"] for link in select(client.get("/"), "#next-step a")]


def test_a_newcomer_is_offered_an_easy_deal_or_a_lesson_and_nothing_empty(client):
    client.cookies.set(f"kabale_level-{client.base_url.port}", "hard")
    home = client.get("/")
    assert next_step(client) == ["/learn/danish-canfield"]
    assert len(select(home, "main .primary")) == 1
    assert not select(home, ".todays-deal, [href='/unfinished']")
    levels = [(it.text(), it.child.attributes["value"]) for it in select(home, "#play label")]
    assert levels == [("Easy", "easy"), ("Medium", "medium"), ("Hard", "hard"), ("Any deal", "any")]
    assert select(home, "#play [checked]")[0].attributes["value"] == "hard"
    assert text(home, ".game p").startswith("Draw three")
    assert [
        (it.attributes["value"], it.attributes["aria-label"]) for it in select(home, ".game button")
    ] == [("danish-canfield", "Play Danish Canfield"), ("glenwood", "Play Glenwood")]
    table = form_on(home, "#next-step", game="danish-canfield").send(client, follow_redirects=True)
    assert text(table, "#level") == "Easy"


def test_an_unfinished_game_comes_first_until_it_is_old(site, client):
    game = start(client).play("draw")
    site.now += 7 * DAY - 1
    assert next_step(client) == [game.page]
    assert not select(client.get("/"), ".todays-deal, [href='/unfinished']")
    site.now += 1
    assert next_step(client) == ["/daily/danish-canfield"]
    assert "/unfinished" in values(client.get("/"), "href")
    # No deal is ready for this day.
    site.now += DAY
    assert next_step(client) == [game.page]


def test_a_player_is_a_newcomer_until_their_first_move(client):
    start(client)
    assert next_step(client) == ["/learn/danish-canfield"]


def test_you_offers_a_stranger_a_player_and_a_host_what_each_can_use(site, client):
    def ways():
        return [way.text() for way in select(client.get("/you"), ".ways b")]

    assert ways() == ["Statistics", "Settings", "Sign in"]
    assert text(named(site, "Ada").get("/you"), "h1") == "Ada"
    start(client).play("draw")
    assert ways() == ["All unfinished games (1)", "Statistics", "Settings"]
    new_host(site, client)
    assert ways()[-1] == "The host’s page"


def test_a_stuck_game_is_no_next_step(client):
    start(client, **POSITIONS["shuttle"]).play(*["draw"] * 3)
    assert next_step(client) == ["/daily/danish-canfield"]


def test_the_daily_with_a_streak_comes_first_and_a_played_one_shows_its_result(site, client):
    rival = site.client()
    start_daily(rival).play("r1-f")
    win(site, start_daily(client))
    assert next_step(client) == ["/daily/danish-canfield"]
    assert text(client.get("/"), f"{TODAY} small") == "Won Rank 1 Streak: 1 day 12 hours left"
    assert text(rival.get("/"), f"{TODAY} small") == "1/52 Rank 2 12 hours left"
    assert text(rival.get("/"), f"{TODAY} b") == "Daily deal · Medium"
    site.go_to("2027-01-16T23:59:30Z")
    assert next_step(client) == ["/daily/glenwood"]
    assert text(client.get("/"), f"{TODAY} small") == "Streak: 1 day 1 minute left"
    offered = [it.text() for it in select(client.get("/"), ".todays-deal b")]
    assert offered == ["Play today’s Glenwood · Medium"]
    # No deal is ready for this day.
    site.now += 30 * DAY
    home = client.get("/")
    assert not select(home, "#next-step")
    assert [button.text() for button in select(home, "main .primary")] == ["Play", "Play"]


def test_friends_lists_clubs_and_challenges_with_the_time_left_in_its_largest_unit(site, client):
    Club(client).admit(site.client())
    assert text(client.get("/friends"), ".way") == "The Hansens 2 members"
    fresh(site, client, title="Cup", closes_at="2027-01-18T12:00Z")
    assert text(client.get("/friends"), "[href='/challenges'] b") == "Challenges"
    closing = site.now + 3 * DAY
    for left, words in [
        (2 * DAY, "2 days"),
        (2 * DAY - MINUTE, "47 hours"),
        (HOUR, "1 hour"),
        (HOUR - MINUTE, "59 minutes"),
    ]:
        site.now = closing - left
        assert f" {words} left" in text(client.get("/friends"), "[data-listed]")


def test_every_feature_is_two_taps_from_home(client):
    start_daily(client, "danish-canfield").play("draw")
    parts = [link.attributes["href"] for link in select(client.get("/"), ".site-nav a")]
    pages = [client.get(part).raise_for_status() for part in parts]
    assert [text(page, ".site-nav [aria-current=page]") for page in pages] == [
        *("Play", "Daily", "Learn", "Friends", "You")
    ]
    reached = {urlsplit(address).path for page in pages for address in values(page, "href")}
    assert reached >= {
        *("/games", "/new", "/daily/glenwood", "/standings/danish-canfield/2027-01", "/unfinished"),
        *("/learn/glenwood", "/puzzles/glenwood", "/rules/glenwood"),
        *("/challenges", "/tournament", "/clubs", "/stats", "/me"),
    }


def test_learn_offers_a_review_of_the_last_game_once_it_is_over_and_unsealed(site, client):
    start(client).play("draw")
    assert not select(client.get("/learn"), "main form")
    site.now += 1
    game = start(client, **POSITIONS["shuttle"]).play(*["draw"] * 3)
    page = client.get("/learn")
    assert (
        text(page, ".banner p") == f"Danish Canfield: {game.state['score']} of 52 cards in 3 moves"
    )
    reply = form_on(page, "main form").send(client)
    assert reply.headers["location"] == f"{game.page}/review"
    site.now += 1
    win(site, start_daily(client))
    assert not select(client.get("/learn"), "main form")
