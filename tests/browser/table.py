"""The table as a player meets it: things to press, and things to see."""

import time
from contextlib import contextmanager
from functools import cache
from itertools import accumulate

from playwright.sync_api import expect

from app.engine.actions import DRAW
from app.engine.catalogue import read_rules
from app.engine.deal import deal
from app.engine.game import act, begin
from app.engine.view import placement
from app.solver.solve import solve

PATIENCE_MS = 20_000
# Near a card's top left corner, which shows however the card is covered.
_CORNER = (12, 10)


@cache
def winning_placements(game, seed):
    """The moves that win a deal: the draw, or which card goes to which pile."""
    opening = deal(read_rules(game), seed)
    line = solve(opening, 60).line
    assert line, f"{game} {seed} is not winnable"
    steps = zip(accumulate(line, act, initial=begin(opening)), line, strict=False)
    return [DRAW if move == DRAW else placement(before, move) for before, move in steps]


def in_notation(placement):
    return str(getattr(placement, "move", placement))


def as_player(site, table, client):
    """Gives the browser the client's cookies."""
    cookies = client.cookies.items()
    table.page.context.add_cookies([{"name": n, "value": v, "url": site.url} for n, v in cookies])
    return table


class Table:
    def __init__(self, page):
        self.page = page
        self.notice = page.locator("#notice")
        self._tapped_at = {}

    def open(self, path):
        self.page.goto(path)
        return self

    def open_layout(self, game, layout, *, after=(), **more):
        """`after` names the actions that are played before the page is opened."""
        body = {"game": game, "layout": layout, **more}
        reply = self.page.request.post("/api/v1/games", data=body)
        assert reply.ok, reply.text()
        address = f"/game/{reply.json()['id']}"
        self._post_actions(address, after, first_step=0)
        return self.open(address)

    def card(self, code):
        return self.page.locator(f'[data-card="{code}"]')

    def pile(self, name):
        return self.page.locator(f'[data-pile="{name}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    @property
    def step(self):
        return int(self.page.get_attribute("[data-step]", "data-step"))

    def shown_piles(self):
        return self.page.evaluate(
            """Object.fromEntries([...document.querySelectorAll("[data-pile]")].map((pile) => [
                pile.dataset.pile,
                [...pile.querySelectorAll("[data-card]")].map((card) => card.dataset.card),
            ]))"""
        )

    def lit_piles(self):
        return self.page.evaluate(
            "[...document.querySelectorAll('.target')].map((pile) => pile.dataset.pile)"
        )

    def server_state(self):
        return self.page.evaluate(
            "fetch(location.pathname.replace('/game/', '/api/v1/games/')).then((r) => r.json())"
        )

    def log(self):
        """The game's actions as the server has them, once nothing is left unsent."""
        self.page.wait_for_function("() => localStorage.length === 0", polling=5)
        game_id = self.page.url.rpartition("/")[2]
        games = self.page.request.get("/me/data").json()["games"]
        (game,) = [game for game in games if game["id"] == game_id]
        return [entry["action"] for entry in game["actions"]]

    def assert_equals_server(self):
        state = self.server_state()
        face_up = {pile: cards.replace("??", "").split() for pile, cards in state["piles"].items()}
        assert (self.step, self.shown_piles()) == (state["step"], face_up)

    def expect_step(self, step):
        # Playwright's own wait for an element looks too seldom.
        has_step = f"() => document.querySelector('[data-step=\"{step}\"]') !== null"
        self.page.wait_for_function(has_step, polling=5, timeout=PATIENCE_MS)

    def expect_win(self):
        expect(self.page.get_by_role("heading", name="You won!")).to_be_visible()
        expect(self.page.locator("#outcome")).to_have_css("opacity", "1")

    def settle(self):
        ended = "Promise.allSettled(document.getAnimations().map((a) => a.finished))"
        given_up = f"new Promise((_, fail) => setTimeout(fail, {PATIENCE_MS}, 'Still moving'))"
        self.page.evaluate(f"Promise.race([{ended}, {given_up}])")

    def point_at(self, locator):
        box = locator.evaluate("(element) => element.getBoundingClientRect().toJSON()")
        return box["x"] + _CORNER[0], box["y"] + _CORNER[1]

    def click(self, locator):
        self.page.mouse.click(*self.point_at(locator))

    def touch(self, locator):
        self.page.touchscreen.tap(*self.point_at(locator))

    def drag(self, card, pile):
        self.page.mouse.move(*self.point_at(card))
        self.page.mouse.down()
        self.page.mouse.move(*self.point_at(pile), steps=3)
        self.page.mouse.up()

    def tap_to(self, tap, code, pile):
        """Tap a card, and then its destination if it asks for one."""
        source = next(name for name, cards in self.shown_piles().items() if code in cards)
        self._tap_deliberately(tap, self.card(code), source)
        if "tap it again" in self.notice.text_content():
            self._tap_deliberately(tap, self.card(code), source)
        if self.lit_piles():
            self._tap_deliberately(tap, self.pile(pile), pile)

    def _tap_deliberately(self, tap, target, pile):
        """Any sooner after the last tap on this pile, it would be half of a double click."""
        time.sleep(max(self._tapped_at.get(pile, 0) + 0.31 - time.monotonic(), 0))
        tap(target)
        self._tapped_at[pile] = time.monotonic()

    def play(self, placements, place, draw):
        """Make each move with `place(card, pile)` or `draw()`, and wait for its reply."""
        for step, move in enumerate(placements, start=self.step + 1):
            if move == DRAW:
                draw()
            else:
                place(move.card.code, move.pile)
            self.expect_step(step)

    def play_by_tapping(self, placements, tap):
        self.play(placements, lambda *where: self.tap_to(tap, *where), lambda: tap(self.pile("s")))

    def play_elsewhere(self, *actions):
        """As the same player would in another tab, so that this one falls behind."""
        self._post_actions(self.page.url, actions, self.step)

    def _post_actions(self, game_address, actions, first_step):
        address = game_address.replace("/game/", "/api/v1/games/") + "/actions"
        for step, action in enumerate(actions, start=first_step):
            assert self.page.request.post(address, data={"step": step, "action": action}).ok

    @contextmanager
    def replies_held(self):
        """Moves leave the browser, but do not reach the server until the block ends."""
        held = []
        # Not `times=1`, which turns interception off just as the page sends its next request.
        self.page.route(
            "**/actions", lambda route: route.fallback() if held else held.append(route)
        )
        yield
        for _ in range(PATIENCE_MS // 10):
            if held:
                break
            self.page.wait_for_timeout(10)
        assert held, "No move was sent"
        held[0].continue_()
