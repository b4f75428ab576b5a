"""Headers that are too large, malformed, endless or never finished."""

import socket
from contextlib import closing, suppress
from http.client import HTTPResponse
from urllib.parse import urlsplit

import pytest

from app.web.site import connections, guards
from tests.support.pages import is_helpful_page
from tests.support.playing import error, message, start

pytestmark = pytest.mark.site(shared=True)

ROBOTS = b"GET /robots.txt HTTP/1.1\r\n\r\n"
CHUNKED = b"POST /api/v1/games HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"


@pytest.fixture
def line(site):
    with socket.create_connection(("127.0.0.1", urlsplit(site.url).port), timeout=60) as line:
        yield line


def status_on(line):
    with closing(HTTPResponse(line)) as reply:
        reply.begin()
        reply.read()
        return reply.status


@pytest.mark.parametrize("sizes", [[33_000], [1000] * 33, [5_000_000]], ids=len)
def test_headers_past_the_limit_are_refused_by_name(site, sizes):
    headers = {f"X-Filler-{number}": "a" * size for number, size in enumerate(sizes)}
    reply = site.client().get("/api/v1/games/1", headers=headers)
    assert error(reply) == (431, "headers_too_large")
    assert "32 KiB" in message(reply)


def test_headers_within_the_limit_are_taken_however_many_requests_share_a_connection(client):
    for _ in range(10):
        assert client.get("/robots.txt", headers={"X-Filler": "a" * 32_000}).status_code == 200


def test_a_browser_with_too_many_cookies_gets_a_page(client):
    reply = client.get("/", headers={"Cookie": "other=" + "a" * 40_000})
    assert (reply.status_code, is_helpful_page(reply)) == (431, True)


@pytest.mark.parametrize("start", [b"GET /", b"GET / HTTP/1.1\r\nX-Filler: "])
def test_a_head_is_refused_before_it_ends(line, start):
    line.sendall(start + b"a" * 2 * connections.MOST_UNFINISHED_BYTES)
    assert status_on(line) == 431


def test_a_later_request_on_a_connection_is_refused_alike(line):
    line.sendall(ROBOTS)
    assert status_on(line) == 200
    line.sendall(b"GET /" + b"a" * 2 * connections.MOST_UNFINISHED_BYTES)
    assert status_on(line) == 431


def test_a_head_that_has_come_stops_its_timer(site, monkeypatch):
    timers, hang_up_in = [], connections.BoundedProtocol._hang_up_in

    def noting_the_timer(protocol, seconds):
        hang_up_in(protocol, seconds)
        timers.append(protocol._hang_up)

    monkeypatch.setattr(connections.BoundedProtocol, "_hang_up_in", noting_the_timer)
    with socket.create_connection(("127.0.0.1", urlsplit(site.url).port), timeout=60) as line:
        line.sendall(ROBOTS)
        assert (status_on(line), timers[0].cancelled()) == (200, True)


def test_the_time_for_a_head_does_not_run_while_its_request_is_answered(line, monkeypatch):
    line.sendall(ROBOTS)
    assert status_on(line) == 200
    monkeypatch.setattr(connections, "SECONDS_FOR_HEADERS", 0)
    line.sendall(b"GET /healthz HTTP/1.1\r\n\r\n")
    assert status_on(line) == 200


def test_endless_trailers_end_the_connection(line):
    # The system may take all of this into its buffers, and report the end only to a reader.
    with suppress(ConnectionError):
        line.sendall(CHUNKED + b"0\r\n" + b"X-Filler: a\r\n" * 80_000)
        assert line.recv(1) == b""


def test_a_trailer_is_not_taken_for_a_header(line):
    body = b'{"game": "glenwood", "seed": "1"}'
    trailer = b"Sec-Fetch-Site: cross-site\r\n"
    line.sendall(CHUNKED + b"%x\r\n%s\r\n0\r\n%s\r\n" % (len(body), body, trailer))
    assert status_on(line) == 201


@pytest.mark.parametrize("answered_before", [False, True])
def test_a_client_that_stops_in_its_headers_is_hung_up_on(site, monkeypatch, answered_before):
    monkeypatch.setattr(connections, "SECONDS_FOR_HEADERS", 0.3)
    with socket.create_connection(("127.0.0.1", urlsplit(site.url).port), timeout=60) as line:
        if answered_before:
            line.sendall(ROBOTS)
            assert status_on(line) == 200
        line.sendall(b"GET / HT")
        assert line.recv(1) == b""


def test_a_client_that_stops_in_its_body_is_told_so(line, monkeypatch):
    monkeypatch.setattr(guards, "SECONDS_FOR_BODY", 0.05)
    line.sendall(CHUNKED + b"1\r\n{\r\n")
    assert status_on(line) == 408


@pytest.mark.parametrize(
    "host", ["[", "[zz]", "a]", "a:0", "a:99999", "a:b", "a/b", "a@b", "a b", "<b>"]
)
def test_a_malformed_host_is_a_bad_request(client, host):
    headers = {"Host": host, "Origin": "http://example.org"}
    assert error(client.post("/api/v1/games", json={}, headers=headers)) == (400, "bad_request")
    page = client.get("/", headers=headers)
    assert (page.status_code, is_helpful_page(page)) == (400, True)


@pytest.mark.parametrize("host", ["[::1]:8000", "kabale_web", "Pi.local.", "192.0.2.1:80"])
def test_any_real_host_is_taken(site, host):
    assert start(site.client(headers={"Host": host, "Origin": f"http://{host}"})).id
