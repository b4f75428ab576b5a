"""The page of all games, other names, and rules pages that are true to the policies."""

from dataclasses import fields, replace
from functools import cache
from itertools import pairwise

import pytest

from app.engine.cards import Rank
from app.engine.catalogue import CANFIELD, GAMES, MAIN_GAMES, every_rule_set
from app.engine.deal import deal
from app.engine.piles import STOCK, WASTE
from app.engine.rules import Base, Build, Rules, Runs, Shows, Spaces
from app.solver.rating.odds import WinRates, odds_of
from app.web.common.languages import LANGUAGES
from app.web.common.rendering import environment
from app.web.site.application import urls_under
from tests.support.forms import form_on
from tests.support.pages import select, text

pytestmark = pytest.mark.site(shared=True)

# For each value of a policy: words of the rules, and words that tell it from Canfield.
WORDS = {
    "decks": {
        1: ("all 52 cards home, to the four", None),
        2: ("all 104 cards home, to the eight", "two decks"),
    },
    "tableau_count": {
        3: ("The three piles", "three tableau piles"),
        4: ("The four piles", None),
        5: ("The five piles", "five tableau piles"),
        8: ("The eight piles", "eight tableau piles"),
    },
    "base": {
        Base.DEALT: ("One card is dealt to a foundation", None),
        Base.CHOSEN: ("Your first move takes", "you choose the base"),
        Rank.ACE: ("its ace", "each ace|its ace"),
        Rank.TWO: ("its 2", "each 2"),
    },
    "base_is_placed": {False: ("foundations start empty", "each foundation waits")},
    "reserve_count": {
        1: ("The reserve holds", None),
        2: ("2 reserves", "2 reserves"),
        4: ("4 reserves", "4 reserves"),
    },
    "reserve_size": {
        13: ("holds 13 cards", None),
        **{size: (f"holds {size} cards", f"a reserve of {size}") for size in (12, 20, 40)},
        **{size: (f"reserves of {size} cards", f"reserves of {size}") for size in (3, 5)},
    },
    "reserve_shows": {
        Shows.TOP: ("Only the top one is face up", None),
        Shows.ALL: ("All are face up", "cards face up"),
        Shows.LAST: ("They lie face down", "face down"),
    },
    "build": {
        Build.ALTERNATE_COLOURS: ("down in alternating colours", None),
        Build.SAME_SUIT: ("down in suit", "in suit"),
        Build.ANY_SUIT: ("down in any suit", "in any suit"),
    },
    "king_on_ace": {
        True: ("A king may go on an ace", None),
        False: ("A king goes on no other card", "no king on an ace"),
    },
    "pile_limit": {3: ("three cards at most", "at most three cards")},
    "runs": {
        Runs.TOP_CARD: ("only the exposed card moves", "single cards"),
        Runs.WHOLE_PILE: ("Only a whole pile moves", "whole piles"),
        Runs.WHOLE_PILE_OR_TOP_CARD: ("either the whole pile or its exposed card", None),
        Runs.ANY_TAIL: ("any card together with those", "any run"),
    },
    "spaces": {
        Spaces.FREE: ("It may also stay empty", "spaces as you like"),
        Spaces.REFILLED: ("at once from the reserve.", None),
        Spaces.REFILLED_THEN_FROM_WASTE: ("it is filled from the waste", "the waste fills"),
        Spaces.RESERVE_THEN_WASTE: ("never enter a space", "never from the tableau"),
    },
    "draw_size": {1: ("turns one card", "one card a draw"), 3: ("turns 3 cards", None)},
    "draw_shrinks": {True: ("one card smaller", "a smaller draw")},
    "carry_over": {True: ("The count carries over", "the count carries over")},
    "redeals": {
        None: ("as often as you like", None),
        0: ("only one pass", "one pass"),
        1: ("but only once", "2 passes"),
        2: ("but only 2 times", "3 passes"),
    },
    "wager": {(52, 5): ("You stake $52, and earn $5 for each card", "play money")},
}


@cache
def written(template, macro, value, language="en"):
    module = environment(language, urls_under("")).get_template(f"rules/{template}.html").module
    return " ".join(getattr(module, macro)(value).split())


def test_every_policy_has_its_words():
    # The opening draw is made before the player arrives.
    unsaid = {"name", "title", "other_names", "house_rules", "opening_draw"}
    assert {field.name for field in fields(Rules)} - unsaid == set(WORDS)


@pytest.mark.parametrize("policy", WORDS)
def test_a_sentence_stands_exactly_where_its_policy_holds(policy):
    for rules in every_rule_set():
        page = written("policies", "sections", rules)
        _, _, unlike = written("differences", "differences", rules).partition("Unlike Canfield:")
        held = getattr(rules, policy)
        assert held in WORDS[policy] or held == getattr(CANFIELD, policy)
        for value, (sentence, difference) in WORDS[policy].items():
            assert (sentence in page) == (held == value), (rules.name, sentence)
            if difference:
                is_said = any(words in unlike for words in difference.split("|"))
                assert is_said == (held == value), (rules.name, difference)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_sets_of_rules_read_alike(language):
    for template, macro in ("policies", "sections"), ("differences", "differences"):
        texts = [written(template, macro, rules, language) for rules in every_rule_set()]
        assert len(set(texts)) == len(texts)


@pytest.mark.parametrize(
    ("winnable", "lost", "words"),
    [
        (703, 290, "About 70% of deals can be won."),
        (500, 455, "About 50% of deals can be won."),
        (500, 445, "At least 50% of deals can be won."),
        (3, 997, "About 0.3% of deals can be won."),
        (400, 300, "At least 40% of deals can be won."),
        (15, 300, "At least 1% of deals can be won."),
        (290, 300, "At least 29% of deals can be won."),
        (970, 30, "About 97% of deals can be won."),
        (980, 0, "Nearly every deal can be won."),
        (0, 400, "No win was found in 1,000 deals."),
    ],
)
def test_the_odds_claim_no_more_than_was_proved(winnable, lost, words):
    assert written("odds", "winnable", WinRates(winnable, lost, 1000, 0, 0)) == words


def test_nothing_is_claimed_of_a_game_that_has_not_been_surveyed():
    odds = odds_of(replace(CANFIELD, name="new"))
    said = [written("odds", macro, odds) for macro in ("winnable", "in_full")]
    assert (said, odds.traits) == (["", ""], [])


def test_the_page_of_all_games_describes_and_offers_each_in_order(client):
    page = client.get("/games")
    assert [game.id for game in select(page, "article")] == list(GAMES)
    for name, rules in GAMES.items():
        play = select(page, f"#{name} [form=play][name=game][value={name}]")[0].attributes
        assert (text(page, f"#{name} h2"), play["aria-label"]) == (
            rules.title,
            f"Play {rules.title}",
        )
        rules_page = client.get(select(page, f"#{name} h2 a")[0].attributes["href"])
        assert all(other in text(rules_page) for other in rules.other_names)
        assert rules.title in text(rules_page, "h1")
        description = select(rules_page, "[name=description]")[0].attributes["content"]
        assert text(page, f"#{name} p") == description
    assert text(page, "#demon p") == "A long dig through a reserve of forty."
    assert form_on(page, "#play").action == "/new"


def test_each_game_is_pictured_as_it_opens(client):
    def look(opening, pile):
        hidden = opening.face_down_count(pile)
        cards = ["down"] * hidden + ["up"] * (len(opening[pile]) - hidden)
        return cards if pile in opening.rules.reserves else cards[-1:] or ["space"]

    page = client.get("/games")
    for name, rules in GAMES.items():
        opening, (sketch,) = deal(rules, "1"), select(page, f"#{name} .sketch")
        left, top, width, height = map(float, sketch.attributes["viewBox"].split())
        rects = (rect.attributes for rect in sketch.css("rect"))
        cards = [(float(rect["x"]), float(rect["y"]), rect["class"]) for rect in rects]
        assert all(left <= x <= left + width - 10 for x, _, _ in cards), name
        assert all(top <= y <= top + height - 14 for _, y, _ in cards), name
        upper = [STOCK, WASTE, *sorted(rules.foundations, key=lambda pile: not opening[pile])]
        for piles, is_upper in (upper, True), ([*rules.reserves, *rules.tableau], False):
            row = sorted(card for card in cards if (card[1] < 14) == is_upper)
            looks = [card for pile in piles for card in look(opening, pile)]
            assert [kind for _, _, kind in row] == looks, name
            assert sum(b[0] - a[0] > 10 for a, b in pairwise(row)) == len(piles) - 1, name


def test_the_list_helps_to_choose_by_ease_skill_and_length(client):
    @cache
    def kind(trait):
        return {game.id for game in select(client.get(f"/games?kind={trait}"), "article")}

    page = client.get("/games")
    assert text(page, "#gate .traits") == "Easy · Skill · Short"
    assert text(page, "#chameleon .traits") == "Hard · Luck · Short"
    assert kind("easy") & kind("long") == {"american-toad", "demon"}
    assert kind("luck") ^ kind("skill") == kind("short") ^ kind("long") == GAMES.keys()
    assert {rules.name for rules in MAIN_GAMES} <= kind("skill") - kind("easy") - kind("hard")


@pytest.mark.parametrize(("kind", "name"), [("", "All"), ("luck", "Luck"), ("long", "Long")])
def test_the_kind_that_is_listed_has_the_current_tab(client, kind, name):
    address = f"/games?kind={kind}" if kind else "/games"
    (tab,) = select(client.get(address), ".tabs [aria-current]")
    assert (tab.text(), tab.attributes["href"]) == (name, address)


def test_the_new_deal_form_has_three_games_at_hand_and_the_rest_folded(client):
    page = client.get("/new?game=demon&rules=")
    at_hand = [tab.attributes["value"] for tab in select(page, "form > .tabs button")]
    assert at_hand == [*(rules.name for rules in MAIN_GAMES), "demon"]
    assert len(select(page, ".tabs button")) == len(GAMES)
    assert [tab.text() for tab in select(page, ".tabs [aria-current]")] == ["Demon"]


@pytest.mark.parametrize(
    ("other", "name"), [("reno", "casino-canfield"), ("The%20Toad", "american-toad")]
)
def test_another_name_finds_its_game(client, other, name):
    assert client.get(f"/play/{other}").headers["location"] == f"/new?game={name}"
    ruled = client.get(f"/play/{other}?rules=partial-runs")
    assert ruled.headers["location"] == f"/new?game={name}&rules=partial-runs"
    for path in f"/rules/{other}", f"/deal/{other}/1":
        assert GAMES[name].title in text(client.get(path), "h1")


@pytest.mark.parametrize(
    ("game", "language", "names"),
    [
        ("eagle-wing", "en", "Also called Thirteen Down, Wings"),
        ("eagle-wing", "da", " Eagle Wing, Thirteen Down, Wings"),
        ("gate", "en", None),
        ("danish-canfield", "da", None),
    ],
)
def test_the_english_title_is_another_name_where_translation_hides_it(
    client, game, language, names
):
    for path in f"/rules/{game}", f"/new?game={game}":
        said = select(client.get(path, headers={"Accept-Language": language}), ".other-names")
        assert [line.text().endswith(names) for line in said] == ([True] if names else [])


@pytest.mark.parametrize("language", LANGUAGES)
def test_demon_points_the_british_to_canfield(site, language):
    page = site.client(headers={"Accept-Language": language}).get("/rules/demon")
    assert "Demon" in text(page, "#namesake")
    assert select(page, "#namesake a")[0].attributes["href"] == "/rules/canfield"


def test_good_play_is_set_beside_simple_play_where_it_wins():
    said = [written("odds", "in_full", WinRates(999, 0, 1000, 0.16, 133, won)) for won in (0.81, 0)]
    assert said[0].startswith("Nearly every deal can be won. Playing without a plan wins 16%.")
    assert "wins 16%. Good play wins 81%, without seeing a hidden card. A win takes" in said[0]
    assert said[1].endswith("wins 16%. A win takes about 130 moves.")
    assert "hardly ever wins" in written("odds", "in_full", WinRates(999, 0, 1000, 0.004, 130))
