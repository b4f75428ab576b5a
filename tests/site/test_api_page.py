"""The API's description, as a page for people."""

import pytest

from tests.support.pages import select, text, texts

pytestmark = pytest.mark.site(shared=True)


def test_calls_and_types_are_told_with_their_bodies_replies_and_fields(client):
    page = client.get("/api/docs")
    told = " ".join(texts(page, ".api :is(h3, p, dt, dd)"))
    for words in [
        "PUT /api/v1/me Sets the name shown on leaderboards. Body PlayerName 200 PlayerName",
        "devices stay. 204 No body Otherwise Error",
        "Level easy, medium, hard",
        "Error An error changes nothing. error Explanation.",
        "entries list of TimedPlace. computer ComputerResult or null. Null until it has played.",
        "merge boolean or null, optional.",
        "closes_at date-time or null.",
    ]:
        assert words in told
    assert text(page, ".api p").startswith("Play the Canfield family")
    types = {f"#{heading.id}" for heading in select(page, "h3[id]")}
    assert {link.attributes["href"] for link in select(page, "dd a")} == types
