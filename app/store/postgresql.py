"""Connections to PostgreSQL that give up in time. Only imported where psycopg is installed."""

import math
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen

from app import deadline

Result = TypeVar("Result")

_LONGEST_CONNECT_SECONDS = 5


class _Connection(psycopg.Connection[Any]):
    """A frozen server enforces no timeout of its own, and its kernel keeps the socket alive.

    psycopg has no setting for this, but every exchange with the server passes through `wait`.
    """

    def wait(
        self, gen: PQGen[Result], interval: float = 0.1, timeout: float | None = None
    ) -> Result:
        try:
            return super().wait(gen, interval, deadline.seconds_left())
        except psycopg.OperationalError:
            if self.info.transaction_status is psycopg.pq.TransactionStatus.ACTIVE:
                # The answer may yet come, and would be taken for that of the next query.
                self.close()
            raise


def connect(_dialect: object, _record: object, _args: object, options: dict[str, Any]) -> object:
    """For SQLAlchemy's `do_connect` event."""
    if not (seconds := min(math.ceil(deadline.seconds_left()), _LONGEST_CONNECT_SECONDS)):
        raise psycopg.errors.ConnectionTimeout("no time was left to connect")
    options["connect_timeout"] = seconds
    connection = _Connection.connect(**options)
    # The server gives up too, or what we walked away from would keep its locks and its process.
    for setting in "statement_timeout", "idle_in_transaction_session_timeout":
        connection.execute(f"SET {setting} = '{2 * deadline.WAIT_SECONDS}s'")
    connection.commit()
    return connection
