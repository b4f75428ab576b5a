"""The command line of the programs that write a file with an entry for each game."""

import json
from argparse import ArgumentParser
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from app.engine.catalogue import GAMES


def write_for_games(file: Path, work_out: Callable[[str], object], description: str | None) -> None:
    """Each entry owes nothing to the others, so the games share the machine's cores."""
    parser = ArgumentParser(description=description)
    parser.add_argument("--game", action="append", choices=GAMES, help="default: every game")
    games = parser.parse_args().game or list(GAMES)
    entries = json.loads(file.read_bytes()) if file.exists() else {}
    with ProcessPoolExecutor() as cores:
        for game, entry in zip(games, cores.map(work_out, games), strict=True):
            print(f"{game}: done", flush=True)
            entries[game] = entry
    in_order = {game: entries[game] for game in GAMES if game in entries}
    file.write_bytes(json.dumps(in_order, indent=2).encode() + b"\n")
