"""`kabale solve`, for one deal and for a batch."""

import errno
import gzip
import json
import sys
from unittest.mock import ANY, Mock

import pytest
from typer.testing import CliRunner

from app.cli import commands
from app.cli.batch import read_position
from app.engine.actions import read_line
from app.engine.catalogue import read_rules
from app.engine.deal import deal
from app.engine.moves import play_line
from app.solver.analysis import Analysis, Verdict
from tests.support.records import POSITIONS, position_of

# Every deal here is decided at once; the budget only keeps a slow machine out of the result.
AMPLE = ["--seconds", "600"]
DEALS = [POSITIONS["trap"], POSITIONS["shuttle"], {"game": "storehouse", "seed": "a1"}]
BATCH = "".join(json.dumps(record) + "\n" for record in DEALS)


def run(*words, typed=None):
    return CliRunner().invoke(commands, ["solve", *words], input=typed)


def results(outcome):
    return [json.loads(line) for line in outcome.stdout.splitlines()]


def answers(content):
    outcome = run("--batch", "-", *AMPLE, typed=content)
    assert (outcome.exit_code, outcome.stderr) == (0, "")
    return [(result["verdict"], result["line"]) for result in results(outcome)]


@pytest.mark.parametrize(
    ("words", "rules"),
    [
        (["glenwood", "1"], read_rules("glenwood")),
        (["Danish", "Canfield", "2"], read_rules("danish-canfield")),
        (["glenwood", "1", "--rules", "Partial-Runs"], read_rules("glenwood", "partial-runs")),
    ],
)
def test_one_deal_gives_its_verdict_and_a_line_that_wins(words, rules):
    verdict, line = run(*words, *AMPLE).stdout.splitlines()
    seed = next(word for word in words if word.isdigit())
    assert verdict == "winnable"
    assert play_line(deal(rules, seed), read_line(line))[-1].is_won


def test_a_lost_deal_gives_only_its_verdict():
    outcome = run("danish-canfield", "tune-1", *AMPLE)
    assert (outcome.exit_code, outcome.stdout, outcome.stderr) == (0, "lost\n", "")


def test_a_deal_gets_two_seconds_and_advice_if_they_decide_nothing(monkeypatch):
    search = Mock(return_value=Analysis(Verdict.UNKNOWN))
    monkeypatch.setattr(sys.modules["app.cli.solve"], "solve_position", search)
    outcome = run("glenwood", "1")
    search.assert_called_once_with(deal(read_rules("glenwood"), "1"), 2)
    assert (outcome.exit_code, outcome.stdout) == (0, "unknown\n")
    assert outcome.stderr.startswith("Not decided with --seconds 2.")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "Give a game and a seed"),
        (["glenwood"], "Give a game and a seed"),
        (["klondike", "1"], "no game called"),
        (["glenwood", "no!"], "is not a seed"),
        (["glenwood", "1", "--rules", "short-packet"], "has no house rule"),
        (["glenwood", "1", "--seconds", "0"], "above 0"),
        (["glenwood", "1", "--seconds", "nan"], "above 0"),
        (["glenwood", "1", "--batch", "-"], "each line of the file"),
        (["glenwood", "1", "--seconds", "inf"], "above 0"),
        (["--rules", "partial-runs", "--batch", "-"], "each line of the file"),
        (["--batch", "no-such-file"], "Cannot read no-such-file"),
    ],
)
def test_a_bad_call_names_its_cause_and_solves_nothing(words, cause):
    outcome = run(*words)
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    assert cause in outcome.stderr


def test_a_batch_gives_one_result_for_each_line_in_order(tmp_path):
    (file := tmp_path / "deals.jsonl").write_text(BATCH)
    outcome = run("--batch", str(file), *AMPLE)
    trap, shuttle, _ = results(outcome)
    assert outcome.exit_code == 0
    assert list(trap) == list(shuttle) == ["verdict", "line", "cpu_ms"]
    assert (trap["verdict"], shuttle["verdict"], shuttle["line"]) == ("winnable", "lost", None)
    assert play_line(position_of(POSITIONS["trap"]), read_line(trap["line"]))[-1].is_won
    assert isinstance(trap["cpu_ms"], float)


SAVED_FORMS = {
    "CRLF": BATCH.replace("\n", "\r\n").encode(),
    "CR": BATCH.replace("\n", "\r").encode(),
    "BOM": BATCH.encode("utf-8-sig"),
    "UTF-16": BATCH.encode("utf-16"),
    "blank lines": ("\n" + BATCH.replace("\n", "\n \t\n\n")).encode(),
    "no last newline": BATCH.strip().encode(),
    "upper case": BATCH.upper().encode(),
    "lower case": BATCH.lower().encode(),
    "joined files": b"".join(line.encode("utf-8-sig") for line in BATCH.splitlines(True)),
    "other keys": BATCH.replace('{"game"', '{"note": "é", "rules": null, "game"').encode(),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_batch_is_read_however_it_was_saved(form):
    assert answers(SAVED_FORMS[form]) == answers(BATCH)


@pytest.mark.parametrize(
    "typed",
    [
        {"seed": 7, "rules": "Partial-Runs"},
        {"seed": 7.0, "rules": ["partial runs"], "Redeals Used": 0.0, "layout": ""},
        {" SEED ": "7", "rules": "partial-runs,", "redeals-used": "0", "layout": None},
    ],
)
def test_a_line_is_read_as_people_and_spreadsheets_write_it(typed):
    expected = deal(read_rules("glenwood", "partial-runs"), "7")
    assert read_position(json.dumps({"game": "glenwood", **typed})) == expected


def test_a_pile_may_be_a_list_of_cards_or_null():
    trap = POSITIONS["trap"]
    layout = {pile: cards.split() or None for pile, cards in trap["layout"].items()}
    assert read_position(json.dumps({**trap, "layout": layout})) == position_of(trap)


def test_a_batch_heeds_redeals_used():
    home = {f"f{suit}": " ".join(rank + suit for rank in "23456789TJQKA") for suit in "DHS"}
    tableau = {"t1": "6C", "t2": "8C", "t3": "TC", "t4": "QC"}
    # The four is needed first, and only a redeal brings it out from under the ace.
    layout = {**home, **tableau, "fC": "2C 3C", "w": "4C 5C 7C 9C JC KC AC"}
    lines = [{"game": "storehouse", "layout": layout, "redeals_used": used} for used in (1, 2)]
    verdicts = [verdict for verdict, _ in answers("\n".join(map(json.dumps, lines)))]
    assert verdicts == ["winnable", "lost"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("glenwood 1", "not JSON"),
        ("[" * 100_000, "too deeply nested"),
        ('["glenwood", "1"]', "one object on each line"),
        ('{"seed": "1"}', "“game” is not valid: Field required"),
        ('{"game": "glenwood"}', "either a seed or a layout"),
        ('{"game": "glenwood", "seed": "1", "layout": {}}', "not both"),
        ('{"game": "glenwood", "seed": true}', "“seed” is not valid"),
        ('{"game": "glenwood", "seed": 1e-7}', "“seed” is not valid"),
        ('{"game": "glenwood", "seed": -1e17}', "“seed” is not valid"),
        ('{"game": "glenwood", "seed": 1e16}', "“seed” is not valid"),
        ('{"game": "glenwood", "layout": {"s": [7]}}', "“7” is not a card"),
        ('{"game": "glenwood", "seed": "1", "Seed": "2"}', "seed is given twice"),
        ('{"game": "glenwood", "seed": "1", "rules": 3}', "“rules” is not valid"),
        ('{"game": "glenwood", "seed": "1", "rules": ["short-packet"]}', "no house rule"),
        ('{"game": "glenwood", "seed": "1", "redeals_used": 1}', "goes with a layout"),
        ('{"game": "glenwood", "layout": {}, "redeals_used": 0.5}', "valid integer"),
        ('{"game": "glenwood", "layout": "AS"}', "“layout” is not valid"),
        ('{"game": "glenwood", "layout": {"s": "AS AS"}}', "AS once too often"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_line_is_named_and_the_rest_are_still_solved(line, cause):
    good = json.dumps(POSITIONS["shuttle"])
    outcome = run("--batch", "-", *AMPLE, typed=f"{good}\n\n{line}\n{good}\n")
    before, bad, after = results(outcome)
    assert outcome.exit_code == 1
    assert (before["verdict"], after["verdict"]) == ("lost", "lost")
    assert bad == {"verdict": "unknown", "line": None, "cpu_ms": 0, "error": ANY}
    assert bad["error"].startswith("line 3: ")
    assert cause in bad["error"]


GZIPPED = gzip.compress(BATCH.replace("\n", "\r\n").encode("utf-8-sig"))


def test_a_gzipped_batch_is_known_by_its_name(tmp_path):
    (file := tmp_path / "DEALS.JSONL.GZ").write_bytes(GZIPPED)
    found = results(run("--batch", str(file), *AMPLE))
    assert [(each["verdict"], each["line"]) for each in found] == answers(BATCH)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("deals.gz", GZIPPED[:-20], "damaged or cut short"),
        ("deals.gz", BATCH.encode(), "is not gzipped"),
        ("deals", GZIPPED, "ends in .gz"),
        ("deals", (BATCH + '{"note": "é"}').encode("cp1252"), "Line 4 of the batch is not UTF-8"),
    ],
    ids=["cut short", "plain as .gz", "gzip as plain", "Windows-1252"],
)
def test_a_file_that_cannot_be_read_says_how_to_save_it(tmp_path, name, content, cause):
    (file := tmp_path / name).write_bytes(content)
    outcome = run("--batch", str(file))
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    assert cause in outcome.stderr


def test_results_that_cannot_be_written_stop_the_command(monkeypatch):
    monkeypatch.setattr("builtins.print", Mock(side_effect=OSError(errno.ENOSPC, "No space")))
    outcome = run("--batch", "-", typed="{}")
    assert (outcome.exit_code, outcome.stderr) == (2, "Cannot write the results: No space.\n")


def test_an_empty_batch_is_no_error_but_says_so():
    outcome = run("--batch", "-", typed="\n")
    assert (outcome.exit_code, outcome.stdout) == (0, "")
    assert "empty" in outcome.stderr


def test_a_rating_is_printed_when_asked_for_and_a_lost_deal_has_no_level():
    # A simple player's win decides what the solver has no time for.
    verdict, _, rating = run("danish-canfield", "2", "--rate", "--seconds=1e-9").stdout.splitlines()
    assert (verdict, rating) == ("winnable", "medium: simple players won 6 of 48 games")
    (lost,) = results(run("--batch", "-", "--rate", *AMPLE, typed=json.dumps(POSITIONS["shuttle"])))
    assert (lost["verdict"], lost["level"], lost["wins"], lost["games"]) == ("lost", None, 0, 48)


def test_the_fair_players_game_is_added_when_asked_for_whatever_the_seconds():
    batch = "\n".join(json.dumps({"game": "glenwood", "seed": n}) for n in range(8)) + "\n{"
    *played, bad = results(run("--batch", "-", "--fair", "--seconds", "1e-9", typed=batch))
    ends = [
        play_line(deal(read_rules("glenwood"), str(seed)), read_line(result["fair_line"]))[-1]
        for seed, result in enumerate(played)
    ]
    assert [result["fair_won"] for result in played] == [end.is_won for end in ends]
    assert [result["verdict"] == "winnable" for result in played] == [end.is_won for end in ends]
    assert any(end.is_won for end in ends)
    assert min(result["fair_cpu_ms"] for result in played) > 0
    assert (bad["fair_won"], bad["fair_line"], bad["fair_cpu_ms"]) == (False, None, 0)

    outcome, line = run("glenwood", "0", "--fair", *AMPLE).stdout.splitlines()[-2:]
    assert outcome == f"the fair player {'won' if ends[0].is_won else 'lost'}"
    assert line == played[0]["fair_line"]
