"""How often a review gives a reason, of which kinds, whether it is true, and what it costs.

The games are those of `benchmarks.reviews`.
"""

from collections import Counter
from itertools import islice
from statistics import median
from time import process_time
from typing import Annotated

import typer

from app.engine.actions import DRAW, read_line, write_line
from app.engine.catalogue import MAIN_GAMES, read_rules
from app.engine.layout import write_layout
from app.engine.moves import play_line
from app.engine.rules import Rules
from app.solver.reasons.reason import Mistake, Reason
from app.solver.reasons.sentences import tell
from app.solver.review.findings import Stage
from app.solver.review.stages import Review
from benchmarks.claims import doubts
from benchmarks.reviews import lost_games, run_until

_NEAR = 8


def mistake_of(review: Review) -> Mistake | None:
    found = review.found
    if not found.losing_move(len(review.line)):
        return None
    before = play_line(review.opening, review.line)[index := found.last_winnable]
    return Mistake(
        before, review.line[index], read_line(found.win), found.reason, review.seen[index]
    )


def print_beside_its_table(mistake: Mistake, reason: Reason) -> None:
    piles = write_layout(mistake.before.piles).items()
    print(" | ".join(f"{pile}: {cards}" for pile, cards in piles))
    print(f"  {mistake.move}: {tell(reason).text} Better: {write_line(mistake.shown)}")


def measure(rules: Rules, games: int, to_read: int) -> bool:
    """Whether every reason was confirmed."""
    seconds, proved, lucky, doubted, kinds = [], 0, 0, 0, Counter[str]()
    cards_moved = []
    for review in islice(lost_games(rules), games):
        started = process_time()
        mistake = mistake_of(run_until(review, Stage.DONE))
        seconds.append(process_time() - started)
        proved += mistake is not None
        if mistake and (reason := mistake.reason):
            kinds[reason.kind.value] += 1
            lucky += reason.is_luck
            cards_moved.append(sum(move != DRAW for move in mistake.shown))
            if (unconfirmed := doubts(mistake, reason)) or kinds.total() <= to_read:
                print_beside_its_table(mistake, reason)
            if unconfirmed:
                doubted += 1
                print(f"  NOT CONFIRMED: {', '.join(unconfirmed)}")
    print(
        f"{rules.name}: the losing move of {proved} in {games}; a reason for {kinds.total()},"
        f" {lucky} of them luck and {doubted} not confirmed; {dict(kinds.most_common())};"
        f" {sum(count <= _NEAR for count in cards_moved)} show within {_NEAR} moves of cards;"
        f" CPU of a whole review: median {median(seconds):.2f} s, longest {max(seconds):.1f} s",
        flush=True,
    )
    return not doubted


def main(
    games: Annotated[int, typer.Option(min=1)] = 200,
    game: Annotated[list[str] | None, typer.Option(help="Instead of the main games.")] = None,
    read: Annotated[int, typer.Option(help="Print so many reasons beside their tables.")] = 0,
) -> None:
    confirmed = [
        measure(rules, games, read) for rules in (map(read_rules, game) if game else MAIN_GAMES)
    ]
    if not all(confirmed):
        raise SystemExit("A reason was not confirmed.")


if __name__ == "__main__":
    typer.run(main)
