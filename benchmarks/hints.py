"""How far hints alone get, how many of them are fair, and what they cost.

The deals are those that the site would deal, at each level in turn. Each hint's plan is followed to
its end before the next is asked for. No win is known beforehand.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce
from itertools import count, cycle, islice
from random import Random
from statistics import median, quantiles
from time import process_time
from typing import Annotated

import typer

from app.engine.catalogue import MAIN_GAMES, read_rules
from app.engine.deal import deal
from app.engine.game import Game, act, begin
from app.engine.position import Position
from app.engine.rules import Rules
from app.solver.advice import Advise, HintLine, NextStretch
from app.solver.analysis import Line, Verdict, wins_along
from app.solver.questions import Priority, Question
from app.solver.rating.levels import bands_of
from app.solver.tasks import Sift
from benchmarks import casual_player

SECONDS = 2.0
SIMPLE_MOVES = 20


@dataclass
class Hinter:
    """Does for one game what `app/help/hints.py` does, without a database."""

    # The latest win that is known, and where it starts.
    start: Position
    win: Line = ()
    hint_line: HintLine | None = None
    verdict: Verdict = Verdict.UNKNOWN
    seconds: list[float] = field(default_factory=list)

    def hint(self, game: Game) -> NextStretch | None:
        if game.position.is_won:
            return None
        if self.hint_line and (kept := self.hint_line.next_in(game)):
            return kept
        win = wins_along(self.start, self.win).get(game.position.faces(), ())
        task, started = Advise(game.position, game.seen, win, SECONDS), process_time()
        for turn in Question(task, Priority.PLAYER, None).turns():
            analysis, self.hint_line, is_settled = turn.run()
            if is_settled:
                break
        self.seconds.append(process_time() - started)
        self.verdict = analysis.verdict
        if analysis.line:
            self.start, self.win = game.position, analysis.line
        return self.hint_line.next_in(game) if self.hint_line else None

    def follow(self, game: Game) -> tuple[Game, list[NextStretch]]:
        hints = []
        while hint := self.hint(game):
            hints.append(hint)
            game = reduce(act, hint.stretch.actions, game)
        return game, hints


def dealt(rules: Rules) -> Iterator[Game]:
    seeds = (f"hints-{number}" for number in count())
    for level in cycle(bands_of(rules)):
        found = (proven for seed in seeds for proven in Sift(rules, level, (seed,)).run())
        yield begin(deal(rules, next(found).seed))


def after_simple_moves(game: Game, chance: Random) -> Game:
    for before, _, move in islice(casual_player.turns(game.opening, chance), SIMPLE_MOVES):
        game = act(before, move)
    return game


def report(title: str, starts: list[Game]) -> None:
    hints, seconds, won = [], [], 0
    for start in starts:
        end, given = (hinter := Hinter(start.position)).follow(start)
        hints += given
        seconds += hinter.seconds
        won += end.position.is_won
    fair = sum(hint.is_fair for hint in hints)
    print(
        f"{title}: hints alone won {won} of {len(starts)};"
        f" {fair:,} of {len(hints):,} hints were fair; {len(seconds):,} needed the solver's queue,"
        f" for a median of {median(seconds):.3f} s, {quantiles(seconds, n=100)[-1]:.2f} s at the"
        f" 99th percentile and {max(seconds):.2f} s at most",
        flush=True,
    )


def first_hint(game: Game) -> str:
    """Only the first, since each hint in a game that stays undecided takes its whole budget."""
    hint = (hinter := Hinter(game.position)).hint(game)
    return ("fair" if hint.is_fair else "solver") if hint else hinter.verdict.value


def main(
    game: Annotated[list[str] | None, typer.Option(help="Default: the main games.")] = None,
    deals: Annotated[int, typer.Option(min=2)] = 200,
) -> None:
    for rules in map(read_rules, game) if game else MAIN_GAMES:
        if not (openings := list(islice(dealt(rules), deals))):
            raise typer.BadParameter(f"{rules.title} has no levels.")
        report(f"{rules.name}, from the opening", openings)
        later = [after_simple_moves(one, Random(number)) for number, one in enumerate(openings)]
        firsts = dict(Counter(map(first_hint, later)))
        print(f"{rules.name}, first hints after {SIMPLE_MOVES} simple moves: {firsts}", flush=True)


if __name__ == "__main__":
    typer.run(main)
