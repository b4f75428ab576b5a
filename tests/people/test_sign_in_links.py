"""Which links are remembered, and whose they are."""

import pytest

from app.clock import DAY, MINUTE
from app.people import players
from app.people import sign_in_links as links
from app.people.sign_in_links import HostsLink


@pytest.fixture
def tx(site):
    with site.db.write() as tx:
        yield tx


def two_players(tx):
    return [players.create(tx, 0)[0].id for _ in range(2)]


def test_a_player_is_told_for_thirty_days_of_the_links_that_hosts_made_for_them(tx):
    ada, bo = two_players(tx)
    links.use_up(tx, ada, links.make(tx, ada, 0, by_host=True), MINUTE)
    for player, by_host in (ada, True), (ada, False), (bo, True):
        links.make(tx, player, 30 * DAY, by_host=by_host)
    working = HostsLink(30 * DAY, was_used=False, still_works=True)
    used = HostsLink(0, was_used=True, still_works=False)
    assert links.made_by_hosts(tx, ada, 30 * DAY) == [working, used]
    assert links.made_by_hosts(tx, ada, 30 * DAY + 1) == [working]


def test_a_new_link_clears_away_only_its_players_spent_ones(tx):
    ada, bo = two_players(tx)
    now = 31 * DAY
    hosts_old, bos = links.make(tx, ada, 0, by_host=True), links.make(tx, bo, 0, by_host=False)
    expired, working = (links.make(tx, ada, now - n * MINUTE, by_host=False) for n in (15, 14))
    links.make(tx, ada, now, by_host=False)
    kept = [token for token in (hosts_old, expired, working, bos) if links.is_from(tx, ada, token)]
    assert (kept, links.is_from(tx, bo, bos)) == ([working], True)


def test_using_or_cancelling_a_players_links_leaves_anothers_working(tx):
    ada, bo = two_players(tx)
    used, unused, bos = (links.make(tx, player, 0, by_host=False) for player in (ada, ada, bo))
    links.use_up(tx, ada, used, MINUTE)
    working = [it for it in (used, unused, bos) if links.still_works_for(tx, ada, it, MINUTE)]
    assert working == [unused]
    links.cancel_all(tx, ada, MINUTE)
    assert not links.still_works_for(tx, ada, unused, MINUTE)
    assert links.owner(tx, bos.upper(), MINUTE).id == bo
