"""What the pages of a review show of each finding, at each move of the game."""

import pytest

from app.store.tables import reviews
from tests.reviews.test_better_move import SAMPLES, reviewed
from tests.reviews.test_reviews import TRAP, review
from tests.support.forms import form_on
from tests.support.pages import HTMX, figures, piles, select, step, text, values
from tests.support.playing import NEARLY_WON, start

pytestmark = pytest.mark.site(shared=True)

page_and_reply = pytest.mark.parametrize("headers", [{}, HTMX], ids=["page", "reply"])
UNSETTLED = {"last_winnable": 0, "first_lost": 3}


@pytest.fixture(scope="module")
def game(shared_site):
    """The second of its three draws loses. It is at step 5."""
    game = reviewed(shared_site.client(), SAMPLES["last-host-sent-home"], "draw:3")
    with shared_site.db.read() as tx:
        game.found = tx.execute(reviews.select().filter_by(game_id=game.id)).one().findings
    return game.play("undo", "redo", "undo", "redo")


@pytest.fixture
def show(site, game):
    """A page of its review, as it would be with those findings."""

    def show(address="", headers=None, **findings):
        store(site, game, game.found | findings)
        return game.client.get(f"{game.page}/review{address}", headers=headers)

    return show


def store(site, game, findings):
    with site.db.write() as tx:
        tx.execute(reviews.update().filter_by(game_id=game.id).values(findings=findings))


def value(reply, selector):
    return select(reply, selector)[0].attributes["value"]


def colours(reply):
    """Of the strip, at each whole unit of its width."""
    width = int(select(reply, "#strip")[0].attributes["viewBox"].split()[2])
    painted = [None] * (width + 1)
    for bar in (rect.attributes for rect in select(reply, "#strip rect")):
        left, length = float(bar.get("x", -0.5)), float(bar["width"].strip("%"))
        for unit in range(width + 1):
            if left < unit < left + length:
                painted[unit] = bar["class"]
    return painted


@page_and_reply
@pytest.mark.parametrize(
    ("moves", "words"),
    [
        (0, "0/3 The opening. Still winnable. See the losing move"),
        (1, "Move 2 lost the game: you drew. That was a mistake, not bad luck. Find a better move"),
        (2, "2/3 Draw. Already lost. See the losing move"),
    ],
)
def test_each_move_has_its_position_its_verdict_and_another_try(show, headers, moves, words):
    page = show(f"?step={moves}", headers)
    assert text(page, "#notice") == words
    assert (step(page), figures(page, "Moves")) == (moves, [str(moves)])
    assert len(piles(page)["w"]) == 9 + moves
    assert (value(page, "#try-again"), value(page, "#next")) == (str(moves), str(moves + 1))
    assert values(page, "data-stop") == ["1"]
    assert values(page, "data-blamed") == ["draw"] * (moves == 1)
    assert len(select(page, "#notice [form=replay][name=step][value='1']")) == (moves != 1)
    assert (len(select(page, "#work")), select(page, "#work[hx-trigger]")) == (1, [])


def test_no_move_and_no_cause_is_blamed_without_proof(show):
    page = show("?step=1", **UNSETTLED)
    assert (text(page, "#notice"), values(page, "data-stop")) == ("1/3 Draw. Undecided.", [])
    assert "It was lost by move 3," in text(show(**UNSETTLED), "#notice")
    assert text(show("?step=1", odds=None), "#notice").endswith("you drew. Find a better move")


def test_the_strip_has_the_colour_of_each_moves_verdict(client, show):
    assert colours(show("?step=0")) == ["winnable", "winnable", "lost", "lost"]
    assert colours(show(**UNSETTLED)) == ["winnable", "undecided", "undecided", "lost"]
    review(unplayed := start(client, **TRAP))
    assert colours(client.get(f"{unplayed.page}/review")) == ["winnable", "winnable"]


@page_and_reply
@pytest.mark.parametrize(
    ("chosen", "findings", "ninths", "words"),
    [
        (None, UNSETTLED | {"stage": "dig"}, 3, "Still winnable. Looking for the losing move…"),
        (None, {"stage": "reason"}, 6, "1/3 Draw. Still winnable. Looking for the reason…"),
        ("0", {"stage": "par"}, 8, "See the losing move Looking for par…"),
    ],
)
def test_a_review_at_work_says_what_it_looks_for_and_asks_again(
    game, show, headers, chosen, findings, ninths, words
):
    page = show(f"?step={chosen}" if chosen else "", headers, **findings)
    assert text(page, "#notice").endswith(f"{words} Continue")
    assert float(value(page, "progress")) == pytest.approx(ninths / 9)
    work = form_on(page, "#work[hx-trigger]")
    assert {work.action, select(page, "#work")[0].attributes["hx-post"]} == {f"{game.page}/review"}
    assert work.fields.get("step") == chosen
    assert select(page, "#notice button[form=work]")


def test_a_win_is_called_the_shortest_only_once_par_has_been_looked_for(site, client):
    review(won := start(client, **NEARLY_WON).play("finish"))
    page = client.get(f"{won.page}/review")
    assert (text(page, "tr"), text(page, "#notice > p")) == ("You", "No shorter win is known.")
    assert "took back" not in text(page, "#notice")
    store(site, won, {"last_winnable": 2, "first_lost": 3, "stage": "par"})
    assert text(client.get(f"{won.page}/review"), "#notice > p") == "Looking for par… Continue"


@pytest.mark.parametrize(
    ("address", "leads_to"),
    [
        ("", {"Whole game": "/review?step=1", "Show me": "/review/better"}),
        ("?step=1", {"Find a better move": "/review"}),
        ("/better", {"Whole game": "/review?step=1"}),
    ],
)
def test_the_pages_of_a_review_lead_to_each_other_and_to_the_game(game, show, address, leads_to):
    page = show(address)
    links = {a.text(): a.attributes["href"].removeprefix(game.page) for a in select(page, "a")}
    assert links.items() > (leads_to | {"Back to your game": ""}).items()
    assert text(page, "title").startswith("Review: Glenwood")


@pytest.mark.parametrize("address", ["", "/better"])
def test_a_page_steps_along_its_own_line_and_tries_again_before_the_loss(game, show, address):
    page = show(f"{address}?step=1")
    assert form_on(page, "#replay").action == f"{game.page}/review{address}"
    retry = form_on(page, "#retry")
    assert (retry.action, retry.fields["step"]) == (f"{game.page}/retry", "5")
    assert value(page, "#try-again[form=retry][name=moves]") == "1"


def test_the_whole_game_offers_a_solution(game, show):
    page = show("?step=0")
    assert text(page, "[form=ask-solution]") == "Solution"
    assert form_on(page, "#ask-solution").action == f"{game.page}/solution"


@page_and_reply
def test_each_step_of_the_better_line_is_shown_and_told_under_the_reason(game, show, headers):
    page = show("/better?step=1", headers)
    assert text(page, "#notice") == "1/2 J♥ onto Q♣ in tableau pile 2."
    assert (piles(page)["t2"], figures(page, "Moves")) == (["QC", "JH"], ["2"])
    assert (step(page), value(page, "#next")) == (1, "2")
    assert text(page, "#why") == game.loss["reason"]["text"]
    assert not select(page, "[data-plays-by-itself], #because[autofocus]")
    assert 'data-in="w"' in show("/better?step=0", headers).text


def test_a_losing_draw_is_named_where_no_reason_names_it(show):
    page = show("/better", reason=None)
    assert text(page, "#why") == "Move 2 lost the game: you drew. No simple reason was found."
    assert select(page, "[data-plays-by-itself] #because[autofocus]")
