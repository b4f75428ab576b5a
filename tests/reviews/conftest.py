"""Most of these tests review the same few games."""

from functools import cache

import pytest

from app.solver.review.stages import Review

_run_once = cache(Review.run)


@pytest.fixture(autouse=True)
def _each_stage_is_worked_out_once(monkeypatch):
    monkeypatch.setattr(Review, "run", _run_once)
