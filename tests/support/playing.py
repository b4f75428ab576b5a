"""A game played over HTTP, and looks into the database that a player could not take."""

from sqlalchemy import select

from app.contests import attempts
from app.deals import deals
from app.engine.actions import read_action
from app.engine.cards import DECK
from app.engine.catalogue import read_rules
from app.play import games
from app.store import tables
from tests.support.pages import HTMX
from tests.support.records import ending_with

QUESTIONS = "hint", "verdict", "rewind", "bases", "solution", "review", "coach"

# Won by `t1-f t2-f`, or by `finish`.
NEARLY_WON = {"game": "danish-canfield", "layout": ending_with(t1="KS", t2="KH")}

# With aces as the base, `r2-f finish` wins. With sevens, `r1-f` is stuck.
_LAID_OUT = {"r1": "7C", "r2": "KC QC AC", "t1": "KD", "t2": "KH", "t3": "KS", "t4": "JC"}
_REST = [card.code for card in reversed(DECK) if card.code not in " ".join(_LAID_OUT.values())]
TWO_BASES = {"game": "glenwood", "layout": _LAID_OUT | {"w": " ".join(_REST)}, "redeals_used": 1}


class Game:
    """One browser's game. It keeps the state that the API last gave."""

    def __init__(self, client, reply):
        assert reply.is_success, reply.text
        self.client, self.state = client, reply.json()
        self.id = self.state["id"]
        self.page, self.api = f"/game/{self.id}", f"/api/v1/games/{self.id}"

    def send(self, action, **fields):
        body = {"step": self.state["step"], "action": action, **fields}
        return self.client.post(f"{self.api}/actions", json=body)

    def play(self, *actions):
        for action in actions:
            reply = self.send(action)
            assert reply.status_code == 200, reply.text
            self.state = reply.json()
        return self

    def reload(self):
        self.state = self.client.get(self.api).json()
        return self.state

    def click(self, action, headers=HTMX, **fields):
        """An action sent as the table sends it."""
        form = {"step": self.state["step"], "action": action, **fields}
        reply = self.client.post(f"{self.page}/actions", data=form, headers=headers)
        self.reload()
        return reply

    def ask(self, question, headers=HTMX, **fields):
        form = {"step": self.state["step"], **fields}
        reply = self.client.post(f"{self.page}/{question}", data=form, headers=headers)
        self.reload()
        return reply

    def analyse(self):
        return self.client.post(f"{self.api}/analysis")


def start(client, game="danish-canfield", **body):
    if not body.keys() & {"layout", "winnable"}:
        body.setdefault("seed", "1")
    return Game(client, client.post("/api/v1/games", json={"game": game, **body}))


def start_daily(client, game="glenwood"):
    return Game(client, client.post(f"/api/v1/daily/{game}"))


def named(site, name):
    client = site.client()
    assert client.put("/api/v1/me", json={"name": name}).status_code == 200
    return client


def board(site, day="2027-01-15", game="glenwood"):
    return site.client().get(f"/api/v1/daily/{game}/{day}/leaderboard").json()["entries"]


def error(reply):
    """The status and code of an API error, which must have the one shape."""
    (cause,) = reply.json().values()
    assert reply.json() == {"error": {"code": cause["code"], "message": cause["message"]}}
    return reply.status_code, cause["code"]


def message(reply):
    return reply.json()["error"]["message"]


def stored(site):
    """Every row of every table."""
    with site.db.read() as tx:
        return {
            name: sorted(map(repr, tx.execute(select(table))))
            for name, table in tables.metadata.tables.items()
        }


def secret_seed(site, game):
    with site.db.read() as tx:
        return tx.scalar(select(tables.games.c.seed).where(tables.games.c.id == game.id))


def winning_line(site, game):
    """The moves with which the site proved the game's deal."""
    rules, seed = read_rules(game.state["game"], game.state["rules"]), secret_seed(site, game)
    with site.db.read() as tx:
        return [str(move) for move in deals.winning_line(tx, rules, seed)]


def win(site, game, *, short_of=0):
    """Play a proven deal from its opening, and return the moves that were left.

    Only the last move goes over HTTP: many wins would be slow otherwise.
    """
    line = winning_line(site, game)
    *earlier, last = line[: len(line) - short_of]
    (append if short_of else _write_to_the_log)(site, game, earlier)
    game.play(last)
    return line[len(line) - short_of :]


def _write_to_the_log(site, game, moves):
    """The game's figures fall behind, but the move that wins it sets them all anew."""
    with site.db.write() as tx:
        row = tables.games.update().filter_by(id=game.id)
        row = row.values(step=tables.games.c.step + len(moves), last_action=moves[-1])
        game.state["step"] = step = tx.scalar(row.returning(tables.games.c.step))
        log = [{"step": n, "action": move} for n, move in enumerate(moves, step - len(moves) + 1)]
        tx.execute(tables.actions.insert().values(game_id=game.id, at=site.now), log)


def append(site, game, actions):
    append_to(site, game.id, actions)
    game.reload()


def append_to(site, game_id, actions):
    """Returns the step that they lead to."""
    with site.db.write() as tx:
        saved = games.load(tx, game_id, games.find(tx, game_id, site.now).player_id, site.now)
        for action in actions:
            saved = attempts.submit(
                tx, saved, saved.record.step, read_action(action), site.now
            ).saved
    return saved.record.step
