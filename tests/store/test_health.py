"""The health check proves that writes work, and anyone may ask for it."""

import math
import zlib

import pytest
from sqlalchemy import event

from app.store import health
from tests.support.playing import stored


@pytest.fixture
def fillers(site):
    """What the check writes."""
    written = []

    def note(_tx, _cursor, statement, _values, context, _many):
        if statement.startswith("INSERT INTO write_probe"):
            written.append(context.compiled_parameters[0]["filler"])

    event.listen(site.db.engine, "before_cursor_execute", note)
    return written


def test_checks_in_a_row_share_one_write_that_no_database_can_compress(
    client, fillers, monkeypatch
):
    monkeypatch.setattr(health, "SECONDS_BETWEEN_WRITES", 600)
    assert {client.get("/healthz").status_code for _ in range(10)} == {200}
    (filler,) = fillers
    assert len(zlib.compress(filler.encode())) > 20_000


def test_a_check_that_need_not_write_still_reads(site, client, monkeypatch):
    monkeypatch.setattr(health, "SECONDS_BETWEEN_WRITES", 600)
    assert client.get("/healthz").status_code == 200
    with site.db.write() as tx:
        tx.exec_driver_sql("DROP TABLE write_probe")
    assert client.get("/healthz").status_code == 503


def test_a_check_writes_again_after_a_while_or_after_any_failed_write(
    site, client, fillers, monkeypatch
):
    monkeypatch.setattr(health, "SECONDS_BETWEEN_WRITES", 0)
    client.get("/healthz")
    client.get("/healthz")
    monkeypatch.setattr(health, "SECONDS_BETWEEN_WRITES", 600)
    site.db.failed_at = math.inf
    client.get("/healthz")
    assert (len(fillers), stored(site)["write_probe"]) == (3, [])
