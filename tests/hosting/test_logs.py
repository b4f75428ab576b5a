"""What the server writes to its log, and what it never does."""

import pytest

from tests.support.clients import act, browser, start_game
from tests.support.cookies import token_of
from tests.support.files import sql
from tests.support.me import new_code
from tests.support.servers import serving


def test_the_log_holds_no_token_code_or_address_even_when_requests_fail(tmp_path):
    def sign_in(code):
        return laptop.post("/api/v1/me/sign-in", json={"code": code}).status_code

    env = {"KABALE_TRUSTED_PROXIES": "192.0.2.99"}
    with serving(tmp_path, env) as server, browser(server) as phone, browser(server) as laptop:
        phone.headers["X-Forwarded-For"] = "192.0.2.1"
        state = start_game(phone)
        code = new_code(phone)
        assert (sign_in(code), sign_in(code[:-1])) == (200, 422)
        tokens = [token_of(phone), token_of(laptop)]
        hashes = [text for (text,) in sql(tmp_path / "kabale.db", "SELECT token_hash FROM devices")]

        # Now break the queries that handle secrets, so that there are failures to log.
        sql(tmp_path / "kabale.db", "ALTER TABLE devices RENAME TO mislaid")
        assert act(phone, state, "draw").status_code == 503
        assert sign_in(code) == 503
        server.stop()
        log = server.log

    assert "no such table: devices" in log
    assert "Ignoring forwarded headers from 127.0.0.1" in log
    assert len(hashes) >= 2
    secrets = [*tokens, *hashes, code[:9], code.replace("-", "")[:8], "192.0.2.1"]
    assert [secret for secret in secrets if secret in log] == []


@pytest.mark.site(trusted_proxies="127.0.0.2")
def test_ignored_forwarded_headers_are_warned_of_once(client, caplog):
    client.headers.update({"X-Forwarded-For": "127.0.0.3", "X-Forwarded-Proto": "https"})
    replies = [client.put("/api/v1/me", json={"name": "Ada"}) for _ in range(3)]
    assert "Secure" not in replies[0].headers["Set-Cookie"]
    assert caplog.text.count("KABALE_TRUSTED_PROXIES") == 1
