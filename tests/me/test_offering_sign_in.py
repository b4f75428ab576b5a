"""A page that would make a new player offers sign-in, and sign-in leads back to it."""

import pytest

from tests.support.challenges import fresh
from tests.support.clubs import Club
from tests.support.forms import form_on
from tests.support.me import name_of, new_code, press
from tests.support.pages import select, text
from tests.support.playing import named

pytestmark = pytest.mark.site(shared=True)

OFFER = "main a[href^='/me/sign-in']"
OPEN_PAGES = [
    "/",
    "/daily/glenwood",
    "/clubs",
    "/challenges?game=glenwood&rules=partial-runs",
    "/deal/glenwood/1?rules=partial-runs",
]


@pytest.fixture
def bo(site):
    return named(site, "Bo")


def follow(client, page, selector):
    return client.get(select(page, selector)[0].attributes["href"])


def type_code(client, page, code):
    return form_on(page, "main form", code=code).send(client)


@pytest.mark.parametrize("path", [*OPEN_PAGES, "invitation", "challenge"])
def test_a_newcomer_signs_in_and_is_back_even_after_a_slip(site, client, bo, path):
    sent = {"invitation": Club(bo).link.removeprefix(site.url), "challenge": fresh(site, bo).page}
    path, code = sent.get(path, path), new_code(named(site, "Ada"))
    slip = type_code(client, follow(client, client.get(path), OFFER), code[:-1])
    assert "No player has that recovery code" in text(slip, "[role=alert]")
    assert select(slip, "main a")[0].attributes["href"] == path
    assert type_code(client, slip, code).headers["location"] == path
    assert name_of(client) == "Ada"
    assert not select(client.get(path), OFFER)


@pytest.mark.parametrize("path", OPEN_PAGES)
def test_a_player_is_not_offered_it_on_everyday_pages(bo, path):
    assert not select(bo.get(path), OFFER)


@pytest.mark.parametrize("choice", ["switch", "merge"])
def test_the_way_back_outlasts_the_question_and_making_a_code_first(site, bo, choice):
    guest, link, code = named(site, "Guest"), Club(bo).link, new_code(named(site, "Ada"))
    question = type_code(guest, follow(guest, guest.get(link), OFFER), code)
    assert select(question, ".question a")[0].attributes["href"] == link.removeprefix(site.url)
    switched = form_on(question, ".languages", language="en").send(guest, follow_redirects=True)
    assert switched.url.params["back"] == link.removeprefix(site.url)
    own_code = press(guest, question, "form[action='/me/code']")
    question = type_code(guest, follow(guest, own_code, OFFER), code)
    assert press(guest, question, f"#{choice} form[action='/me/recover']").url == link
    assert name_of(guest) == "Ada"


@pytest.mark.parametrize(
    "back",
    ["https://example.org/", "//example.org", "/\\example.org", "/.//example.org", "javascript:1"],
)
def test_no_other_site_is_linked_or_followed(client, bo, back):
    page = client.get("/me/sign-in", params={"back": back})
    assert [link.attributes["href"] for link in select(page, "main a")] == ["/"]
    reply = client.post("/me/recover", data={"code": new_code(bo), "back": back})
    assert reply.headers["location"] == "/me?done=signed-in"


def test_a_challenge_still_offers_it_after_a_false_start(site, client, bo):
    challenge = fresh(site, bo)
    challenge.attempt(client).play("r1-f")
    assert select(client.get(challenge.page), OFFER)
    challenge.resign(client)
    assert select(client.get(challenge.page), OFFER)


def test_a_link_from_a_friend_says_who_has_signed_in(site, client, bo):
    client.post("/me/recover", data={"code": new_code(named(site, "Ada"))})
    for link in (Club(bo).link, fresh(site, bo).page):
        assert "This device plays as Ada." in text(client.get(link), "main")


@pytest.mark.parametrize("has_code", [False, True])
def test_a_merge_warns_of_other_devices_only_if_a_code_could_have_added_any(site, bo, has_code):
    if has_code:
        new_code(bo)
    question = bo.post("/me/recover", data={"code": new_code(named(site, "Ada"))})
    assert ("Any other device of Bo is signed out" in text(question, "#merge")) == has_code
