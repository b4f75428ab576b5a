"""Challenges, clubs and standings on a phone."""

import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from app.store.tables import players
from tests.browser.chromium import SMALL_PHONE, delay_network
from tests.browser.geometry import resize
from tests.support.challenges import fresh, from_game, proven_game
from tests.support.clubs import Club
from tests.support.playing import named, start_daily, win

BASE = "r1-f"


def sent_link(table, button):
    table.button(button).click()
    expect(table.page.locator("#share-text")).to_be_visible()
    return table.page.locator("#share-text").input_value().split()[-1]


def set_hidden(page, hidden):
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_a_game_becomes_a_challenge_whose_results_are_new_until_seen(site, table):
    ada = site.client()
    table.as_player((game := proven_game(ada).play(BASE)).client).open(game.page)
    for name in "More", "Share", "Challenge a friend":
        table.button(name).click()
    table.page.get_by_label("Your name").fill("Ada")
    table.button("Continue").click()
    link = sent_link(table, "Send the link")
    challenge = from_game(site, game)
    assert link == challenge.made["url"]

    challenge.attempt(named(site, "Bo")).play(BASE)
    expect(table.open("/friends").page.get_by_text("New results")).to_be_visible()
    table.open(link)
    challenge.attempt(named(site, "Cy")).play(BASE)
    set_hidden(table.page, False)
    expect(table.page.locator("#live-board bdi")).to_have_count(3)
    expect(table.open("/friends").page.get_by_text("New results")).to_be_hidden()


def test_the_board_at_an_ending_follows_the_others_but_not_in_a_hidden_tab(
    site, timed, console_errors
):
    challenge = fresh(site, ada := named(site, "Ada"))
    game, page, asked = challenge.attempt(ada), timed.page, []
    win(site, game, short_of=1)
    page.on("request", lambda request: "/board" in request.url and asked.append(request))
    timed.as_player(ada).open(game.page).button("Finish").click()
    names = page.locator("#outcome bdi")
    expect(names).to_have_text(["Ada"])
    replay = page.get_by_role("link", name="Replay: Ada")
    expect(page.locator("#won")).to_be_focused()
    replay.focus()

    challenge.attempt(named(site, "Bo")).play(BASE)
    timed.sleep_for(10_000)
    expect(names).to_have_text(["Ada", "Bo"])
    expect(replay).to_be_focused()

    set_hidden(page, True)
    asked.clear()
    challenge.attempt(named(site, "Cy")).play(BASE)
    timed.sleep_for(60_000)
    expect(page.locator("#live-board.htmx-request")).to_have_count(0)
    assert asked == []
    set_hidden(page, False)
    expect(names).to_have_text(["Ada", "Bo", "Cy"])
    assert len(asked) == 1

    for status in 200, 503:
        hotel = timed.network.catch("*/board?*", method="GET")
        timed.sleep_for(10_000)
        hotel.take().answer(status, "<p>Sign in to the Wi-Fi</p>")
        expect(page.locator("#live-board")).not_to_have_class("htmx-request")
        expect(names).to_have_text(["Ada", "Bo", "Cy"])
    console_errors[:] = [error for error in console_errors if "503" not in error]


def test_an_attempt_is_given_up_at_the_table(site, table):
    challenge = from_game(site, proven_game(named(site, "Ada")).play(BASE))
    game = challenge.attempt(site.client()).play(BASE)
    table.as_player(game.client).open(game.page)
    for name in "More", "Give up":
        table.button(name).click()
    table.page.locator("#give-up .primary").click()
    expect(table.page.get_by_role("link", name="Replay: Ada")).to_be_visible()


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
    table.open("/deal/canfield/7").click("s")
    table.expect_step(1)
    with table.replies_held():
        table.page.keyboard.press("d")
        for name in "More", "Share", "Challenge a friend":
            table.button(name).click()
        table.expect_notice("Waiting for the site")
    table.expect_step(2)


def test_a_name_of_ten_letters_stays_whole_on_every_board(site, still):
    player = named(site, "Wommemowwm")
    club, game = Club(player), start_daily(player, "danish-canfield")
    win(site, game)
    site.go_to("2027-01-16T12:00Z")
    win(site, start_daily(player, "danish-canfield"))
    challenge = player.post("/api/v1/challenges", json={"game_id": game.id}).json()["url"]

    game_in_challenge = fresh(site, player).attempt(player)
    win(site, game_in_challenge)

    player.headers["Accept-Language"] = "ca"
    pages = ["/daily/danish-canfield/2027-01-15", "/standings/danish-canfield", club.page]
    pages += [challenge, game_in_challenge.page]
    names = still.page.locator(".ranking bdi")
    for width in 320, 360:
        resize(still, width, 568)
        for page in pages:
            still.show(player.get(page))
            lines = names.evaluate_all("(all) => all.map((name) => name.getClientRects().length)")
            assert (set(lines), still.read("html", "scrollWidth")) == ({1}, width), page
