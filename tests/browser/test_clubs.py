"""Challenges, clubs and standings on a phone."""

import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from app.engine.actions import DRAW
from app.store.tables import contests, players
from tests.browser.chromium import delay_network
from tests.browser.table import winning_placements
from tests.support.challenges import fresh
from tests.support.clubs import Club
from tests.support.playing import named, start_daily, win

SMALL_PHONE = {"width": 375, "height": 553}


def link(table, name):
    return table.page.get_by_role("link", name=name, exact=True)


def sent_link(phone, button):
    phone.button(button).tap()
    expect(phone.page.locator("#share-text")).to_be_visible()
    return phone.page.locator("#share-text").input_value().split()[-1]


def play(site, phone, moves):
    phone.skip(site.client(), moves[:-1])
    phone.play_by_tapping(moves[-1:], phone.touch)


def play_a_challenge(site, ada, winner, quitter):
    moves = winning_placements("glenwood", "3")
    ada.open("/deal/glenwood/3").play_by_tapping(moves[:1], ada.touch)
    for name in "More", "Share", "Challenge a friend":
        ada.button(name).tap()
    ada.page.get_by_label("Your name").fill("Ada")
    ada.button("Continue").tap()
    challenge = sent_link(ada, "Send the link")

    for friend in winner, quitter:
        expect(friend.open(challenge).page.locator("h1")).to_have_text("Ada challenges you")
        friend.page.get_by_label("Your name").fill("Montserrat")
        friend.button("Start").tap()
        expect(friend.page.locator("header #to-beat")).to_have_text("To beat: 1/52 · Ada")
    play(site, winner, moves)
    expect(winner.page.locator("#outcome bdi")).to_have_text(["Montserrat", "Ada"])
    expect(winner.button("Rematch")).to_be_visible()
    expect(ada.open("/").page.get_by_text("New results")).to_be_visible()

    site.now += 1000
    play(site, quitter, moves[:30])
    quitter.button("More").tap()
    quitter.button("Give up").tap()
    quitter.page.locator("#give-up .primary").tap()
    expect(link(quitter, "Replay: Ada")).to_be_visible()
    winner.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(winner.page.locator("#outcome bdi")).to_have_text(["Montserrat", "Montserrat", "Ada"])
    expect(ada.open(challenge).open("/").page.get_by_text("New results")).to_be_hidden()


def test_three_players_go_from_a_shared_link_to_a_months_standings(site, new_table):
    phones = [
        new_table(viewport=SMALL_PHONE, has_touch=True, reduced_motion="reduce") for _ in range(3)
    ]
    ada, *friends = phones
    play_a_challenge(site, *phones)

    link(ada.open("/"), "Make a club").tap()
    ada.page.get_by_label("The club’s name").fill("<i>Hansens</i>")
    ada.button("Make it").tap()
    invitation = sent_link(ada, "Invite")

    for friend in friends:
        expect(friend.open(invitation).page.get_by_role("heading")).to_have_text("<i>Hansens</i>")
        friend.button("Join").tap()
        friend.page.wait_for_url("**/club/*")

    with site.db.read() as tx:
        today = select(contests.c.seed).filter_by(game="danish-canfield").order_by(contests.c.day)
        moves = winning_placements("danish-canfield", tx.scalar(today))
    for phone, played in zip(phones, (moves[:1], moves[:-20], moves), strict=True):
        link(phone.open("/"), "<i>Hansens</i>").tap()
        phone.button("Play").tap()
        phone.page.wait_for_url("**/game/*")
        play(site, phone, played)
    win(site, start_daily(named(site, "Stranger"), "danish-canfield"))

    site.go_to("2027-02-01T12:00Z")
    for rank, phone in zip("321", phones, strict=True):
        link(phone.open("/"), "<i>Hansens</i>").tap()
        link(phone, "Monthly standings").tap()
        link(phone, "Jan").tap()
        expect(phone.page.locator("#winner")).to_have_text("Montserrat #2 won the month.")
        expect(phone.page.locator("#standings bdi")).to_have_text(
            ["Montserrat", "Montserrat", "Ada"]
        )
        expect(phone.page.locator("#standings .own .rank")).to_have_text(rank)


@pytest.mark.parametrize(("button", "lands_on"), [("Join", "**/club/*"), ("Start", "**/game/*")])
def test_a_newcomers_double_tap_on_a_slow_connection_makes_one_player(
    site, new_table, button, lands_on
):
    ada, phone = named(site, "Ada"), new_table(viewport=SMALL_PHONE)
    address = Club(ada).link if button == "Join" else fresh(site, ada).page
    delay_network(phone.open(address).page, 400)
    phone.button(button).evaluate(
        "(button) => { button.click(); setTimeout(() => button.click(), 150) }"
    )
    phone.page.wait_for_url(lands_on)
    with site.db.read() as tx:
        assert len(tx.execute(select(players)).all()) == 2


def test_a_result_is_not_made_final_while_a_move_is_on_its_way(table):
    table.open("/deal/canfield/7").play_by_tapping([DRAW], table.click)
    with table.replies_held():
        table.page.keyboard.press("d")
        for name in "More", "Share", "Challenge a friend":
            table.button(name).click()
        expect(table.notice).to_contain_text("Waiting for the server")
    table.expect_step(2)


@pytest.mark.parametrize("width", [320, 360])
def test_a_name_of_ten_letters_stays_whole_on_every_board(site, new_table, width):
    player = named(site, "Wommemowwm")
    club, game = Club(player), start_daily(player, "danish-canfield")
    win(site, game)
    site.go_to("2027-01-16T12:00Z")
    win(site, start_daily(player, "danish-canfield"))
    challenge = player.post("/api/v1/challenges", json={"game_id": game.id}).json()["url"]

    game_in_challenge = fresh(site, player).attempt(player)
    win(site, game_in_challenge)

    phone = new_table(viewport={"width": width, "height": 568}, locale="ca")
    cookies = [
        {"name": name, "value": value, "url": site.url} for name, value in player.cookies.items()
    ]
    phone.page.context.add_cookies(cookies)
    for page in (
        "/daily/danish-canfield/2027-01-15",
        "/standings/danish-canfield",
        club.page,
        challenge,
        game_in_challenge.page,
    ):
        names = phone.open(page).page.locator(".ranking bdi")
        assert set(
            names.evaluate_all("(all) => all.map((name) => name.getClientRects().length)")
        ) == {1}, page
        assert phone.page.evaluate("document.documentElement.scrollWidth") == width, page
