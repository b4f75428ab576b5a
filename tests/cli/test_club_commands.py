"""`kabale club`, beside a running site."""

import pytest
from typer.testing import CliRunner

from app.cli import commands
from tests.support.clubs import Club, standings
from tests.support.playing import named, start_daily


@pytest.fixture
def command(site):
    url = site.settings.database.render_as_string(hide_password=False)
    runner = CliRunner(env={"KABALE_DATABASE_URL": url})
    return lambda *words: runner.invoke(commands, ["club", *words])


def test_find_takes_part_of_a_name_or_a_link(site, command):
    assert str(command("find").exception) == "There are no clubs."
    club = Club(site.client(), "Søndags Klubben").admit(site.client())
    office = Club(site.client(), "Office")
    for words in ["SØNDAGS", "klub"], [club.link], [site.url + club.page]:
        assert command("find", *words).output == f"{club.id}\tSøndags Klubben\t2 members\n"
    assert sorted(command("find").output.splitlines(), key=len) == [
        f"{office.id}\tOffice\t1 member",
        f"{club.id}\tSøndags Klubben\t2 members",
    ]
    assert "No club matches “%”" in str(command("find", "%").exception)


def test_remove_closes_the_club_and_keeps_the_results(site, command):
    club = Club(ada := named(site, "Ada"))
    start_daily(ada).play("r1-f")
    assert command("remove", f" {club.id.upper()}").output == "The Hansens is removed.\n"
    assert ada.get(club.page).status_code == ada.get(club.link).status_code == 404
    assert len(standings(ada)) == 1
    assert f"There is no club {club.id}" in str(command("remove", club.id).exception)
