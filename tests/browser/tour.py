"""Every kind of page, in a state that is worth looking at."""

from dataclasses import dataclass

from app.engine.catalogue import GAMES
from tests.contests.test_computer import let_it_play
from tests.contests.test_leaderboard import add_crowd
from tests.host import hosting
from tests.puzzles.samples import PASSED, SPACE, shelve
from tests.support.challenges import fresh
from tests.support.clubs import Club
from tests.support.forms import form_on
from tests.support.playing import named, start, start_daily, win
from tests.support.records import POSITIONS, layout_with
from tests.support.site import Site

STUCK = layout_with("w", fC="AC", t1="9C", t2="9S", t3="5C", t4="5S", r1="KH", r2="KD", w="KS")


@dataclass(frozen=True)
class Stop:
    origin: str
    path: str
    cookies: dict[str, str]
    # What to press once the page is there, and what that brings.
    press: str = ""
    brings: str = ""


def tour(site: Site, private_site: Site) -> dict[str, Stop]:
    """By name. It fills both sites, which must be new."""
    ada = named(site, "Ada Kristoffersen")
    win(site, first_daily := start_daily(ada))
    let_it_play(site, first_daily)
    site.go_to("2027-01-16T12:00Z")
    add_crowd(site, 7)
    win(site, start_daily(ada))
    return {
        **_of_a_newcomer(site),
        **_at_the_table(site, ada, first_daily),
        **_among_friends(site, ada),
        **_of_a_player(site, ada),
        **_of_a_host(private_site),
    }


def _stops(site, client, paths):
    return {name: _stop(site, client, path) for name, path in paths.items()}


def _stop(site, client, path, *pressing):
    return Stop(site.url, path.removeprefix(site.url), dict(client.cookies), *pressing)


def _of_a_newcomer(site):
    names = "games learn friends you new stats me challenges clubs"
    paths = {"home": "/", "daily": "/daily/glenwood"} | {name: f"/{name}" for name in names.split()}
    paths |= {"sign-in": "/me/sign-in", "api": "/api/docs", "error": "/nowhere"}
    paths |= {"lesson": "/learn/danish-canfield", "lesson-glenwood": "/learn/glenwood"}
    paths |= {"puzzle": shelve(site, SPACE), "puzzle-glenwood": shelve(site, PASSED)}
    paths |= {f"rules-{game}": f"/rules/{game}" for game in GAMES}
    paths |= {f"table-{game}": f"/deal/{game}/1" for game in GAMES}
    return _stops(site, site.client(), paths)


def _at_the_table(site, ada, won):
    lost = start(ada, **POSITIONS["trap"]).play("t3-f")
    question = lost.ask("review", headers={}).headers["location"]
    playing = start(ada).play(*["draw"] * 12)
    paths = {
        "won": won.page,
        "stuck": start(ada, "glenwood", layout=STUCK, redeals_used=1).page,
        "question": question,
        "better": f"{lost.page}/review/better",
        "replay": f"/replay/{won.id}?step=20",
        "computer": "/daily/glenwood/2027-01-15/computer",
    }
    stops = _stops(site, ada, paths)
    stops["hint"] = _stop(site, ada, playing.page, "#hint", ".shown")
    for sheet in "menu", "new-deal", "preferences":
        opener = f"[popovertarget={sheet}]:not(.close)"
        stops[f"sheet-{sheet}"] = _stop(site, ada, playing.page, opener, f"#{sheet}")
    form_on(ada.get(playing.page), "#switch-stock", is_open="true").send(ada)
    stops["seen"] = _stop(site, ada, playing.page)
    stops["seen-hint"] = _stop(site, ada, playing.page, "#hint", ".shown")
    glenwood = start(ada, "glenwood").play("r1-f", *["draw"] * 20)
    return stops | {"seen-glenwood": _stop(site, ada, glenwood.page)}


def _among_friends(site, ada):
    club, challenge = Club(ada).admit(named(site, "Bo")), fresh(site, ada)
    cup = fresh(site, ada, title="Friday cup", closes_at="2027-01-17T12:00Z")
    win(site, challenge.attempt(ada))
    cup.attempt(ada).play("r1-f")
    paths = {"club": club.page, "members": f"{club.page}/members", "challenge": challenge.page}
    paths |= {"tournament-form": "/tournament", "tournament": cup.page}
    paths |= {"big-screen": f"{cup.page}/screen"}
    invited = {"club-invitation": club.link, "challenge-invitation": challenge.page}
    return _stops(site, ada, paths) | _stops(site, site.client(), invited)


def _of_a_player(site, ada):
    ada.post("/me/code")
    ada.post("/me/link")
    names = "friends you stats me challenges clubs unfinished"
    paths = {f"own-{name}": f"/{name}" for name in names.split()}
    paths |= {"own-home": "/", "own-daily": "/daily/glenwood", "standings": "/standings/glenwood"}
    paths |= {"past-daily": "/daily/glenwood/2027-01-15", "archive": "/daily/glenwood/archive"}
    paths |= {name: f"/me/{name}" for name in ("code", "link", "sign-out")}
    stops = _stops(site, ada, paths)
    return stops | {"enter": _stop(site, site.client(), hosting.own_link(named(site, "Cy")))}


def _of_a_host(site):
    host = hosting.new_host(site)
    invitation = hosting.make_private(host)
    Club(hosting.invited(site, invitation, "Agnete"))
    paths = {f"host-{name}": f"/host/{name}" for name in ("players", "clubs", "invitation")}
    paths |= {"host": "/host", "host-player": hosting.page_of(host, "Agnete")}
    strangers = {"private": "/", "welcome": invitation, "host-enter": hosting.host_link(site)}
    return _stops(site, host, paths) | _stops(site, site.client(), strangers)
