"""One of every kind of write, each about the same few players, games and clubs."""

from app.clock import DAY, SECOND, to_datetime
from app.daily import totals
from app.hosting import pruning
from app.people import players
from tests.host.hosting import own_link
from tests.puzzles.samples import shelve
from tests.support.challenges import fresh
from tests.support.clubs import Club
from tests.support.cookies import token_of
from tests.support.me import new_code
from tests.support.playing import NEARLY_WON, named, start, start_daily
from tests.support.records import POSITIONS


class Scene:
    """Ada and Bo share a club and a challenge. Each request comes from a tab of its own."""

    def __init__(self, site):
        self.site = site
        ada, bo = named(site, "Ada"), named(site, "Bo")
        self._cookies = {"ada": ada.cookies, "bo": bo.cookies}
        self.adas_code, self.bos_code = new_code(ada), new_code(bo)
        self.adas_link = own_link(ada)
        with site.db.read() as tx:
            self.bos_id = players.identify(tx, token_of(bo)).id
        self.club, self.bos_club = Club(ada).admit(bo), Club(bo)
        self.lost = start(ada, **POSITIONS["trap"]).play("t3-f")
        self.twin = start(ada, **POSITIONS["trap"])
        self.nearly_won = start(ada, **NEARLY_WON)
        self.seeded, self.daily = start(ada), start_daily(ada)
        start_daily(bo).play("r1-f")
        # It closes as Bo gives up, five steps of the clock from now, and is not yet settled.
        closes_at = to_datetime(site.now + 5 * SECOND).isoformat()
        self.challenge, self.given_up = fresh(site, ada), fresh(site, bo, closes_at=closes_at)
        self.entry = self.challenge.attempt(ada)
        for player in ada, bo:
            self.given_up.attempt(player)
            self.given_up.resign(player)

    def post(self, path, who="ada", method="POST", **body):
        return self.site.client(cookies=self._cookies[who]).request(method, path, **body)

    def act(self, game, action):
        return self.post(f"{game.api}/actions", json={"step": game.state["step"], "action": action})

    def ask(self, game, question):
        return self.post(f"{game.page}/{question}", data={"step": game.state["step"]})

    def sign_in(self, who, code, merge):
        return self.post("/api/v1/me/sign-in", who, json={"code": code, "merge": merge})


WRITES = {
    "move in a daily": lambda s: s.act(s.daily, "r1-f"),
    "move in a challenge": lambda s: s.act(s.entry, "r1-f"),
    "win": lambda s: s.act(s.nearly_won, "finish"),
    "hint": lambda s: s.ask(s.twin, "hint"),
    "coach": lambda s: s.ask(s.lost, "coach"),
    "rewind": lambda s: s.ask(s.lost, "rewind"),
    "solution": lambda s: s.ask(s.lost, "solution"),
    "review": lambda s: s.post(f"{s.lost.api}/review"),
    "try again": lambda s: s.post(f"{s.lost.page}/retry", data={"step": 1, "moves": 0}),
    "dismiss": lambda s: s.post(f"{s.lost.page}/dismissal"),
    "challenge from a game": lambda s: s.post("/api/v1/challenges", json={"game_id": s.seeded.id}),
    "give up": lambda s: s.post(f"{s.challenge.api}/resign"),
    "start": lambda s: s.post("/api/v1/games", json=POSITIONS["trap"]),
    "first move at a link": lambda s: s.post("/deal/danish-canfield/1", data={"action": "draw"}),
    "enter": lambda s: s.post(f"{s.challenge.api}/attempt", "bo"),
    "settle": lambda s: s.post(s.given_up.api, method="GET"),
    "rematch": lambda s: s.post(f"{s.given_up.api}/rematch"),
    "other's rematch": lambda s: s.post(f"{s.given_up.api}/rematch", "bo"),
    "rename": lambda s: s.post("/api/v1/me", method="PUT", json={"name": "Adele"}),
    "new code": lambda s: s.post("/api/v1/me/code"),
    "merge": lambda s: s.sign_in("ada", s.bos_code, merge=True),
    "merge the other way": lambda s: s.sign_in("bo", s.adas_code, merge=True),
    "switch": lambda s: s.sign_in("bo", s.adas_code, merge=False),
    "new link": lambda s: s.post("/api/v1/me/link"),
    "merge by link": lambda s: s.post(s.adas_link, "bo", data={"merge": True, "leaving": s.bos_id}),
    "sign out": lambda s: s.post("/api/v1/me/sign-out", "bo"),
    "delete": lambda s: s.post("/me/delete"),
    "make a club": lambda s: s.post("/api/v1/clubs", json={"name": "Another"}),
    "join": lambda s: s.post("/api/v1/clubs/join", json={"invite": s.bos_club.link}),
    "leave": lambda s: s.post(f"{s.club.api}/leave", "bo"),
    "remove": lambda s: s.post(f"{s.club.page}/remove/2"),
    "close": lambda s: s.post(f"{s.club.page}/close"),
    "post": lambda s: s.post(f"{s.club.page}/challenges", "bo", data={"challenge": s.challenge.id}),
    "skip a puzzle": lambda s: s.post(f"{shelve(s.site)}/next"),
    "recount": lambda s: totals.catch_up(s.site.db),
    "prune": lambda s: pruning.prune(s.site.db, idle_since=s.site.now + DAY),
}
