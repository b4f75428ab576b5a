"""The `kabale` command."""

import sys

import typer

from app.cli import player
from app.cli.backup import backup, restore
from app.cli.serve import serve
from app.cli.solve import solve
from app.errors import HostError

commands = typer.Typer(
    help="Kabale, a site for Canfield solitaires. With no command, it serves the site.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
commands.command()(serve)
commands.command()(solve)
commands.command()(backup)
commands.command()(restore)
commands.add_typer(player.commands, name="player")


def main() -> None:
    words = sys.argv[1:]
    if not words or (words[0].startswith("--") and words[0] != "--help"):
        words = ["serve", *words]
    try:
        commands(words, prog_name="kabale")
    except HostError as error:
        sys.exit(str(error))
