"""The solver's front door."""

from heapq import heappop, heappush
from time import process_time

from app.engine.actions import DRAW, Move
from app.engine.legality import legal_moves
from app.engine.moves import play
from app.engine.position import Position
from app.solver.analysis import UNDECIDED, Analysis, Verdict, checked_win


def solve(position: Position, seconds: float) -> Analysis:
    deadline = process_time() + seconds
    queue: list[tuple[int, int, Position, tuple[Move, ...]]] = [(0, 0, position, ())]
    seen = {position}
    while queue:
        _, _, current, line = heappop(queue)
        if current.is_won:
            return checked_win(position, line)
        if process_time() > deadline or len(seen) > 100_000:
            return UNDECIDED
        for move in legal_moves(current):
            if (after := play(current, move)) not in seen:
                seen.add(after)
                held = sum(len(after[pile]) for pile in after.rules.reserves)
                cost = 30 * held - 10 * after.score + (move == DRAW)
                heappush(queue, (cost, len(seen), after, (*line, move)))
    return Analysis(Verdict.LOST)
