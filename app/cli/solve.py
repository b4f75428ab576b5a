"""`kabale solve`: one deal, or a file of them."""

import json
import math
import sys
from time import process_time
from typing import Annotated, Any, NamedTuple, NoReturn

import typer

from app.cli.batch import numbered_lines, read_position
from app.engine.actions import write_line
from app.engine.catalogue import read_rules
from app.engine.deal import deal, read_seed
from app.engine.errors import Unreadable
from app.engine.position import Position
from app.errors import HostError
from app.solver.analysis import Verdict, checked_win
from app.solver.fair import play_fairly
from app.solver.rating import levels
from app.solver.rating.panel import GAMES
from app.solver.solve import solve as solve_position

SOME_LINES_BAD = 1
NOTHING_DONE = 2


class Options(NamedTuple):
    seconds: float
    rating: bool
    fair_game: bool


def solve(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[GAME SEED]", help="A game and a seed, such as: glenwood 1"),
    ] = None,
    rules: Annotated[
        list[str] | None, typer.Option(help="House rules for GAME, separated by commas.")
    ] = None,
    batch: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Solve each line of JSON in FILE; - is standard input."),
    ] = None,
    seconds: Annotated[float, typer.Option(help="The CPU budget of one deal.")] = 2,
    rate: Annotated[
        bool, typer.Option("--rate", help="Add the level, and how often the simple players won.")
    ] = False,
    fair: Annotated[
        bool, typer.Option("--fair", help="Add the game of a player who sees no hidden card.")
    ] = False,
) -> None:
    """Say whether a deal can be won, and how."""
    if not 0 < seconds < math.inf:
        _stop("--seconds must be a number above 0.")
    if batch is not None and (words or rules):
        _stop("With --batch, each line of the file gives its own game, seed and rules.")
    options = Options(seconds, rate, fair)
    try:
        if batch is not None:
            _solve_batch(batch, options)
        elif words and len(words) > 1:
            # A name of two words need not be quoted.
            _solve_deal(" ".join(words[:-1]), words[-1], rules or [], options)
        else:
            _stop("Give a game and a seed, as in “kabale solve glenwood 1”, or --batch FILE.")
    except (Unreadable, HostError) as error:
        _stop(str(error))


def _solve_deal(game: str, seed: str, house_rules: list[str], options: Options) -> None:
    found = _judge(deal(read_rules(game, house_rules), read_seed(seed)), options)
    _write(found["verdict"])
    if found["verdict"] is Verdict.WINNABLE:
        _write(found["line"])
    elif found["verdict"] is Verdict.UNKNOWN:
        seconds = f"--seconds {options.seconds:g}"
        typer.echo(f"Not decided with {seconds}. A larger budget may help.", err=True)
    if options.rating:
        level = found["level"] or "no level"
        _write(f"{level}: simple players won {found['wins']} of {found['games']} games")
    if options.fair_game:
        _write(f"the fair player {'won' if found['fair_won'] else 'lost'}")
        _write(found["fair_line"])


def _judge(position: Position, options: Options) -> dict[str, Any]:
    """A player's win decides what the solver could not. Only a winnable deal has a level."""
    started = process_time()
    analysis = solve_position(position, options.seconds)
    rating = levels.rate(position) if options.rating else None
    wins = [rating.line] if rating and rating.wins else []
    found: dict[str, Any] = {"cpu_ms": _milliseconds_since(started)}
    if options.fair_game:
        started, game = process_time(), play_fairly(position)
        wins += [game.line] if game.is_won else []
        found |= {
            "fair_won": game.is_won,
            "fair_line": write_line(game.line),
            "fair_cpu_ms": _milliseconds_since(started),
        }
    if analysis.verdict is Verdict.UNKNOWN and wins:
        analysis = checked_win(position, min(wins, key=len))
    is_winnable = analysis.verdict is Verdict.WINNABLE
    if rating:
        level = levels.level_of(position.rules, rating) if is_winnable else None
        found |= {"level": level, "wins": rating.wins, "games": GAMES}
    line = write_line(analysis.line) if is_winnable else None
    return {"verdict": analysis.verdict, "line": line, **found}


def _milliseconds_since(started: float) -> float:
    return round((process_time() - started) * 1000, 1)


def _solve_batch(file: str, options: Options) -> None:
    lines = numbered_lines(file)
    if not lines:
        typer.echo("The batch is empty, so there is nothing to solve.", err=True)
    all_readable = True
    # Results that go to the terminal show the progress themselves, and would break up a bar.
    is_hidden = sys.stdout.isatty() or not sys.stderr.isatty()
    with typer.progressbar(lines, hidden=is_hidden, show_pos=True, file=sys.stderr) as progress:
        for number, line in progress:
            result = _solve_line(number, line, options)
            all_readable &= "error" not in result
            _write(json.dumps(result))
    if not all_readable:
        raise typer.Exit(SOME_LINES_BAD)


def _solve_line(number: int, line: str, options: Options) -> dict[str, object]:
    try:
        position = read_position(line)
    except Unreadable as error:
        cause = f"line {number}: {error}"
        unplayed = (
            {"fair_won": False, "fair_line": None, "fair_cpu_ms": 0} if options.fair_game else {}
        )
        return {"verdict": Verdict.UNKNOWN, "line": None, "cpu_ms": 0, **unplayed, "error": cause}
    return _judge(position, options)


def _write(text: str) -> None:
    try:
        print(text, flush=True)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Typer ends the command quietly.
        raise
    except OSError as error:
        _stop(f"Cannot write the results: {error.strerror}.")


def _stop(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(NOTHING_DONE)
