"""No page that a player meets speaks a programmer's words, in any language."""

import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.puzzles.samples import shelve
from tests.support.clubs import Club
from tests.support.playing import NEARLY_WON, start, start_daily

pytestmark = pytest.mark.site(shared=True)

JARGON = r"solver|\bseed|simple player|layout|interval|±|\d\s?%?\s?–\s?[\d.,]+\s?%"
BANNED = {
    "en": JARGON,
    # Its cards read E, B and D, too.
    "da": JARGON + r"|kabalekode|\bløseren|[AJQ][♣♦♥♠]",
    "ca": JARGON + r"|llavor|solucionador",
}
# Besides the text: what is read aloud, shared, or shown by a script.
WORDED = "[aria-label], [title], [data-share-text], [name=description], #phrases"

NEWCOMERS_PAGES = """
    / /games /new /learn /friends /you /me /stats /clubs /challenges /daily/glenwood
    /rules/danish-canfield /learn/danish-canfield /deal/glenwood/1 /deal/glenwood/no_number
""".split()  # noqa: SIM905


def players_pages(site, client):
    won = start(client, **NEARLY_WON).play("finish")
    daily = start_daily(client).play("r1-f")
    pages = ["/", "/stats", "/me", "/unfinished", "/daily/glenwood", "/standings/glenwood"]
    return [*pages, won.page, f"/replay/{won.id}", daily.page, Club(client).page, shelve(site)]


def words_on(reply):
    assert reply.status_code in (200, 422), reply.url
    page = LexborHTMLParser(reply.text)
    attributes = [
        value
        for node in page.css(WORDED)
        for name, value in node.attributes.items()
        if node.id == "phrases" or name in ("aria-label", "title", "data-share-text", "content")
    ]
    return " ".join([page.text(separator=" "), *attributes])


@pytest.mark.parametrize("language", BANNED)
def test_a_newcomer_and_a_player_meet_no_jargon(site, language):
    client = site.client(headers={"Accept-Language": language}, follow_redirects=True)
    met = [client.get(path) for path in NEWCOMERS_PAGES]
    met += [client.get(path) for path in players_pages(site, client)]
    banned = re.compile(BANNED[language], re.IGNORECASE)
    assert [(page.url.path, word) for page in met for word in banned.findall(words_on(page))] == []
