"""Stylesheets, scripts and pictures."""

import pytest

from tests.support.pages import select

pytestmark = pytest.mark.site(shared=True)


@pytest.fixture
def script(client):
    return select(client.get("/deal/glenwood/1"), "script[src*=htmx]")[0].attributes["src"]


def test_a_file_is_compressed_and_kept_for_a_year_under_its_hash(client, script):
    headers = client.get(script).headers
    assert headers["cache-control"] == "public, max-age=31536000, immutable"
    assert headers["content-encoding"] == "gzip"
    assert headers["content-type"].startswith("text/javascript")


def test_a_page_from_another_release_gets_the_file_but_may_not_keep_it(client, script):
    reply = client.get("/static/older/" + script.split("/", 3)[3])
    assert (reply.text, reply.headers["cache-control"]) == (client.get(script).text, "no-cache")


def test_stylesheets_are_joined_in_the_order_asked_for(client):
    reply = client.get("/static/any/joined/table,base.css")
    assert reply.headers["content-type"].startswith("text/css")
    assert reply.text.index(".table-page") < reply.text.index("@font-face")
    assert "/*" not in reply.text


@pytest.mark.parametrize(
    "name",
    [
        *("css/missing.css", "%2E%2E/pyproject.toml", "css"),
        *("joined/base,missing.css", "joined/base,base.css"),
    ],
)
def test_nothing_else_is_served(client, name):
    assert client.get(f"/static/any/{name}").status_code == 404


def test_the_manifests_icons_exist(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    for address in "/favicon.ico", *(icon["src"] for icon in icons):
        assert client.get(address).content.startswith(b"\x89PNG")
