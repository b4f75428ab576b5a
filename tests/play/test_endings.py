"""What the table says of a game that is won or stuck, and what it offers next."""

import pytest

from app.clock import HOUR
from app.contests import computer
from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.solver.computer_game import ComputerGame
from app.solver.solve import solve
from app.store import tables
from tests.support.challenges import fresh, from_game
from tests.support.pages import select, text, values
from tests.support.playing import (
    NEARLY_WON,
    append,
    secret_seed,
    start,
    start_daily,
    win,
    winning_line,
)


def said(game, selector):
    page = game.client.get(game.page)
    return text(page, selector) if select(page, selector) else None


def next_deals(game):
    buttons = select(game.client.get(game.page), "#outcome [form=new-deal-form]")
    return [(button.text(), button.attributes.get("value")) for button in buttons]


def actions(page):
    """The words on each button, with a star on the one that stands out."""
    return [
        button.text() + "*" * ("primary" in button.attributes["class"])
        for button in select(page, "#outcome .actions .button")
    ]


def easy_game(client):
    return start(client, "glenwood", winnable=True, level="easy")


def test_par_goes_by_the_winning_line(site, client):
    game = easy_game(client)
    line = winning_line(site, game)
    append(site, game, [line[0], "undo", *line])
    par = f"You matched the par of {len(line)}. Moves taken back do not count."
    assert said(game, "#par") == par


@pytest.mark.parametrize(
    ("extra", "words"),
    [(2, "You beat the par of {} by 2 moves!"), (-1, "1 move over the par of {}.")],
)
def test_a_win_is_under_or_over_par(site, client, extra, words):
    game = easy_game(client)
    win(site, game)
    par = game.state["step"] + extra
    with site.db.write() as tx:
        tx.execute(tables.games.update().values(par=par))
    assert said(game, "#par") == words.format(par)


def test_a_missing_par_is_found_once_by_a_post_that_marks_nothing(site, client):
    game, line = start(client, "glenwood", seed="3"), solve(deal(GAMES["glenwood"], "3"), 60).line
    address, searches = f"{game.page}/par", site.solver.searches
    assert client.post(address).text.strip() == ""
    append(site, game, map(str, line))
    assert select(client.get(game.page), f'#par[hx-post="{address}"]')
    assert site.solver.searches == searches
    site.solver.is_busy = True
    assert client.post(address).text.strip() == ""
    site.solver.is_busy = False
    site.solver.search = lambda task: solve(task.position, 60)
    for _ in range(2):
        assert text(client.post(address)) == f"You matched the par of {len(line)}."
    assert (said(game, "#par"), site.solver.searches) == (text(client.post(address)), searches + 2)
    assert said(game, "#bests") == "Your first win of this game without help!"
    assert start(site.client(), "glenwood", seed="3").state["proven"]
    assert start(site.client()).client.post(address).status_code == 404


def test_a_layout_has_no_par_best_or_streak(client):
    game = start(client, **NEARLY_WON).play("finish")
    assert not select(client.get(game.page), "#par, #bests, #streak")
    assert next_deals(game) == [("New deal", None)]


def test_a_win_tells_its_moves_and_time_and_the_clock_stops_there(site, client):
    game = start(client, **NEARLY_WON).play("t1-f")
    site.now += 42_000
    game.play("t2-f")
    site.now += 5000
    page = client.get(game.page)
    assert (text(page, "#outcome .figure"), text(page, "#clock")) == ("2 moves · 0:42", "0:42")
    told = [values(page, f"data-{name}") for name in ("status", "millis", "idle")]
    assert told == [["won"], ["42000"], ["5000"]]
    assert actions(page) == ["New deal*", "Review"]


def test_bests_are_told_and_a_helped_win_sets_none(site, client):
    def won(detours, seconds, helped=False):
        game = start(client, "glenwood", seed=seed)
        if helped:
            game.analyse()
        site.now += 1000 * seconds
        append(site, game, [line[0], "undo"] * detours + line)
        return said(game, "#bests")

    unplayed = easy_game(client)
    seed, line = unplayed.state["seed"], winning_line(site, unplayed)
    assert won(3, 30) == "Your first win of this game without help!"
    assert won(3, 30) == f"Your bests: {len(line) + 3} moves · 0:30"
    assert won(3, 20) == "Your fastest win yet!"
    assert won(2, 40) == "Your shortest win yet!"
    assert won(1, 10) == "Your shortest and fastest win yet!"
    assert won(0, 1, helped=True) == f"Your bests: {len(line) + 1} moves · 0:10"


def test_three_wins_in_a_row_suggest_the_next_level(site, client):
    seed, endings = easy_game(client).state["seed"], []
    for _ in range(3):
        site.now += 1000
        win(site, game := start(client, "glenwood", seed=seed))
        endings.append((said(game, "#streak"), next_deals(game)))
    again = ("New deal", "easy")
    assert endings == [
        (None, [again]),
        ("2 wins in a row.", [again]),
        ("3 wins in a row.", [("Next level: Medium", "medium"), again]),
    ]
    assert actions(client.get(game.page))[:3] == ["Next level: Medium*", "New deal", "Share"]


def test_a_won_daily_has_a_rank_no_par_and_leads_to_the_other_daily(site, client):
    start_daily(site.client()).play("r1-f")
    win(site, game := start_daily(client))
    assert (said(game, "#rank"), said(game, "#par")) == ("Rank 1 of 2.", None)
    page, day = client.get(game.page), "/daily/glenwood/2027-01-15"
    assert actions(page) == ["Today’s Danish Canfield*", "Leaderboard", "Share"]
    links = [link.attributes["href"] for link in select(page, "#outcome a")]
    assert links == ["/daily/danish-canfield", day]
    (share,) = (button.attributes for button in select(page, "#outcome [data-share-url]"))
    assert share["data-share-url"] == site.url + day
    assert share["data-share-text"].endswith(f"52/52 · {game.state['step']} moves · 0:00")
    assert client.post(f"{game.page}/par").text.strip() == ""
    other = start_daily(client, "danish-canfield")
    assert said(game, "#next-game") == "Today’s Danish Canfield"
    other.play("draw")
    assert next_deals(game) == [("New deal", None)]


def test_a_stuck_daily_shows_its_rank_and_can_be_shared(site, client):
    win(site, start_daily(site.client()))
    game = start_daily(client)
    game.play(game.state["legal"][0])
    site.now += 1000
    start_daily(site.client()).play("r1-f")
    while game.state["status"] != "stuck":
        legal = game.state["legal"]
        draw = "seek" if game.state["piles"]["s"] else "draw"
        reply = game.click(draw if "draw" in legal else legal[0])
    assert text(reply, "#rank") == "Rank 2 of 3."
    assert actions(reply) == ["Undo", "Restart", "Share", "Today’s Danish Canfield"]
    assert f"\n{game.state['score']}/52 · reached in" in values(reply, "data-share-text")[0]
    assert values(reply, "data-share-text")[0].startswith("Kabale · Glenwood · 2027-01-15\n")


def test_a_stuck_challenge_shows_its_rank_and_is_given_up_before_it_is_reviewed(site, client):
    challenge = from_game(
        site, start(site.client(), "casino-canfield", seed="9").play("draw", "w-f")
    )
    computer.catch_up(site.db, lambda _: ComputerGame(9, 9, ()), site.now)
    game = challenge.attempt(client).play("draw:32")
    challenge.attempt(site.client()).play("draw")
    reply = game.click("draw")
    assert text(reply, "#outcome p").endswith("anywhere. Rank 2 of 3. The computer did better.")
    assert actions(reply) == ["Undo", "Restart", "Give up"]
    challenge.resign(client)
    assert actions(client.get(game.page)) == ["Undo", "Rewind", "Review*", "New deal"]


def test_a_win_against_a_rival_leads_to_a_rematch_and_tells_of_no_bests_or_streak(site, client):
    win(site, easy_game(client))
    challenge = from_game(site, rival := easy_game(site.client()))
    win(site, game := challenge.attempt(client))
    page = client.get(game.page)
    assert actions(page) == ["Rematch*", "Leaderboard", "Review", "Which bases could win?"]
    assert select(page, f"#outcome .actions [href='{challenge.page}']")
    assert not select(page, "#bests, #streak, #unranked")
    win(site, rival)
    assert said(rival, "#unranked") is None


def test_a_tournament_ranks_a_win_only_until_it_closes(site, client):
    cup = fresh(site, client, closes_at="2027-01-15T13:00Z")
    early, late = cup.attempt(client), cup.attempt(site.client())
    assert said(late.play("r1-f"), "#unranked") is None
    win(site, early)
    site.now += HOUR
    win(site, late.play("undo"))
    assert said(early, "#unranked") is None
    assert said(late, "#unranked") == "Unranked: your tournament ended with your score at 1."


def test_a_past_daily_is_called_unranked_at_its_end_and_shared_by_its_day(site, client):
    seed, day = secret_seed(site, start_daily(site.client())), "/daily/glenwood/2027-01-15"
    site.now += 24 * HOUR
    game = start(client, "glenwood", seed=seed)
    assert said(game, "#unranked") is None
    win(site, game)
    page = client.get(game.page)
    assert select(page, f"#outcome [href='{day}']")
    assert values(page, "data-share-url") == [site.url + day]
    assert "Your best score so far" not in text(page, "#sharing-choices")
