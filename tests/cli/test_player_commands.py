"""`kabale player`, on the sample database."""

import sys
from contextlib import closing

import pytest
from typer.testing import CliRunner

from app.cli import commands, host
from app.contests import leaderboard
from app.daily import days as daily
from app.people.names import GeneratedName
from app.store.database import Database
from tests.support.files import url_of
from tests.support.sample import DANISH, DAY_PLAYED, NOON


@pytest.fixture
def player(sample_file):
    runner = CliRunner(env={"KABALE_DATA_DIR": str(sample_file.parent), "KABALE_DATABASE_URL": ""})
    return lambda *words: runner.invoke(commands, ["player", *words])


def names_on_the_board(file):
    with closing(Database(url_of(file))) as db, db.read() as tx:
        deal = daily.on_day(tx, DANISH, DAY_PLAYED, NOON)
        return [entry.name for entry in leaderboard.top(tx, deal, limit=10)]


def test_find_takes_part_of_a_name_in_any_case(player):
    assert player("find", "SØR").output == "1\tSøren\n"
    assert player("find", "rude", "name").output == "3\tRude Name\t(hidden)\t(put out)\n"
    assert "No player's name holds “Zed”" in str(player("find", "Zed").exception)


def test_hide_and_show_change_the_board(player, sample_file):
    assert player("hide", "1").output == "Søren is hidden from the leaderboards.\n"
    assert names_on_the_board(sample_file) == ["Ada"]
    assert player("show", "1").output == "Søren is shown on the leaderboards.\n"
    assert names_on_the_board(sample_file) == ["Søren", "Ada"]


def test_reset_name_gives_a_generated_one(player, sample_file):
    output = player("reset-name", "2").output
    soren, renamed = names_on_the_board(sample_file)
    assert output == f"Ada is now {renamed}.\n"
    assert soren == "Søren"
    assert isinstance(renamed, GeneratedName)
    assert renamed != "Ada"


def test_a_terminal_is_told_what_a_link_does_and_shown_a_code_if_the_address_is_known(
    sample_file, monkeypatch, capsys
):
    monkeypatch.setenv("KABALE_DATABASE_URL", str(url_of(sample_file)))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    host.link(2)
    what_it_does, advice = capsys.readouterr().err.splitlines()
    assert what_it_does == "It signs one device in as Ada, and works for a day."
    assert "change the link to match" in advice

    monkeypatch.setenv("KABALE_BASE_URL", "https://example.org/kabale")
    host.host_link()
    link, told = capsys.readouterr()
    assert link.startswith("https://example.org/kabale/host/enter/")
    assert ("It works once, for 15 minutes." in told, "█" in told) == (True, True)


@pytest.mark.parametrize("command", ["link", "reset-name", "hide", "show", "put-out", "let-in"])
def test_an_unknown_id_is_refused(player, command):
    assert "There is no player 99" in str(player(command, "99").exception)


def test_a_database_in_an_older_format_is_not_touched(player, add_migration):
    add_migration("\n    pass")
    assert "not ready for this release" in str(player("hide", "1").exception)


def test_a_missing_database_is_not_created(player, sample_file):
    sample_file.unlink()
    assert f"Cannot find the database {sample_file}" in str(player("find", "Ada").exception)
    assert not sample_file.exists()
