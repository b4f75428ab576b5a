"""`kabale player` and `kabale club`. The site may be running."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Annotated

import typer

from app.errors import HostError
from app.hosting import moderation
from app.settings import load_settings
from app.store.database import Database, explaining_faults
from app.store.migrate import require_current

player = typer.Typer(help="Find a player, reset a name, or hide a player.", no_args_is_help=True)
club = typer.Typer(help="Find a club, or remove one.", no_args_is_help=True)

PlayerId = Annotated[
    int, typer.Argument(metavar="ID", min=1, max=2**31 - 1, help="The number that find prints.")
]


@player.command("find")
def find_players(name: Annotated[list[str], typer.Argument(help="Any part of a name.")]) -> None:
    """List the players whose name holds the text, each with their ID."""
    text = " ".join(name)
    with _site_database() as db:
        found = moderation.find_players(db, text)
    if not found:
        raise HostError(f"No player's name holds “{text}”.")
    for each in found:
        print(f"{each.id}\t{each.name}" + ("\t(hidden)" if each.hidden else ""))


@player.command()
def reset_name(player_id: PlayerId) -> None:
    """Give a player a new generated name."""
    with _site_database() as db:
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


@club.command("find")
def find_clubs(
    text: Annotated[
        list[str] | None,
        typer.Argument(help="Part of a name, or a link to the club. With none, every club."),
    ] = None,
) -> None:
    """List clubs, each with its ID, its name and how many members it has."""
    wanted = " ".join(text or [])
    with _site_database() as db:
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
    with _site_database() as db:
        name = moderation.remove_club(db, club_id.strip().lower())
    if name is None:
        raise HostError(f"There is no club {club_id}. `kabale club find NAME` lists IDs.")
    print(f"{name} is removed.")


def _set_hidden(player_id: int, hidden: bool) -> str:
    with _site_database() as db:
        if (name := moderation.set_hidden(db, player_id, hidden)) is None:
            raise _no_player(player_id)
    return name


def _no_player(player_id: int) -> HostError:
    return HostError(f"There is no player {player_id}. `kabale player find NAME` lists IDs.")


@contextmanager
def _site_database() -> Iterator[Database]:
    url = load_settings().database
    with explaining_faults(url):
        require_current(url)
        with closing(Database(url)) as db:
            yield db
