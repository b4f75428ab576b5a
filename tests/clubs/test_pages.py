"""What a club's pages say to each member, and where they lead."""

import pytest

from tests.contests.test_computer import set_every_mark
from tests.support.challenges import from_game
from tests.support.clubs import Club
from tests.support.forms import form_on
from tests.support.me import press
from tests.support.pages import buttons, faults, filled_in, links, select, text, texts, values
from tests.support.playing import named, start, start_daily

shared = pytest.mark.site(shared=True)


@pytest.fixture
def ada(site):
    return named(site, "Ada")


@shared
def test_a_founder_who_is_alone_is_urged_to_invite(site, ada):
    club = Club(ada)
    page = ada.get(club.page)
    assert texts(page, ".club-head .actions > :is(.primary, a)") == ["Invite", "1 member"]
    assert "You are the only member" in text(page)
    assert "it closes for good" in text(ada.get(links(page)["1 member"]), "#leave")
    club.admit(site.client())
    page = ada.get(club.page)
    assert texts(page, ".club-head .actions > :is(.primary, a)") == ["2 members"]
    assert "You are the only member" not in text(page)


def test_all_on_the_page_is_of_the_chosen_game_and_of_the_club(site, ada):
    club = Club(ada)
    page = ada.get(links(ada.get(club.page), ".tabs")["Glenwood"])
    assert texts(page, ".tabs [aria-current]") == ["Glenwood"]
    assert buttons(page) == {
        "Play": "/daily/glenwood/2027-01-15",
        "New challenge: Glenwood": f"{club.page}/challenges/new",
    }
    assert select(page, "button[name=game][value=glenwood]")
    assert links(page)["Hold a tournament"] == f"/tournament?game=glenwood&club={club.id}"
    assert links(page)["Leaderboard"] == f"/daily/glenwood?club={club.id}"

    start_daily(ada).play("r1-f")
    set_every_mark(site, 40, 99)
    played = ada.get(page.url)
    assert texts(played, ".club-boards h2") == ["Today’s deal", "January 2027"]
    assert "The computer: 40 of 52 cards in 99 moves" in text(played, "#computer")
    assert ["You get one attempt" in text(it) for it in (page, played)] == [True, False]
    for it in page, played:
        assert texts(it, f"a[href='/standings/glenwood?club={club.id}']") == ["Monthly standings"]


@shared
def test_only_those_who_have_chosen_no_name_are_asked_for_one(site, ada, client):
    club = Club(site.client())
    start(unnamed := site.client())
    for address in club.link, "/clubs":
        asked = ["own_name" in filled_in(it.get(address)) for it in (client, unnamed, ada)]
        assert asked == [True, True, False]
        # As from a form that she was shown before she chose her name.
        refused = ada.post(address, data={"name": "Ours", "own_name": "x" * 25})
        assert faults(refused) == {"own_name": "A name has at most 24 characters."}

    club.admit(unnamed)
    renamed = form_on(unnamed.get(club.page), "form[action='/me/name']", name="Cy").send(unnamed)
    assert (renamed.headers["location"], club.names()[-1]) == (club.page, "Cy")


@shared
def test_the_founder_has_the_settings_and_each_says_what_it_did(site, ada):
    club = Club(ada).admit(bo := named(site, "Bo"), named(site, "Cy"))
    page, bos = (it.get(f"{club.page}/members") for it in (ada, bo))
    assert text(page, "title") == "Members: The Hansens · Kabale"
    assert texts(page, "#members li") == ["Ada (you) founder", "Bo Remove", "Cy Remove"]
    assert (values(page, "data-share-url"), texts(page, ".banner")) == ([club.link], [])
    assert links(page)["The club’s page"] == club.page
    assert buttons(page) == {
        "Save": f"{club.page}/name",
        "Replace the invitation": f"{club.page}/invitation",
        "Leave the club": f"{club.page}/leave",
        "Close the club": f"{club.page}/close",
    }
    for opener in "Replace the invitation", "Leave the club", "Close the club":
        sheet = opener.split()[0].lower()
        assert text(page, f".button[popovertarget={sheet}]") == opener
        assert text(page, f"#{sheet} h2") == f"{opener}?"
    assert text(bos, "#leave p").endswith("need an invitation to come back.")

    assert filled_in(page) == {"name": "The Hansens"}
    assert text(page, "#name-hint") == "At most 40 characters."
    refused = form_on(page, "form[action$='/name']", name="x" * 41).send(ada)
    assert (filled_in(refused), text(refused, "h1")) == ({"name": "x" * 41}, "The Hansens")
    assert faults(refused) == {"name": "A name has at most 40 characters."}
    assert text(press(ada, page, "form[action$='/name']"), ".banner") == "The club’s name is saved."
    assert "old link no longer works" in text(press(ada, page, "#replace form"), ".banner")


@shared
def test_each_of_two_clubs_is_listed_has_its_board_and_takes_a_challenge(site, ada):
    def board(**query):
        page = ada.get("/standings/glenwood", params=query)
        onward = list(links(page, ".onward").items())[-1]
        return texts(page, ".audiences [aria-current]"), onward

    challenge = from_game(site, start(ada))
    assert board() == ([], ("Make a club", "/clubs"))
    family, office = Club(ada).admit(site.client()), Club(ada, "Office")
    assert board() == (["Everyone"], ("Your clubs", "/clubs"))
    assert board(club=office.id) == (["Office"], ("The club’s page", office.page))
    assert links(ada.get(f"/standings/glenwood?club={office.id}"), ".audiences") == {
        "Everyone": "/standings/glenwood",
        "The Hansens": f"/standings/glenwood?club={family.id}",
        "Office": f"/standings/glenwood?club={office.id}",
    }

    page = ada.get("/clubs")
    assert sorted(texts(page, "#clubs li")) == ["Office 1 member", "The Hansens 2 members"]
    assert links(page, "#clubs") == {"The Hansens": family.page, "Office": office.page}
    assert "A club has its own daily leaderboard" in text(page, "main")
    assert (faults(page), text(page, "#name-note")) == ({}, "At most 40 characters.")
    assert buttons(ada.get(challenge.page), ".posting") == {
        "The Hansens": f"{family.page}/challenges",
        "Office": f"{office.page}/challenges",
    }
