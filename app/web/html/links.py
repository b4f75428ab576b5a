"""The site's own addresses, as paths below its prefix."""

from datetime import date
from urllib.parse import urlsplit

from app.engine.rules import Rules
from app.play.games import Record


def path_prefix(base_url: str | None) -> str:
    return urlsplit(base_url or "").path


def deal(rules: Rules, seed: str, suffix: str = "") -> str:
    query = f"?rules={rules.house_rules_text}" if rules.house_rules else ""
    return f"/deal/{rules.name}/{seed}{suffix}{query}"


def game(record: Record, suffix: str = "") -> str:
    return f"/game/{record.id}{suffix}"


def daily(rules: Rules, day: date | None = None) -> str:
    return f"/daily/{rules.name}" + (f"/{day}" if day else "")


def public(record: Record) -> str | None:
    """Where anyone can play the same cards. A game begun from a layout has no such page."""
    if record.daily:
        return daily(record.rules, record.daily)
    return deal(record.rules, record.seed) if record.seed else None
