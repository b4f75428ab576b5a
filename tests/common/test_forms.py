"""Every form acts once, and only for the player that it was shown to."""

import re
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from unittest.mock import patch

import pytest
from fastapi.routing import iter_route_contexts

from app.clock import MINUTE
from app.folders import TEMPLATES
from app.me import receipts
from app.people.limits import Limits
from app.people.visitor import Visitor
from app.store.tables import metadata
from app.web.common.answers import Envelope
from tests.host.hosting import own_link, signed_in_by
from tests.puzzles.samples import shelve
from tests.support.challenges import fresh, merge
from tests.support.clubs import Club
from tests.support.cookies import token_of
from tests.support.forms import form_on, twin_of
from tests.support.me import name_of, new_code, shown_code
from tests.support.pages import HTMX, select, step, text
from tests.support.playing import NEARLY_WON, TWO_BASES, named, start, stored

shared = pytest.mark.site(shared=True)

DEAL = "/deal/danish-canfield/1"


class Scene:
    """What a browser needs before it is shown a form. Each part is made when it is asked for."""

    def __init__(self, site, client):
        self.site, self.client = site, client

    def form(self, path, selector, **typed):
        return form_on(self.client.get(path), selector, **typed)

    def to(self, path, ending, **typed):
        return self.form(path, f"form[action$='{ending}']", **typed)

    @cached_property
    def other(self):
        return named(self.site, "Bo")

    @cached_property
    def game(self):
        return start(self.client).play("draw")

    @cached_property
    def won(self):
        return start(self.client, **NEARLY_WON).play("finish")

    @cached_property
    def reviewed(self):
        # Unless it is helped already, a review in the background would mark it under a test.
        assert self.game.analyse().json()["verdict"] != "unknown"
        with patch.object(self.site.solver, "is_busy", True):
            self.client.post(f"{self.game.page}/review")
        return f"{self.game.page}/review"

    @cached_property
    def club(self):
        return Club(self.client).admit(self.other)

    @cached_property
    def members(self):
        return f"{self.club.page}/members"

    @cached_property
    def challenge(self):
        return fresh(self.site, self.other)

    @cached_property
    def attempted(self):
        self.challenge.attempt(self.client)
        return self.challenge.page

    @cached_property
    def resigned(self):
        self.client.post(f"{self.attempted}/resign")
        return self.challenge.page

    @cached_property
    def posted(self):
        self.client.post(f"{self.club.page}/challenges", data={"challenge": self.challenge.id})
        return self.club.page


# By the name of the route that each is sent to. A newcomer is shown these.
OPEN_FORMS = {
    "first_move": lambda s: s.form(DEAL, "#play", action="draw"),
    "ask_about_deal": lambda s: s.form(DEAL, "#ask-verdict"),
    "start_day": lambda s: s.form("/daily/glenwood", ".today form"),
    "challenge_on_fresh_deal": lambda s: s.to("/challenges", "/challenges"),
    "make_tournament": lambda s: s.form(
        "/tournament", "#tournament", title="Friday", day="2027-02-05", time="19:00"
    ),
    "start_challenge": lambda s: s.to(s.challenge.page, s.challenge.id),
    "make_club": lambda s: s.to("/clubs", "/clubs", name="The Hansens"),
    "join_club": lambda s: s.form(Club(s.other).link, "main form"),
    "rename": lambda s: s.to("/me", "/me/name", name="Cy"),
    "puzzle_move": lambda s: s.form(shelve(s.site), "#play", action="r1-t3"),
    "puzzle_hint": lambda s: s.form(shelve(s.site), "#ask-hint"),
    "leave_puzzle": lambda s: s.form(shelve(s.site), "#leave-puzzle"),
    "make_code": lambda s: s.to("/me", "/me/code"),
    "sign_in": lambda s: s.to("/me/sign-in", "/me/recover", code=new_code(s.other)),
}
PLAYERS_FORMS = OPEN_FORMS | {
    "take_action": lambda s: s.form(s.game.page, "#play", action="draw"),
    "ask_hint": lambda s: s.form(s.game.page, "#ask-hint"),
    "ask_verdict": lambda s: s.form(s.game.page, "#ask-verdict"),
    "ask_rewind": lambda s: s.form(s.game.page, "#ask-rewind"),
    "ask_solution": lambda s: s.form(s.game.page, "#ask-solution"),
    "ask_bases": lambda s: s.form(start(s.client, **TWO_BASES).play("r1-f").page, "#ask-bases"),
    "ask_review": lambda s: s.form(s.reviewed, "#work"),
    "try_again": lambda s: s.form(s.reviewed, "#retry", moves=0),
    "dismiss_game": lambda s: s.game and s.to("/unfinished", "/dismissal"),
    "challenge_from_game": lambda s: s.to(s.game.page, "/challenge"),
    "give_up": lambda s: s.to(s.attempted, "/resign"),
    "rematch": lambda s: s.to(s.resigned, "/rematch"),
    "post_challenge": lambda s: (
        s.club and s.to(s.challenge.page, "/challenges", challenge=s.challenge.id)
    ),
    "post_fresh_challenge": lambda s: s.to(s.club.page, "/challenges/new", game="glenwood"),
    "take_down_challenge": lambda s: s.to(s.posted, "/take-down", challenge=s.challenge.id),
    "rename_club": lambda s: s.to(s.members, "/name", name="The Olsens"),
    "replace_invitation": lambda s: s.to(s.members, "/invitation"),
    "remove_member": lambda s: s.form(f"{s.club.page}/remove/2", "main form"),
    "leave_club": lambda s: s.to(s.members, "/leave"),
    "close_club": lambda s: s.to(s.members, "/close"),
    "sign_in": lambda s: form_on(
        s.client.post("/me/recover", data={"code": new_code(s.other)}),
        "#switch form[action$=recover]",
    ),
    "enter": lambda s: form_on(s.client.post(own_link(s.other)), "#switch form[data-handover]"),
    "make_link": lambda s: s.to("/me", "/me/link"),
    "cancel_links": lambda s: s.client.post("/me/link") and s.to("/me/link", "/cancel"),
    "sign_out_device": lambda s: (
        signed_in_by(s.site, own_link(s.client)) and s.form("/me", ".devices form")
    ),
    "sign_out": lambda s: s.to("/me/sign-out", "/me/sign-out"),
    "delete": lambda s: s.to("/me", "/me/delete"),
}
# These change a cookie at most.
FOR_NO_PLAYER = {
    *("new_deal", "switch_language_in_form", "choose_preferences", "choose_language"),
    *("lesson_move", "lesson_hint", "try_move", "switch_seen_stock"),
}
# tests/host tries these.
FOR_HOSTS_AND_GUESTS = {
    *("become_host", "end_own_hosting", "end_all_hosting", "choose_site", "download_backup"),
    *("replace_site_invitation", "accept_invitation", "rescue_player", "cancel_rescue"),
    *("reset_players_name", "hide_player", "put_player_out", "remove_club"),
}
WITHOUT_A_FORM = {"start_today", "find_par", "ask_coach"}

every_form = pytest.mark.parametrize(
    ("name", "is_newcomer"),
    [
        *((name, True) for name in OPEN_FORMS),
        *((name, False) for name, form in PLAYERS_FORMS.items() if form != OPEN_FORMS.get(name)),
        # A form that is open to all treats a player as these do.
        *((name, False) for name in ("first_move", "make_club", "make_code", "puzzle_move")),
    ],
)


def shown(site, name, is_newcomer):
    client = site.client() if is_newcomer else named(site, "Ada")
    return client, (OPEN_FORMS if is_newcomer else PLAYERS_FORMS)[name](Scene(site, client))


def belongings(site):
    """Every row that a form may make or change. The solver adds to the others in its own time."""
    solvers = {
        "proven_deals",
        "computer_games",
        "answers",
        "hint_lines",
        "proofs",
        "reviews",
        "helped_deals",
    }
    names = metadata.tables.keys() - solvers - {"receipts", "monthly_totals"}
    with site.db.read() as tx:
        driver = tx.connection.driver_connection
        return {name: sorted(map(repr, driver.execute(f"SELECT * FROM {name}"))) for name in names}


def counts(site):
    return {name: len(rows) for name, rows in belongings(site).items()}


def switch_to(site, client, name):
    client.post("/api/v1/me/sign-in", json={"code": new_code(named(site, name))})


@shared
def test_every_address_that_takes_a_form_is_tried_here(site):
    routes = iter_route_contexts(site.app.routes)
    posts = {it.name for it in routes if "POST" in it.methods and not it.path.startswith("/api/")}
    assert posts == PLAYERS_FORMS.keys() | FOR_NO_PLAYER | FOR_HOSTS_AND_GUESTS | WITHOUT_A_FORM


def test_every_form_in_a_template_is_stamped_unless_it_is_for_no_player():
    source = "".join(path.read_text() for path in TEMPLATES.rglob("*.html"))
    forms = re.findall(r'(<form [^>]*method="post"[^>]*>)\s*(\{\{-? stamp\()?', source)
    unstamped = [tag for tag, stamp in forms if not stamp]
    assert len(unstamped) < len(forms)
    assert [tag for tag in unstamped if not any(f"'{it}'" in tag for it in FOR_NO_PLAYER)] == []


@pytest.fixture(scope="module")
def guest(shared_site):
    switch_to(shared_site, client := shared_site.client(), "<b>Guest")
    return client


@shared
@every_form
def test_a_form_acts_once_and_only_for_the_player_it_was_shown_to(site, guest, name, is_newcomer):
    client, form = shown(site, name, is_newcomer)
    unanswered = twin_of(site, client)
    before, refusal = belongings(site), form.send(guest)
    assert refusal.status_code == 409
    assert "This device plays as <b>Guest now" in text(refusal, "[role=alert]")
    if not is_newcomer:
        assert "Nobody is signed in" in text(form.send(site.client()), "[role=alert]")
    assert belongings(site) == before

    first, after = form.send(client), belongings(site)
    assert first.status_code in (200, 303)
    for sender in unanswered, client:
        again = form.send(sender)
        assert again.status_code == first.status_code
        assert again.headers.get("location") == first.headers.get("location")
    assert belongings(site) == after
    assert unanswered.get("/me/data").text == client.get("/me/data").text


# Forms with a ticket all race alike, and a move has its step instead.
@shared
@pytest.mark.parametrize(
    ("name", "is_newcomer"),
    [
        *((name, True) for name in ("first_move", "join_club", "make_code", "sign_in")),
        *((name, False) for name in ("take_action", "ask_rewind", "rematch", "delete")),
    ],
)
def test_a_form_sent_three_times_at_once_makes_what_one_makes(site, name, is_newcomer):
    def rows_added_by(times):
        client, form = shown(site, name, is_newcomer)
        twins, before = [twin_of(site, client) for _ in range(times)], counts(site)
        with ThreadPoolExecutor(times) as pool:
            assert {reply.status_code for reply in pool.map(form.send, twins)} <= {200, 303}
        return {table: count - before[table] for table, count in counts(site).items()}

    assert rows_added_by(3) == rows_added_by(1)


@shared
def test_a_form_does_nothing_after_a_sign_out(site):
    client, form = shown(site, "rename", is_newcomer=False)
    client.post("/api/v1/me/sign-out")
    assert "Nobody is signed in" in text(form.send(client), "[role=alert]")


@shared
def test_a_move_does_nothing_from_a_device_whose_token_is_dead(site):
    _, form = shown(site, "take_action", is_newcomer=False)
    reply = form.send(site.client(cookies={"kabale": "dead"}))
    assert (reply.status_code, "Nobody is signed in" in reply.text) == (409, True)


@shared
@pytest.mark.parametrize(("referer", "link"), [("{}/me", "/me"), ("{}//example.org", "/")])
def test_the_refusal_leads_back_to_the_page_if_it_is_ours(site, referer, link):
    client, form = shown(site, "delete", is_newcomer=False)
    switch_to(site, client, "Guest")
    reply = form.send(client, headers={"Referer": referer.format(site.url)})
    assert select(reply, "main .primary")[0].attributes["href"] == link


@shared
def test_a_newcomers_other_tabs_go_on_working_once_they_have_played(site):
    client, form = shown(site, "rename", is_newcomer=True)
    start(client)
    form.send(client)
    assert name_of(client) == "Cy"


@shared
def test_a_merge_stops_a_delete_but_not_an_open_table(site):
    client, delete = shown(site, "delete", is_newcomer=False)
    move = PLAYERS_FORMS["take_action"](Scene(site, client))
    merge(client, into=named(site, "Bo"))
    assert delete.send(client).status_code == 409
    assert step(move.send(client, headers=HTMX)) == 2


@shared
def test_the_same_form_from_a_page_opened_again_acts_again(site, client):
    first, second = (OPEN_FORMS["challenge_on_fresh_deal"](Scene(site, client)) for _ in range(2))
    assert first.send(client).headers["location"] != second.send(client).headers["location"]


@shared
def test_a_form_that_was_refused_can_be_sent_again_and_so_can_one_that_was_changed(site):
    client, form = shown(site, "make_club", is_newcomer=False)
    clubs = [Club(client, f"Club {number}") for number in range(20)]
    assert form.send(client).status_code == 422
    for club in clubs[:2]:
        client.post(f"{club.page}/leave")
    first = form.send(client).headers["location"]
    form.fields["name"] = "The Olsens"
    assert form.send(client).headers["location"] != first


@shared
def test_a_form_that_is_shown_again_with_a_reason_leaves_no_receipt(site):
    client, form = shown(site, "rename", is_newcomer=False)
    form.fields["name"] = "x" * 99
    before = stored(site)["receipts"]
    assert form.send(client).status_code == 422
    assert stored(site)["receipts"] == before


@shared
def test_a_newcomer_who_missed_the_first_reply_is_shown_the_same_code(site):
    client, form = shown(site, "make_code", is_newcomer=True)
    pages = [form.send(each, follow_redirects=True) for each in (client, site.client())]
    assert shown_code(pages[0]) == shown_code(pages[1])


@shared
@pytest.mark.parametrize(("name", "steps"), [("first_move", 1), ("ask_about_deal", 0)])
def test_the_tables_script_may_send_a_newcomers_first_request_again(site, name, steps):
    client, form = shown(site, name, is_newcomer=True)
    unanswered = site.client()
    first, again = form.send(client, headers=HTMX), form.send(unanswered, headers=HTMX)
    assert again.headers["HX-Replace-Url"] == first.headers["HX-Replace-Url"]
    assert (step(again), token_of(unanswered)) == (steps, token_of(client))


@shared
def test_a_first_move_that_arrives_again_after_the_second_starts_no_other_game(site):
    client, form = shown(site, "first_move", is_newcomer=False)
    game = form.send(client, headers=HTMX).headers["HX-Replace-Url"]
    client.post(f"{game}/actions", data={"step": 1, "action": "draw"})
    late = form.send(client, headers=HTMX)
    assert (late.headers["HX-Replace-Url"], step(late)) == (game, 2)


@shared
@pytest.mark.parametrize("header", ["User-Agent", "X-Forwarded-For"])
def test_a_newcomers_ticket_makes_another_player_of_anyone_else(site, header):
    client, form = shown(site, "first_move", is_newcomer=True)
    stranger = site.client(headers={header: "192.0.2.1"})
    assert form.send(client).headers["location"] != form.send(stranger).headers["location"]
    assert token_of(stranger) != token_of(client)


@shared
@pytest.mark.parametrize(
    "go_on",
    [
        lambda site, client, game: client.post(
            f"{game}/actions", data={"step": 1, "action": "draw"}
        ),
        lambda site, client, game: new_code(client),
        lambda site, client, game: merge(client, into=named(site, "Bo")),
        lambda site, client, game: client.post("/api/v1/me/sign-out"),
    ],
    ids=["move", "code", "merge", "sign-out"],
)
def test_a_ticket_gives_no_token_once_its_player_has_gone_on(site, go_on):
    client, form = shown(site, "first_move", is_newcomer=True)
    go_on(site, client, form.send(client).headers["location"])
    reply = form.send(site.client())
    assert (reply.status_code, reply.headers.get("set-cookie")) == (409, None)


@shared
def test_a_players_ticket_gives_a_stranger_nothing_and_the_database_holds_no_token(site):
    client, form = shown(site, "make_club", is_newcomer=False)
    form.send(client)
    reply = form.send(site.client())
    assert (reply.status_code, reply.headers.get("set-cookie")) == (409, None)
    kept = str(stored(site)["receipts"])
    for secret in token_of(client), token_of(client).encode().hex(), form.fields["ticket"]:
        assert secret not in kept


def test_a_receipt_goes_after_an_hour_and_its_ticket_gives_no_token(site):
    client, form = shown(site, "rename", is_newcomer=True)
    OPEN_FORMS["make_club"](Scene(site, site.client())).send(site.client())
    form.send(client)
    site.now += receipts.KEPT_FOR + 1
    late = site.client()
    form.send(late)
    assert token_of(late) != token_of(client)
    assert len(stored(site)["receipts"]) == 1


def test_a_form_whose_worker_crashed_can_be_sent_again(site):
    client, form = shown(site, "rename", is_newcomer=True)
    crashed = Visitor(site.db, site.now, [], Limits(enabled=False), "")
    label = Envelope(form.action, list(form.fields.items())).label
    assert receipts.claim(crashed, label) == (True, None)
    site.now += 2 * MINUTE
    form.send(client)
    assert (name_of(client), len(stored(site)["receipts"])) == ("Cy", 1)


def test_moves_and_lessons_cost_no_receipt(site, client):
    scene = Scene(site, client)
    assert "ticket" not in PLAYERS_FORMS["take_action"](scene).fields
    assert "ticket" not in scene.form("/learn/glenwood", "#play").fields
