"""Which browsers are hosts. A host has a token of its own, which has nothing to do with players."""

import secrets
from collections.abc import Sequence

from sqlalchemy import ColumnElement, select

from app.clock import MINUTE, Millis
from app.people import devices
from app.people.players import digest
from app.people.sign_in_links import dead_link, new_token, read_token
from app.people.visitor import Visitor
from app.store.database import AnyRow, Database
from app.store.tables import host_links, hosts

LINK_LASTS = 15 * MINUTE


def make_link(db: Database, now: Millis) -> str:
    token = new_token()
    with db.write() as tx:
        tx.execute(host_links.delete().where(host_links.c.expires_at <= now))
        tx.execute(
            host_links.insert().values(token_hash=digest(token), expires_at=now + LINK_LASTS)
        )
    return token


def require_link(visitor: Visitor, link: str) -> None:
    with visitor.guessing(), visitor.db.read() as tx:
        if not tx.execute(select(host_links).where(_works(link, visitor.now))).first():
            raise dead_link()


def enter(visitor: Visitor, link: str, former_token: str | None) -> str:
    """Returns the new host's token. Of two who come at once, one deletes the link and gets in."""
    token = secrets.token_urlsafe(32)
    with visitor.guessing(), visitor.db.write() as tx:
        if not tx.execute(host_links.delete().where(_works(link, visitor.now))).rowcount:
            raise dead_link()
        tx.execute(hosts.delete().filter_by(token_hash=digest(former_token or "")))
        kind = devices.kind_of(visitor.user_agent)
        tx.execute(hosts.insert().values(token_hash=digest(token), kind=kind, since=visitor.now))
    return token


def is_host(db: Database, token: str | None) -> bool:
    if not token:
        return False
    with db.read() as tx:
        return tx.execute(select(hosts).filter_by(token_hash=digest(token))).first() is not None


def listed(db: Database, own_token: str = "") -> Sequence[AnyRow]:
    is_this_one = (hosts.c.token_hash == digest(own_token)).label("is_this_one")
    with db.read() as tx:
        return tx.execute(select(*hosts.c["kind", "since"], is_this_one).order_by("since")).all()


def end(db: Database, token: str) -> None:
    with db.write() as tx:
        tx.execute(hosts.delete().filter_by(token_hash=digest(token)))


def end_all(db: Database) -> None:
    """Links first: that waits for whoever is using one, who is then ended with the rest."""
    with db.write() as tx:
        tx.execute(host_links.delete())
        tx.execute(hosts.delete())


def _works(link: str, now: Millis) -> ColumnElement[bool]:
    return (host_links.c.token_hash == digest(read_token(link))) & (host_links.c.expires_at > now)
