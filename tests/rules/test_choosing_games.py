"""The page of all games, other names, and rules pages that are true to the policies."""

from dataclasses import fields, replace
from functools import cache

import pytest

from app.engine.cards import Rank
from app.engine.catalogue import CANFIELD, GAMES, MAIN_GAMES, every_rule_set
from app.engine.rules import Base, Build, Rules, Runs, Shows, Spaces
from app.solver.rating.odds import WinRates, odds_of
from app.web.common.languages import LANGUAGES
from app.web.common.rendering import environment
from app.web.site.application import urls_under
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


def test_the_ace_follows_the_king_at_home_only_where_another_rank_can_be_the_base():
    for rules in GAMES.values():
        page = written("policies", "sections", rules)
        assert ("with the ace on the king" in page) == (rules.base is not Rank.ACE)
        assert ("nothing is played for you" in page) == (not rules.refills)


def test_the_casino_says_when_a_player_is_ahead(client):
    words = "With 11 cards there you are ahead, and a win leaves you at +$208."
    assert words in text(client.get("/rules/casino-canfield"))


@pytest.mark.parametrize(
    ("winnable", "lost", "words"),
    [
        (700, 290, "About 70% of deals can be won."),
        (3, 997, "About 0.3% of deals can be won."),
        (400, 300, "At least 40% of deals can be won."),
        (970, 30, "About 97% of deals can be won."),
        (995, 0, "Nearly every deal can be won."),
        (0, 400, "No win was found in 1,000 deals."),
    ],
)
def test_the_odds_claim_no_more_than_was_proved(winnable, lost, words):
    assert written("odds", "winnable", WinRates(winnable, lost, 1000, 0, 0)) == words


def test_nothing_is_claimed_of_a_game_that_has_not_been_surveyed():
    odds = odds_of(replace(CANFIELD, name="new"))
    said = [written("odds", macro, odds) for macro in ("winnable", "in_full")]
    assert (said, odds.traits) == (["", ""], [])


def test_the_page_of_all_games_pictures_and_offers_each_in_order(client):
    page = client.get("/games")
    assert [game.id for game in select(page, "article")] == list(GAMES)
    for name, rules in GAMES.items():
        reserve_cards = rules.reserve_count * (rules.reserve_size - 1)
        assert len(select(page, f"#{name} rect")) == len(rules.piles) + reserve_cards
        assert select(page, f"#{name} [form=play][value={name}]")
        rules_page = client.get(select(page, f"#{name} h2 a")[0].attributes["href"])
        assert all(other in text(rules_page) for other in rules.other_names)
        assert rules.title in text(rules_page, "h1")
        assert len(select(rules_page, ".miniature .pile")) == len(rules.piles)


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


def test_the_new_deal_form_has_three_games_at_hand_and_the_rest_folded(client):
    page = client.get("/new?game=demon&rules=")
    at_hand = [tab.attributes["value"] for tab in select(page, "form > .tabs button")]
    assert at_hand == [*(rules.name for rules in MAIN_GAMES), "demon"]
    assert len(select(page, ".tabs button")) == len(GAMES)


@pytest.mark.parametrize(
    ("other", "name"), [("reno", "casino-canfield"), ("The%20Toad", "american-toad")]
)
def test_another_name_finds_its_game(client, other, name):
    assert client.get(f"/play/{other}").headers["location"] == f"/new?game={name}"
    ruled = client.get(f"/play/{other}?rules=partial-runs")
    assert ruled.headers["location"] == f"/new?game={name}&rules=partial-runs"
    for path in f"/rules/{other}", f"/deal/{other}/1":
        assert GAMES[name].title in text(client.get(path), "h1")
    assert GAMES[name].other_names[0] in text(client.get(f"/rules/{name}"), ".other-names")


@pytest.mark.parametrize("language", LANGUAGES)
def test_demon_points_the_british_to_canfield(site, language):
    page = site.client(headers={"Accept-Language": language}).get("/rules/demon")
    assert "Demon" in text(page, "#namesake")
    assert select(page, "#namesake a")[0].attributes["href"] == "/rules/canfield"


def test_good_play_is_set_beside_simple_play_where_it_wins():
    said = [written("odds", "in_full", WinRates(999, 0, 1000, 0.16, 130, won)) for won in (0.81, 0)]
    assert "wins 16%. Good play wins 81%, without seeing a hidden card. A win takes" in said[0]
    assert said[1].endswith("wins 16%. A win takes about 130 moves.")
    assert "hardly ever wins" in written("odds", "in_full", WinRates(999, 0, 1000, 0.004, 130))
