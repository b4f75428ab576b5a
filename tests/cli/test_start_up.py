"""What stops start-up says why in one line."""

import os
import re
import signal
import socket
import sqlite3
import sys
import tomllib
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from platformdirs import user_data_path

from app.cli import main
from app.errors import HostError
from app.settings import Settings, load_settings
from app.store.sqlite_file import make_writable_folder
from tests.support.files import contents, invoke, only_line, url_of
from tests.support.servers import kabale

HOSTING_PAGE = Path(__file__).parents[2] / "docs" / "hosting" / "running.md"


def test_the_documented_settings_are_the_real_ones():
    documented = re.findall(r"^\| `(KABALE_\w+)` \|", HOSTING_PAGE.read_text(), re.MULTILINE)
    assert documented == [f"KABALE_{name.upper()}" for name in Settings.model_fields]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("KABALE_DATA_DIR", "~no-such-user/kabale"),
        ("KABALE_DATABASE_URL", "mysql://kabale:hunter2@127.0.0.1/kabale"),
        ("KABALE_DATABASE_URL", "postgresql://kabale:hunter2@127.0.0.1:port/kabale"),
        ("KABALE_DATABASE_URL", "sqlite://"),
        ("KABALE_DATABASE_URL", "sqlite:///:memory:"),
        ("KABALE_DATABASE_URL", "sqlite://data/kabale.db"),
        ("KABALE_DATABASE_URL", "sqlite://kabale@/kabale.db"),
        ("KABALE_DATABASE_URL", "sqlite://:hunter2@/kabale.db"),
        ("KABALE_DATABASE_URL", "sqlite://:5432/kabale.db"),
        ("KABALE_DATABASE_URL", "sqlite:///kabale.db?timeout=x"),
        ("KABALE_DATABASE_URL", "sqlite:///kabale.db?timeout=1&timeout=2"),
        ("KABALE_DATABASE_URL", "sqlite:///file:kabale.db?mode=ro&uri=true"),
        ("KABALE_DATABASE_URL", "sqlite:///kabale%00.db"),
        ("KABALE_DATABASE_URL", "postgresql://kabale:hunter2@127.0.0.1/kabale?autocommit=1"),
        ("KABALE_DATABASE_URL", "postgresql://kabale:hunter2@127.0.0.1/kabale?port=x"),
        ("KABALE_DATABASE_URL", "postgresql://127.0.0.1/k?password=hunter2&password=hunter2"),
        ("KABALE_DATABASE_URL", "postgresql://kabale:hunter2@127.0..1/kabale"),
        ("KABALE_BASE_URL", "example.org/kabale"),
        ("KABALE_BASE_URL", "https://example.org:port"),
        ("KABALE_BASE_URL", "https://example.org/?kabale"),
        ("KABALE_TRUSTED_PROXIES", "10.0.0.1, the-proxy"),
        ("KABALE_TIMEZONE", "Europe/Atlantis"),
        ("KABALE_TIMEZONE", "Europe"),
        ("KABALE_RATE_LIMIT", "sometimes"),
        ("KABALE_PRUNE_DAYS", "-1"),
        ("KABALE_BACKUPS", "weekly"),
        ("KABALE_BACKUPS", "-1"),
    ],
)
def test_a_bad_setting_is_named_in_one_line_without_a_password(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(HostError, match=rf"\A{name} is not valid: .+\Z") as refusal:
        load_settings()
    assert "hunter2" not in str(refusal.value)


def test_a_missing_driver_is_named_with_its_cure(monkeypatch):
    monkeypatch.setattr("app.store.urls.find_spec", lambda _name: None)
    with pytest.raises(ValueError, match="pip install"):
        Settings(database_url="postgresql:///kabale")


def test_stray_spaces_in_settings_do_no_harm(monkeypatch):
    monkeypatch.setenv("KABALE_DATA_DIR", " ")
    monkeypatch.setenv("KABALE_BASE_URL", " HTTPS://Example.org/kabale/ ")
    monkeypatch.setenv("KABALE_RATE_LIMIT", "OFF ")
    settings = load_settings()
    assert settings.data_dir == user_data_path("kabale", appauthor=False)
    assert (settings.base_url, settings.rate_limit) == ("https://example.org/kabale", False)


def test_the_defaults_are_the_documented_ones():
    usual = Settings(data_dir="~/kabale", database_url=None)
    assert usual.database.database == str(Path.home() / "kabale" / "kabale.db")
    assert (usual.timezone.key, usual.rate_limit) == ("UTC", True)
    assert (usual.prune_days, usual.backups, usual.trusted_proxies) == (
        90,
        7,
        "127.0.0.0/8,::1/128",
    )


@pytest.mark.parametrize(
    ("typed", "kept"), [("*", "*"), ("192.0.2.7/24, 192.0.2.1", "192.0.2.0/24,192.0.2.1/32")]
)
def test_trusted_proxies_are_everyone_or_some_networks(typed, kept):
    assert Settings(trusted_proxies=typed).trusted_proxies == kept


def test_a_database_url_keeps_the_options_that_work():
    pasted = Settings(database_url="sqlite:///kabale.db?timeout=30&check_same_thread=False")
    assert pasted.database.database == "kabale.db"
    url = Settings(database_url="postgres:///kabale?host=/run/postgresql&sslmode=require").database
    assert (url.query["host"], url.query["sslmode"]) == ("/run/postgresql", "require")
    url = Settings(database_url="postgres:///kabale?host=/run/a&host=/run/b").database
    assert url.query["host"] == ("/run/a", "/run/b")


@pytest.mark.parametrize(
    "words", ["serve --port 0", "player find Ada", "backup b.db", "transfer sqlite:///b.db"]
)
def test_an_old_sqlite_is_refused_before_anything_is_written(sample_file, monkeypatch, words):
    monkeypatch.chdir(sample_file.parent)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    before = contents(sample_file.parent)
    done = invoke(url_of(sample_file), *words.split())
    assert "needs SQLite 3.35 or later, and this Python has 3.34.1." in str(done.exception)
    assert contents(sample_file.parent) == before


def test_start_up_tells_of_an_upgrade_and_of_the_public_address(
    sample_file, add_migration, monkeypatch
):
    add_migration("\n    pass")
    monkeypatch.setenv("KABALE_BASE_URL", "https://example.org/kabale")
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(sys.modules["app.cli.serve"], "run", lambda *_: None)
    # The sample has a host, so there is no line on becoming one.
    upgrade, address, _data = invoke(url_of(sample_file), "serve", "--port", 0).output.splitlines()
    (copy,) = sample_file.parent.glob("kabale-format-*")
    assert upgrade.endswith(f"It was first copied to {copy}")
    assert address.endswith(", for visitors to https://example.org/kabale")


def test_a_data_folder_is_made_private_or_the_obstacle_is_named(tmp_path):
    make_writable_folder(tmp_path / "data" / "kabale.db")
    assert (tmp_path / "data").stat().st_mode & 0o777 == 0o700
    (tmp_path / "letter").touch()
    with pytest.raises(HostError, match=r"Cannot make the data folder .*letter: File exists"):
        make_writable_folder(tmp_path / "letter" / "kabale.db")


def test_the_version_is_the_projects(tmp_path):
    project = tomllib.loads((HOSTING_PAGE.parents[2] / "pyproject.toml").read_text())["project"]
    assert kabale(tmp_path, "--version").stdout == f"kabale {project['version']}\n"


def test_help_is_about_every_command_and_not_only_serve(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["kabale", "--help"])
    monkeypatch.setattr("app.cli.commands.rich_markup_mode", None)
    with pytest.raises(SystemExit, match="0"):
        main()
    assert "begin-afresh" in capsys.readouterr().out


def test_the_bare_command_stops_at_a_bad_setting(tmp_path):
    done = kabale(tmp_path, env={"KABALE_TIMEZONE": "Europe/Atlantis"})
    assert only_line(done).startswith("KABALE_TIMEZONE is not valid")


def test_a_busy_port_is_named_before_the_database_is_touched(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in only_line(kabale(tmp_path, "--port", port))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("locked", ["the folder", "the file"])
def test_another_users_data_names_the_folder_the_user_and_the_cure(locked):
    is_root = os.geteuid() == 0
    user = 12345 if is_root else os.getuid()
    # Not `tmp_path`, which only its owner can reach.
    with TemporaryDirectory() as folder:
        (file := Path(folder, "kabale.db")).touch()
        for path in Path(folder), file:
            os.chown(path, user, -1)
        (Path(folder) if locked == "the folder" else file).chmod(0o555)
        # Root may write where it likes, but it is the real user whose rights are asked about.
        as_that_user = partial(os.setreuid, user, -1) if is_root else None
        line = only_line(kabale(folder, "serve", "--port", 0, before=as_that_user))
    assert f"User {user} cannot write to the data folder {folder}" in line
    assert f"chown -R {user} {folder}" in line


def test_a_file_that_is_no_database_is_named_and_kept(sample_file):
    sample_file.write_text("A shopping list, saved under the wrong name.")
    line = only_line(kabale(sample_file.parent, "serve", "--port", 0))
    assert f"{sample_file}: file is not a database" in line
    assert sample_file.read_text().startswith("A shopping list")


def test_an_unreachable_database_is_named_without_its_password(tmp_path):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{not_listening.getsockname()[1]}/kabale"
        env = {"KABALE_DATABASE_URL": f"postgres://kabale:hunter2@{place}"}
        line = only_line(kabale(tmp_path, "serve", "--port", 0, env=env))
    assert f"Cannot use the database postgresql://kabale@{place}" in line
    assert "hunter2" not in line
