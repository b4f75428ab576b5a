"""Links as chat apps and mail deliver them."""

import pytest

from app.web.common import links
from tests.support.pages import select, text
from tests.support.playing import start

pytestmark = pytest.mark.site(shared=True)

PLAIN = "/deal/danish-canfield/abc"
RULED = f"{PLAIN}?rules=partial-runs,short-packet"
DEBRIS = [".", ",", ")", ").", "!", "…", "*", "_", "”", ">", "%20", "\u200b", "🙂", "。"]


def leads_to(client, address):
    reply = client.get(address, follow_redirects=True)
    assert reply.status_code == 200, address
    return reply.url.raw_path.decode()


def test_what_sticks_to_the_end_of_a_link_is_shaken_off(client):
    game = start(client)
    dailies = "/daily/glenwood", "/daily/glenwood/2027-01-15"
    for link in PLAIN, RULED, game.page, f"/replay/{game.id}?step=0", "/rules/rainbow", *dailies:
        assert {client.get(link + debris).headers["location"] for debris in DEBRIS} == {link}
        assert leads_to(client, link) == link


@pytest.mark.parametrize(
    "tail",
    [
        "?utm_source=mail&amp;rules=partial-runs,short-packet",
        "?a=b&amp;amp;rules=partial-runs,short-packet",
        "?RULES=partial-runs,short-packet",
        "?rules%3Dpartial-runs%2Cshort-packet",
        "%3Frules%3Dpartial-runs%252Cshort-packet",
        "?rules=partial-runs%252Cshort-packet",
        "?rules=3Dpartial-runs,short-packet",
        "?rules=partial-runs,short-packet?fbclid=x",
        "??rules=partial-runs,short-packet",
        "&rules=partial-runs,short-packet",
        "/?rules=partial-runs,short-packet",
    ],
)
def test_a_mangled_link_keeps_its_house_rules(client, tail):
    page = client.get(PLAIN + tail, follow_redirects=True)
    assert select(page, "#play")[0].attributes["action"] == RULED


@pytest.mark.parametrize(
    ("tail", "reason"),
    [
        ("?rules=partial-ru", "no house rule “partial-ru”"),
        ("?a=b&amp;rules=jokers", "no house rule “jokers”"),
        (".Can", "“abc.Can” is not a deal’s number"),
        ("é", "is not a deal’s number"),
    ],
)
def test_a_link_beyond_mending_says_what_is_wrong(client, tail, reason):
    reply = client.get(PLAIN + tail, follow_redirects=True)
    assert reply.status_code == 422
    assert reason in text(reply)


@pytest.mark.parametrize(
    "page", ["challenge/a", "club/a", "join/a", "play/a", "standings/a", "standings/a/2027-01"]
)
def test_every_page_that_people_send_is_mended(page):
    assert links.mended(f"/{page}).", "") == f"/{page}"


@pytest.mark.parametrize("wrapped", [" ?rules=a", "?\nrules=a", "?rules=\r\n a"])
def test_a_pasted_link_keeps_house_rules_that_were_wrapped_onto_the_next_line(wrapped):
    assert links.find(f"Try https://example.org{PLAIN}{wrapped} now") == f"{PLAIN}?rules=a"


@pytest.mark.parametrize("tail", ["", "-", "?fbclid=a.b.", "?next=/x?rules=jokers", "?x=%FF"])
def test_a_sound_link_is_left_alone(client, tail):
    assert client.get(PLAIN + tail).status_code == 200


@pytest.mark.site(base_url="http://example.org/kabale")
def test_a_mended_link_keeps_the_sites_prefix(client):
    assert client.get(f"/kabale{RULED}.").headers["location"] == f"/kabale{RULED}"
