"""`kabale player` and `kabale club`. The site may be running."""

from typing import Annotated

import typer

from app.cli.host import print_link, site_database
from app.clock import system_clock
from app.errors import HostError
from app.host import moderation

player = typer.Typer(help="Find a player, help them back in, or keep order.", no_args_is_help=True)
club = typer.Typer(help="Find a club, or remove one.", no_args_is_help=True)

PlayerId = Annotated[
    int, typer.Argument(metavar="ID", min=1, max=2**31 - 1, help="The number that find prints.")
]


@player.command("find")
def find_players(name: Annotated[list[str], typer.Argument(help="Any part of a name.")]) -> None:
    """List the players whose name holds the text, each with their ID."""
    text = " ".join(name)
    with site_database() as db:
        found = moderation.find_players(db, text)
    if not found:
        raise HostError(f"No player's name holds “{text}”.")
    for each in found:
        marks = "\t(hidden)" * each.hidden + "\t(put out)" * each.put_out
        print(f"{each.id}\t{each.name}{marks}")


@player.command()
def link(player_id: PlayerId) -> None:
    """Print a link that signs one device in as a player."""
    with site_database() as db:
        if not (rescue := moderation.rescue(db, player_id, system_clock())):
            raise _no_player(player_id)
    print_link(
        f"/enter/{rescue.token}",
        f"It signs one device in as {rescue.player.name}, and works for a day.",
    )


@player.command()
def reset_name(player_id: PlayerId) -> None:
    """Give a player a new generated name."""
    with site_database() as db:
        if not (names := moderation.reset_name(db, player_id)):
            raise _no_player(player_id)
    print("{} is now {}.".format(*names))


@player.command()
def hide(player_id: PlayerId) -> None:
    """Leave a player off every leaderboard. They can still play."""
    print(f"{_set_hidden(player_id, True)} is hidden from the leaderboards.")


@player.command()
def show(player_id: PlayerId) -> None:
    """Put a hidden player back on the leaderboards."""
    print(f"{_set_hidden(player_id, False)} is shown on the leaderboards.")


@player.command()
def put_out(player_id: PlayerId) -> None:
    """Keep a player out while the site is private. The invitation is replaced too."""
    print(f"{_set_put_out(player_id, True)} is kept out while the site is private.")


@player.command()
def let_in(player_id: PlayerId) -> None:
    """Let a player who was put out back in."""
    print(f"{_set_put_out(player_id, False)} can come in again.")


@club.command("find")
def find_clubs(
    text: Annotated[
        list[str] | None,
        typer.Argument(help="Part of a name, or a link to the club. With none, every club."),
    ] = None,
) -> None:
    """List clubs, each with its ID, its name and how many members it has."""
    wanted = " ".join(text or [])
    with site_database() as db:
        found = moderation.find_clubs(db, wanted)
    if not found:
        raise HostError(f"No club matches “{wanted}”." if wanted else "There are no clubs.")
    for each in found:
        print(f"{each.id}\t{each.name}\t{each.size} member{'' if each.size == 1 else 's'}")


@club.command()
def remove(
    club_id: Annotated[str, typer.Argument(metavar="ID", help="The ID that find prints.")],
) -> None:
    """Close a club for good. Its members keep their games and results."""
    with site_database() as db:
        name = moderation.remove_club(db, club_id.strip().lower())
    if name is None:
        raise HostError(f"There is no club {club_id}. `kabale club find NAME` lists IDs.")
    print(f"{name} is removed.")


def _set_hidden(player_id: int, hidden: bool) -> str:
    with site_database() as db:
        if (name := moderation.set_hidden(db, player_id, hidden)) is None:
            raise _no_player(player_id)
    return name


def _set_put_out(player_id: int, is_out: bool) -> str:
    with site_database() as db:
        if (name := moderation.set_put_out(db, player_id, is_out)) is None:
            raise _no_player(player_id)
    return name


def _no_player(player_id: int) -> HostError:
    return HostError(f"There is no player {player_id}. `kabale player find NAME` lists IDs.")
