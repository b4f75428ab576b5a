"""Challenges, made and played over the API."""

from tests.support.playing import Game, start


class Challenge:
    def __init__(self, site, reply):
        assert reply.status_code == 201, reply.text
        self.site, self.made = site, reply.json()
        self.id = self.made["id"]
        self.page, self.api = f"/challenge/{self.id}", f"/api/v1/challenges/{self.id}"

    def attempt(self, client):
        # A second passes, so that which came first never rests on a tie.
        self.site.now += 1000
        return Game(client, client.post(f"{self.api}/attempt"))

    def resign(self, client):
        self.site.now += 1000
        return Game(client, client.post(f"{self.api}/resign"))

    def entries(self, *fields):
        listed = self.site.client().get(self.api).json()["entries"]
        return [tuple(entry[field] for field in fields or ("name", "helped")) for entry in listed]


def from_game(site, game):
    return Challenge(site, game.client.post("/api/v1/challenges", json={"game_id": game.id}))


def fresh(site, client, game="glenwood", **body):
    return Challenge(site, client.post("/api/v1/challenges", json={"game": game, **body}))


def proven_game(client):
    """Of Glenwood, where the first move always scores."""
    return start(client, "glenwood", winnable=True)


def merge(leaving, into):
    code = into.post("/api/v1/me/code").json()["code"]
    leaving.post("/api/v1/me/sign-in", json={"code": code, "merge": True}).raise_for_status()
