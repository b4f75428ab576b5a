"""Who may act on a form. tests/common/test_forms.py sends real ones."""

from app.clock import HOUR, MINUTE
from app.me import receipts
from app.people import players
from app.people.limits import Limits
from app.people.visitor import Visitor
from tests.support.sample import DANISH, start, take


def at(site, now):
    return Visitor(site.db, now, [], Limits(enabled=False), "")


def test_a_claim_holds_for_a_minute_and_its_answer_for_an_hour(site):
    for form in "answered", "refused", "crashed":
        receipts.claim(at(site, 0), form)
    receipts.settle(at(site, 0), "answered", "Done")
    receipts.release(at(site, 0), "refused")
    assert receipts.claim(at(site, 0), "refused") == (True, None)

    assert receipts.claim(at(site, MINUTE), "crashed") == (False, None)
    taken_over = [receipts.claim(at(site, MINUTE + 1), "crashed") for _ in range(2)]
    assert taken_over == [(True, None), (False, None)]
    assert receipts.claim(at(site, HOUR), "answered") == (False, "Done")
    assert receipts.claim(at(site, HOUR + 1), "answered") == (True, None)


def test_another_players_moves_are_no_progress(site):
    with site.db.write() as tx:
        (_, token), (other, _) = (players.create(tx, 0) for _ in range(2))
    before = receipts.progress(at(site, 0), token)
    with site.db.write() as tx:
        take(tx, start(tx, other.id, DANISH), ["draw"])
    assert receipts.progress(at(site, 0), token) == before
