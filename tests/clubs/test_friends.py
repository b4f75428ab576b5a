"""Three friends find their way by links and forms alone, from a challenge to a month's winner."""

from tests.support.challenges import from_game, proven_game
from tests.support.forms import form_on
from tests.support.pages import select, text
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


def test_from_a_shared_link_to_a_months_standings(site):
    ada, *friends = named(site, "Ada"), site.client(), site.client()
    challenge = from_game(site, proven_game(ada).play("r1-f"))
    for friend in friends:
        table = send(friend.get(challenge.page), friend, ".naming", name="Montserrat")
        assert text(table, "#to-beat") == "To beat: 1/52 · Ada"

    club = send(
        follow(ada.get("/friends"), ada, "Make a club"), ada, "main form", name="<i>Hansens</i>"
    )
    invitation = select(club, "[data-share-url]")[0].attributes["data-share-url"]
    for friend in friends:
        assert text(send(friend.get(invitation), friend, "main form"), "h1") == "<i>Hansens</i>"

    def club_page(client):
        return follow(client.get("/friends"), client, "<i>Hansens</i>")

    games = [game_on(send(club_page(it), it, ".club-boards form"), it) for it in (ada, *friends)]
    games[0].play("draw")
    win(site, games[1], short_of=20)
    win(site, games[2])
    win(site, start_daily(named(site, "Stranger"), "danish-canfield"))

    site.go_to("2027-02-01T12:00Z")
    for rank, client in zip("321", (ada, *friends), strict=True):
        january = follow(follow(club_page(client), client, "Monthly standings"), client, "Jan")
        assert text(january, "#winner") == "Montserrat #2 won the month."
        assert names(january, "#standings") == ["Montserrat", "Montserrat", "Ada"]
        assert text(january, "#standings .own .rank") == rank


def test_a_player_on_the_dailys_board_is_offered_a_name_until_they_have_one(client):
    game = game_on(send(client.get("/daily/glenwood"), client, ".today form"), client).play("r1-f")
    board = follow(client.get(game.page), client, "Ranking")
    board = send(board, client, ".rename", name="<b>Søren</b>")
    assert (names(board, "#leaderboard .own"), select(board, ".rename")) == (["<b>Søren</b>"], [])
