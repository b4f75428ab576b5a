"""A second opinion on what a reason says. It uses the engine and the solver, and not the finder."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.actions import DRAW, Move, read_line
from app.engine.cards import RANK_ABOVE, Card
from app.engine.legality import legal_moves
from app.engine.moves import draws, play, play_line
from app.engine.piles import HOME, STOCK, WASTE, Area, Pile
from app.engine.position import Position
from app.solver.analysis import Verdict
from app.solver.kernel.binding import Layout, Outcome, Search, is_reserve_trapped
from app.solver.reasons.reason import Claim, Gain, Kind, Mistake, Reason, Sequel
from app.solver.reasons.sentences import tell
from app.solver.solve import MOST_BYTES, Budget, glance
from app.solver.weights import weights_for

_STATES = 1_000_000
_SPACE = "a space"
Place = Card | str


def doubts(mistake: Mistake, reason: Reason) -> list[str]:
    """Each thing that the reason says, and that could not be confirmed."""
    return [fact for fact, holds in _facts(mistake, reason) if not holds]


def is_lost(position: Position) -> bool:
    """A review may have needed a long search, and so may this."""
    if (verdict := glance(position, _STATES // 10).verdict) is not Verdict.UNKNOWN:
        return verdict is Verdict.LOST
    if is_reserve_trapped(layout := Layout(position), _STATES):
        return True
    with Search(None, 2 * MOST_BYTES) as search:
        search.start(layout)
        return Budget().run(search).outcome == Outcome.LOST


def _facts(mistake: Mistake, reason: Reason) -> Iterator[tuple[str, bool]]:
    before, move, needy = mistake.before, mistake.move, reason.needy
    after, path = play(before, move), play_line(before, mistake.win)
    card, place = _what_and_where(path[reason.point - 1], mistake.win[reason.point - 1])
    yield "the line wins", path[-1].is_won
    yield "the move loses", is_lost(after)
    unseen = [c for c in reason.cards if mistake.seen is not None and c not in mistake.seen]
    yield "it is luck if a card was unseen", unseen == [needy] * reason.is_luck
    if reason.played:
        yield "that card was played", reason.played == _what_and_where(before, move)[0]
    if reason.stuck:
        yield "the card is stuck", _is_stuck(after, reason.stuck)
    if reason.sequel:
        yield "the sequel follows", _follows(path, mistake.win, reason.point, reason.sequel)
    yield "the win moves the card", card == needy or reason.claim is Claim.LEFT_IN_RESERVE
    if reason.claim is Claim.LEFT_IN_RESERVE:
        yield "the card is stuck", _is_stuck(after, needy)
        yield "the win frees it", _pile(path[reason.point], needy).area is not Area.RESERVES
    elif reason.claim is Claim.WRONG_BASE:
        yield "it chose the base", before.base_rank is None
        yield "the reserves are stuck", _leaves_in_reserve(after, 1)
    elif reason.kind is Kind.PASSED:
        yield from _passed(mistake, reason, place)
    else:
        yield from _in_the_way(mistake, reason, place)
        end = play_line(after, read_line(reason.dead_end))[-1]
        yield "the card cannot get there", not _can_go(end, needy, place)
        if "need" in str(tell(reason).sentences[0]):
            verdicts = (
                glance(p, _STATES // 20).verdict for p in _with_rules_bent(end, reason, place)
            )
            yield "that one move would win", Verdict.WINNABLE in verdicts


def _follows(path: list[Position], win: tuple[Move, ...], point: int, sequel: Sequel) -> bool:
    first, then = win[point - 1], win[sequel.number - 1]
    needy, went = _what_and_where(path[point - 1], first)
    card, place = _what_and_where(path[sequel.number - 1], then)
    left = path[point - 1][first.source][: -first.size]
    holds = {
        Gain.UNCOVERS: left[-1:] == (card,),
        Gain.HOLDS: place == needy,
        Gain.LEAVES_A_SPACE: not left and place == _SPACE and then.target == first.source,
        Gain.LEADS_HOME: went == place == HOME and card.suit == needy.suit,
    }
    return sequel.number > point and card == sequel.card and holds[sequel.gain]


def _in_the_way(mistake: Mistake, reason: Reason, wanted: Place) -> Iterator[tuple[str, bool]]:
    before, needy = mistake.before, reason.needy
    played, taken = _what_and_where(before, mistake.move)
    match reason.claim:
        case Claim.HOST_SENT_HOME | Claim.HOST_WORTH_KEEPING:
            yield "its host went home", (taken, wanted) == (HOME, played)
        case Claim.LAST_HOST_SENT_HOME:
            yield "its host went home", (taken, wanted) == (HOME, played)
            hosts = [
                card
                for card in before.rules.cards
                if card.rank == RANK_ABOVE[needy.rank] and card.is_red != needy.is_red
            ]
            away = [card for card in hosts if _pile(before, card).area is not Area.FOUNDATIONS]
            yield "it was the last", away == [played]
        case Claim.SPACE_TAKEN:
            yield "both want a space", taken == wanted == _SPACE
        case Claim.HOST_TAKEN | Claim.PLACE_WORTH_KEEPING:
            yield "both want the host", taken == wanted == reason.host
        case Claim.HOST_TAKEN_FROM_RESERVE:
            yield "both want the host", taken == wanted == reason.host
            at_the_point = play_line(before, mistake.win[: reason.point])[-2]
            yield "it is in a reserve", _pile(at_the_point, needy).area is Area.RESERVES
        case Claim.COVERED_BEFORE_HOME:
            yield "it was covered, and goes home", (taken, wanted) == (needy, HOME)
        case Claim.COVERED_BEFORE_SPACE:
            yield "it was covered, and goes home", (taken, wanted) == (needy, HOME)
            *_, last, shown = play_line(before, mistake.win[: reason.point])
            yield "it leaves a space", not shown[_pile(last, needy)]
        case Claim.COVERED_BEFORE_MOVING:
            yield "it was covered, and moves", taken == needy and wanted != HOME
        case Claim.WORTH_PLAYING_FIRST:
            yield "it was covered", taken == needy
        case Claim.WRONG_HOST:
            yield "it was covered", taken == needy
            options = [_what_and_where(before, m) for m in legal_moves(before) if m != DRAW]
            yield "the other host was free", (played, reason.host) in options
            steps = zip(play_line(before, mistake.win), mistake.win, strict=False)
            made = [_what_and_where(position, m) for position, m in steps if m != DRAW]
            yield "the win uses it", (played, reason.host) in made
        case Claim.COUNT_SHIFTED:
            yield "it left the waste", mistake.move.source == WASTE
            end = play_line(before, (mistake.move, *read_line(reason.dead_end)))[-1]
            yield "draws skip it", all(each[WASTE][-1:] != (needy,) for each in _this_pass(end))


def _passed(mistake: Mistake, reason: Reason, wanted: Place) -> Iterator[tuple[str, bool]]:
    before = mistake.before
    yield "it was drawn past", mistake.move == DRAW and before[WASTE][-1] == reason.needy
    if reason.claim in (Claim.PASSED_EARLY, Claim.TURNED_BACK):
        yield "a redeal is left", before.redeals_left != 0
        yield "it was the redeal", (reason.claim is Claim.TURNED_BACK) == (not before[STOCK])
    else:
        said = {Claim.PASSED_HOME: HOME, Claim.PASSED_SPACE: _SPACE}.get(reason.claim, reason.host)
        yield "no redeal is left", before.redeals_left == 0
        yield "it could have gone there", wanted == said
    # A draw after any other moves leads to where those moves lead after the draw, which is lost.
    queue, met, commutes = [before], {before}, True
    for position in queue:
        for move in legal_moves(position):
            if move.source not in (STOCK, WASTE) and len(met) < 500:
                commutes &= play(play(position, DRAW), move) == play(
                    to := play(position, move), DRAW
                )
                queue += [to] * (to not in met)
                met.add(to)
    yield "every draw that passes it loses", commutes


def _with_rules_bent(end: Position, reason: Reason, place: Place) -> Iterator[Position]:
    """Every way to have the card where the win takes it, with nothing else changed."""
    needy, source = reason.needy, _pile(end, reason.needy)
    if reason.claim is Claim.COUNT_SHIFTED:
        talon = end[WASTE] + end[STOCK][::-1]
        drawn = talon.index(needy) + 1
        yield end.with_piles({WASTE: talon[:drawn], STOCK: talon[drawn:][::-1]})
        return
    below, above = end[source][: end[source].index(needy)], end[source][end[source].index(needy) :]
    is_run = source.area is Area.TABLEAU and not reason.claim.startswith(("covered", "wrong"))
    run = above if is_run else above[:1]
    lifted = end.with_piles({source: below + above[len(run) :]})
    if place == HOME:
        if home := lifted.home_of(needy):
            yield lifted.with_piles({home: lifted[home] + run})
        return
    for pile in end.rules.tableau:
        cards = lifted[pile]
        if reason.kind is Kind.SENT_HOME or place in cards or reason.played in cards or not cards:
            yield lifted.with_piles({pile: cards + run})
        if reason.played in cards:
            at = cards.index(reason.played)
            yield lifted.with_piles({pile: cards[:at] + run + cards[at:]})


def _can_go(position: Position, card: Card, place: Place) -> bool:
    return any(
        move != DRAW and _what_and_where(drawn, move) == (card, place)
        for drawn in _this_pass(position)
        for move in legal_moves(drawn)
    )


def _this_pass(position: Position) -> list[Position]:
    """Where redeals are unlimited, all the passes."""
    later = (each for each in draws(position) if each.redeals_used == position.redeals_used)
    return [position, *later]


def _is_stuck(position: Position, card: Card) -> bool:
    cards = position[reserve := _pile(position, card)]
    under = cards[: cards.index(card)]
    if _leaves_in_reserve(position, len(under) + 1):
        return True
    cut = position.with_piles({reserve: cards[len(under) :], STOCK: under + position[STOCK]})
    return is_reserve_trapped(Layout(cut), _STATES)


def _leaves_in_reserve(position: Position, cards: int) -> bool:
    """Whether every line leaves that many. It asks the sweep, which the finder does not."""
    if cards == 1 and is_reserve_trapped(Layout(position), _STATES):
        return True
    guide, rules = weights_for(position.rules).guide, position.rules
    if rules.redeals is not None:
        rules = replace(rules, redeals=None, draw_size=1, draw_shrinks=False)
    with Search(guide, MOST_BYTES) as search:
        search.start(Layout(Position(rules, position.piles)))
        progress = Budget().run(search, _STATES // 10)
    return progress.outcome == Outcome.LOST and progress.fewest_in_reserve >= cards


def _what_and_where(position: Position, move: Move) -> tuple[Card, Place]:
    card = position[move.source][-move.size]
    if move.target.area is Area.FOUNDATIONS:
        return card, HOME
    return card, position[move.target][-1] if position[move.target] else _SPACE


def _pile(position: Position, card: Card) -> Pile:
    return next(pile for pile in position.piles if card in position[pile])
