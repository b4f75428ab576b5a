"""Which puzzle a player gets, how more are made, and what is kept."""

from dataclasses import replace
from itertools import accumulate
from unittest.mock import Mock, patch

from app.clock import DAY, SECOND
from app.engine.actions import read_line
from app.engine.catalogue import read_rules
from app.engine.layout import read_layout
from app.engine.moves import play_line
from app.people import limits
from app.people.visitor import Visitor
from app.puzzles import puzzles, results, service
from app.puzzles.results import Skill
from app.solver.asking import Asker
from app.solver.puzzles.maker import FindPuzzle
from app.solver.questions import Priority
from tests.puzzles.samples import PASSED, SAMPLES, SPACE, link_of, play, shelve, shelve_copies
from tests.support.challenges import merge
from tests.support.forms import form_on
from tests.support.pages import select, text
from tests.support.playing import error, start, stored
from tests.support.servers import wait_for


def make_from_samples(site):
    """Stands in for the search. Returns what has been ordered."""
    ordered, unused = [], list(SAMPLES.values())

    def search(task):
        if not isinstance(task, FindPuzzle):
            return task.run()
        ordered.append(wanted := task.wanted)
        puzzle = next(each for each in unused if each.game == wanted.rules.name)
        unused.remove(puzzle)
        return replace(puzzle, difficulty=wanted.difficulty)

    site.solver.search = search
    return ordered


def deal(client, game="danish-canfield"):
    return client.post("/api/v1/puzzles", json={"game": game})


def visitor_of(site):
    return Visitor(site.db, site.now, [], limits.Limits(enabled=False), "")


def test_two_solves_make_puzzles_harder_and_a_miss_easier_within_the_four_difficulties():
    skills = accumulate([True] * 8 + [False] * 4 + [True] * 2, Skill.after, initial=Skill())
    assert [skill.difficulty for skill in skills] == [1, 1, 2, 2, 3, 3, 4, 4, 4, 3, 2, 1, 1, 1, 2]


def test_a_players_skill_goes_by_their_own_first_tries_in_that_game_in_order(site):
    ada, bo = visitor_of(site), visitor_of(site)
    for visitor, name, puzzle, solved in [
        (ada, "skipped", SPACE, None),
        (ada, "z", SPACE, False),
        (ada, "z", SPACE, True),
        (ada, "skipped", SPACE, True),
        (ada, "a", SPACE, True),
        (ada, "never tried", SPACE, None),
        (ada, "other game", PASSED, False),
        (bo, "other player", SPACE, False),
    ]:
        visitor.now = site.now = site.now + SECOND
        results.note(visitor, puzzles.StoredPuzzle(name, puzzle), solved)
    with site.db.read() as tx:
        assert results.skill(tx, ada.player_id(tx), SPACE.game) == Skill(3, 2, points=2)
        assert results.last_game(tx, ada.player_id(tx)) == PASSED.game
        assert len(results.met(tx, bo.player_id(tx))) == 1


def test_a_puzzle_is_passed_over_only_for_whoever_has_met_it_and_the_oldest_comes_first(site):
    ada, rules = visitor_of(site), read_rules(SPACE.game)
    with site.db.write() as tx:
        for age, name in enumerate("abc"):
            puzzles.put(tx, puzzles.StoredPuzzle(name, SPACE), site.now - age)
    results.note(ada, puzzles.StoredPuzzle("b", SPACE), None)
    with site.db.read() as tx:
        assert [label.id for label in puzzles.unmet(tx, ada.player_id(tx), rules)] == ["c", "a"]
        assert [label.id for label in puzzles.unmet(tx, None, rules)] == ["c", "b", "a"]


def test_puzzles_are_prepared_until_each_game_has_every_difficulty_and_kind(site):
    def ordered():
        puzzles.prepare(site.db, asker := Mock(), site.now)
        wanted = [call.args[0].wanted for call in asker.ask.call_args_list]
        return [(each.rules.name, each.difficulty, each.kind) for each in wanted]

    shelve_copies(site, SPACE, [1, 2, 3, 4])
    assert ordered() == [(SPACE.game, 1, "sent-home"), (PASSED.game, 1, None)]
    for puzzle in SAMPLES.values():
        shelve(site, puzzle)
    assert ordered() == [(PASSED.game, 3, None)]


def test_the_next_puzzle_suits_how_the_last_ones_went_and_none_repeats(site, client):
    shelve_copies(site, SPACE, [2, 1] * 5)
    difficulties, links = [], set()
    for is_solved in True, True, False, False:
        site.now += SECOND
        page = client.get("/puzzles")
        difficulties.append(int(text(page, "#about").split()[2]))
        links.add(link_of(page))
        play(client, page, *(SPACE.solution if is_solved else ["r1-t3"]))
    assert (difficulties, len(links)) == ([1, 1, 2, 1], 4)
    assert site.solver.searches == 0
    statistics = client.get("/stats")
    assert text(statistics, ".totals").endswith("2 of 4 solved at the first try")
    assert not select(statistics, ".totals details, #past")


def test_a_puzzle_stays_until_it_is_skipped_and_the_game_and_kind_carry_on(site, client):
    links = [shelve(site, replace(puzzle, difficulty=1)) for puzzle in SAMPLES.values()]
    page = client.get("/puzzles/glenwood?kind=passed")
    assert text(page, "#about") == "Drawing past a card that you need"
    assert [link.text() for link in select(page, ".other-game")] == ["Danish Canfield"]
    assert link_of(client.get("/puzzles?kind=passed")) == link_of(page)
    page_link = link_of(page).partition("?")[0]
    skipped = form_on(page, "#leave-puzzle").send(client)
    assert skipped.headers["location"] == "/puzzles/glenwood?kind=passed"
    following = link_of(client.get("/puzzles"))
    assert following in {link for link in links if "glenwood" in link} - {page_link}


def test_the_next_puzzles_are_made_while_one_is_played(site, client):
    ordered = make_from_samples(site)
    site.solver.takes_background_work = True
    puzzles.prepare(site.db, Asker(site.solver, Priority.BACKGROUND), site.now)
    wait_for(lambda: len(stored(site)["puzzles"]) == 2, "a newcomer's puzzles")
    first = client.get("/puzzles")
    wait_for(lambda: len(stored(site)["puzzles"]) == 3, "another as easy")
    play(client, first, *SPACE.solution)
    assert link_of(client.get("/puzzles")) != link_of(first)
    wait_for(lambda: len(stored(site)["puzzles"]) == 5, "one for a miss, and one for a solve")
    assert sorted(wanted.difficulty for wanted in ordered) == [1, 1, 1, 1, 2]
    assert site.solver.searches == 0, "Nobody waited"


def test_with_none_at_hand_one_is_made_at_once_or_the_page_says_when_to_come_back(site, client):
    site.solver.is_busy = True
    early = client.get("/puzzles")
    assert (early.headers["Refresh"], text(early, "h1")) == ("2", "Nearly ready")
    site.solver.is_busy = False
    make_from_samples(site)
    assert select(client.get("/puzzles"), "#task")


def test_with_one_at_hand_a_better_puzzle_is_waited_for_only_briefly(site):
    shelve_copies(site, SPACE, [4])
    asker, patience = Asker(site.solver, Priority.PLAYER), []
    site.solver.is_busy = True
    with patch.object(Asker, "wait_for", lambda it, _: patience.append(it.patience())):
        assert service.next_puzzle(visitor_of(site), asker, None).puzzle.difficulty == 4
        # For a kind, any difficulty will do.
        service.next_puzzle(visitor_of(site), asker, None, SPACE.reason.kind)
    assert [seconds <= 2 for seconds in patience] == [True]


def test_the_api_deals_a_whole_position_with_its_trap_and_never_twice(site, client):
    make_from_samples(site)
    replies = [deal(client, "Duchess") for _ in range(3)]
    assert {reply.status_code for reply in replies} == {201}
    assert len({reply.json()["url"] for reply in replies}) == 3
    told = replies[0].json()
    sample = SAMPLES["glenwood space"]
    assert (told["trap"], told["kind"], told["rules"]) == (sample.trap, "space", [])
    position = read_layout(read_rules(told["game"]), told["layout"], told["redeals_used"])
    assert not play_line(position, read_line(told["trap"]))[-1].is_won
    assert select(site.client().get(told["url"]), "#task")
    assert error(deal(client, "demon")) == (422, "unreadable")


def test_results_are_merged_downloaded_and_deleted_with_their_player(site, client):
    phone, space, passed = site.client(), shelve(site), shelve(site, PASSED)
    form_on(client.get(space), "#leave-puzzle").send(client)
    site.now += SECOND
    play(phone, phone.get(space), *SPACE.solution)
    play(phone, phone.get(passed), "draw")
    merge(phone, into=client)
    data = client.get("/me/data").json()
    solved = {result["game"]: result["solved"] for result in data["puzzles"]}
    assert (solved, data["games"]) == ({"danish-canfield": True, "glenwood": False}, [])
    client.post("/me/delete")
    assert stored(site)["puzzle_results"] == []


def test_the_oldest_of_a_games_puzzles_for_all_makes_way(site, client, monkeypatch):
    monkeypatch.setattr(puzzles, "MOST_PUZZLES", 1)
    own, game = puzzles.StoredPuzzle("0" * 12, SPACE), start(client)
    with site.db.write() as tx:
        puzzles.put(tx, own, site.now, game.id)
        assert puzzles.unmet(tx, None, read_rules(SPACE.game)) == []
    links = [f"/puzzles/{SPACE.game}/{own.id}"]
    for puzzle in PASSED, SPACE, SAMPLES["danish-canfield count"]:
        site.now += DAY
        links.append(shelve(site, puzzle))
    assert [client.get(link).status_code for link in links] == [200, 200, 404, 200]


def test_an_address_has_only_so_many_puzzles_and_so_many_searches(site, client, monkeypatch):
    ordered = make_from_samples(site)
    shelve_copies(site, SPACE, [4, 4])
    monkeypatch.setitem(limits.ALLOWANCE, limits.Limit.SOLVER_SECONDS, 0)
    monkeypatch.setitem(limits.ALLOWANCE, limits.Limit.GAMES, 1)
    assert deal(client).json()["difficulty"] == 4
    assert [error(deal(client)), error(deal(client, "glenwood"))] == [(429, "rate_limited")] * 2
    assert ordered == []
