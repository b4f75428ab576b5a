"""A player who does not wait for replies, on a network that does everything wrong."""

from math import inf

from app.engine.actions import DRAW, Command
from app.engine.game import act
from app.engine.piles import Area
from app.engine.view import view

_COUNT_REPLIES = """window.begun = window.ended = 0;
document.addEventListener("htmx:before:request", () => { window.begun += 1 });
document.addEventListener("htmx:finally:request", () => { window.ended += 1 })"""
# A point in a pile's top card, or in one given card, that nothing covers.
_FREE_POINT = """([name, id]) => {
    const pile = document.querySelector(`[data-pile="${name}"]`);
    const target = id ? document.getElementById(id) : [...pile.querySelectorAll("button")].at(-1);
    if (!target || pile.querySelector(".waiting")) return null;
    const { x, y } = target.getBoundingClientRect();
    return target.contains(document.elementFromPoint(x + 12, y + 10)) ? [x + 12, y + 10] : null;
}"""


class ErraticNetwork:
    """Holds each POST until `go_on` decides its fate, so that a seed fixes the order of events."""

    def __init__(self, table, chance):
        self._table, self._page, self._chance = table, table.page, chance
        self._posts = table.network.catch(times=inf)
        self._delayed = []
        self._page.add_init_script(_COUNT_REPLIES)

    def abandon(self, but_for=0):
        """The page has given these requests up, but they may yet reach the server, at any time."""
        while len(self._posts.caught) > but_for:
            self._delayed.append(request := self._posts.take())
            request.fail()

    def has_unsent(self):
        return self._page.evaluate("localStorage.length > 0")

    def go_on(self):
        if self._delayed and self._chance.random() < 0.3:
            late = self._delayed.pop()
            # A late first move would start another game, which is not the one on this table.
            if late.url.endswith("/actions"):
                late.deliver()
        if not (request := self._next_request()):
            return
        fate = self._chance.choice(["pass"] * 4 + ["double", "lose", "lose reply", "503", "delay"])
        ended = self._page.evaluate("ended")
        if fate in ("double", "lose reply"):
            request.deliver()
        if fate in ("pass", "double"):
            request.go_on()
        elif fate == "503":
            request.answer(503)
        else:
            self._delayed += [request] * (fate == "delay")
            request.fail()
        self._table.until("ended > value || ended >= begun", ended)

    def _next_request(self):
        for _ in range(2000):
            # This spares the page its pause before it tries again.
            self._page.evaluate("dispatchEvent(new Event('online'))")
            if self._posts.caught:
                self.abandon(but_for=1)
                return self._posts.take()
            if not self.has_unsent():
                return None
        raise AssertionError("The page has unsent moves, and does not send them")

    def drain(self):
        while self.has_unsent():
            self.go_on()


class HastyPlayer:
    """Follows the game in their head, and makes a gesture only where the screen agrees with it."""

    def __init__(self, table, game, chance):
        self.table, self.game, self._chance = table, game, chance
        self.meant = []
        self._last_tapped = None

    def mean(self, action):
        self.game = act(self.game, action)
        self.meant.append(str(action))

    def draw(self):
        if view(self.game).can_draw:
            self.table.page.keyboard.press("d")
            self.mean(DRAW)

    def undo(self):
        if self.game.past:
            self.table.page.keyboard.press("u")
            self.mean(Command.UNDO)

    def ask(self):
        self.table.page.keyboard.press(self._chance.choice("hc"))

    def place(self):
        seen, shown = view(self.game), self.table.shown_piles()
        agreed = {
            pile
            for pile, cards in seen.piles.items()
            if shown[pile] == [card.face.code for card in cards if card]
        }
        for legal in self._chance.sample(seen.placements, len(seen.placements)):
            source = legal.move.source
            if not {source, legal.pile} <= agreed:
                continue
            start = self.table.page.evaluate(_FREE_POINT, [source, f"c{legal.card.id}"])
            end = self.table.page.evaluate(_FREE_POINT, [legal.pile, None])
            if start and end and (self._tap(legal, start, end) or self._drag(legal, start, end)):
                self.mean(legal.move)
                return

    def _tap(self, legal, start, end):
        # Another tap on the same pile could be half of a double click.
        if self._chance.random() < 0.4 or self._last_tapped in (legal.move.source, legal.pile):
            return False
        seen = view(self.game)
        choices = [other for other in seen.placements if other.card == legal.card]
        is_space = legal.pile.area is Area.TABLEAU and not seen.piles[legal.pile]
        self.table.page.mouse.click(*start)
        self._last_tapped = legal.move.source
        if len(choices) > 1 or is_space or seen.base_rank is None:
            self.table.page.mouse.click(*end)
            self._last_tapped = legal.pile
        return True

    def _drag(self, legal, start, end):
        # Until the reply comes, the page would lift any run that it knows to hold the card.
        is_in_run = self.table.shown_piles()[legal.move.source][0] != legal.card.face.code
        targets = self.table.read("#turn", "dataset.targets")
        is_known = f'"c{legal.card.id}"' in targets
        if is_in_run and legal.move.source.area is Area.TABLEAU and not is_known:
            return False
        mouse = self.table.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=2)
        mouse.up()
        return True
