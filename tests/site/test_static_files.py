"""Stylesheets, scripts and pictures."""

import pytest

from app.folders import STATIC
from app.web.common.assets import NEEDED, VERSION, without_comments
from tests.support.pages import select

pytestmark = pytest.mark.site(shared=True)


@pytest.fixture
def script(client):
    return select(client.get("/deal/glenwood/1"), "script[src*=htmx]")[0].attributes["src"]


def test_a_file_is_compressed_and_kept_for_a_year_under_its_hash(client, script):
    headers = client.get(script, headers={"Accept-Encoding": "gzip"}).headers
    assert headers["cache-control"] == "public, max-age=31536000, immutable"
    assert headers["content-encoding"] == "gzip"
    assert headers["content-type"].startswith("text/javascript")
    assert headers["x-content-type-options"] == "nosniff"
    assert "etag" not in headers


@pytest.mark.parametrize("address", ["/offline-worker.js", "/favicon.ico"])
def test_a_file_with_no_hash_is_asked_for_again(client, address):
    assert client.get(address).headers["cache-control"] == "no-cache"


def test_our_own_scripts_lose_their_comments_and_a_library_is_left_as_it_is(client, script):
    assert client.get(script).content == (STATIC / "vendor/htmx/htmx.min.js").read_bytes()
    sent = client.get(f"/static/{VERSION}/common/share.js").content
    assert 0 < len(sent) < (STATIC / "common/share.js").stat().st_size


def test_crawlers_are_kept_from_what_is_private_or_endless(client):
    lines = client.get("/robots.txt").text.splitlines()
    assert lines == [
        "User-agent: *",
        "Disallow: /game/",
        "Disallow: /replay/",
        "Disallow: /puzzles",
    ]


def test_no_file_can_be_kept_under_the_hash_of_another_release(client, script):
    assert client.get(script.replace(VERSION, "0" * len(VERSION))).status_code == 404


def test_stylesheets_are_joined_in_the_order_asked_for(client):
    reply = client.get(f"/static/{VERSION}/joined/play.table,common.base.css")
    assert reply.headers["content-type"].startswith("text/css")
    assert reply.text.index(".table-page") < reply.text.index("@font-face")
    assert "/*" not in reply.text


def test_a_browser_gets_either_the_plain_stylesheet_or_all_the_others():
    assert without_comments("common/base.css").startswith(f"@supports {NEEDED}{{")
    assert without_comments("common/plain.css").startswith(f"@supports not ({NEEDED}){{")


@pytest.mark.parametrize(
    "name",
    [
        *("play/missing.css", "%2E%2E/pyproject.toml", "play"),
        *("joined/common.base,missing.css", "joined/common.base,common.base.css"),
    ],
)
def test_nothing_else_is_served(client, name):
    assert client.get(f"/static/{VERSION}/{name}").status_code == 404


def test_the_manifest_describes_an_app_whose_icons_exist(client):
    app = client.get("/manifest.webmanifest").json()
    assert (app["start_url"], app["scope"], app["display"]) == ("/", "/", "standalone")
    assert [icon["sizes"] for icon in app["icons"]] == ["192x192", "512x512"]
    for address in "/favicon.ico", *(icon["src"] for icon in app["icons"]):
        assert client.get(address).content.startswith(b"\x89PNG")
