"""Whether a move costs more in a long game, or in a large database."""

import secrets
from itertools import islice

from app.clock import system_clock
from app.people import players
from app.store import tables
from app.store.database import Database
from benchmarks import servers
from benchmarks.servers import Server
from benchmarks.visitor import Deal, Visitor, winnable_deals

ROUNDS = 10
STORED_GAMES = 10_000
ACTIONS_A_GAME = 100


def cpu_of(server: Server, plays: list[tuple[Visitor, list[str]]]) -> float:
    before = server.cpu_seconds()
    for visitor, line in plays:
        for action in line:
            visitor.move(action)
    return server.cpu_seconds() - before


def begun(server: Server, deal: Deal, actions: list[str]) -> Visitor:
    visitor = Visitor(server)
    visitor.start(deal)
    for action in actions:
        visitor.move(action)
    return visitor


def long_game(site: Server) -> None:
    deal = next(winnable_deals())
    # Both make the same ten moves on the same cards: only the length of the log differs.
    line = deal["line"].split()
    approach, timed = line[:5], [*line[5:10], *["undo"] * 5]
    veteran = begun(site, deal, approach + timed * 399)
    early = late = 0.0
    for _ in range(ROUNDS):
        early += cpu_of(site, [(begun(site, deal, approach), timed) for _ in range(10)])
        late += cpu_of(site, [(veteran, timed * 10)])
    print(f"Actions 3,996 to {veteran.step:,} cost {late / early:.2f}× actions 6 to 15")


def store_a_million_actions(db: Database) -> None:
    now = system_clock()
    game = {"game": "danish-canfield", "rules": "", "seed": "1", "redeals_used": 0, "proven": False}
    progress = {"step": ACTIONS_A_GAME, "score": 0, "best_score": 0, "updated_at": now}
    with db.write() as tx:
        for _ in range(STORED_GAMES):
            own = {"id": secrets.token_hex(10), "player_id": players.create(tx, now)[0].id}
            tx.execute(tables.games.insert(), {**game, **progress, **own, "created_at": now})
            log = [
                {"game_id": own["id"], "step": step + 1, "action": "draw", "at": now}
                for step in range(ACTIONS_A_GAME)
            ]
            tx.execute(tables.actions.insert(), log)


def large_database(empty: Server, full: Server) -> None:
    cpu = {empty: 0.0, full: 0.0}
    for deal in islice(winnable_deals(), 2 * ROUNDS):
        for server in cpu:
            cpu[server] += cpu_of(server, [(begun(server, deal, []), deal["line"].split())])
    stored = STORED_GAMES * ACTIONS_A_GAME
    print(
        f"With {stored:,} actions stored, a move costs {cpu[full] / cpu[empty]:.2f}× one with none"
    )


if __name__ == "__main__":
    with servers.kabale() as empty, servers.kabale(store_a_million_actions) as full:
        large_database(empty, full)
        long_game(empty)
