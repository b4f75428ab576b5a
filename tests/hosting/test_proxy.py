"""Behind a real nginx: with TLS under /kabale as the manual says, and as the replicas' one."""

import re
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.support.clients import DANISH
from tests.support.programs import require
from tests.support.servers import PATIENCE_SECONDS, free_port, wait_for
from tests.support.site import running_site

HOSTING_PAGE = Path(__file__).parents[2] / "docs" / "hosting" / "running.md"
REPLICAS_CONFIG = Path(__file__).parents[2] / "deploy" / "replicas.nginx.conf"
ADDRESS_ATTRIBUTES = ("href", "src", "action", "formaction", "hx-post", "hx-get")

NGINX_CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log access.log;
    error_log error.log;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    {servers}
}}
"""
TLS_SERVER = """
server {{
    listen 127.0.0.1:{port} ssl;
    ssl_certificate certificate.pem;
    ssl_certificate_key key.pem;
    {location}
}}
"""


@contextmanager
def documented_proxy(folder, port, upstream):
    subprocess.run(
        [
            require("openssl", package="openssl"),
            *("req", "-x509", "-nodes", "-subj", "/CN=127.0.0.1"),
            *("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"),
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
    with nginx(folder, port, TLS_SERVER.format(port=port, location=location)):
        yield ssl.create_default_context(cafile=folder / "certificate.pem")


@contextmanager
def nginx(folder, port, servers):
    program = require("nginx", package="nginx-light", also_in=["/usr/sbin"])
    (folder / "nginx.conf").write_text(NGINX_CONFIG.format(servers=servers))
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:

        def is_listening():
            assert process.poll() is None, "nginx stopped"
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            wait_for(is_listening, "nginx")
            yield
        finally:
            process.terminate()


def replicas_server(port, upstream, tls_proxy="127.0.0.1"):
    return (
        REPLICAS_CONFIG.read_text()
        .replace("${TLS_PROXY}", tls_proxy)
        .replace("listen 8000", f"listen 127.0.0.1:{port}")
        .replace("kabale:8000", upstream)
    )


def addresses_in(page):
    for node in LexborHTMLParser(page.text).css("*"):
        for name in ADDRESS_ATTRIBUTES:
            if address := node.attributes.get(name):
                yield name, str(page.url.join(address).copy_with(fragment=None))


# With a slash after the upstream's address, nginx strips the prefix.
@pytest.mark.parametrize("slash", ["", "/"], ids=["prefix passed on", "prefix stripped"])
def test_every_address_keeps_the_prefix_and_the_scheme(tmp_path, caplog, slash):
    port = free_port()
    origin = f"https://127.0.0.1:{port}"
    site = f"{origin}/kabale"
    with (
        running_site(data_dir=tmp_path / "data", base_url=site) as server,
        documented_proxy(tmp_path, port, server.url + slash) as trust,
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
        assert "KABALE_TRUSTED_PROXIES" not in caplog.text


def test_the_replicas_proxy_believes_the_tls_proxy_and_nobody_else(tmp_path):
    port, replica = free_port(), free_port()
    tls_proxy, visitor = "127.0.0.2", "127.0.0.3"
    servers = replicas_server(port, f"127.0.0.1:{replica}", tls_proxy)
    echo = 'return 200 "$http_x_forwarded_for $http_x_forwarded_proto";'
    servers += f"server {{ listen 127.0.0.1:{replica}; {echo} }}"

    def told_to_the_replica(peer, headers):
        with httpx.Client(
            transport=httpx.HTTPTransport(local_address=peer, verify=False)
        ) as client:
            return client.get(f"http://127.0.0.1:{port}", headers=headers).text

    # The first address is one that the visitor made up, and the proxy passed on.
    claims = {"X-Forwarded-For": "192.0.2.1, 198.51.100.7", "X-Forwarded-Proto": "https"}
    with nginx(tmp_path, port, servers):
        assert told_to_the_replica(tls_proxy, claims) == "198.51.100.7 https"
        assert told_to_the_replica(tls_proxy, {}) == f"{tls_proxy} http"
        assert told_to_the_replica(visitor, claims) == f"{visitor} http"


@pytest.mark.parametrize("proxy", ["the manual's", "the replicas'"])
def test_no_link_reaches_a_log_even_while_the_site_is_down(tmp_path, capfd, proxy):
    port = free_port()
    with socket.socket() as down:
        down.bind(("127.0.0.1", 0))
        upstream = f"127.0.0.1:{down.getsockname()[1]}"
        if proxy == "the manual's":
            scheme, running = "https", documented_proxy(tmp_path, port, f"http://{upstream}")
        else:
            scheme, running = "http", nginx(tmp_path, port, replicas_server(port, upstream))
        with running:
            link = f"{scheme}://127.0.0.1:{port}/kabale/join/secret"
            assert httpx.get(link, verify=False, trust_env=False).status_code == 502
    logs = [(tmp_path / name).read_text() for name in ("access.log", "error.log")]
    assert [log for log in (*logs, capfd.readouterr().err) if "secret" in log] == []


@pytest.mark.parametrize("name", ["compose.yaml", "compose.postgres.yaml"])
def test_compose_publishes_on_loopback_unless_told_otherwise(name):
    text = (HOSTING_PAGE.parents[2] / name).read_text()
    assert re.findall(r'- "(.*:\d+)"', text) == ["${KABALE_PUBLISH:-127.0.0.1:8000}:8000"]
