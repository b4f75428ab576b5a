"""`kabale player`: keeping the leaderboards friendly. The site may be running."""

from typing import Annotated

import typer
from sqlalchemy import Connection

from app.cli.database import site_database
from app.errors import HostError
from app.people import players

commands = typer.Typer(help="Find a player, reset a name, or hide a player.", no_args_is_help=True)

PlayerId = Annotated[
    int, typer.Argument(metavar="ID", min=1, max=2**31 - 1, help="The number that find prints.")
]


@commands.command()
def find(name: Annotated[list[str], typer.Argument(help="Any part of a name.")]) -> None:
    """List the players whose name holds the text, each with their ID."""
    text = " ".join(name)
    with site_database() as db, db.read() as tx:
        found = players.search(tx, text)
    if not found:
        raise HostError(f"No player's name holds “{text}”.")
    for player in found:
        print(f"{player.id}\t{player.name}" + ("\t(hidden)" if player.hidden else ""))


@commands.command()
def reset_name(player_id: PlayerId) -> None:
    """Give a player a new generated name."""
    with site_database() as db, db.write() as tx:
        old, new = _name(tx, player_id), players.reset_name(tx, player_id)
    print(f"{old} is now {new}.")


@commands.command()
def hide(player_id: PlayerId) -> None:
    """Leave a player off every leaderboard. They can still play."""
    print(f"{_set_hidden(player_id, True)} is hidden from the leaderboards.")


@commands.command()
def show(player_id: PlayerId) -> None:
    """Put a hidden player back on the leaderboards."""
    print(f"{_set_hidden(player_id, False)} is shown on the leaderboards.")


def _set_hidden(player_id: int, hidden: bool) -> str:
    with site_database() as db, db.write() as tx:
        players.set_hidden(tx, player_id, hidden)
        return _name(tx, player_id)


def _name(tx: Connection, player_id: int) -> str:
    name = players.name_of(tx, player_id)
    if name is None:
        raise HostError(f"There is no player {player_id}. `kabale player find NAME` lists IDs.")
    return name
