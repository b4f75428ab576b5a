"""The `kabale` command."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from app.cli import moderation
from app.cli.data import backup, begin_afresh, restore, transfer
from app.cli.host import host_link
from app.cli.serve import serve
from app.cli.solve import solve
from app.cli.status import status
from app.errors import HostError

commands = typer.Typer(
    help="Kabale, a site for Canfield solitaires. With no command, it serves the site.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
commands.command()(serve)
commands.command()(solve)
commands.command()(host_link)
commands.command()(status)
commands.command()(backup)
commands.command()(restore)
commands.command()(begin_afresh)
commands.command()(transfer)
commands.add_typer(moderation.player, name="player")
commands.add_typer(moderation.club, name="club")


@commands.callback(invoke_without_command=True)
def _options(
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if show_version:
        print(f"kabale {version('kabale')}")
        raise typer.Exit


def main() -> None:
    words = sys.argv[1:]
    if not words or (words[0].startswith("--") and words[0] not in ("--help", "--version")):
        words = ["serve", *words]
    try:
        commands(words, prog_name="kabale")
    except HostError as error:
        sys.exit(str(error))
