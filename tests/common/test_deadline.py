"""A request's one deadline, by a clock that the test sets."""

import math
from types import SimpleNamespace

import pytest

from app import deadline


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100)
    monkeypatch.setattr(deadline, "monotonic", lambda: clock.now)
    monkeypatch.setattr(deadline, "_all_end_at", math.inf)
    return clock


def test_a_requests_waits_share_ten_seconds_and_the_next_has_its_own(clock):
    with deadline.counting():
        clock.now += 7
        assert deadline.seconds_left() == 3
        clock.now += 7
        assert deadline.seconds_left() == 0
    assert deadline.seconds_left() == 10


def test_a_long_wait_is_made_in_short_parts(clock):
    parts = []
    for part in deadline.waits():
        parts.append(part)
        clock.now += part
    assert parts == [4, 4, 2]


def test_a_stop_leaves_four_seconds_and_a_second_stop_adds_none(clock):
    deadline.end_all_soon()
    clock.now += 1
    deadline.end_all_soon()
    assert deadline.seconds_left() == 3
