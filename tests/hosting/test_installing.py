"""Installed by pip into a clean environment, `kabale` serves a game from any folder."""

import subprocess
import sys
import tomllib
import venv
from importlib.metadata import PathDistribution, distribution
from pathlib import Path
from zipfile import Path as ZipPath
from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement
from packaging.tags import platform_tags
from packaging.utils import canonicalize_name
from selectolax.lexbor import LexborHTMLParser

from tests.support.clients import DANISH, browser
from tests.support.programs import require
from tests.support.servers import serving

CHECKOUT = Path(__file__).parents[2]
PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")


def run(*words):
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(*PIP, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", folder, CHECKOUT)
    return next(folder.glob("kabale-*.whl"))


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
    scripts = tmp_path / "venv" / "bin"
    link_dependencies(wheel, next(tmp_path.glob("venv/lib/*/site-packages")))
    run(*PIP, "--python", scripts / "python", "install", "--no-index", "--no-compile", wheel)

    env = {"PYTHONPATH": ""}
    with (
        serving(tmp_path / "data", env, command=[scripts / "kabale"], first_start=True) as server,
        browser(server) as client,
    ):
        client.follow_redirects = True
        page = client.post(f"/deal/{DANISH}/1", data={"action": "draw"}).raise_for_status()
        html = LexborHTMLParser(page.text)
        assert html.css_first("[data-step]").attributes["data-step"] == "1"
        assets = [node.attributes["src"] for node in html.css("script[src]")]
        assert {client.get(asset).status_code for asset in assets} == {200}

        game_id = page.url.path.removeprefix("/game/")
        assert client.post(f"/api/v1/games/{game_id}/analysis").json()["verdict"] != "unknown"
        danish = client.get("/", headers={"Accept-Language": "da"})
        assert LexborHTMLParser(danish.text).css_first("html").attributes["lang"] == "da"
