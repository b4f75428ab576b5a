"""Every address of the site, built from its route's name and the site's prefix."""

import re
from collections.abc import Sequence
from datetime import date
from urllib.parse import urlencode, urlsplit

from fastapi.routing import iter_route_contexts
from starlette.routing import BaseRoute

from app.engine.rules import Rules
from app.play.games import Record


def path_prefix(base_url: str | None) -> str:
    return urlsplit(base_url or "").path


class Urls:
    """The route is looked up, since `request.url_for` would try them all one by one.

    >>> url("new_deal_page", game="glenwood")
    '/kabale/new?game=glenwood'
    """

    def __init__(self, prefix: str, routes: Sequence[BaseRoute]) -> None:
        self.prefix = prefix
        self._routes = {route.name: route for route in iter_route_contexts(routes)}

    def __call__(self, name: str, /, **values: object) -> str:
        """Values that the path has no place for make the query, unless they are empty."""
        route = self._routes[name]
        path = route.url_path_for(name, **{key: values.pop(key) for key in route.param_convertors})
        query = urlencode({key: value for key, value in values.items() if value}, safe=",")
        return f"{self.prefix}{path}?{query}" if query else f"{self.prefix}{path}"

    def is_within_site(self, address: str) -> bool:
        """Whether a link to an address that a visitor supplied is sure to stay on this site."""
        # No empty segment, dot, backslash or escape: each can lead a browser off the site.
        page = rf"{re.escape(self.prefix)}(?:/|(?:/[\w-]+)+)(?:\?[\w=&,.%+~-]*)?"
        return re.fullmatch(page, address, re.ASCII) is not None

    def if_within_site(self, address: str) -> str:
        return address if self.is_within_site(address) else ""

    def static(self, name: str) -> str:
        return self("static_file", name=name)

    def stylesheets(self, names: Sequence[str]) -> str:
        return self("stylesheets", names=",".join(names).replace("/", "."))

    def deal(self, rules: Rules, seed: str | None, route: str = "deal_page") -> str:
        return self(route, game=rules.name, seed=seed, rules=rules.house_rules_text)

    def game(self, record: Record, route: str = "game_page") -> str:
        return self(route, game_id=record.id)

    def daily(self, rules: Rules, day: date | None = None, club: str | None = None) -> str:
        return self("days_page" if day else "todays_page", game=rules.name, day=day, club=club)

    def standings(self, rules: Rules, day: date | None = None, club: str | None = None) -> str:
        """Of the month that holds the day."""
        route, month = ("months_page", f"{day:%Y-%m}") if day else ("standings_page", None)
        return self(route, game=rules.name, month=month, club=club)

    def challenge(self, challenge_id: str, route: str = "challenge_page") -> str:
        return self(route, challenge_id=challenge_id)

    def public(self, record: Record) -> str | None:
        """Where anyone can play the same cards. A game begun from a layout has no such page."""
        if record.challenge:
            return self.challenge(record.challenge)
        if record.daily:
            return self.daily(record.rules, record.daily)
        return self.deal(record.rules, record.seed) if record.seed else None
