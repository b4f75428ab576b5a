"""What the host has chosen for the site: its name, and who may come in."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, field

from sqlalchemy import Connection, func, select

from app.errors import DeadLink, private
from app.people import names, sign_in_links
from app.people.players import digest
from app.people.visitor import Visitor
from app.store import tables
from app.store.database import Database, upsert
from app.store.tables import devices, players

USUAL_NAME = "Kabale"
MAX_NAME_LENGTH = 40


@dataclass(frozen=True)
class Site:
    own_name: str | None = None
    is_private: bool = False
    invitation: str | None = field(default=None, repr=False)

    @property
    def name(self) -> str:
        return self.own_name or USUAL_NAME


def read(tx: Connection) -> Site:
    row = tx.execute(select(*tables.site.c["name", "private", "invitation"])).first()
    return Site(*row) if row else Site()


def as_chosen(db: Database) -> Site:
    with db.read() as tx:
        return read(tx)


def change(tx: Connection, **values: object) -> None:
    row = upsert(tx, tables.site).values(id=1, **values)
    tx.execute(row.on_conflict_do_update(index_elements=["id"], set_=values))


def choose(db: Database, typed_name: str, *, is_private: bool) -> None:
    """An invitation that has been printed still works after a spell as a public site."""
    name = names.read_name(typed_name, MAX_NAME_LENGTH) if typed_name.strip() else None
    with db.write() as tx:
        change(tx, name=name, private=is_private)
        kept = func.coalesce(tables.site.c.invitation, sign_in_links.new_token())
        tx.execute(tables.site.update().values(invitation=kept))


def replace_invitation(db: Database) -> None:
    with db.write() as tx:
        change(tx, invitation=sign_in_links.new_token())


def admitted(db: Database, tokens: Collection[str]) -> tuple[Site, set[str]]:
    """The site, and those of the tokens that open it if private: any player's, until put out."""
    by_hash = {digest(token): token for token in tokens}
    query = select(devices.c.token_hash).join(players).where(~players.c.put_out)
    with db.read() as tx:
        found = tx.scalars(query.where(devices.c.token_hash.in_(by_hash))).all() if tokens else []
        return read(tx), {by_hash[token_hash] for token_hash in found}


def invited_to(visitor: Visitor, token: str) -> Site:
    with visitor.guessing(), visitor.db.read() as tx:
        return _require_invitation(tx, visitor, token)


def accept_invitation(visitor: Visitor, token: str, typed_name: str) -> None:
    """It makes a player of the visitor, and that is all that being let in means."""
    with visitor.guessing(), visitor.db.write() as tx:
        _require_invitation(tx, visitor, token)
        visitor.may_become_a_player = True
        visitor.enrol_as(tx, names.read_optional_name(typed_name))


def _require_invitation(tx: Connection, visitor: Visitor, token: str) -> Site:
    site = read(tx)
    given = sign_in_links.read_token(token)
    if not (site.invitation and secrets.compare_digest(site.invitation, given)):
        raise DeadLink("This invitation no longer works. Ask the host for a new one.")
    if (player := visitor.player(tx)) and player.put_out:
        raise private()
    return site
