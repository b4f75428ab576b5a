"""What a player does under Settings."""

from tests.support.pages import select, text


def name_of(client):
    return client.get("/me/data").json()["name"]


def new_code(client):
    return client.post("/api/v1/me/code").json()["code"]


def recover(client, code, choice=None):
    """Type a code, and if a `choice` is given, answer the question: "switch" or "merge"."""
    reply = client.post("/me/recover", data={"code": code})
    return press(client, reply, f"#{choice} form[action='/me/recover']") if choice else reply


def press(client, page, selector):
    """Send the first form that matches, as its button would."""
    form = select(page, selector)[0]
    fields = {field.attributes["name"]: field.attributes["value"] for field in form.css("[name]")}
    return client.post(form.attributes["action"], data=fields, follow_redirects=True)


def shown_code(page):
    return text(page, "#recovery-code")
