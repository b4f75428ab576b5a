"""No reply names a card that is face down, or depends on one that has never been seen."""

import re
from random import Random

import pytest

from app.engine.actions import read_action
from app.engine.cards import DECK
from app.engine.catalogue import GAMES
from app.engine.deal import deal, shuffle
from app.engine.game import act, begin
from app.engine.legality import legal_moves
from app.engine.rules import Shows
from tests.engine.shapes import name_of
from tests.support.pages import HTMX, step
from tests.support.playing import named, start

pytestmark = pytest.mark.site(shared=True)

RANK_NAMES = ["ace", *map(str, range(2, 11)), "jack", "queen", "king"]
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SPELLINGS = {
    spelling: card
    for card in DECK
    for spelling in (
        card.code,
        str(card),
        f"{RANK_NAMES[card.rank]} of {SUIT_NAMES[card.suit]}",
        f"rank-{card.rank.index} suit-{card.suit}",
    )
}
# It finds every spelling, far sooner than a list of them all would.
LIKE_A_CARD = re.compile(
    r"(?<![A-Z0-9])((?:10|[2-9ATJQK])[CDHS♣♦♥♠]|(?:10|[2-9]|ace|jack|queen|king) of [a-z]+"
    r"|rank-\w+ suit-[CDHS])(?!\w)"
)

# One game for each way of hiding cards, turning them up and refilling spaces.
KINDS = {(r.decks, r.reserve_shows, r.spaces, r.draw_size > 1): r for r in GAMES.values()}
each_kind = pytest.mark.parametrize("rules", KINDS.values(), ids=name_of)


def named_in(reply):
    # The outlines of icons look like card codes.
    words = re.sub(r"<svg.*?</svg>", "", reply.text, flags=re.DOTALL)
    return {SPELLINGS[found] for found in LIKE_A_CARD.findall(words) if found in SPELLINGS}


def test_every_spelling_is_found():
    assert LIKE_A_CARD.findall(", ".join(SPELLINGS)) == list(SPELLINGS)


def face_up(position):
    hidden = set(position["s"])
    reserve, shows = position["r1"], position.rules.reserve_shows
    if shows is not Shows.ALL:
        hidden.update(reserve if shows is Shows.LAST and len(reserve) > 1 else reserve[:-1])
    return {card.face for card in position.rules.cards if card not in hidden}


def random_play(rules, random):
    """Some actions, and the cards that stay face down all the while."""
    game, actions = begin(deal(rules, "hidden")), []
    unseen = face_down(game.position)
    for _ in range(5):
        actions.append(str(random.choice(legal_moves(game.position))))
        game = act(game, read_action(actions[-1]))
        unseen &= face_down(game.position)
    return [*actions, "undo", "redo"], sorted(unseen)


def face_down(position):
    piles = position.piles.items()
    return {card for pile, cards in piles for card in cards[: position.face_down_count(pile)]}


# A form's ticket is random, and each visit is by another player.
_OF_THE_VISIT = r'(name="(ticket|shown_to)" value|data-(shown-to|marks))="[^"]*"'


def all_that_is_sent(site, rules, actions):
    """On the way, each reply is held to the cards that are face up."""
    client, truth = named(site, "Ada"), begin(deal(rules, "hidden"))
    replies = [client.get(f"/deal/{rules.name}/hidden")]
    assert named_in(replies[0]) == face_up(truth.position)
    game = start(client, rules.name, seed="hidden")
    for action in actions:
        form = {"step": truth.step, "action": action}
        moved = client.post(f"{game.page}/actions", data=form, headers=HTMX)
        state, truth = client.get(game.api), act(truth, read_action(action))
        assert step(moved) == truth.step
        assert named_in(moved) <= face_up(truth.position)
        seen_in_stock = {card.face for card in truth.position["s"] if card in truth.seen}
        assert named_in(state) == face_up(truth.position) | seen_in_stock
        replies += moved, state
    game.reload()
    whole_tables = [
        client.get(game.page),
        client.get(f"/replay/{game.id}", params={"step": truth.step}),
        game.click("s-w"),
        game.click("draw", step=0),
    ]
    assert [named_in(reply) for reply in whole_tables] == [face_up(truth.position)] * 4
    cardless = [*map(game.send, ["s-f", "s-t1", "r1-t1:2", "finish"]), client.get("/me/data")]
    assert [named_in(reply) for reply in cardless] == [set()] * 5
    # These may name a hidden card, as one that is needed, but must not depend on where it is.
    for pile, size in ("r1", 1), ("r1", 2):
        asked = {"step": truth.step, "pile": pile, "size": size}
        replies.append(client.get(f"{game.page}/needs", params=asked, headers=HTMX))
        assert replies[-1].is_success
    replies += whole_tables + cardless
    return [re.sub(_OF_THE_VISIT, "", reply.text.replace(game.id, "ID")) for reply in replies]


@each_kind
def test_replies_name_no_hidden_card_and_are_the_same_wherever_those_lie(site, rules, monkeypatch):
    random = Random(rules.name)
    actions, unseen = random_play(rules, random)
    opening, sent = deal(rules, "hidden"), all_that_is_sent(site, rules, actions)

    stand_in = dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))

    def other_shuffle(cards, seed):
        moved = [stand_in.get(card, card) for card in shuffle(cards, seed)]
        # Twins trade places too, so that a seen card cannot tell which of the two is hidden.
        return [card._replace(copy=rules.decks - 1 - card.copy) for card in moved]

    monkeypatch.setattr("app.engine.deal.shuffle", other_shuffle)
    assert deal(rules, "hidden").faces() != opening.faces()
    assert all_that_is_sent(site, rules, actions) == sent
