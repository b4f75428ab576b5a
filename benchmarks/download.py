"""What downloading a keen player's data costs in memory, and what it does to others' moves."""

import json
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from app.clock import system_clock
from app.people import players
from app.store import tables
from app.store.database import Database
from benchmarks import servers
from benchmarks.servers import Server
from benchmarks.visitor import Visitor, winnable_deals

GAMES = 2000
ACTIONS_A_GAME = 150
TOKEN = secrets.token_urlsafe()


def store_games(db: Database) -> None:
    now = system_clock()
    game = {"game": "danish-canfield", "rules": "", "seed": "1", "redeals_used": 0, "proven": False}
    progress = {"step": ACTIONS_A_GAME, "score": 0, "best_score": 0, "updated_at": now}
    with db.write() as tx:
        player_id = players.create(tx, now)[0].id
        device = {"token_hash": players.digest(TOKEN), "player_id": player_id}
        tx.execute(tables.devices.insert(), device)
        for number in range(GAMES):
            own = {"id": secrets.token_hex(10), "player_id": player_id, "created_at": now - number}
            tx.execute(tables.games.insert(), {**game, **progress, **own})
            log = [
                {"game_id": own["id"], "step": step + 1, "action": "draw", "at": now + step}
                for step in range(ACTIONS_A_GAME)
            ]
            tx.execute(tables.actions.insert(), log)


def download(site: Server) -> bytes:
    return Visitor(site, TOKEN).request("GET", "/me/data")


def paced_move(player: Visitor) -> float:
    time.sleep(0.05)
    return player.move("undo" if player.step % 2 else "draw")


def measure(site: Server, at_once: int) -> None:
    player = Visitor(site)
    player.start(next(winnable_deals()))
    at_rest = median(paced_move(player) for _ in range(40))
    before = peak = site.megabytes()
    moves, started = [], time.perf_counter()
    with ThreadPoolExecutor(at_once) as pool:
        downloads = [pool.submit(download, site) for _ in range(at_once)]
        while not all(each.done() for each in downloads):
            moves.append(paced_move(player))
            peak = max(peak, site.megabytes())
    seconds = time.perf_counter() - started
    (file,) = {each.result() for each in downloads}
    print(
        f"{at_once} at once, each {len(json.loads(file)['games']):,} games in"
        f" {len(file) / 1e6:.0f} MB: {seconds:.1f} s, and {peak - before:.1f} MB of extra memory."
        f" Another player's median move took {median(moves) / at_rest:.1f}× as long as at rest"
        f" ({median(moves) * 1000:.0f} ms), and the slowest {max(moves) * 1000:.0f} ms"
    )


if __name__ == "__main__":
    with servers.kabale(store_games) as site:
        measure(site, at_once=1)
        measure(site, at_once=15)
