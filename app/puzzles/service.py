"""What a visitor can do with puzzles."""

from contextlib import suppress
from dataclasses import replace

from app.engine.actions import Action, Command, Draws, Move
from app.engine.catalogue import MAIN_GAMES, read_rules
from app.engine.errors import Illegal, Unreadable
from app.engine.rules import Rules
from app.errors import NotReady
from app.people.limits import TooMany
from app.people.visitor import Visitor
from app.play import games
from app.puzzles import own, puzzles, results
from app.puzzles.puzzles import Label, StoredPuzzle
from app.puzzles.solving import Solving, read_solving
from app.solver.asking import Asker
from app.solver.puzzles.judge import Judgement, JudgeMoves, Ruling
from app.solver.puzzles.maker import Wanted, kinds_in
from app.solver.questions import Priority
from app.solver.reasons.reason import Kind

# For one that suits the player better than those at hand.
_SECONDS_FOR_A_BETTER_PUZZLE = 2
# Well within the time after which the table sends a move again.
_SECONDS_FOR_A_JUDGEMENT = 5


def read_game(game: str) -> Rules:
    if (rules := read_rules(game)) not in MAIN_GAMES:
        raise Unreadable("There are no puzzles of %(game)s.", game=rules.title)
    return rules


def next_puzzle(
    visitor: Visitor, asker: Asker, rules: Rules | None, kind: Kind | None = None
) -> StoredPuzzle:
    """It stays their next until they solve, miss or skip it. With no game, it is the last one's."""
    among = [each for each in MAIN_GAMES if rules in (None, each) and _has(each, kind)]
    if not among:
        raise Unreadable("This game has no puzzles of that kind.")
    with visitor.db.read() as tx:
        player_id = visitor.player_id(tx)
        due = own.due(tx, player_id, among, kind, visitor.now) if player_id else None
        last = due.stored.puzzle.game if due else results.last_game(tx, player_id)
        rules = next((each for each in among if each.name == last), among[0])
        skill = results.skill(tx, player_id, rules.name)
        at_hand = puzzles.unmet(tx, player_id, rules)
    wanted = Wanted(rules, skill.difficulty, kind)
    if due:
        with visitor.db.write() as tx:
            games.hold(tx, due.game_id)
            puzzles.put(tx, due.stored, visitor.now, due.game_id)
    stored = due.stored if due else _nearest(visitor, asker, wanted, at_hand)
    others = [label for label in at_hand if label.id != stored.id]
    next_time = skill, skill.after(solved=True), skill.after(solved=False)
    for difficulty in {each.difficulty for each in next_time}:
        _order_ahead(visitor, asker, replace(wanted, difficulty=difficulty), others)
    return stored


def deal(visitor: Visitor, asker: Asker, rules: Rules) -> StoredPuzzle:
    """The next puzzle, which then never comes again."""
    while True:
        stored = next_puzzle(visitor, asker, rules)
        # Another of their requests may have taken it meanwhile.
        if results.note(visitor, stored, solved=None):
            return stored


def resume(visitor: Visitor, asker: Asker, game: str, puzzle_id: str, line: str) -> Solving:
    """Anyone can write an address, so one that ends the puzzle is judged again."""
    solving = read_solving(_find(visitor, game, puzzle_id), line)
    if solving.is_solved and _judge(asker, solving.taken_back(), solving).ruling is Ruling.LOST:
        return Solving(solving.stored)
    return solving


def take_action(
    visitor: Visitor, asker: Asker, before: Solving, action: Action
) -> tuple[Solving, Judgement]:
    """A move is made only if it is proved to keep the win."""
    after = before.after(action)
    if action in (Command.UNDO, Command.RESTART):
        return after, Judgement(Ruling.WINNABLE)
    judgement = _judge(asker, before, after)
    if judgement.ruling in (Ruling.SOLVED, Ruling.LOST):
        results.note(visitor, before.stored, solved=judgement.ruling is Ruling.SOLVED)
    is_kept = judgement.ruling in (Ruling.SOLVED, Ruling.WINNABLE)
    return after if is_kept else before, judgement


def hint(visitor: Visitor, solving: Solving) -> tuple[Solving, Move | Draws]:
    """It counts as a miss."""
    if solving.is_solved:
        raise Illegal("This puzzle is solved.")
    results.note(visitor, solving.stored, solved=False)
    return solving.hint()


def skip(visitor: Visitor, game: str, puzzle_id: str) -> None:
    results.note(visitor, _find(visitor, game, puzzle_id), solved=None)


def _has(rules: Rules, kind: Kind | None) -> bool:
    return kind is None or kind in kinds_in(rules)


def _find(visitor: Visitor, game: str, puzzle_id: str) -> StoredPuzzle:
    with visitor.db.read() as tx:
        return puzzles.find(tx, read_game(game), puzzle_id)


def _nearest(visitor: Visitor, asker: Asker, wanted: Wanted, at_hand: list[Label]) -> StoredPuzzle:
    if not _any_suits(wanted, at_hand) and wanted.kind not in {label.kind for label in at_hand}:
        try:
            answer = puzzles.order(visitor.db, asker, wanted, visitor.now)
            (asker.at_most(_SECONDS_FOR_A_BETTER_PUZZLE) if at_hand else asker).wait_for(answer)
        except TooMany:
            if not at_hand:
                raise
    with visitor.db.read() as tx:
        unmet = puzzles.unmet(tx, visitor.player_id(tx), wanted.rules)
        if not unmet:
            raise NotReady("The next puzzle is being made. Try again in %(seconds)s s.", seconds=2)
        nearest = min(unmet, key=lambda label: wanted.distance(label.difficulty, label.kind))
        return puzzles.find(tx, wanted.rules, nearest.id)


def _order_ahead(visitor: Visitor, asker: Asker, wanted: Wanted, at_hand: list[Label]) -> None:
    if not _any_suits(wanted, at_hand):
        background = replace(asker, priority=Priority.BACKGROUND)
        with suppress(TooMany):
            puzzles.order(visitor.db, background, wanted, visitor.now)


def _any_suits(wanted: Wanted, labels: list[Label]) -> bool:
    return any(wanted.is_met_by(label.difficulty, label.kind) for label in labels)


def _judge(asker: Asker, before: Solving, after: Solving) -> Judgement:
    task = JudgeMoves(before.stored.puzzle, before.line, after.line[len(before.line) :])
    judgement = task.without_a_search() or asker.at_most(_SECONDS_FOR_A_JUDGEMENT).run(task)
    return judgement or Judgement(Ruling.UNKNOWN)
