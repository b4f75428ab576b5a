"""What the site makes of a request: its cookies, who is let in, and where it may lead back to."""

import pytest
from fastapi import Request
from sqlalchemy import exc

from app.web.common import cookies
from app.web.common.browser import Browser
from app.web.site.application import urls_under
from tests.host.hosting import make_private, new_host
from tests.support.pages import text

pytestmark = pytest.mark.site(shared=True)


def browser_at(site, path, method="GET", scheme="http", **headers):
    sent = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    request = {"method": method, "scheme": scheme, "path": path, "query_string": b""}
    return Browser(Request({"type": "http", "app": site.app, "headers": sent, **request}))


@pytest.mark.parametrize(
    ("scheme", "host", "name"),
    [("http", "a", "kabale-80"), ("https", "a", "kabale-443"), ("https", "a:81", "kabale-81")],
)
def test_a_cookie_is_named_by_the_port_even_if_that_goes_unsaid(site, scheme, host, name):
    jar = browser_at(site, "/", scheme=scheme, host=host).jar
    jar.set(cookies.PLAYER, "token")
    assert jar.outgoing[cookies.PLAYER].startswith(f"{name}=token;")


def test_the_sites_own_tokens_come_first_and_only_so_many_are_tried(site):
    others = "; ".join(f"kabale-{port}=t{port}" for port in range(1000, 1040))
    sent = f"{others}; kabale-80=own; kabale_handover-80=new"
    tokens = browser_at(site, "/", cookie=sent).jar.tokens()
    assert (tokens[:3], len(tokens)) == (["new", "own", "t1000"], 32)


@pytest.mark.parametrize(
    ("path", "sent", "is_kept"),
    [
        ("/stats", {}, True),
        ("/stats", {"sec_fetch_dest": "document"}, True),
        ("/stats", {"sec_fetch_dest": "image"}, False),
        ("/stats", {"hx_request": "true"}, False),
        ("/stats", {"method": "POST"}, False),
        *((path, {}, False) for path in ("/", "/me", "/a.png")),
        *((f"{secret}/token", {}, False) for secret in ("/enter", "/host/enter", "/welcome")),
    ],
)
def test_only_an_ordinary_page_that_a_person_opened_is_kept_for_later(site, path, sent, is_kept):
    browser = browser_at(site, path, **sent)
    browser.keep_destination()
    assert (cookies.DESTINATION in browser.jar.outgoing) == is_kept


@pytest.mark.parametrize(("kept", "page"), [("/stats", "/stats"), ("//example.org", None)])
def test_a_kept_page_is_used_once_and_only_if_it_is_ours(site, kept, page):
    browser = browser_at(site, "/", cookie=f"kabale_destination-80={kept}")
    assert browser.take_destination() == page
    assert "Max-Age=0;" in browser.jar.outgoing[cookies.DESTINATION]


@pytest.mark.parametrize(
    ("path", "marked"),
    [
        *((path, "Play") for path in ("/games", "/new")),
        *((path, "Daily") for path in ("/daily/glenwood", "/standings/glenwood")),
        ("/rules/glenwood", "Learn"),
        *((path, "Friends") for path in ("/challenges", "/clubs", "/tournament")),
        *((path, "You") for path in ("/me", "/stats", "/unfinished")),
    ],
)
def test_the_navigation_marks_the_part_of_the_site_that_a_page_is_in(client, path, marked):
    assert text(client.get(path), ".site-nav [aria-current=true]") == marked


@pytest.mark.site
def test_a_made_up_hosts_cookie_opens_no_private_site(site, client):
    make_private(new_host(site))
    client.cookies.set(f"{cookies.HOST}-{client.base_url.port}", "made-up")
    assert client.get("/").status_code == 403


@pytest.mark.site
def test_a_site_that_has_never_read_whether_it_is_private_shows_nothing(client, monkeypatch):
    def fail(*_arguments):
        raise exc.TimeoutError

    monkeypatch.setattr("app.host.site.admitted", fail)
    assert client.get("/rules/glenwood").status_code == 503


def test_under_a_prefix_only_what_lies_below_it_is_ours():
    url = urls_under("/kabale")
    addresses = "/kabale/", "/kabale/me?a=b", "/me", "/kabale2/me", "/kabale/../me", "/kabale//me"
    assert list(filter(url.is_within_site, addresses)) == ["/kabale/", "/kabale/me?a=b"]
