"""No reader of outside text can be made to hang.

A pattern that backtracks blows up on some short piece of text repeated many times. At this length
a linear reader takes milliseconds, and a quadratic one minutes.
"""

import signal
from contextlib import contextmanager, suppress
from io import BytesIO, TextIOWrapper
from random import Random
from unittest.mock import patch

import pytest

from app.cli.batch import numbered_lines, read_position
from app.daily import days as daily
from app.engine.actions import read_action, read_line
from app.engine.cards import read_cards
from app.engine.catalogue import read_rules
from app.engine.deal import read_seed
from app.engine.errors import Refusal
from app.engine.piles import read_pile
from app.people import names
from app.web.common import links
from app.web.common.languages import negotiate
from app.web.deals.pages import _linked_deal
from app.web.site.guards import _is_host

REPEATS = 60_000
HUNG_AFTER_CPU_SECONDS = 10


def read_batch(text):
    with patch("sys.stdin", TextIOWrapper(BytesIO(text.encode()))):
        return numbered_lines("-")


READERS = {
    "action": read_action,
    "batch": read_batch,
    "batch line": read_position,
    "cards": read_cards,
    "day": daily.read_day,
    "deal link": _linked_deal,
    "game": read_rules,
    "host": _is_host,
    "house rules": lambda text: read_rules("canfield", text),
    "language": negotiate,
    "line": read_line,
    "link in text": links.find,
    "link's path": lambda text: links.mended(f"/deal/{text}", ""),
    "link's query": lambda text: links.mended("/deal/canfield/1", f"rules={text}"),
    "name": names.read_name,
    "pile": read_pile,
    "seed": read_seed,
}
PIECES = [*'a1 ,;:-_/.?&=%["\r\n!', "", "q=", "/deal/", "/deal/a/", "t1-", "\u0301\u0316", "\u200d"]
# A head, two pieces to repeat, and a tail.
SUSPECTS = [("", "a", " ", "!"), ("", "\r", "\r", "a"), ("a", "\u0301\u0316", "\u0301\u0316", "")]


@contextmanager
def failing_if_hung():
    previous = signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("The reader hangs"))
    signal.setitimer(signal.ITIMER_VIRTUAL, HUNG_AFTER_CPU_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


@pytest.mark.parametrize("reader", READERS)
def test_repeated_text_is_read_or_refused_without_hanging(reader):
    chance = Random(reader)
    for head, first, second, tail in *SUSPECTS, *(chance.choices(PIECES, k=4) for _ in range(8)):
        with failing_if_hung(), suppress(Refusal):
            READERS[reader](head + first * REPEATS + second * REPEATS + tail)
