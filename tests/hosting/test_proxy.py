"""Behind a real nginx with TLS, under /kabale, set up as docs/hosting.md says."""

import re
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.hosting.clients import DANISH
from tests.programs import require
from tests.servers import PATIENCE_SECONDS, free_port, serving, wait_for

HOSTING_PAGE = Path(__file__).parents[2] / "docs" / "hosting.md"
ADDRESS_ATTRIBUTES = ("href", "src", "action", "formaction", "hx-post", "hx-get")

NGINX_CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate certificate.pem;
        ssl_certificate_key key.pem;
        {location}
    }}
}}
"""


@contextmanager
def nginx(folder, port, upstream):
    program = require("nginx", package="nginx-light", also_in=["/usr/sbin"])
    subprocess.run(
        [
            require("openssl", package="openssl"),
            *("req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.0.0.1"),
            *("-addext", "subjectAltName=IP:127.0.0.1"),
            *("-keyout", "key.pem", "-out", "certificate.pem"),
        ],
        cwd=folder,
        capture_output=True,
        check=True,
    )
    documented = re.search(r"```nginx\n(.*?)```", HOSTING_PAGE.read_text(), re.DOTALL)[1]
    location = documented.replace("http://127.0.0.1:8000", upstream)
    assert location != documented
    (folder / "nginx.conf").write_text(NGINX_CONFIG.format(port=port, location=location))
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:

        def is_listening():
            assert process.poll() is None, "nginx stopped"
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            wait_for(is_listening, "nginx")
            yield ssl.create_default_context(cafile=folder / "certificate.pem")
        finally:
            process.terminate()


def addresses_in(page):
    for node in LexborHTMLParser(page.text).css("*"):
        for name in ADDRESS_ATTRIBUTES:
            if address := node.attributes.get(name):
                yield name, str(page.url.join(address).copy_with(fragment=None))


# With a slash after the upstream's address, nginx strips the prefix.
@pytest.mark.parametrize("slash", ["", "/"], ids=["prefix passed on", "prefix stripped"])
def test_every_address_keeps_the_prefix_and_the_scheme(tmp_path, slash):
    port = free_port()
    origin = f"https://127.0.0.1:{port}"
    site = f"{origin}/kabale"
    with (
        serving(tmp_path / "data", {"KABALE_BASE_URL": site}) as server,
        nginx(tmp_path, port, server.url + slash) as trust,
        httpx.Client(
            verify=trust, headers={"Origin": origin}, timeout=PATIENCE_SECONDS, trust_env=False
        ) as client,
    ):
        new = client.post(f"{site}/new", data={"game": DANISH, "seed": "1"})
        share_link = str(new.next_request.url)
        assert share_link == f"{site}/deal/{DANISH}/1"

        htmx = {"HX-Request": "true"}
        first = client.post(share_link, data={"action": "draw"}, headers=htmx)
        assert {"Path=/kabale", "Secure", "HttpOnly"} <= set(
            first.headers["Set-Cookie"].split("; ")
        )
        game = origin + first.headers["HX-Replace-Url"]
        assert game.startswith(f"{site}/game/")

        second = client.post(f"{game}/actions", data={"step": 1, "action": "draw"})
        assert second.next_request.url == game
        assert share_link in client.get(game).text
        preview = LexborHTMLParser(client.get(share_link).text)
        assert preview.css_first("[property='og:url']").attributes["content"] == share_link
        image = preview.css_first("[property='og:image']").attributes["content"]

        attempt = client.post(f"{site}/daily/{DANISH}").next_request.url
        paths = ("", "/", "/new", "/me", "/stats", f"/daily/{DANISH}", f"/rules/{DANISH}")
        pages = [
            client.get(address, follow_redirects=True).raise_for_status()
            for address in (share_link, game, attempt, *(site + path for path in paths))
        ]
        found = {("src", image)}.union(*map(addresses_in, [first, *pages]))
        assert [address for _, address in found if not address.startswith(f"{site}/")] == []

        fetched = {
            address: client.get(address) for name, address in found if name in ("href", "src")
        }
        assert [address for address, reply in fetched.items() if reply.is_error] == []
        in_styles = [
            reply.url.join(path)
            for reply in fetched.values()
            if reply.url.path.endswith(".css")
            for path in re.findall(r"""url\(["']?([^"'#)]+)""", reply.text)
        ]
        assert {client.get(address).status_code for address in in_styles} == {200}
        assert "KABALE_TRUSTED_PROXIES" not in server.log
