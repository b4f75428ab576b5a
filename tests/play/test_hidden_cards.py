"""No reply names a card that is face down."""

import re
from random import Random

import pytest

from app.engine.actions import read_action
from app.engine.cards import DECK
from app.engine.deal import deal
from app.engine.game import act, begin
from tests.engine.sampling import each_rule_set
from tests.support.playing import start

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


def named_in(reply):
    # The outlines of icons look like card codes.
    words = re.sub(r"<svg.*?</svg>", "", reply.text, flags=re.DOTALL)
    return {SPELLINGS[spelling] for spelling in ANY_CARD.findall(words)}


def face_up(position):
    hidden = set(position["s"])
    if position.rules.name not in ("glenwood", "superior-canfield"):
        hidden.update(position["r1"][:-1])
    return set(DECK) - hidden


@each_rule_set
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
