"""Schemathesis makes up requests from the API's own description."""

import subprocess

from tests.support.clients import DANISH, browser, start_game
from tests.support.cookies import token_of
from tests.support.servers import KABALE, PATIENCE_SECONDS, serving

# Most requests name things that exist, since a made-up id never gets past "not found".
# It would end the cookie with which the other calls reach the game.
SIGN_OUT = "/api/v1/me/sign-out"
CONFIG = """
[dictionaries.ids]
values = ["{id}"]

[dictionaries.games]
values = ["{game}"]

[dictionaries.days]
values = ["{day}"]

[parameters]
"body.game" = {{ dictionary = "games", probability = 0.8 }}
"path.id" = {{ dictionary = "ids", probability = 0.8 }}
"path.game" = {{ dictionary = "games", probability = 0.8 }}
"path.day" = {{ dictionary = "days", probability = 0.5 }}
"""


def test_no_generated_request_gives_a_server_error_or_an_undescribed_reply(tmp_path):
    with serving(tmp_path / "data", {"KABALE_RATE_LIMIT": "off"}) as server:
        with browser(server) as client:
            day = client.post(f"/api/v1/daily/{DANISH}").json()["daily"]
            config = CONFIG.format(id=start_game(client)["id"], game=DANISH, day=day)
            paths = client.get("/api/v1/openapi.json").json()["paths"]
        (tmp_path / "schemathesis.toml").write_text(config)
        done = subprocess.run(
            [
                KABALE.with_name("schemathesis"),
                *("run", f"{server.url}/api/v1/openapi.json", "--url", server.url),
                *("--header", f"Cookie: kabale={token_of(client)}"),
                *("--exclude-path", SIGN_OUT),
                *("--checks", "not_a_server_error,response_schema_conformance"),
                *("--phases", "examples,coverage,fuzzing"),
                *("--max-examples", "15", "--seed", "1", "--no-color"),
            ],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )
        assert done.returncode == 0, done.stdout + done.stderr + server.log
        calls = sum(len(methods) for path, methods in paths.items() if path != SIGN_OUT)
        assert f"Tested: {calls}\n" in done.stdout
        assert "Traceback" not in server.log
