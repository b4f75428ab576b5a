"""Connections to PostgreSQL that give up in time. Only imported where psycopg is installed."""

import math
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen

from app import deadline

Result = TypeVar("Result")


class _Connection(psycopg.Connection[Any]):
    """A frozen server enforces no timeout of its own, and its kernel keeps the socket alive.

    psycopg has no setting for this, but every exchange with the server passes through `wait`.
    """

    def wait(
        self, gen: PQGen[Result], interval: float = 0.1, timeout: float | None = None
    ) -> Result:
        try:
            return super().wait(_heeding_a_stop(gen), interval, deadline.seconds_left())
        except psycopg.OperationalError:
            if self.info.transaction_status is psycopg.pq.TransactionStatus.ACTIVE:
                # The answer may yet come, and would be taken for that of the next query.
                self.close()
            raise


def connect(_dialect: object, _record: object, _args: object, options: dict[str, Any]) -> object:
    """For SQLAlchemy's `do_connect` event."""
    if not (seconds := min(math.ceil(deadline.seconds_left()), deadline.SECONDS_AFTER_STOP)):
        raise psycopg.errors.ConnectionTimeout("no time was left to connect")
    options["connect_timeout"] = seconds
    return _Connection.connect(**options)


def _heeding_a_stop(exchange: PQGen[Result]) -> PQGen[Result]:
    """psycopg wakes an exchange at each interval, and by then a stop may have cut its time."""
    try:
        awaited = next(exchange)
        while (is_ready := (yield awaited)) or deadline.seconds_left():
            awaited = exchange.send(is_ready)
    except StopIteration as end:
        result: Result = end.value
        return result
    raise psycopg.OperationalError("the server did not answer in time")
