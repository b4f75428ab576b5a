"""What a table tells its scripts, a screen reader and the player, and what it offers."""

import json
from dataclasses import replace

import pytest

from app.clock import DAY
from app.engine.view import view
from app.play import games
from app.web.common.rendering import environment
from app.web.play.table import Table
from app.web.site.application import urls_under
from tests.engine.playing import after, game_of
from tests.support.challenges import proven_game
from tests.support.forms import form_on
from tests.support.pages import HTMX, figures, select, text, texts, values
from tests.support.playing import NEARLY_WON, TWO_BASES, named, start, start_daily, win
from tests.support.records import POSITIONS, ending_with, layout_with

pytestmark = pytest.mark.site(shared=True)

# The J♠ and the Q♠ are safe to collect, and then the K♠.
ENDING = ending_with(s="KC KD KH", t1="JS", t2="QS", t3="KS")
BUILDING = layout_with(fC="AC", r1="9D 3S", w="7D", t1="2C", t2="4H", t3="5S", t4="5C")


def table_of(game):
    return Table(urls_under(""), view(game), seed="1")


def turn(reply):
    return select(reply, "#turn")[0].attributes


def offered(reply, selector):
    return texts(reply, f"{selector} > *")


def test_each_action_is_announced_with_the_cards_that_it_uncovers(client):
    game = start(client, "canfield", layout=BUILDING)
    for action, said in [
        ("t1-f", "2♣ to its foundation. tableau pile 1: 3 of spades. reserve: 9 of diamonds."),
        ("t1-t2", "3♠ onto 4♥ in tableau pile 2. tableau pile 1: 9 of diamonds. reserve: empty."),
        ("t2-t3:2", "4♥ onto 5♠ in tableau pile 3. tableau pile 2: empty."),
        ("w-t2", "7♦ to the space in tableau pile 2. waste: empty."),
        ("undo", "Undo. 7♦ to the space in tableau pile 2. waste: 7 of diamonds."),
        ("undo", "Undo. 4♥ onto 5♠ in tableau pile 3. tableau pile 2: 3 of spades."),
        ("redo", "Redo. 4♥ onto 5♠ in tableau pile 3. tableau pile 2: empty."),
        ("restart", "Restart. waste: 7 of diamonds."),
    ]:
        assert text(game.click(action), "#announcement") == said


def test_cards_that_go_home_together_fly_in_order_and_a_collect_names_each(client):
    game = start(client, layout=ENDING)
    cards = {
        card.attributes["data-card"]: card.id
        for card in select(client.get(game.page), "[data-card]")
    }
    collected = game.click("collect")
    flights = [[cards["JS"], "t1"], [cards["QS"], "t2"], [cards["KS"], "t3"]]
    assert json.loads(turn(collected)["data-flights"]) == flights
    assert text(collected, "#announcement").startswith("Collect 3 cards. J♠ to its foundation. Q♠")
    assert text(game.click("undo"), "#announcement").startswith("Undo. Collect 3 cards. waste")

    finished = game.play("draw", "undo").click("finish")
    assert json.loads(turn(finished)["data-flights"])[:4] == [*flights, None]
    assert text(finished, "#announcement") == "Finish. waste: empty."


def test_the_scripts_are_told_where_each_card_may_go_and_where_a_tap_sends_it(client):
    page = client.get(start(client, "canfield", layout=BUILDING).page)
    codes = {card.id: card.attributes["data-card"] for card in select(page, "[data-card]")}

    def by_code(attribute):
        return {codes[card]: told for card, told in json.loads(turn(page)[attribute]).items()}

    assert by_code("data-targets") == {
        "3S": {"t2": "r1-t2"},
        "2C": {"fC": "t1-f"},
        "4H": {"t3": "t2-t3", "t4": "t2-t4"},
    }
    assert by_code("data-obvious") == {"3S": "t2", "2C": "fC"}
    assert turn(page)["data-refill"] == "r1"


def test_the_scripts_are_told_what_a_hint_shows_and_which_card_lost_the_game(client):
    hinted = start(client, layout=ending_with(r1="KS QS")).ask("hint")
    assert values(hinted, "data-shown-card") == [select(hinted, "[data-card=QS]")[0].id]
    assert values(hinted, "data-shown-pile") == ["fS"]
    to_draw = start(client, layout=ending_with(s="KS")).ask("hint")
    assert (values(to_draw, "data-shown-card"), values(to_draw, "data-shown-pile")) == ([], ["s"])
    trapped = start(client, **POSITIONS["trap"])
    assert values(trapped.ask("rewind"), "data-blamed") == []
    rewound = trapped.play("t3-f").ask("rewind")
    assert values(rewound, "data-blamed") == [select(rewound, "[data-card=QH]")[0].id]


def test_the_first_move_brings_the_games_own_forms_and_whose_waiting_moves_may_follow(client):
    link = client.get("/deal/canfield/1")
    assert (values(link, "data-shown-to"), values(link, "data-marks")) == (["nobody"], ["nobody"])
    reply = form_on(link, "#play", action="draw").send(client, headers=HTMX)
    game, player = reply.headers["HX-Replace-Url"], form_on(reply, "#play").fields["shown_to"]
    assert (values(reply, "data-shown-to"), values(reply, "data-marks")) == (
        [],
        [f"{player} nobody"],
    )
    sent_to = [
        form_on(reply, form).action for form in ("#play", "#needs", "#catch-up", "#ask-hint")
    ]
    assert sent_to == [f"{game}/{part}" for part in ("actions", "needs", "table", "hint")]


@pytest.mark.parametrize(
    ("game", "piles", "slide", "label"),
    [
        ("canfield", {"s": "KS"}, 3, "Draw"),
        ("canfield", {"w": "KS"}, 0, "Turn the waste back"),
        ("danish-canfield", {"w": "KS"}, 3, "Turn the waste back"),
        ("danish-canfield", {"t1": "KS"}, 0, "Turn the waste back"),
        ("canfield-rush", {"w": "KS"}, 0, "Turn the waste back"),
        ("rainbow", {"w": "KS"}, 0, "No draws left"),
    ],
)
def test_the_stock_says_what_a_tap_does_and_how_many_backs_slide(game, piles, slide, label):
    table = table_of(game_of(game, ending_with(**piles)))
    cards = environment("en", table.url).get_template("common/cards.html").module
    assert table.cards_per_draw == slide
    assert f'aria-label="{label}"' in cards.pile(table.view.rules.piles[0], table.view)


def test_the_introduction_stays_for_two_moves_or_until_the_base_is_chosen():
    def is_introduced(game, actions):
        return table_of(after(game, actions)).needs_introduction

    canfield, glenwood = game_of("canfield", BUILDING), game_of(**TWO_BASES)
    assert [is_introduced(canfield, "draw " * count) for count in range(3)] == [True, True, False]
    assert is_introduced(glenwood, "r1-f undo r1-f undo")


def test_the_introduction_names_the_base_or_asks_for_one(client):
    dealt, to_choose = client.get("/deal/canfield/1"), client.get("/deal/glenwood/1")
    assert "build up in suit from the 6." in text(dealt, "#notice")
    assert "All four foundations will start from its rank." in text(to_choose, "#notice")
    assert select(to_choose, "#notice [href='/learn/glenwood?came_from=%2Fdeal%2Fglenwood%2F1']")
    assert ["data-choosing-base" in turn(page) for page in (dealt, to_choose)] == [False, True]
    assert text(client.get(start(client).play("draw", "draw").page), "#notice") == ""


def test_a_won_table_is_given_no_verdict(client):
    game = start(client, **NEARLY_WON).play("finish")
    assert text(game.ask("verdict"), "#notice") == ""


def test_without_scripts_a_seek_lists_the_cards_that_went_by(client):
    game = start(client, "rainbow", layout=ending_with(s="QS JS KS", t1="KH"))
    assert text(game.click("seek", headers={}), "noscript .notice") == "K♠ J♠"


def test_the_scripts_can_give_the_odds_of_a_deal_that_is_not_proven(client):
    (words,) = values(client.get("/deal/glenwood/1"), "data-unproven")
    assert words.endswith("may not come out. Nearly every deal can be won.")


def test_a_lessons_move_brings_the_new_figures_and_is_not_refused(client):
    page = client.get("/learn/danish-canfield")
    move = select(page, ".plain-moves button")[0].attributes["value"]
    reply = form_on(page, "#play", action=move).send(client, headers=HTMX)
    assert (figures(reply, "Moves"), "data-refused" in turn(reply)) == (["1"], False)


def test_the_facts_are_the_score_the_moves_the_redeals_and_the_base(client):
    def facts(reply):
        return [
            " ".join(part.text() for part in fact.iter()) for fact in select(reply, "#facts div")
        ]

    glenwood = start(client, "glenwood")
    assert facts(client.get(glenwood.page)) == ["Score 0", "Moves 0", "Redeals 1", "Base ?"]
    drawn = start(client).play("draw").click("draw:2")
    assert facts(drawn) == ["Score 4", "Moves 3", "Redeals ∞", "Base A"]


def test_bases_are_compared_only_once_a_game_that_chose_one_is_over(client):
    game = start(client, **TWO_BASES)
    assert not select(client.get(game.page), "[form=ask-bases]")
    ways_out = ["Undo", "Rewind", "Review", "New deal", "Which bases could win?"]
    assert offered(game.click("r1-f"), "#outcome .actions") == ways_out
    won = start(client, **NEARLY_WON).click("finish")
    assert offered(won, "#outcome .actions") == ["New deal", "Review"]


def test_a_sealed_table_offers_no_help_and_only_a_challenge_is_given_up(site, client):
    daily = start_daily(client)
    page = client.get(daily.page)
    assert not select(page, "[form^=ask-], #give-up, #sharing-choices [data-share-url*=deal]")
    with site.db.read() as tx:
        sealed = games.find(tx, daily.id, site.now)
    stuck = replace(table_of(after(game_of(**TWO_BASES), "r1-f")), record=sealed)
    assert not stuck.can_compare_bases

    in_challenge = sealed._replace(daily=None, challenge="abc")
    assert in_challenge.is_in_contest
    assert replace(stuck, record=in_challenge).owed_challenge == "abc"
    with site.db.read() as tx:
        unsealed = games.find(tx, daily.id, site.now + DAY)._replace(daily=None, challenge="abc")
    assert replace(stuck, record=unsealed).owed_challenge is None


def test_a_won_deal_is_shared_by_its_link_with_its_moves(site, client):
    win(site, game := proven_game(client))
    (button,) = select(client.get(game.page), "#sharing-choices [data-share-url]")
    boast = f"I won this deal of Glenwood in {game.state['step']} moves. Can you?"
    assert button.attributes["data-share-url"] == f"{site.url}/deal/glenwood/{game.state['seed']}"
    assert button.attributes["data-share-text"] == boast
    again = text(client.get(button.attributes["data-share-url"]), "#notice")
    assert again == f"Your best on this deal: a win in {game.state['step']} moves."


def test_the_toolbar_and_the_scripts_know_what_can_be_undone_redone_and_collected(client):
    def able(game):
        page = client.get(game.page)
        tools = {tool.id for tool in select(page, ".history [aria-disabled=false]")}
        return tools, {name for name in turn(page) if name.startswith("data-can-")}

    game = start(client, layout=ENDING)
    assert able(game) == (set(), {"data-can-collect"})
    assert able(game.play("collect")) == ({"undo"}, {"data-can-undo"})
    assert able(game.play("undo")) == ({"redo"}, {"data-can-redo", "data-can-collect"})


def test_a_game_names_the_link_that_it_began_at_until_its_second_move(client):
    game = start(client).play("draw")
    assert values(client.get(game.page), "data-began-at") == ["/deal/danish-canfield/1"]
    assert values(client.get(game.play("draw").page), "data-began-at") == []
    assert values(client.get(start_daily(client).page), "data-began-at") == []


@pytest.mark.parametrize(
    ("step", "caption", "buttons"),
    [
        (-5, "0/3 The opening", ["0", "0", "1", "3"]),
        (1, "1/3 2♣ to its foundation", ["0", "0", "2", "3"]),
        (2, "2/3 Undo", ["0", "1", "3", "3"]),
        (99, "3/3 Draw", ["0", "2", "3", "3"]),
    ],
)
def test_a_replay_names_each_step_and_stays_within_the_game(client, step, caption, buttons):
    game = start(client, "canfield", layout=BUILDING).play("t1-f", "undo", "draw")
    reply = client.get(f"/replay/{game.id}?step={step}", headers=HTMX)
    assert text(reply, "#notice") == caption
    assert [button.attributes["value"] for button in select(reply, "#steps [value]")] == buttons
    assert not select(reply, "main")


def test_a_replay_names_its_player_and_leads_to_its_deal_if_it_has_one(site):
    ada = named(site, "Ada")
    game = start(ada).play("draw", "draw", "draw")
    page = ada.get(f"/replay/{game.id}?step=1")
    assert (text(page, "title"), text(page, "hgroup p")) == (
        "Replay: Danish Canfield · Kabale",
        "Replay: Ada · Deal 1",
    )
    assert select(page, "hgroup [href='/deal/danish-canfield/1']")
    assert select(page, "#scrubber[value='1'][max='3']")
    assert form_on(page, "#replay").action == f"/replay/{game.id}"
    keys = {tool.text(): tool.attributes["data-key"] for tool in select(page, "#steps button")}
    assert keys == {"Opening": "Home", "Back": "ArrowLeft", "Forward": "ArrowRight", "End": "End"}
    custom = ada.get(f"/replay/{start(ada, **NEARLY_WON).play('finish').id}")
    assert not select(custom, "hgroup a")
    assert [tool.id for tool in select(custom, "#steps [aria-disabled=true]")] == [
        "first",
        "previous",
    ]


def test_a_review_steps_only_back_and_forward(client):
    game = start(client, **NEARLY_WON).play("finish")
    page = game.ask("review", headers={})
    assert offered(client.get(page.headers["location"]), "#steps") == ["Back", "Forward"]
