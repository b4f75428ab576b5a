"""What a hint says, whose plan it is, and that the plan is kept."""

import json

import pytest

from app.engine.actions import read_line
from app.engine.cards import read_cards
from app.engine.catalogue import GAMES
from app.help.verdicts import keep_proof
from app.people.limits import ALLOWANCE, Limit
from app.solver import advice
from app.solver.analysis import UNDECIDED
from app.solver.solve import solve
from app.solver.stretches import Purpose, Stretch
from app.store.tables import hint_lines, proofs
from app.web.common.rendering import environment
from app.web.site.application import urls_under
from tests.engine.shapes import ending_of
from tests.support.pages import select, text, texts, values
from tests.support.playing import start
from tests.support.records import POSITIONS, ending_with, position_of, records

TRAP = POSITIONS["trap"]
LOOKED = "The computer looked at hidden cards."
FOUR_SPADES = {"game": "glenwood", "layout": ending_with(s="KS 10S QS JS")}
# With its piles in this order, the move that loses is the most tempting.
TEMPTING = TRAP | {"layout": TRAP["layout"] | {"t1": "KC QH", "t3": "TD"}}


def said(reply):
    return text(reply, "#notice")


def steps(reply):
    return texts(reply, ".plan li")


def follow(game, reply):
    """Every step of the plan, by what the page tells its script."""
    for step in select(reply, ".plan li"):
        if sizes := step.attributes.get("data-sizes"):
            reply = game.click(f"draw:{len(sizes.split())}")
        else:
            targets = json.loads(values(reply, "data-targets")[0])
            reply = game.click(targets[step.attributes["data-moves"]][step.attributes["data-to"]])


@pytest.mark.parametrize(
    ("name", "actions"), [("danish-canfield", ["draw:9", "restart"]), ("glenwood", [])]
)
def test_hints_in_a_deal_with_a_level_are_fair_and_name_no_unseen_card(client, name, actions):
    game, met = start(client, name, winnable=True, level="easy").play(*actions), set()
    assert game.state["level"] == "easy"
    for _ in range(5):
        known = game.state["piles"] | {"s": game.state["stock_seen"]}
        assert str(known) not in met
        met.add(str(known))
        seen = {str(card) for card in read_cards(" ".join(known.values()).replace("??", ""))}
        reply = game.ask("hint")
        assert {chip.text() for chip in select(reply, "#notice .chip")} <= seen
        assert steps(reply)
        assert LOOKED not in said(reply)
        follow(game, reply)


def test_only_a_hint_that_looked_says_so_and_warns_of_the_tempting_move(site, client):
    game, plan = start(client, **TEMPTING), "Hint: This move opens a space. 10♦ to its foundation"
    assert said(game.ask("hint")) == f"{plan} Beware: Q♥ home now loses the game. {LOOKED}"
    with site.db.write() as tx:
        kept = tx.execute(hint_lines.select()).one().hint_line
        tx.execute(hint_lines.update().values(hint_line=kept | {"is_fair": True}))
    assert said(game.ask("hint")) == plan


def test_once_every_card_is_seen_a_fair_hint_warns_too(client):
    (sample,) = (it for it in records("reasons.jsonl") if it["claim"] == "host-worth-keeping")
    game = start(client, "glenwood", layout=sample["layout"], redeals_used=1).play("draw:5", "undo")
    assert said(game.ask("hint")).endswith("Beware: 2♣ home now loses the game.")


def test_a_hint_warns_of_no_move_while_no_win_is_known(site, client):
    game = start(client, **TEMPTING)
    game.analyse()
    with site.db.write() as tx:
        tx.execute(proofs.delete())
    assert said(game.ask("hint")).endswith(f"10♦ to its foundation {LOOKED}")


def test_a_hint_warns_of_no_move_that_is_not_proved_to_lose(site, client):
    game = start(client, **TEMPTING)
    game.analyse()
    site.solver.search = lambda _: UNDECIDED
    assert said(game.ask("hint")).endswith(f"10♦ to its foundation {LOOKED}")


def test_a_plan_stops_at_a_card_that_has_not_been_seen(client):
    game = start(client, **FOUR_SPADES)
    assert said(reply := game.ask("hint")) == "Hint: Drawing shows more of the stock. Draw once"
    assert not select(reply, ".plan button")
    assert game.analyse().json() == {"verdict": "winnable", "hint": "draw", "fair": True}


@pytest.mark.parametrize("draws", [["draw:3"], ["draw", "draw:2"], ["seek"]])
def test_the_plan_is_kept_however_its_draws_are_made(site, client, draws):
    game = start(client, **FOUR_SPADES).play("draw:4", "restart")
    with site.db.write() as tx:
        win = read_line("draw draw draw w-f w-t1 w-f t1-f draw w-f")
        keep_proof(tx, game.id, position_of(FOUR_SPADES), win)
    first, *rest = steps(reply := game.ask("hint"))
    assert [
        button.attributes["value"] for button in select(reply, ".plan button:not([disabled])")
    ] == ["draw:3"]
    assert (first, *rest[:2]) == ("Draw 3 times", "10♠ home", "Q♠ to a space")
    site.solver.search = (tasks := []).append
    assert steps(game.play(*draws).ask("hint")) == rest
    assert not any(isinstance(task, advice.Advise) for task in tasks)


def test_an_undecided_hint_is_help_and_gives_way_to_a_win_that_is_found_later(client, monkeypatch):
    game = start(client, **TRAP)
    with monkeypatch.context() as patch:
        patch.setattr(advice, "solve", lambda *_: UNDECIDED)
        assert game.analyse().json() == {"verdict": "unknown", "hint": "t1-f", "fair": True}
    assert game.analyse().json()["fair"], "The plan is kept"
    assert client.get("/me/data").json()["games"][0]["helped"]
    game.ask("verdict")
    assert game.analyse().json() == {"verdict": "winnable", "hint": "t1-f", "fair": False}


def test_a_loss_is_proved_once(site, client):
    game = start(client, **TRAP).play("t3-f")
    assert "no longer be won" in said(game.ask("hint"))
    assert (game.analyse().json()["verdict"], site.solver.searches) == ("lost", 1)


@pytest.mark.parametrize("obstacle", ["busy", "out of allowance"])
def test_a_proof_alone_gives_hints_when_the_computer_cannot_think(site, client, obstacle):
    """Earlier releases stored nothing else."""
    game, position = start(client, **TEMPTING), position_of(TEMPTING)
    with site.db.write() as tx:
        keep_proof(tx, game.id, position, solve(position).line)
    if obstacle == "busy":
        site.solver.is_busy = True
    else:
        spent = ALLOWANCE[Limit.SOLVER_SECONDS]
        site.app.state.services.limits.charge(Limit.SOLVER_SECONDS, "127.0.0.1", spent)
    assert game.analyse().json() == {"verdict": "winnable", "hint": "t3-f", "fair": False}
    assert said(game.ask("hint")).endswith(f"10♦ to its foundation {LOOKED}")


def planned(site, game, opening, win):
    with site.db.write() as tx:
        keep_proof(tx, game.id, position_of(opening), read_line(win))
    site.solver.is_busy = True
    return game.ask("hint")


def test_a_plan_names_each_cards_place_and_offers_no_draws_before_their_turn(site, client):
    opening = {"game": "glenwood", "layout": ending_with(t1="KS", t2="QH", s="QS KH")}
    game = start(client, **opening).play("draw:2", "undo")
    reply = planned(site, game, opening, "t2-t1 draw draw w-f t1-f w-f t1-f")
    assert steps(reply)[:3] == ["Q♥ onto K♠", "Draw 2 times", "Q♠ home"]
    assert select(reply, ".plan [disabled][value='draw:2'][data-once='Draw once']")
    assert values(reply, "data-sizes") == ["1+1 0+2"]


def test_with_two_decks_a_plan_names_the_piles_too(site, client):
    layout = ending_of(GAMES["demon"], t1="KS", t2="KH", t3="KH", t7="QH", t8="QH")
    opening = {"game": "demon", "layout": layout}
    reply = planned(site, start(client, **opening), opening, "t7-t1 t8-f t1-f t2-f t3-f t1-f")
    assert steps(reply)[:2] == [
        "Q♥ onto K♠ in tableau pile 1 (from tableau pile 7)",
        "Q♥ home (from tableau pile 8)",
    ]
    assert steps(reply)[-1] == "K♠ home (from tableau pile 1)"


def test_every_goal_has_a_sentence_of_its_own_in_which_a_run_of_draws_is_one_move():
    goals = environment("en", urls_under("")).get_template("help/goals.html").module

    def told(goal, game="glenwood"):
        return goals.goal(Stretch(goal, read_line("draw draw w-f")), GAMES[game]).strip()

    assert [told(goal) for goal in Purpose] == [
        "2 moves win the game.",
        "This move chooses the base.",
        "2 moves empty a reserve.",
        "2 moves free the next reserve card.",
        "Drawing shows more of the stock.",
        "2 moves open a space.",
        "2 moves build up the foundations.",
        "2 moves shift the count, so other cards come up.",
        "2 moves prepare the next ones.",
    ]
    assert told(Purpose.EMPTY_A_RESERVE, "gate") == "2 moves empty a reserve."
    assert told(Purpose.EMPTY_A_RESERVE, "canfield") == "2 moves empty the reserve."


def test_a_table_loads_the_plans_files_only_with_a_plan(client):
    game = start(client, **TRAP)
    assert "help/plan" not in client.get(game.page).text
    (link,), (script,) = (select(game.ask("hint"), f"#notice {tag}") for tag in ("link", "script"))
    for address in link.attributes["href"], script.attributes["src"]:
        assert client.get(address).status_code == 200


def test_a_move_that_was_rewound_is_not_marked_as_a_hint(client):
    game = start(client, **TRAP).play("t3-f")
    (turn,) = select(game.ask("rewind"), "#turn")
    assert {"data-blamed", "data-shown-card"} & turn.attributes.keys() == {"data-blamed"}
