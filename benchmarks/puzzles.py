"""Whether puzzles are sound, what they cost, and whether the harder ones are harder.

They are played by `casual_player`, who has no part in making or rating them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import count, islice, product
from random import Random
from statistics import mean, median
from time import process_time
from typing import Annotated, NamedTuple

import typer

from app.engine.actions import read_line
from app.engine.catalogue import GAMES, MAIN_GAMES
from app.engine.legality import legal_moves
from app.engine.moves import play_line
from app.solver.puzzles.judge import STATES_FOR_A_TRY, JudgeMoves, Ruling
from app.solver.puzzles.maker import FindPuzzle, Wanted
from app.solver.puzzles.puzzle import DIFFICULTIES, Puzzle
from app.solver.reasons.reason import Mistake
from app.solver.solve import is_winnable
from benchmarks import casual_player
from benchmarks.claims import doubts, is_lost

TRIES = 4


def faults_of(puzzle: Puzzle) -> list[str]:
    position, trap = puzzle.position, read_line(puzzle.trap)
    faults = doubts(Mistake(position, trap[0], read_line(puzzle.win), puzzle.reason), puzzle.reason)
    if not is_lost(play_line(position, trap)[-1]):
        faults.append("the trap loses")
    if JudgeMoves(puzzle, (), puzzle.solution).run().ruling is not Ruling.SOLVED:
        faults.append("the solution solves it")
    return faults


def is_solved_casually(puzzle: Puzzle, chance: Random) -> bool:
    line = tuple(move for *_, move in islice(casual_player.turns(puzzle.position, chance), 100))
    if not (point := puzzle.point_in(line)):
        return False
    end = play_line(puzzle.position, line[:point])[-1]
    return is_winnable(end, STATES_FOR_A_TRY)


def first_moves(puzzle: Puzzle) -> Iterator[tuple[str, float]]:
    """What a player would be told of each, and the CPU time that it takes."""
    for move in legal_moves(puzzle.position):
        started = process_time()
        judgement = JudgeMoves(puzzle, (), (move,)).run()
        is_unexplained = judgement.ruling is Ruling.LOST and not judgement.reason
        yield "no reason" if is_unexplained else judgement.ruling.value, process_time() - started


class Measured(NamedTuple):
    puzzle: Puzzle
    seconds: float
    faults: list[str]
    solves: int
    judged: list[tuple[str, float]]


def measure(game: str, difficulty: int, number: int) -> Measured:
    """A search that runs out of time with nothing is followed by another, as on the site."""
    wanted, started = Wanted(GAMES[game], difficulty), process_time()
    seeds = (f"measure-{difficulty}-{number}-{again}" for again in count())
    puzzle = next(filter(None, (FindPuzzle(wanted, seed).run() for seed in seeds)))
    seconds = process_time() - started
    solves = sum(is_solved_casually(puzzle, Random(f"{number} {n}")) for n in range(TRIES))
    # A copy, since the position that it has cached cannot be sent between processes.
    return Measured(replace(puzzle), seconds, faults_of(puzzle), solves, list(first_moves(puzzle)))


def report(found: list[Measured]) -> None:
    by_difficulty = defaultdict(list)
    for one in found:
        by_difficulty[one.puzzle.game, one.puzzle.difficulty].append(one.solves / TRIES)
        if one.faults:
            print(f"NOT CONFIRMED: {', '.join(one.faults)}: {one.puzzle}")
    for (game, difficulty), shares in sorted(by_difficulty.items()):
        print(f"{game}, difficulty {difficulty}: {len(shares)} puzzles, solved {mean(shares):.1%}")
    for rules in MAIN_GAMES:
        ours = [one for one in found if one.puzzle.game == rules.name]
        kinds = Counter(one.puzzle.reason.kind.value for one in ours)
        print(f"{rules.name}: {_cpu([one.seconds for one in ours])}; {dict(kinds)}")
    judged = [each for one in found for each in one.judged]
    told = Counter(word for word, _ in judged)
    print(f"First moves: {dict(told)}; {_cpu([seconds for _, seconds in judged])}")
    print(f"{len({one.puzzle.layout for one in found})} different puzzles")


def _cpu(seconds: list[float]) -> str:
    return f"median CPU {median(seconds):.3f} s, longest {max(seconds):.2f} s"


def main(
    each: Annotated[int, typer.Option(min=1, help="Of each game and difficulty.")] = 63,
    workers: Annotated[int, typer.Option(min=1)] = 4,
) -> None:
    found = []
    with ProcessPoolExecutor(workers) as pool:
        for rules, difficulty in product(MAIN_GAMES, DIFFICULTIES):
            group = list(pool.map(partial(measure, rules.name, difficulty), range(each)))
            as_wanted = sum(one.puzzle.difficulty == difficulty for one in group)
            cpu = _cpu([one.seconds for one in group])
            print(f"{rules.name}, asked for {difficulty}: {as_wanted} as wanted; {cpu}", flush=True)
            found += group
    report(found)
    if any(one.faults for one in found):
        raise SystemExit("A puzzle was not confirmed.")


if __name__ == "__main__":
    typer.run(main)
