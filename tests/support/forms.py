"""A page's forms, sent as a browser without JavaScript sends them."""

from dataclasses import dataclass

import httpx

from tests.support.pages import HTMX, select, step


@dataclass
class Form:
    action: str
    fields: dict

    def send(self, client, **options):
        return client.post(self.action, data=self.fields, **options)


def form_on(page, selector, **typed):
    form = select(page, selector)[0]
    hidden = {
        field.attributes["name"]: field.attributes["value"] for field in form.css("[type=hidden]")
    }
    return Form(form.attributes.get("action") or page.url.path, hidden | typed)


def ask_why_not(client, table, **tapped):
    """As the table's script does, at the address that the page gives it."""
    address = httpx.URL(form_on(table, "#needs").action)
    return client.get(address.copy_merge_params({"step": step(table)} | tapped), headers=HTMX)


def twin_of(site, client):
    """The same browser as it is now, for a request whose reply the browser never gets."""
    return site.client(cookies=dict(client.cookies))
