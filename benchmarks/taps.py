"""How many taps the fair player's wins take, with single draws and with the stock's controls.

Both ways make the same moves, and tap Finish as soon as it is on offer. A seek is one gesture, and
is used only where it stops within a run of draws that the fair player made. The seen stock is used
to draw past seen cards, and past unseen ones only where that costs no redeal.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, count, groupby, islice
from statistics import median
from typing import Annotated, NamedTuple

import typer

from app.engine.actions import DRAW, Move
from app.engine.catalogue import MAIN_GAMES
from app.engine.deal import deal
from app.engine.drawing import draws_to_seek, stops
from app.engine.errors import Illegal
from app.engine.finish import finishing_line
from app.engine.game import Game, act, begin
from app.engine.legality import legal_moves
from app.engine.rules import Rules
from app.engine.safety import obvious_moves
from app.solver.fair import play_fairly

# The taps that it takes to draw to a card of the seen stock.
WAYS = {"opened for each use": 2, "opened and closed for each use": 3, "kept open": 1}


class Win(NamedTuple):
    # Each run of draws, as the games before, between and after them.
    runs: list[list[Game]]
    # Finish counts as one.
    card_moves: int
    # The card moves that take a second tap, on their target, unless they are dragged.
    choices: int


def wins(rules: Rules) -> Iterator[Win]:
    for number in count():
        opening = deal(rules, f"taps-{number}")
        if (played := play_fairly(opening)).is_won:
            yield _as_played(begin(opening), played.line)


def _as_played(start: Game, line: tuple[Move, ...]) -> Win:
    games = list(accumulate(line, act, initial=start))
    end = next(at for at, game in enumerate(games) if finishing_line(game.position, game.seen))
    runs, card_moves, choices = [], 1, 0
    for is_draw, group in groupby(range(end), lambda at: line[at] == DRAW):
        places = list(group)
        if is_draw:
            runs.append(games[places[0] : places[-1] + 2])
        else:
            card_moves += len(places)
            choices += sum(not _is_obvious(games[at], line[at]) for at in places)
    return Win(runs, card_moves, choices)


def _is_obvious(game: Game, move: Move) -> bool:
    return move in obvious_moves(game.position, legal_moves(game.position))


def fewest_taps(run: list[Game], for_the_seen_stock: int) -> int:
    taps = list(range(len(run)))
    for at, game in enumerate(run[:-1]):
        ways = [(1, 1)]
        with suppress(Illegal):
            ways.append((draws_to_seek(game.position), 1))
        for draws, _ in stops(game.position).values():
            is_free = game.position.redeals_left is None
            if at + draws < len(run) and (is_free or run[at + draws].seen == game.seen):
                ways.append((draws, for_the_seen_stock))
        for draws, cost in ways:
            if at + draws < len(run):
                taps[at + draws] = min(taps[at + draws], taps[at] + cost)
    return taps[-1]


def _fall(won: list[Win], others: list[int], drawing: list[int]) -> str:
    singly = (sum(len(run) - 1 for run in win.runs) for win in won)
    before = median(map(sum, zip(others, singly, strict=True)))
    after = median(map(sum, zip(others, drawing, strict=True)))
    return f"{before:g} to {after:g} ({1 - after / before:.0%} fewer)"


def main(games: Annotated[int, typer.Option(min=1)] = 100) -> None:
    for rules in MAIN_GAMES:
        won = list(islice(wins(rules), games))
        dragged = [win.card_moves for win in won]
        tapped = [win.card_moves + win.choices for win in won]
        print(f"{rules.name}: a median of {median(len(win.runs) for win in won):g} runs of draws")
        for way, cost in WAYS.items():
            drawing = [sum(fewest_taps(run, cost) for run in win.runs) for win in won]
            print(
                f"  seen stock {way}: by taps alone {_fall(won, tapped, drawing)};"
                f" with a drag as one tap {_fall(won, dragged, drawing)};"
                f" on the stock alone {_fall(won, [0] * len(won), drawing)}",
                flush=True,
            )


if __name__ == "__main__":
    typer.run(main)
