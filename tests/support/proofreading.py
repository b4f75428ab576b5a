"""What no page may have. Every page that a test's client gets is read for it.

A template that loses a value leaves a hole, and few tests look at all of their page.
"""

import re
from collections import Counter

from selectolax.lexbor import LexborHTMLParser

_NAME_AN_ID = "aria-controls aria-describedby aria-labelledby for form popovertarget"
_NEED_A_VALUE = (
    f"{_NAME_AN_ID} action aria-current aria-disabled aria-label aria-pressed content data-address"
    " data-card data-count data-key data-pile data-share-url formaction hx-get hx-post hx-target id"
    " lang max maxlength name src title type"
)
_NEED_WORDS = "a, bdi, button, caption, dt, dd, h1, h2, h3, label, legend, li, option, summary, th"

_HOLES = {
    "an empty attribute": ", ".join(f"[{name}='']" for name in _NEED_A_VALUE.split()),
    # The offline page stands at the address that was wanted.
    "a link to nowhere": "[href='']:not([data-own-address] *)",
    "half an address": "[href^='?'], [href*='=&'], [href$='=']",
    "half an id": "[id^='-'], [id$='-']",
    "a choice of nothing": "[name=game][value=''], [name=step][value=''], button[value='']",
    "an empty list": "ul:not(:has(li)), ol:not(:has(li)), dl:not(:has(dt)), table:not(:has(td))",
}
# Where a name or a number would have stood.
_GAP = re.compile(r"[^\s.]  \S|\S [.,:;!?)](?!\S)|\(\)|^[.,:;·] |[,·]\s*\Z", re.MULTILINE)


def proofread(reply):
    if reply.headers.get("content-type", "").startswith("text/html"):
        faults = faults_in(reply.read().decode())
        assert not faults, (str(reply.url), faults)


def faults_in(html):
    page = LexborHTMLParser(html)
    faults = [(fault, node.html) for fault, where in _HOLES.items() for node in page.css(where)]
    faults += [("no words", node.html) for node in page.css(_NEED_WORDS) if _is_mute(node)]
    faults += [("a gap in a sentence", words) for words in _sentences(page) if _GAP.search(words)]
    ids = Counter(node.id for node in page.css("[id]"))
    faults += [("an id used twice", name) for name, uses in ids.items() if uses > 1]
    # A fragment may point to what is already on the page.
    if html.lstrip().startswith("<!doctype"):
        faults += [("no such id", name) for name in _ids_named(page) if name not in ids]
    return faults


def _is_mute(node):
    return not (node.text(strip=True) or node.css_first("[aria-label], [aria-hidden]:not(svg)"))


def _sentences(page):
    for node in page.css("title, h1, h2, h3, p, a, button, label, li, dd, th, td, summary"):
        yield node.text().strip()
    for node in page.css("[aria-label]"):
        yield node.attrs["aria-label"] or ""


def _ids_named(page):
    for attribute in _NAME_AN_ID.split():
        # A replay has the table's stock, and no form for it to send.
        for node in page.css(f"[{attribute}]:not(#draw)"):
            yield from (node.attrs[attribute] or "").split()
