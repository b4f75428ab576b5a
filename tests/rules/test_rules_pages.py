"""What the rules page says of each game, and where it leads."""

import re

import pytest

from app.engine.catalogue import GAMES
from tests.support.forms import form_on
from tests.support.pages import links, select, text

pytestmark = pytest.mark.site(shared=True)

# Not made from the catalogue, so that a slip there shows too. "Wrap" is a king on an ace.
FAMILY = """
game                decks base   reserves face piles build   wrap moves  spaces  draw passes
danish-canfield     1     aces   1x13     top  four  colours yes  either free    3    carry
glenwood            1     chosen 4x3      all  four  colours yes  pile   reserve 1    2
canfield            1     dealt  1x13     top  four  colours yes  either refill  3    any
superior-canfield   1     dealt  1x13     all  four  colours yes  either free    3    any
storehouse          1     twos   1x13     top  four  suit    yes  either refill  1    3
rainbow             1     dealt  1x13     top  four  any     yes  either refill  1    1
rainfall            1     dealt  1x13     top  four  colours yes  either refill  1    3
casino-canfield     1     dealt  1x13     top  four  colours yes  either refill  1    1
canfield-rush       1     dealt  1x13     top  four  colours yes  either refill  3    shrink
chameleon           1     dealt  1x12     top  three any     yes  either refill  1    1
acme                1     aces   1x13     top  four  suit    no   card   refill  1    2
duke                1     empty  4x3      all  four  colours no   tail   free    1    3
eagle-wing          1     dealt  1x13     last eight suit    yes  card   refill  1    3
gate                1     empty  2x5      all  eight colours no   tail   waste   1    1
double-canfield     2     dealt  1x13     top  five  colours yes  either refill  3    any
american-toad       2     dealt  1x20     all  eight suit    yes  either refill  1    2
variegated-canfield 2     aces   1x13     all  five  colours no   either refill  3    3
demon               2     dealt  1x40     top  eight colours yes  tail   refill  3    any
"""
COLUMNS, *ROWS = map(str.split, FAMILY.strip().splitlines())

PLAYS = "plays to a foundation or the tableau."
TO_THE_KING = "A foundation builds up in suit to the king."
ROUND_THE_CORNER = "A foundation builds up in suit, with the ace on the king where needed."
TURN_BACK = "When the stock is empty, you may turn the waste back, but only"
WORDS = {
    "decks": {
        "1": "Send all 52 cards home, to the four foundations.",
        "2": "Two decks are shuffled together. Send all 104 cards home, to the eight foundations.",
    },
    "base": {
        "aces": f"Each foundation starts with its ace in place. {TO_THE_KING}",
        "twos": f"Each foundation starts with its 2 in place. {ROUND_THE_CORNER}",
        "empty": f"The foundations start empty, and each takes its ace first. {TO_THE_KING}",
        "dealt": "One card is dealt to a foundation. Its rank is the base for all {count}."
        f" {ROUND_THE_CORNER}",
        "chosen": "Your first move takes the top card of one reserve to a foundation. Its rank is"
        f" the base for all four. {ROUND_THE_CORNER}",
    },
    "face": {
        "top": f"Only the top one is face up. The top card {PLAYS}",
        "all": f"All are face up. The top card {PLAYS}",
        "last": "They lie face down, and leave only to fill spaces. The last one turns face up,"
        f" and {PLAYS}",
    },
    "build": {"colours": "alternating colours", "suit": "suit", "any": "any suit"},
    "wrap": {"yes": "A king may go on an ace.", "no": "A king goes on no other card."},
    "moves": {
        "card": "Between piles, only the exposed card moves.",
        "pile": "Only a whole pile moves within the tableau.",
        "either": "Between piles, move either the whole pile or its exposed card alone.",
        "tail": "Between piles, move any card together with those that lie on it.",
    },
    "spaces": {
        "free": "A space takes a reserve’s top card, the waste’s top card, or whatever may move"
        " between piles. It may also stay empty.",
        "reserve": "A space takes a reserve’s top card, or the waste’s top card once all reserves"
        " are empty. Tableau cards never enter a space.",
        "refill": "A space is filled at once from the reserve. When the reserve is gone, it takes"
        " the waste’s top card, or whatever may move between piles.",
        "waste": "A space is filled at once from the larger reserve, or the first if they are"
        " level. When the reserves are gone, it is filled from the waste. If that is empty too, the"
        " space stays open, even after a draw, until you fill it from the waste or the tableau.",
    },
    "draw": {"1": "one card", "3": "3 cards"},
    "passes": {
        "1": "There is only one pass through the stock.",
        "2": f"{TURN_BACK} once.",
        "3": f"{TURN_BACK} 2 times.",
        "shrink": f"{TURN_BACK} 2 times. Each time, a draw becomes one card smaller.",
        "any": "When the stock is empty, turn the waste back, as often as you like.",
        "carry": "Draw as often as you like. The count carries over: with too few cards in the"
        " stock, the waste is first turned back beneath them. So the same cards keep coming up only"
        " when stock and waste together hold a multiple of three.",
    },
}
MONEY = (
    "You stake $52, and earn $5 for each card on the foundations. With 11 cards there you are"
    " ahead, and a win leaves you at +$208. It is play money, and each game starts afresh."
)
PARTIAL_RUNS = (
    "Partial runs. Part of a tableau pile may move wherever a whole pile could: any card, with"
    " those that lie on it."
)
SHORT_PACKET = (
    "Short packet. The count does not carry over: the last draw of a pass may be short, and turning"
    " the waste back is a draw of its own."
)


def rules_of(row):
    """The sections that tell how it is played, each under its heading."""
    said = {column: WORDS[column][row[column]] for column in WORDS}
    has_two_decks, (reserves, size) = row["decks"] == "2", row["reserves"].split("x")
    unaided = ", and nothing is played for you" if row["spaces"] in ("free", "reserve") else ""
    twins = " Each suit has two, of 13 cards each. A card goes to the first that takes it."
    limit = " A pile holds three cards at most." if row["game"] == "eagle-wing" else ""
    held = "The reserve holds" if reserves == "1" else f"There are {reserves} reserves of"
    return {
        "The aim": f"{said['decks']} Each card there scores a point. No move is compulsory"
        f"{unaided}.",
        "Foundations": said["base"].format(count="eight" if has_two_decks else "four")
        + f" A card never leaves it.{twins if has_two_decks else ''}",
        "Tableau": f"The {row['piles']} piles build down in {said['build']}. {said['wrap']}{limit}"
        f" The exposed card may go to a foundation. {said['moves']}",
        "Spaces": said["spaces"],
        "Reserve" if reserves == "1" else "Reserves": f"{held} {size} cards. {said['face']}"
        " Nothing is ever put on a reserve.",
        "Stock and waste": f"A draw turns {said['draw']} from the stock onto the waste. The waste’s"
        f" top card {PLAYS} {said['passes']}",
    } | ({"Money": MONEY} if row["game"] == "casino-canfield" else {})


def sections(page):
    return {
        section.css_first("h2").text(): " ".join(
            word for part in section.css("p, li") for word in part.text().split()
        )
        for section in select(page, ".rules section")
    }


@pytest.mark.parametrize("cells", ROWS, ids=lambda cells: cells[0])
def test_a_games_page_tells_its_rules_and_no_others(client, cells):
    row = dict(zip(COLUMNS, cells, strict=True))
    page = client.get(f"/rules/{row['game']}")
    told = sections(page)
    assert all(map(told.pop, ["Your chances", "In the family", "Advice", "At the table"]))
    house_rules = [PARTIAL_RUNS] * (row["moves"] in ("pile", "either"))
    house_rules += [SHORT_PACKET] * (row["passes"] == "carry")
    assert told.pop("House rules", None) == (" ".join(house_rules) or None)
    assert told == rules_of(row)
    assert text(page, "h1") == f"How to play {row['game'].replace('-', ' ').title()}"
    assert len(select(page, ".miniature .pile")) == len(GAMES[row["game"]].piles)
    assert bool(select(page, "#namesake")) == (row["game"] == "demon")


@pytest.mark.parametrize(
    ("chosen", "names", "changes"),
    [
        ("partial-runs", "Partial runs", {"moves": "tail"}),
        ("short-packet", "Short packet", {"passes": "any"}),
        (
            "partial-runs,short-packet",
            "Partial runs Short packet",
            {"moves": "tail", "passes": "any"},
        ),
    ],
)
def test_house_rules_are_named_written_into_the_rules_and_dealt(client, chosen, names, changes):
    page = client.get("/rules/danish-canfield", params={"rules": chosen})
    danish = dict(zip(COLUMNS, ROWS[0], strict=True))
    assert text(page, "h1") == f"How to play Danish Canfield {names}"
    assert sections(page).items() > rules_of(danish | changes).items()
    included = [rule.text() for rule in select(page, ".rules li:has(strong) b")]
    assert " ".join(included).replace(".", "") == names
    for form in form_on(page, ".title-row"), form_on(page, ".rules form"):
        assert (form.action, form.fields) == ("/new", {"game": "danish-canfield", "rules": chosen})
    choices = client.get(links(page, ".rules form")["House rules and other choices"])
    ticked = [box.attributes["value"] for box in select(choices, "[name=rules][checked]")]
    assert ticked == chosen.split(",")


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("canfield", "The others are measured against this one: four piles in alternating"),
        ("storehouse", "Unlike Canfield: each 2 starts at home; building in suit; one card a draw"),
        ("glenwood", "Unlike Canfield: you choose the base; 4 reserves of 3; all reserve cards"),
        ("gate", "Unlike Canfield: eight tableau piles; each foundation waits for its ace; 2 res"),
        ("eagle-wing", "in suit; at most three cards to a pile; only single cards move; one card"),
    ],
)
def test_a_game_is_placed_in_the_family(client, game, words):
    assert words in sections(client.get(f"/rules/{game}"))["In the family"]


def test_the_chances_and_the_advice_are_the_games_own(client):
    danish, glenwood = (sections(client.get(f"/rules/{name}")) for name in list(GAMES)[:2])
    assert re.match(r"About \d\d% of deals can be won. Playing without", danish["Your chances"])
    assert glenwood["Your chances"].startswith("Nearly every deal can be won.")
    assert danish["Advice"].startswith("Empty the reserve as soon as you can")
    for tip in "Choose the base with care", "Free the reserves", "worth more in the tableau":
        assert tip in glenwood["Advice"]


@pytest.mark.parametrize(
    ("back", "top", "bottom"),
    [
        ("", "Play", ["Play Eagle Wing"]),
        ("/new?game=gate", "Back", ["Back", "New deal"]),
        ("/deal/gate/1", "Back to the game", ["Back to the game", "New deal"]),
    ],
)
def test_the_main_button_leads_back_if_it_can_and_else_deals(client, back, top, bottom):
    page = client.get("/rules/eagle-wing", params={"back": back})
    assert [button.text() for button in select(page, "main .button")] == [top, *bottom]
    main = [(each.text(), each.attributes.get("href", "")) for each in select(page, ".primary")]
    assert main == [(top, back), (bottom[0], back)]
    assert bool(select(page, ".tabs")) == (not back)


def test_the_page_leads_to_the_main_games_to_all_and_to_its_own_lessons(client):
    assert links(client.get("/rules/gate"), ".tabs") == {
        "Danish Canfield": "/rules/danish-canfield",
        "Glenwood": "/rules/glenwood",
        "Gate": "/rules/gate",
        "All games": "/games",
    }
    page = client.get("/rules/glenwood")
    assert (len(select(page, ".tabs a")), text(page, ".tabs [aria-current]")) == (3, "Glenwood")
    assert links(page, ".rules form")["House rules and other choices"] == "/new?game=glenwood"
    lessons = links(page, "main")["Learn Glenwood in a few short lessons."]
    assert lessons.startswith("/learn/glenwood?")
    assert "/learn/" not in str(links(client.get("/rules/glenwood?back=/learn/x"), "main > p"))
