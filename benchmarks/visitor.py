"""A player over HTTP. `http.client` is used because it leaves the CPU to the server."""

import gzip
import json
import re
from collections.abc import Iterator
from http.client import HTTPConnection
from itertools import cycle
from pathlib import Path
from time import perf_counter
from typing import Any
from urllib.parse import urlencode

from app.engine.catalogue import MAIN_GAMES
from benchmarks.servers import Server

Deal = dict[str, Any]

_SOLVED_DEALS = Path(__file__).parents[1] / "tests" / "data" / "solved-deals.jsonl.gz"
_JSON = {"Content-Type": "application/json"}
_HTMX = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}


def solved_deals() -> list[Deal]:
    with gzip.open(_SOLVED_DEALS, "rt") as lines:
        return [json.loads(line) for line in lines]


def winnable_deals() -> Iterator[Deal]:
    """The main games by turns and without end, each deal with its winning `line`."""
    won = [deal for deal in solved_deals() if deal.get("line")]
    by_game = [[deal for deal in won if deal["game"] == rules.name] for rules in MAIN_GAMES]
    return cycle([deal for pair in zip(*by_game, strict=False) for deal in pair])


class Refused(RuntimeError):
    def __init__(self, call: str, status: int) -> None:
        super().__init__(f"{call} gave {status}")
        self.status = status


class Visitor:
    def __init__(self, server: Server, token: str | None = None) -> None:
        self._connection = HTTPConnection("127.0.0.1", server.port, timeout=120)
        self._headers = {
            "Accept-Encoding": "gzip",
            "Accept-Language": "en-GB,en;q=0.9",
            "Origin": f"http://127.0.0.1:{server.port}",
            "Sec-Fetch-Site": "same-origin",
        }
        self._stamp: dict[str, str] = {}
        if token:
            self._headers["Cookie"] = f"kabale-{server.port}={token}"
        self.game_id, self.step = "", 0
        # Of the last reply.
        self.status = 0

    def start(self, deal: Deal) -> Deal:
        """Returns the game's state. With no layout or seed, the site finds a deal."""
        body = json.dumps(
            {key: deal.get(key) for key in ("game", "rules", "layout", "seed", "level")}
        )
        state: Deal = json.loads(self.request("POST", "/api/v1/games", body, _JSON))
        self.game_id, self.step = state["id"], 0
        return state

    def open_table(self) -> None:
        """From here on its moves carry the form's stamp, which the server checks."""
        page = self.request("GET", f"/game/{self.game_id}").decode()
        self._stamp = {"shown_to": re.findall(r'name="shown_to" value="(\w+)"', page)[0]}

    def verdict(self) -> str:
        """Asks for a hint."""
        reply = self.request("POST", f"/api/v1/games/{self.game_id}/analysis")
        return str(json.loads(reply)["verdict"])

    def move(self, action: str, path: str | None = None) -> float:
        """As the table sends it. Returns the seconds until the reply was in."""
        form = urlencode({**self._stamp, "step": self.step, "action": action})
        started = perf_counter()
        reply = self.request("POST", path or f"/game/{self.game_id}/actions", form, _HTMX)
        seconds = perf_counter() - started
        self.step += 1
        # A refused move is a 200 too, so the step tells whether it was played.
        if not path and f'data-step="{self.step}"'.encode() not in reply:
            raise RuntimeError(f"{action} was not played: {reply.decode()}")
        return seconds

    def post(self, page: str, **form: object) -> bytes:
        """To one of the game's pages, as htmx sends it."""
        return self.request("POST", f"/game/{self.game_id}/{page}", urlencode(form), _HTMX)

    def hang_up(self) -> None:
        """Before a pause in which the server would. The next request connects again."""
        self._connection.close()

    def request(
        self, method: str, path: str, body: str = "", headers: dict[str, str] | None = None
    ) -> bytes:
        self._connection.request(method, path, body.encode(), self._headers | (headers or {}))
        reply = self._connection.getresponse()
        content, self.status = reply.read(), reply.status
        if reply.status >= 300:
            raise Refused(f"{method} {path}", reply.status)
        if cookie := reply.getheader("Set-Cookie"):
            self._headers["Cookie"] = cookie.partition(";")[0]
        return gzip.decompress(content) if reply.getheader("Content-Encoding") else content
