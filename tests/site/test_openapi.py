"""Schemathesis makes up requests from the API's own description."""

import json
import os
import re
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.puzzles.samples import SPACE, shelve_copies
from tests.support.challenges import fresh
from tests.support.clubs import Club
from tests.support.cookies import token_of
from tests.support.playing import named, start
from tests.support.records import POSITIONS
from tests.support.servers import KABALE, PATIENCE_SECONDS

# It would end the cookie with which the other calls reach what is theirs.
SIGN_OUT = "/api/v1/me/sign-out"


def real_values(site, client):
    """By the end of a call's path, since a made-up id never gets past "not found"."""
    challenge, resigned = fresh(site, client), fresh(site, client)
    challenge.attempt(client)
    resigned.attempt(client)
    resigned.resign(client)
    shelve_copies(site, SPACE, [1] * 50)
    day = {"path.game": "glenwood", "path.day": "2027-01-15", "path.month": "2027-01"}
    return {
        "/games$": {"body.game": "glenwood", "body.seed": "1"},
        "/games/.id./actions$": {
            "path.id": start(client).id,
            "body.action": "draw",
            "body.step": 0,
        },
        "/games/.id.(/analysis|/review)?$": {"path.id": start(client, **POSITIONS["trap"]).id},
        "/challenges$": {"body.game": "glenwood"},
        "/challenges/.id.(/attempt|/resign)?$": {"path.id": challenge.id},
        "/rematch$": {"path.id": resigned.id},
        "/clubs/join$": {"body.invite": Club(named(site, "Bo")).link},
        "/clubs/.id.$": {"path.id": Club(client).id},
        "/leave$": {"path.id": Club(client).id},
        "/(daily|standings)/": day,
        "/puzzles$": {"body.game": "danish-canfield"},
    }


def config_with(values):
    """An id always names what exists. Other values are made up one time in five."""
    operations, dictionaries = [], []
    for path, parameters in values.items():
        operations += ["[[operations]]", f'include-path-regex = "{path}"']
        for name, value in parameters.items():
            key, chance = f"d{len(dictionaries)}", 1.0 if name == "path.id" else 0.8
            dictionaries.append(f"dictionaries.{key}.values = [{json.dumps(value)}]")
            choice = f'{{ dictionary = "{key}", probability = {chance} }}'
            operations.append(f'parameters."{name}" = {choice}')
    return "\n".join(dictionaries + operations)


@pytest.mark.site(rate_limit=False)
def test_no_generated_request_gives_a_server_error_or_an_undescribed_reply(site, client, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(config_with(real_values(site, client)))
    done = subprocess.run(
        [
            KABALE.with_name("schemathesis"),
            *("run", f"{site.url}/api/v1/openapi.json", "--url", site.url),
            *("--header", f"Cookie: kabale={token_of(client)}"),
            *("--exclude-path", SIGN_OUT),
            *("--checks", "not_a_server_error,response_schema_conformance"),
            *("--phases", "examples,fuzzing"),
            *("--max-examples", "4", "--seed", "1", "--no-color"),
            *("--report", "har", "--report-har-path", "sent.har"),
        ],
        cwd=tmp_path,
        # Or it would work out its tables of Unicode in every run.
        env=os.environ | {"HYPOTHESIS_STORAGE_DIRECTORY": str(Path(".hypothesis").resolve())},
        capture_output=True,
        text=True,
        timeout=3 * PATIENCE_SECONDS,
    )
    assert done.returncode == 0, done.stdout + done.stderr

    succeeded = {
        f"{entry['request']['method']} {urlsplit(entry['request']['url']).path}"
        for entry in json.loads((tmp_path / "sent.har").read_text())["log"]["entries"]
        if 200 <= entry["response"]["status"] < 300
    }
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    always_refused = {
        path
        for path, methods in paths.items()
        for call in (re.sub(r"{\w+}", "[^/]+", f"{method.upper()} {path}") for method in methods)
        if not any(re.fullmatch(call, made) for made in succeeded)
    }
    # A sign-in goes through only if it happens to be given the latest code.
    assert always_refused - {"/api/v1/me/sign-in"} == {SIGN_OUT}
