"""Clubs and standings on a phone."""

import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from app.store.tables import contests
from tests.browser.chromium import delay_network
from tests.browser.table import winning_placements
from tests.support.clubs import Club
from tests.support.playing import named, start_daily, win

SMALL_PHONE = {"width": 375, "height": 553}


def link(table, name):
    return table.page.get_by_role("link", name=name, exact=True)


def test_three_players_go_from_a_shared_link_to_a_months_standings(site, new_table):
    phones = [
        new_table(viewport=SMALL_PHONE, has_touch=True, reduced_motion="reduce") for _ in range(3)
    ]
    ada, *friends = phones
    link(ada.open("/daily/glenwood"), "Make a club").tap()
    ada.page.get_by_label("The club’s name").fill("<i>Hansens</i>")
    ada.page.get_by_label("Your name").fill("Ada")
    ada.button("Make it").tap()
    ada.button("Invite").tap()
    expect(ada.page.locator("#share-text")).to_be_visible()
    invitation = ada.page.locator("#share-text").input_value().split()[-1]

    for friend in friends:
        expect(friend.open(invitation).page.get_by_role("heading")).to_have_text("<i>Hansens</i>")
        friend.page.get_by_label("Your name").fill("Montserrat")
        friend.button("Join").tap()
        friend.page.wait_for_url("**/club/*")

    with site.db.read() as tx:
        today = select(contests.c.seed).filter_by(game="danish-canfield").order_by(contests.c.day)
        moves = winning_placements("danish-canfield", tx.scalar(today))
    for phone, played in zip(phones, (moves[:1], moves[:-20], moves), strict=True):
        link(phone.open("/"), "<i>Hansens</i>").tap()
        phone.button("Play").tap()
        phone.page.wait_for_url("**/game/*")
        phone.skip(site.client(), played[:-1])
        phone.play_by_tapping(played[-1:], phone.touch)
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


def test_a_double_tap_on_a_slow_connection_joins_once(site, new_table):
    club, phone = Club(named(site, "Ada")), new_table(viewport=SMALL_PHONE)
    delay_network(phone.open(club.link).page, 400)
    phone.button("Join").evaluate(
        "(button) => { button.click(); setTimeout(() => button.click(), 150) }"
    )
    phone.page.wait_for_url("**/club/*")
    assert len(club.names()) == 2


@pytest.mark.parametrize("width", [320, 360])
def test_a_name_of_ten_letters_stays_whole_on_every_board(site, new_table, width):
    player = named(site, "Wommemowwm")
    club, game = Club(player), start_daily(player, "danish-canfield")
    win(site, game)
    site.go_to("2027-01-16T12:00Z")
    win(site, start_daily(player, "danish-canfield"))
    challenge = player.post("/api/v1/challenges", json={"game_id": game.id}).json()["url"]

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
    ):
        names = phone.open(page).page.locator(".ranking bdi")
        assert set(
            names.evaluate_all("(all) => all.map((name) => name.getClientRects().length)")
        ) == {1}, page
        assert phone.page.evaluate("document.documentElement.scrollWidth") == width, page
