"""The solver's front door."""

from time import process_time

from app.engine.actions import Move
from app.engine.legality import legal_moves
from app.engine.moves import play
from app.engine.position import Position
from app.solver.analysis import UNDECIDED, Analysis, Verdict, checked_win
from app.solver.search import Search
from app.solver.spelling import spell_out
from app.solver.state import pack
from app.solver.steps import Stepper


def solve(position: Position, seconds: float) -> Analysis:
    deadline = process_time() + seconds
    stepper = Stepper(position.rules)
    openings: list[tuple[tuple[Move, ...], Position]] = [((), position)]
    if position.base_rank is None:
        openings = [((move,), play(position, move)) for move in legal_moves(position)]
    searches = [
        (first, start, base, Search(stepper, pack(start, base)))
        for first, start in openings
        if (base := start.base_rank) is not None
    ]
    while not all(search.is_exhausted for *_, search in searches):
        if process_time() > deadline or sum(search.size for *_, search in searches) > 250_000:
            return UNDECIDED
        for first, start, base, search in searches:
            if (steps := search.advance(100)) is not None:
                return checked_win(position, first + spell_out(start, base, steps))
    return Analysis(Verdict.LOST)
