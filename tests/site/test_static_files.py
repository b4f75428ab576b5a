"""Stylesheets, scripts and pictures."""

import pytest

from app.web.common.assets import VERSION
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


def test_no_file_can_be_kept_under_the_hash_of_another_release(client, script):
    assert client.get(script.replace(VERSION, "0" * len(VERSION))).status_code == 404


def test_stylesheets_are_joined_in_the_order_asked_for(client):
    reply = client.get(f"/static/{VERSION}/joined/play.table,common.base.css")
    assert reply.headers["content-type"].startswith("text/css")
    assert reply.text.index(".table-page") < reply.text.index("@font-face")
    assert "/*" not in reply.text


@pytest.mark.parametrize(
    "name",
    [
        *("play/missing.css", "%2E%2E/pyproject.toml", "play"),
        *("joined/common.base,missing.css", "joined/common.base,common.base.css"),
    ],
)
def test_nothing_else_is_served(client, name):
    assert client.get(f"/static/{VERSION}/{name}").status_code == 404


def test_the_manifests_icons_exist(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    for address in "/favicon.ico", *(icon["src"] for icon in icons):
        assert client.get(address).content.startswith(b"\x89PNG")
