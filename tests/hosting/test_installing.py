"""Its wheel unpacked into a clean environment, `kabale` serves a game from any folder."""

import subprocess
import tomllib
import venv
from importlib.metadata import PathDistribution, distribution
from pathlib import Path
from zipfile import Path as ZipPath
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.tags import platform_tags
from packaging.utils import canonicalize_name
from selectolax.lexbor import LexborHTMLParser

from tests.support.clients import DANISH, browser
from tests.support.programs import require
from tests.support.servers import serving
from tools.build_kernel import CHECKOUT, LIBRARY

# What the script that pip makes for the command does.
START = (
    "from importlib.metadata import distribution;"
    " distribution('kabale').entry_points['kabale'].load()()"
)


def run(*words):
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    # make has compiled the kernel by the same function, and doing so again would take seconds.
    compiler = folder / "cc"
    compiler.write_text(f'#!/bin/sh\nfor last; do :; done; cp "{CHECKOUT / LIBRARY}" "$last"\n')
    compiler.chmod(0o755)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CC", str(compiler))
        return Path(
            *WheelBuilder(str(CHECKOUT)).build(directory=str(folder), versions=["standard"])
        )


def test_no_lower_bound_admits_an_older_version_than_the_tested_one():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    lines = (CHECKOUT / "requirements.txt").read_text().splitlines()
    pins = [line.split("==") for line in lines if "==" in line]
    tested = {canonicalize_name(name): version for name, version in pins}
    needs = map(Requirement, project["dependencies"] + project["optional-dependencies"]["postgres"])
    bounds = {canonicalize_name(need.name): str(need.specifier) for need in needs}
    assert bounds == {name: f">={tested[name]}" for name in bounds}


def test_git_knows_every_file_of_the_wheel_so_a_clone_installs_the_same(wheel):
    git = require("git", package="git")
    if not (CHECKOUT / ".git").exists():
        pytest.skip("This copy of the source is not a git checkout")
    tracked = run(git, "-C", CHECKOUT, "ls-files").splitlines()
    # The wheel holds templates, static files and migrations inside the package.
    expected = {*tracked, *(f"app/{name}" for name in tracked)}
    with ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert "app/templates/common/base.html" in packed
    assert packed - expected == {"app/solver/kernel/kernel.ctypes.so"}


def test_a_wheel_is_for_one_platform_and_any_python(wheel):
    *_, python, abi, platform = wheel.stem.split("-")
    assert (python, abi) == ("py3", "none")
    assert platform in platform_tags()


def needed_by(package, extras=()):
    """The installed packages that this one declares, and those that they declare in turn."""
    for need in map(Requirement, package.requires or ()):
        if not need.marker or any(need.marker.evaluate({"extra": e}) for e in ("", *extras)):
            yield (needed := distribution(need.name))
            yield from needed_by(needed, need.extras)


def link_dependencies(wheel, site_packages):
    """Much quicker than fetching them again, and one that is not declared is still missing."""
    (metadata,) = (path for path in ZipPath(wheel).iterdir() if path.name.endswith(".dist-info"))
    for package in {need.name: need for need in needed_by(PathDistribution(metadata))}.values():
        for name in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            (site_packages / name).symlink_to(package.locate_file(name))


def test_an_install_serves_a_game(tmp_path, wheel):
    venv.create(tmp_path / "venv", symlinks=True)
    site_packages = next(tmp_path.glob("venv/lib/*/site-packages"))
    link_dependencies(wheel, site_packages)
    with ZipFile(wheel) as archive:
        archive.extractall(site_packages)

    command = [tmp_path / "venv" / "bin" / "python", "-c", START]
    env = {"PYTHONPATH": "", "KABALE_DATABASE_URL": f"sqlite:///{tmp_path}/data/new.db"}
    with (
        serving(tmp_path / "data", env, command=command) as server,
        browser(server) as client,
    ):
        client.follow_redirects, client.headers["Accept-Language"] = True, "da"
        page = client.post(f"/deal/{DANISH}/1", data={"action": "draw"}).raise_for_status()
        html = LexborHTMLParser(page.text)
        assert html.css_first("[data-step]").attributes["data-step"] == "1"
        assert "Fortryd" in html.text()
        assets = [node.attributes["src"] for node in html.css("script[src]")]
        assert {client.get(asset).status_code for asset in assets} == {200}

        game_id = page.url.path.removeprefix("/game/")
        assert client.post(f"/api/v1/games/{game_id}/analysis").json()["verdict"] != "unknown"
