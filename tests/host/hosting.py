"""What a host does, through the pages."""

from app.host import hosts
from tests.support.forms import form_on
from tests.support.pages import select


def first_form(client, link, **typed):
    return form_on(client.get(link), "form", **typed)


def host_link(site):
    return f"/host/enter/{hosts.make_link(site.db, site.now)}"


def new_host(site, client=None):
    client = client or site.client()
    assert first_form(client, host_link(site)).send(client).headers["location"] == "/host"
    return client


def press(host, page, ending, **typed):
    form = form_on(host.get(page), f"form[action$='{ending}']", **typed)
    return form.send(host, follow_redirects=True)


def shown_link(page):
    return select(page, ".whole-link a")[0].attributes["href"]


def make_private(host, name="Hansen Hall"):
    """Returns the invitation."""
    return shown_link(press(host, "/host", "/host/site", name=name, private="true"))


def invited(site, invitation, name=""):
    client = site.client()
    assert first_form(client, invitation, name=name).send(client).status_code == 303
    return client


def page_of(host, name):
    (found,) = select(host.get("/host/players", params={"name": name}), ".listing a")
    return found.attributes["href"]


def own_link(client):
    return client.post("/api/v1/me/link").json()["url"]


def signed_in_by(site, link, **options):
    client = site.client(**options)
    assert first_form(client, link).send(client).status_code == 303
    return client
