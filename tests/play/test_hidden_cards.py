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
ANY_CARD = re.compile(rf"(?<![A-Z0-9])({'|'.join(SPELLINGS)})(?!\w)")

# One game for each way of hiding cards, turning them up and refilling spaces.
KINDS = {(r.decks, r.reserve_shows, r.spaces, r.draw_size > 1): r for r in GAMES.values()}
each_kind = pytest.mark.parametrize("rules", KINDS.values(), ids=name_of)


def named_in(reply):
    # The outlines of icons look like card codes.
    words = re.sub(r"<svg.*?</svg>", "", reply.text, flags=re.DOTALL)
    return {SPELLINGS[spelling] for spelling in ANY_CARD.findall(words)}


def face_up(position):
    hidden = set(position["s"])
    reserve, shows = position["r1"], position.rules.reserve_shows
    if shows is not Shows.ALL:
        hidden.update(reserve if shows is Shows.LAST and len(reserve) > 1 else reserve[:-1])
    return {card.face for card in position.rules.cards if card not in hidden}


@each_kind
def test_replies_name_only_face_up_cards(client, rules):
    random = Random(rules.name + rules.house_rules_text)
    game = start(client, rules.name, seed="hidden", rules=rules.house_rules)
    truth = begin(deal(rules, "hidden"))
    link = client.get(f"/deal/{rules.name}/hidden", params={"rules": rules.house_rules_text})
    assert named_in(link) == face_up(truth.position)

    for _ in range(15):
        action = random.choice(game.state["legal"] * 3 + (["undo"] if truth.past else []))
        truth = act(truth, read_action(action))
        assert named_in(game.click(action)) <= face_up(truth.position)
        assert named_in(client.get(game.api)) == face_up(truth.position)

    for reply in (
        client.get(game.page),
        client.get(f"/replay/{game.id}", params={"step": truth.step}),
        game.click("s-w"),
        game.click("draw", step=0),
    ):
        assert named_in(reply) == face_up(truth.position)
    for reply in game.send("s-t1"), game.send("r1-t1:2"), client.get("/me/data"):
        assert named_in(reply) == set()


def random_play(rules, random):
    """Some actions, and the cards that stay face down all the while."""
    game, actions = begin(deal(rules, "hidden")), []
    unseen = face_down(game.position)
    for _ in range(8):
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
    client = named(site, "Ada")
    replies = [client.get(f"/deal/{rules.name}/hidden")]
    game = start(client, rules.name, seed="hidden")
    for action in actions:
        replies += game.click(action), client.get(game.api)
    assert game.state["step"] == len(actions)
    replies += (
        client.get(game.page),
        client.get(f"/replay/{game.id}", params={"step": len(actions)}),
        game.click("draw", step=0),
        client.get("/me/data"),
    )
    assert all(reply.is_success for reply in replies)
    replies += map(game.send, ["s-f", "s-t1", "r1-t1:2", "finish"])
    return [re.sub(_OF_THE_VISIT, "", reply.text.replace(game.id, "ID")) for reply in replies]


@each_kind
def test_replies_are_the_same_wherever_the_unseen_cards_lie(site, rules, monkeypatch):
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
