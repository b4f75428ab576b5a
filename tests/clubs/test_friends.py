"""Two friends find their way by links and forms alone, from a challenge to a month's winner."""

import pytest

from tests.support.challenges import from_game, proven_game
from tests.support.forms import form_on
from tests.support.pages import links, select, text
from tests.support.playing import Game, named, start_daily, win


def follow(page, client, words):
    link = next(link for link in select(page, "a") if link.text(strip=True).startswith(words))
    return client.get(link.attributes["href"]).raise_for_status()


def send(page, client, selector, **typed):
    return form_on(page, selector, **typed).send(client, follow_redirects=True).raise_for_status()


def game_on(page, client):
    return Game(client, client.get(page.url.path.replace("/game/", "/api/v1/games/")))


def names(page, board):
    return [name.text() for name in select(page, f"{board} bdi")]


@pytest.mark.site(now="2027-01-31T12:00Z")
def test_from_a_shared_link_to_a_months_standings(site):
    ada, friend = named(site, "Ada"), site.client()
    challenge = from_game(site, proven_game(ada).play("r1-f"))
    table = send(friend.get(challenge.page), friend, ".naming", name="Montserrat")
    assert text(table, "#to-beat") == "To beat: 1/52 · Ada"

    form = follow(ada.get("/friends"), ada, "Make a club")
    club = send(form, ada, "main form", name="Hansens")
    invitation = select(club, "[data-share-url]")[0].attributes["data-share-url"]
    joined = send(friend.get(invitation), friend, "main form")
    assert text(joined, "h1") == "Hansens"

    win(site, game_on(send(joined, friend, ".club-boards form"), friend))
    start_daily(ada, "danish-canfield").play("draw")

    site.go_to("2027-02-01T12:00Z")
    club = follow(ada.get("/friends"), ada, "Hansens")
    january = follow(follow(club, ada, "Monthly standings"), ada, "Jan")
    assert "club=" in str(january.url)
    both = {"Everyone": january.url.path, "Hansens": january.url.raw_path.decode()}
    assert links(january, ".audiences") == both
    assert text(january, "#winner") == "Montserrat won the month."
    assert names(january, "#standings") == ["Montserrat", "Ada"]
    assert text(january, "#standings .own .rank") == "2"


def test_a_player_on_the_dailys_board_is_offered_a_name_until_they_have_one(client):
    game = game_on(send(client.get("/daily/glenwood"), client, ".today form"), client).play("r1-f")
    board = follow(client.get(game.page), client, "Ranking")
    board = send(board, client, ".rename", name="<b>Søren</b>")
    assert (names(board, "#leaderboard .own"), select(board, ".rename")) == (["<b>Søren</b>"], [])
