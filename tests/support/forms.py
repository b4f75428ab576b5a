"""A page's forms, sent as a browser without JavaScript sends them."""

from dataclasses import dataclass

from tests.support.pages import select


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


def twin_of(site, client):
    """The same browser as it is now, for a request whose reply the browser never gets."""
    return site.client(cookies=dict(client.cookies))
