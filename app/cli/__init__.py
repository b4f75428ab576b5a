"""The `kabale` command."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from app.cli.data import backup, begin_afresh, restore, status, transfer
from app.cli.host import club, host_link, player
from app.cli.serve import serve
from app.cli.solve import solve
from app.errors import HostError

commands = typer.Typer(
    help="Kabale, a site for Canfield solitaires. With no command, it serves the site.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in serve, solve, host_link, status, backup, restore, begin_afresh, transfer:
    commands.command()(command)
commands.add_typer(player, name="player")
commands.add_typer(club, name="club")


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
