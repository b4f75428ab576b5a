"""Whether puzzles are sound, what they cost, and whether the harder ones are harder.

They are played by `casual_player`, who has no part in making or rating them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice, product
from random import Random
from statistics import median
from time import process_time
from typing import Annotated

import typer

from app.engine.actions import read_line
from app.engine.catalogue import MAIN_GAMES
from app.engine.legality import legal_moves
from app.engine.moves import play_line
from app.solver.analysis import Verdict
from app.solver.puzzles.judge import JudgeMoves, Standing
from app.solver.puzzles.maker import FindPuzzle, Wanted
from app.solver.puzzles.puzzle import DIFFICULTIES, Puzzle
from app.solver.review.mistake import STATES_FOR_A_TRY, Mistake
from app.solver.solve import glance
from benchmarks import casual_player
from benchmarks.claims import doubts, is_lost

TRIES = 4


def faults_of(puzzle: Puzzle) -> list[str]:
    position, trap = puzzle.position, read_line(puzzle.trap)
    faults = doubts(Mistake(position, trap[0], read_line(puzzle.win), puzzle.reason), puzzle.reason)
    if not is_lost(play_line(position, trap)[-1]):
        faults.append("the trap loses")
    if JudgeMoves(puzzle, (), puzzle.solution).run().standing is not Standing.SOLVED:
        faults.append("the solution solves it")
    return faults


def is_solved_casually(puzzle: Puzzle, chance: Random) -> bool:
    line = tuple(move for *_, move in islice(casual_player.turns(puzzle.position, chance), 100))
    if not (point := puzzle.point_in(line)):
        return False
    end = play_line(puzzle.position, line[:point])[-1]
    return glance(end, STATES_FOR_A_TRY).verdict is Verdict.WINNABLE


def first_moves(puzzle: Puzzle) -> Iterator[tuple[str, float]]:
    """What a player would be told of each, and the CPU time that it takes."""
    for move in legal_moves(puzzle.position):
        started = process_time()
        judgement = JudgeMoves(puzzle, (), (move,)).run()
        is_unexplained = judgement.standing is Standing.LOST and not judgement.reason
        yield "no reason" if is_unexplained else judgement.standing.value, process_time() - started


def main(
    each: Annotated[int, typer.Option(min=1, help="Of each game and difficulty.")] = 63,
) -> None:
    seconds, layouts, faulty = defaultdict(list), set(), 0
    judged: list[tuple[str, float]] = []
    for rules, difficulty in product(MAIN_GAMES, DIFFICULTIES):
        solved, as_wanted, kinds = 0, 0, Counter[str]()
        for number in range(each):
            started = process_time()
            seed = f"measure-{difficulty}-{number}"
            if not (puzzle := FindPuzzle(Wanted(rules, difficulty), seed).run()):
                raise SystemExit("No puzzle was found.")
            seconds[rules.name].append(process_time() - started)
            if faults := faults_of(puzzle):
                faulty += 1
                print(f"{rules.name} {seed}, NOT CONFIRMED: {', '.join(faults)}")
            judged += first_moves(puzzle)
            layouts.add(puzzle.layout)
            as_wanted += puzzle.difficulty == difficulty
            kinds[puzzle.reason.kind.value] += 1
            solved += sum(is_solved_casually(puzzle, Random(f"{number} {n}")) for n in range(TRIES))
        print(
            f"{rules.name}, difficulty {difficulty}: {as_wanted} of {each} as wanted;"
            f" solved {solved / (each * TRIES):.1%}; median CPU"
            f" {median(seconds[rules.name][-each:]):.2f} s; {dict(kinds.most_common())}",
            flush=True,
        )
    for name, times in seconds.items():
        print(f"{name}: median CPU {median(times):.2f} s, longest {max(times):.2f} s")
    told, times = Counter(word for word, _ in judged), [time for _, time in judged]
    print(
        f"First moves: {dict(told)}; median CPU {median(times):.3f} s, longest {max(times):.2f} s"
    )
    print(f"{len(layouts)} different puzzles, {faulty} not confirmed")
    if faulty:
        raise SystemExit("A puzzle was not confirmed.")


if __name__ == "__main__":
    typer.run(main)
