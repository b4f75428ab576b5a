"""What a page says, and where its links and buttons lead."""

from app.web.common.rendering import qr_svg
from tests.support.pages import select, text


def _words(node):
    return " ".join(node.text().split())


def texts(page, selector):
    return [_words(node) for node in select(page, selector)]


def links(page, within="main"):
    return {_words(link): link.attributes["href"] for link in select(page, f"{within} a")}


def buttons(page, within="main"):
    """The address of each form, by the words on its first button."""
    forms = select(page, f"{within} form")
    return {_words(form.css_first("button")): form.attributes["action"] for form in forms}


def filled_in(page):
    """What the fields that can be seen would send."""
    fields = select(page, "main input:is([checked], :not([type]), [type=date], [type=time])")
    return {field.attributes["name"]: field.attributes["value"] for field in fields}


def faults(page):
    """The reason that goes with each refused field. The first of them must have the focus."""
    refused = [field.attributes for field in select(page, "[aria-invalid=true]")]
    assert [field.attributes for field in select(page, "input[autofocus]")] == refused[:1]
    return {field["name"]: text(page, f"#{field['aria-describedby']}") for field in refused}


def has_qr_code_of(page, link):
    return qr_svg(link) in page.text
