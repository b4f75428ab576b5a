"""The table as a player meets it: things to press, and things to see."""

from contextlib import contextmanager
from functools import cache, cached_property
from itertools import accumulate
from pathlib import Path

from playwright.sync_api import Error, expect

from app.engine.actions import DRAW
from app.engine.catalogue import read_rules
from app.engine.deal import deal
from app.engine.game import act, begin
from app.engine.view import placement
from app.solver.solve import solve
from tests.browser.chromium import PATIENCE_MS
from tests.browser.network import Network

# Near a card's top left corner, which shows however the card is covered.
_CORNER = (12, 10)
_UNTIL = """(value) => new Promise((resolve) => {
    let looksLeft = %d;
    const look = () => {
        const holds = Boolean(%s);
        if (holds || !looksLeft--) resolve(holds);
        else (window.setRealTimeout ?? setTimeout)(look, 10);
    };
    look();
})"""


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


def _selector(name):
    """Of a card such as `8H`, or a pile such as `t1`."""
    return f'[data-card="{name}"], [data-pile="{name}"]'


class Table:
    """What is done at every table uses no locator, whose engine each page must first compile."""

    def __init__(self, page):
        self.page = page
        self.notice = page.locator("#notice")

    @cached_property
    def network(self):
        return Network(self.page)

    def as_player(self, client):
        """Gives the browser the client's cookies."""
        site, cookies = str(client.base_url), client.cookies.items()
        self.page.context.add_cookies([{"name": n, "value": v, "url": site} for n, v in cookies])
        return self

    def prefer(self, option):
        assert self.page.request.post("/me/preferences", form={"options": option}).ok
        return self

    def open(self, path):
        self.page.goto(path)
        return self

    def lay_out(self, game, layout, *, after=(), **more):
        """Starts a game, plays the actions in `after`, and returns its address."""
        body = {"game": game, "layout": layout, **more}
        reply = self.page.request.post("/api/v1/games", data=body)
        assert reply.ok, reply.text()
        address = f"/game/{reply.json()['id']}"
        self._post_actions(address, after, first_step=0)
        return address

    def open_layout(self, *position, **more):
        return self.open(self.lay_out(*position, **more))

    def card(self, code):
        return self.page.locator(f'[data-card="{code}"]')

    def pile(self, name):
        return self.page.locator(f'[data-pile="{name}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def read(self, selector, what):
        """`what` is a property of the element, or a call on it."""
        return self.page.evaluate(f"(it) => document.querySelector(it).{what}", selector)

    def count(self, selector):
        return self.page.evaluate("(them) => document.querySelectorAll(them).length", selector)

    def box(self, name):
        return self.read(_selector(name), "getBoundingClientRect().toJSON()")

    @property
    def step(self):
        return int(self.read("[data-step]", "dataset.step"))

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

    def open_sheets(self):
        return self.page.evaluate(
            "[...document.querySelectorAll(':popover-open')].map((sheet) => sheet.id)"
        )

    def server_state(self):
        return self.page.evaluate(
            "fetch(location.pathname.replace('/game/', '/api/v1/games/')).then((r) => r.json())"
        )

    def log(self):
        """The game's actions as the server has them, once nothing is left unsent."""
        self.until("localStorage.length === 0")
        game_id = self.page.url.rpartition("/")[2]
        games = self.page.request.get("/me/data").json()["games"]
        (game,) = [game for game in games if game["id"] == game_id]
        return [entry["action"] for entry in game["actions"]]

    def assert_equals_server(self):
        state = self.server_state()
        face_up = {pile: cards.replace("??", "").split() for pile, cards in state["piles"].items()}
        assert (self.step, self.shown_piles()) == (state["step"], face_up)

    def until(self, condition, value=None):
        """Waits for a condition in JavaScript, which may use `value`, on this page or the next."""
        script = _UNTIL % (PATIENCE_MS // 10, condition)
        try:
            holds = self.page.evaluate(script, value)
        except Error as error:
            if "navigat" not in error.message:
                raise
            return self.until(condition, value)
        assert holds, f"Never {condition}, where value is {value}"
        return None

    def expect_step(self, step):
        # A page that has only just come has yet to run its scripts.
        self.until(
            "document.readyState === 'complete' && document.querySelector(value)",
            f'[data-step="{step}"]',
        )

    def expect_text(self, selector, part):
        text = r"document.querySelector(value.selector)?.textContent.replace(/\s+/g, ' ')"
        self.until(f"{text}.includes(value.part)", {"selector": selector, "part": part})

    def expect_notice(self, part):
        self.expect_text("#notice", part)

    def expect_none(self, selector):
        self.until("!document.querySelector(value)", selector)

    def expect_win(self):
        expect(self.page.get_by_role("heading", name="You won!")).to_be_visible()
        expect(self.page.locator("#outcome")).to_have_css("opacity", "1")

    def settle(self):
        ended = "Promise.allSettled(document.getAnimations().map((a) => a.finished))"
        given_up = f"new Promise((_, fail) => setTimeout(fail, {PATIENCE_MS}, 'Still moving'))"
        self.page.evaluate(f"Promise.race([{ended}, {given_up}])")

    def stop_the_clock(self):
        """From the next page on, time passes only by `run_for` and `sleep_for`."""
        self.page.add_init_script(path=Path(__file__).with_name("clock.js"))
        return self

    def run_for(self, milliseconds):
        self.page.evaluate(f"runFor({milliseconds})")

    def sleep_for(self, milliseconds):
        self.page.evaluate(f"sleepFor({milliseconds})")

    def point_at(self, name):
        box = self.box(name)
        return box["x"] + _CORNER[0], box["y"] + _CORNER[1]

    def click(self, name):
        self.page.mouse.click(*self.point_at(name))

    def touch(self, name):
        self.page.touchscreen.tap(*self.point_at(name))

    def carry(self, code, pile):
        start, end = self.point_at(code), self.point_at(pile)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)

    def drag(self, code, pile):
        self.carry(code, pile)
        self.page.mouse.up()

    def tap_to(self, tap, code, pile):
        """Tap a card, and then its destination if it asks for one."""
        self._tap_deliberately(tap, code)
        if "tap it again" in self.read("#notice", "textContent"):
            self._tap_deliberately(tap, code)
        if self.lit_piles():
            self._tap_deliberately(tap, pile)

    def _tap_deliberately(self, tap, name):
        """Any sooner after the last tap, it could be half of a double click."""
        self.page.evaluate("window.runFor?.(310) ?? new Promise((on) => setTimeout(on, 310))")
        tap(name)

    def play(self, placements, place, draw):
        """Make each move with `place(card, pile)` or `draw()`, and wait for its reply."""
        for step, move in enumerate(placements, start=self.step + 1):
            if move == DRAW:
                draw()
            else:
                place(move.card.code, move.pile)
            self.expect_step(step)

    def play_by_tapping(self, placements, tap):
        self.play(placements, lambda *where: self.tap_to(tap, *where), lambda: tap("s"))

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
        move = self.network.catch("*/actions")
        yield
        move.take().go_on()
