"""`kabale solve`: one deal, or a file of them."""

import json
import math
import sys
from pathlib import Path
from time import process_time
from typing import Annotated, NoReturn

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from app.cli.batch import numbered_lines, read_position
from app.engine.actions import write_line
from app.engine.catalogue import read_rules
from app.engine.deal import deal, read_seed
from app.engine.errors import Unreadable
from app.engine.position import Position
from app.solver.analysis import Analysis, Verdict
from app.solver.rating import levels
from app.solver.rating.panel import GAMES
from app.solver.solve import solve as solve_position

SOME_LINES_BAD = 1
NOTHING_DONE = 2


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
        bool, typer.Option("--rate", help="Add the level, and how many simulated games were won.")
    ] = False,
) -> None:
    """Say whether a deal can be won, and how."""
    if not 0 < seconds < math.inf:
        _stop("--seconds must be a number above 0.")
    if batch is not None and (words or rules):
        _stop("With --batch, each line of the file gives its own game, seed and rules.")
    try:
        if batch is not None:
            _solve_batch(batch, seconds, rate)
        elif words and len(words) > 1:
            # A name of two words need not be quoted.
            _solve_deal(" ".join(words[:-1]), words[-1], rules or [], seconds, rate)
        else:
            _stop("Give a game and a seed, as in “kabale solve glenwood 1”, or --batch FILE.")
    except Unreadable as error:
        _stop(str(error))


def _solve_deal(game: str, seed: str, house_rules: list[str], seconds: float, rate: bool) -> None:
    opening = deal(read_rules(game, house_rules), read_seed(seed))
    analysis, rating = _judge(opening, seconds, rate)
    _write(analysis.verdict)
    if analysis.verdict is Verdict.WINNABLE:
        _write(write_line(analysis.line))
    elif analysis.verdict is Verdict.UNKNOWN:
        typer.echo(f"Not decided with --seconds {seconds:g}. A larger budget may help.", err=True)
    if rating:
        level = rating["level"] or "no level"
        _write(f"{level}: simulated players won {rating['wins']} of {rating['games']} games")


def _judge(position: Position, seconds: float, rate: bool) -> tuple[Analysis, dict[str, object]]:
    """Only a deal that is known to be winnable has a level."""
    analysis = solve_position(position, seconds)
    if not rate:
        return analysis, {}
    rating = levels.rate(position)
    if analysis.verdict is Verdict.UNKNOWN and rating.wins:
        analysis = Analysis(Verdict.WINNABLE, rating.line)
    is_winnable = analysis.verdict is Verdict.WINNABLE
    level = levels.level_of(position.rules, rating) if is_winnable else None
    return analysis, {"level": level, "wins": rating.wins, "games": GAMES}


def _solve_batch(file: str, seconds: float, rate: bool) -> None:
    try:
        content = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    except OSError as error:
        _stop(f"Cannot read {file}: {error.strerror}.")
    lines = numbered_lines(content)
    if not lines:
        typer.echo("The batch is empty, so there is nothing to solve.", err=True)
    all_readable = True
    with _progress_bar() as progress:
        for number, line in progress.track(lines, description="Solving"):
            result = _solve_line(number, line, seconds, rate)
            all_readable &= "error" not in result
            _write(json.dumps(result))
    if not all_readable:
        raise typer.Exit(SOME_LINES_BAD)


def _solve_line(number: int, line: str, seconds: float, rate: bool) -> dict[str, object]:
    try:
        position = read_position(line)
    except Unreadable as error:
        cause = f"line {number}: {error}"
        return {"verdict": Verdict.UNKNOWN, "line": None, "cpu_ms": 0, "error": cause}
    started = process_time()
    analysis, rating = _judge(position, seconds, rate)
    return {
        "verdict": analysis.verdict,
        "line": write_line(analysis.line) if analysis.verdict is Verdict.WINNABLE else None,
        "cpu_ms": round((process_time() - started) * 1000, 1),
        **rating,
    }


def _progress_bar() -> Progress:
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True, soft_wrap=True),
        disable=not sys.stderr.isatty(),
        # Results bound for the terminal are printed above the bar; others go their own way.
        redirect_stdout=sys.stdout.isatty(),
        refresh_per_second=2,
        transient=True,
    )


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
