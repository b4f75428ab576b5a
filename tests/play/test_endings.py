"""What the table says of a game that is won or stuck, and what it offers next."""

import pytest

from app.engine.catalogue import GAMES
from app.engine.deal import deal
from app.solver.solve import solve
from app.store import tables
from tests.support.pages import select, text, values
from tests.support.playing import NEARLY_WON, append, start, start_daily, win, winning_line


def said(game, selector):
    page = game.client.get(game.page)
    return text(page, selector) if select(page, selector) else None


def next_deals(game):
    buttons = select(game.client.get(game.page), "#outcome [form=new-deal-form]")
    return [(button.text(), button.attributes.get("value")) for button in buttons]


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


def test_a_won_daily_has_a_rank_no_par_and_leads_to_the_other_daily(site, client):
    win(site, game := start_daily(client))
    assert (said(game, "#rank"), said(game, "#par")) == ("Rank 1 of 1.", None)
    assert client.post(f"{game.page}/par").text.strip() == ""
    other = start_daily(client, "danish-canfield")
    assert said(game, "#next-game") == "Today’s Danish Canfield"
    other.play("draw")
    assert next_deals(game) == [("New deal", None)]


def test_a_stuck_daily_shows_its_rank_and_can_be_shared(site, client):
    win(site, start_daily(site.client()))
    game = start_daily(client)
    game.play(game.state["legal"][0])
    while game.state["status"] != "stuck":
        legal = game.state["legal"]
        draw = "seek" if game.state["piles"]["s"] else "draw"
        reply = game.click(draw if "draw" in legal else legal[0])
    assert text(reply, "#rank") == "Rank 2 of 2."
    assert values(reply, "data-share-text")[0].startswith("Kabale · Glenwood · 2027-01-15\n")
