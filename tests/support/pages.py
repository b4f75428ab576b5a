"""Reading the site's HTML."""

from selectolax.lexbor import LexborHTMLParser

HTMX = {"HX-Request": "true"}


def select(reply, selector):
    return LexborHTMLParser(reply.text).css(selector)


def values(reply, attribute):
    return [node.attributes[attribute] for node in select(reply, f"[{attribute}]")]


def text(reply, selector="body"):
    """The words in the first matching element, with single spaces."""
    return " ".join(select(reply, selector)[0].text().split())


def piles(reply):
    """The face-up cards of each pile in the reply."""
    return {
        pile.attributes["data-pile"]: [c.attributes["data-card"] for c in pile.css("[data-card]")]
        for pile in select(reply, "[data-pile]")
    }


def face_up(state):
    """The same, from the API's state."""
    return {pile: cards.replace("??", "").split() for pile, cards in state["piles"].items()}


def step(reply):
    (only,) = values(reply, "data-step")
    return int(only)


def figures(reply, label):
    """The values listed under a label, such as each game's streak."""
    rows = [term.parent for term in select(reply, "dt") if term.text(strip=True) == label]
    return [row.css_first("dd").text(strip=True) for row in rows]


def is_helpful_page(reply):
    is_html = reply.headers["content-type"].startswith("text/html")
    return is_html and "/" in values(reply, "href") and "Traceback" not in reply.text
