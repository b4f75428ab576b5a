"""Clubs and standings, over HTTP."""

from sqlalchemy import select

from app.people import players
from app.store import tables


class Club:
    def __init__(self, founder, name="The Hansens"):
        reply = founder.post("/api/v1/clubs", json={"name": name})
        assert reply.status_code == 201, reply.text
        self.founder, self.id, self.link = founder, reply.json()["id"], reply.json()["invite"]
        self.page, self.api = f"/club/{self.id}", f"/api/v1/clubs/{self.id}"

    def join(self, client):
        return client.post("/api/v1/clubs/join", json={"invite": self.link})

    def admit(self, *clients):
        for client in clients:
            self.join(client).raise_for_status()
        return self

    def read(self, client=None):
        return (client or self.founder).get(self.api).raise_for_status().json()

    def names(self, client=None):
        return [member["name"] for member in self.read(client)["members"]]

    def fill(self, site, count):
        """With that many more members, who have no devices."""
        with site.db.write() as tx:
            last = tx.scalar(select(tables.clubs.c.admitted).filter_by(id=self.id))
            newcomers = tables.players.insert().values(created_at=site.now)
            rows = [{"name": f"Member {n}"} for n in range(count)]
            ids = tx.scalars(newcomers.returning(tables.players.c.id), rows).all()
            tx.execute(
                tables.memberships.insert().values(club_id=self.id, joined_at=site.now),
                [{"player_id": each, "number": n} for n, each in enumerate(ids, start=last + 1)],
            )
            tx.execute(tables.clubs.update().filter_by(id=self.id).values(admitted=last + count))


def standings(client, month="2027-01", game="glenwood", **query):
    reply = client.get(f"/api/v1/standings/{game}/{month}", params=query)
    return reply.raise_for_status().json()["entries"]


def hide(site, name, hidden=True):
    with site.db.write() as tx:
        (player,) = players.search(tx, name)
        players.set_hidden(tx, player.id, hidden)
