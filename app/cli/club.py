"""`kabale club`: finding a club and removing it. The site may be running."""

from typing import Annotated

import typer

from app.cli.database import site_database
from app.clubs import clubs
from app.errors import HostError

commands = typer.Typer(help="Find a club, or remove one.", no_args_is_help=True)


@commands.command()
def find(
    text: Annotated[
        list[str] | None,
        typer.Argument(help="Part of a name, or a link to the club. With none, every club."),
    ] = None,
) -> None:
    """List clubs, each with its ID, its name and how many members it has."""
    wanted = " ".join(text or [])
    with site_database() as db, db.read() as tx:
        found = clubs.search(tx, wanted)
    if not found:
        raise HostError(f"No club matches “{wanted}”." if wanted else "There are no clubs.")
    for club in found:
        print(f"{club.id}\t{club.name}\t{club.size} member{'' if club.size == 1 else 's'}")


@commands.command()
def remove(
    club_id: Annotated[str, typer.Argument(metavar="ID", help="The ID that find prints.")],
) -> None:
    """Close a club for good. Its members keep their games and results."""
    with site_database() as db, db.write() as tx:
        name = clubs.delete(tx, club_id.strip().lower())
    if name is None:
        raise HostError(f"There is no club {club_id}. `kabale club find NAME` lists IDs.")
    print(f"{name} is removed.")
