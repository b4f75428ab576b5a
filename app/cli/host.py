"""`kabale host-link`, `kabale player` and `kabale club`. The site may be running."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Annotated

import segno
import typer

from app.cli.serve import USUAL_HOST, USUAL_PORT
from app.clock import MINUTE, system_clock
from app.errors import HostError, NotFound
from app.host import hosts, moderation
from app.settings import load_settings
from app.store.database import Database, explaining_faults
from app.store.migrate import require_current

player = typer.Typer(help="Find a player, help them back in, or keep order.", no_args_is_help=True)
club = typer.Typer(help="Find a club, or remove one.", no_args_is_help=True)

PlayerId = Annotated[
    int, typer.Argument(metavar="ID", min=1, max=2**31 - 1, help="The number that find prints.")
]


def host_link() -> None:
    """Print a link that makes one browser a host. The site may be running."""
    with _database() as db:
        token = hosts.make_link(db, system_clock())
    minutes = hosts.LINK_LASTS // MINUTE
    _print_link(
        f"/host/enter/{token}",
        f"The browser that opens it becomes a host. It works once, for {minutes} minutes.",
    )


@player.command("find")
def find_players(name: Annotated[list[str], typer.Argument(help="Any part of a name.")]) -> None:
    """List the players whose name holds the text, each with their ID."""
    text = " ".join(name)
    with _database() as db:
        found = [each.player for each in moderation.find_players(db, text)]
    if not found:
        raise HostError(f"No player's name holds “{text}”.")
    for each in found:
        marks = "\t(hidden)" * each.hidden + "\t(put out)" * each.put_out
        print(f"{each.id}\t{each.name}{marks}")


@player.command()
def link(player_id: PlayerId) -> None:
    """Print a link that signs one device in as a player."""
    with _database_of(player_id) as db:
        owner, token = moderation.rescue(db, player_id, system_clock())
    _print_link(f"/enter/{token}", f"It signs one device in as {owner.name}, and works for a day.")


@player.command()
def reset_name(player_id: PlayerId) -> None:
    """Give a player a new generated name."""
    with _database_of(player_id) as db:
        print("{} is now {}.".format(*moderation.reset_name(db, player_id)))


@player.command()
def hide(player_id: PlayerId) -> None:
    """Leave a player off every leaderboard. They can still play."""
    with _database_of(player_id) as db:
        print(moderation.set_hidden(db, player_id, True), "is hidden from the leaderboards.")


@player.command()
def show(player_id: PlayerId) -> None:
    """Put a hidden player back on the leaderboards."""
    with _database_of(player_id) as db:
        print(moderation.set_hidden(db, player_id, False), "is shown on the leaderboards.")


@player.command()
def put_out(player_id: PlayerId) -> None:
    """Keep a player out while the site is private. The invitation is replaced too."""
    with _database_of(player_id) as db:
        print(moderation.set_put_out(db, player_id, True), "is kept out while the site is private.")


@player.command()
def let_in(player_id: PlayerId) -> None:
    """Let a player who was put out back in."""
    with _database_of(player_id) as db:
        print(moderation.set_put_out(db, player_id, False), "can come in again.")


@club.command("find")
def find_clubs(
    text: Annotated[
        list[str] | None,
        typer.Argument(help="Part of a name, or a link to the club. With none, every club."),
    ] = None,
) -> None:
    """List clubs, each with its ID, its name and how many members it has."""
    wanted = " ".join(text or [])
    with _database() as db:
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
    with _database() as db:
        name = moderation.remove_club(db, club_id.strip().lower())
    if name is None:
        raise HostError(f"There is no club {club_id}. `kabale club find NAME` lists IDs.")
    print(f"{name} is removed.")


def _print_link(path: str, explanation: str) -> None:
    """Only the link goes to standard output, so that a script can take it."""
    base_url = load_settings().base_url
    link = (base_url or f"http://{USUAL_HOST}:{USUAL_PORT}") + path
    print(link, flush=True)
    if not sys.stderr.isatty():
        return
    typer.echo(explanation, err=True)
    if base_url:
        segno.make_qr(link).terminal(sys.stderr, compact=True)
    else:
        typer.echo("If the site is at another address, change the link to match.", err=True)


@contextmanager
def _database() -> Iterator[Database]:
    url = load_settings().database
    require_current(url)
    with explaining_faults(url), closing(Database(url)) as db:
        yield db


@contextmanager
def _database_of(player_id: int) -> Iterator[Database]:
    try:
        with _database() as db:
            yield db
    except NotFound:
        cause = f"There is no player {player_id}. `kabale player find NAME` lists IDs."
        raise HostError(cause) from None
