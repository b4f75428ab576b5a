"""Reading the site's HTML."""

from selectolax.lexbor import LexborHTMLParser

from app.web.common.rendering import qr_svg

HTMX = {"HX-Request": "true"}


def select(reply, selector):
    return LexborHTMLParser(reply.text).css(selector)


def values(reply, attribute):
    return [node.attributes[attribute] for node in select(reply, f"[{attribute}]")]


def text(reply, selector="body"):
    """The words in the first matching element, with single spaces."""
    return _words(select(reply, selector)[0])


def texts(reply, selector):
    return [_words(node) for node in select(reply, selector)]


def links(reply, within="main"):
    return {_words(link): link.attributes["href"] for link in select(reply, f"{within} a")}


def buttons(reply, within="main"):
    """The address of each form, by the words on its first button."""
    forms = select(reply, f"{within} form")
    return {_words(form.css_first("button")): form.attributes["action"] for form in forms}


def filled_in(reply):
    """What the fields that can be seen would send."""
    fields = select(reply, "main input:is([checked], :not([type]), [type=date], [type=time])")
    return {field.attributes["name"]: field.attributes["value"] for field in fields}


def faults(reply):
    """The reason that goes with each refused field. The first of them must have the focus."""
    refused = [field.attributes for field in select(reply, "[aria-invalid=true]")]
    assert [field.attributes for field in select(reply, "input[autofocus]")] == refused[:1]
    return {field["name"]: text(reply, f"#{field['aria-describedby']}") for field in refused}


def has_qr_code_of(reply, link):
    return qr_svg(link) in reply.text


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


def _words(node):
    return " ".join(node.text().split())
