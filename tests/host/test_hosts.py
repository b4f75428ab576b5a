"""Becoming a host, and what the host's page does."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import event
from typer.testing import CliRunner

from app.cli import commands
from app.clock import DAY, MINUTE
from app.errors import NotFound
from app.host import moderation
from app.hosting import backups, daily_backups
from app.hosting.status import Status
from app.me import accounts
from app.people import players
from app.store import tables
from app.store.database import Database
from app.store.transfer import copy_database
from tests.host.hosting import (
    first_form,
    host_link,
    make_private,
    new_host,
    own_link,
    page_of,
    press,
    shown_link,
    signed_in_by,
)
from tests.support.clubs import Club
from tests.support.cookies import token_of
from tests.support.files import sql, url_of
from tests.support.forms import form_on, twin_of
from tests.support.me import name_of, new_code
from tests.support.pages import (
    buttons,
    faults,
    filled_in,
    has_qr_code_of,
    links,
    select,
    text,
    texts,
    values,
)
from tests.support.playing import board, named, start, start_daily, stored
from tests.support.site import bring_up_to_date, running_site

shared = pytest.mark.site(shared=True)


def is_host(client):
    return client.get("/host").status_code == 200


def kabale(site, *words, **settings):
    env = {"KABALE_DATABASE_URL": site.settings.database_url, **settings}
    return CliRunner(env=env).invoke(commands, words)


@shared
def test_a_link_makes_one_browser_a_host_and_no_player(site):
    link, rivals = host_link(site), [site.client() for _ in range(3)]
    forms, before = {it: first_form(it, link) for it in rivals}, stored(site)["players"]
    with ThreadPoolExecutor(len(rivals)) as pool:
        pool.map(lambda it: forms[it].send(it), rivals)
    (host,) = filter(is_host, rivals)
    assert host.get(link).headers["location"] == "/host"
    assert select(host.get("/me"), "a[href='/host']")
    assert stored(site)["players"] == before
    assert not any(secret in str(stored(site)) for secret in (link[-32:], *host.cookies.values()))


def test_a_hosts_link_lasts_fifteen_minutes(site, client):
    link = host_link(site)
    site.now += 15 * MINUTE - 1
    host_link(site)
    form = first_form(client, link)
    site.now += 1
    assert (form.send(client).status_code, is_host(client)) == (404, False)
    assert client.get(link).status_code == 404


def test_each_host_is_listed_once_and_the_earliest_first(site, client):
    for _ in range(2):
        client.post(host_link(site))
    site.now -= DAY
    site.client(headers={"User-Agent": "iPad"}).post(host_link(site))
    site.now += DAY
    page = client.get("/host")
    assert text(page, "#hosts ul") == "iPad Became a host 1 day ago A device This one"
    assert text(page, "#status h2") == "The site is well"
    assert page.headers["set-cookie"].startswith("kabale_host")
    assert not select(page, "#invitation, .banner, .use, [checked]")
    assert (faults(page), text(page, "#about-name")) == ({}, "At most 40 characters.")
    assert links(page) == {
        "All players": "/host/players",
        "All clubs": "/host/clubs",
        "Hold a tournament": "/tournament",
    }
    assert buttons(page) == {
        "Download a backup": "/host/backup",
        "Save": "/host/site",
        "Find": "/host/players",
        "Yes, stop": "/host/leave",
        "Yes, end it for all": "/host/leave/everyone",
    }
    for path in "/host/invitation", "/host/site", "/host/backup":
        assert client.get(path).headers["location"] == "/host"


@shared
def test_being_a_host_stays_with_the_browser_and_never_follows_a_player(site):
    host, other = new_host(site, named(site, "Ada")), named(site, "Bo")
    other.post("/api/v1/me/sign-in", json={"code": new_code(host), "merge": True})
    assert (is_host(other), is_host(signed_in_by(site, own_link(host)))) == (False, False)
    assert not select(other.get("/me"), "a[href='/host']")
    other.cookies[f"kabale_host-{other.base_url.port}"] = token_of(host)
    assert not is_host(other)
    host.post("/me/delete")
    assert is_host(host)


@shared
def test_a_host_can_end_their_own_access_or_everyones(site):
    hosts, unused = [new_host(site) for _ in range(3)], host_link(site)
    old_cookies = [twin_of(site, host) for host in hosts]
    assert text(hosts[0].get("/host"), "#hosts ul").count("This one") == 1
    assert "no longer a host" in text(press(hosts[0], "/host", "/leave"), ".banner")
    assert not any(hosts[0].cookies.values())
    assert list(map(is_host, old_cookies)) == [False, True, True]
    press(hosts[1], "/host", "/everyone")
    assert not any(map(is_host, old_cookies))
    assert site.client().get(unused).status_code == 404


def test_the_sites_name_is_text_in_the_header_titles_previews_and_the_app(site, client):
    host, name = new_host(site), '<b>"Åse\'s" & co'
    saved = press(host, "/host", "/host/site", name=f"  {name} ")
    assert select(saved, "#name")[0].attributes["value"] == name
    for path in "/", "/nowhere", start(client).page:
        page = client.get(path)
        assert text(page, "title").endswith(f" · {name}")
        assert select(page, "[property='og:site_name']")[0].attributes["content"] == name
    assert text(client.get("/me"), ".logo") == name
    assert client.get("/manifest.webmanifest").json()["name"] == name
    assert text(client.get("/offline.html"), "p").startswith(f"{name} cannot be reached")
    start_daily(client).play("r1-f")
    for path in "/daily/glenwood", Club(client).page:
        assert name in values(client.get(path), "data-share-text")[0]

    refused = press(host, "/host", "/host/site", name="x" * 41, private="true")
    assert faults(refused) == {"name": "A name has at most 40 characters."}
    assert select(refused, f"[value={'x' * 41}]")
    assert select(refused, "[name=private][checked]")
    assert "Anyone who has" in text(press(host, "/host", "/host/site", name=" "), ".banner")
    assert text(client.get("/me"), ".logo") == "Kabale"


def test_a_host_finds_a_player_hides_shows_and_renames_them_and_removes_a_club(site):
    host, rude = new_host(site), named(site, "<i>Rüde")
    start_daily(rude).play("r1-f")
    club, page = Club(rude, "<i>Rude club"), page_of(host, " RÜD")
    named(site, "Idle")
    assert text(host.get("/host/players"), ".listing a") == "<i>Rüde 1 game · played 1 minute ago"
    shown = host.get(page)
    assert (links(shown), texts(shown, ".banner")) == ({"The host’s page": "/host"}, [])
    assert list(buttons(shown)) == [
        "Make a sign-in link",
        "Hide from the leaderboards",
        "Yes, reset it",
    ]

    hidden = press(host, page, "/hidden")
    assert ("is hidden" in text(hidden, ".banner"), board(site)) == (True, [])
    assert text(hidden, "main header small").endswith(" · hidden")
    assert "Show on the leaderboards" in text(hidden)
    assert "Put them out" not in text(hidden)
    assert "is shown" in text(press(host, page, "/hidden"), ".banner")
    assert "made-up name" in text(press(host, page, f"{page}/name"), ".banner")
    assert [entry["name"] for entry in board(site)] == [name_of(rude)] != ["<i>Rüde"]
    host.headers["Accept-Language"] = "da"
    assert page_of(host, text(host.get(page), "h1")) == page

    host.headers["Accept-Language"] = "en"
    removed = press(host, "/host/clubs?name=rude", "/remove")
    assert text(removed, ".banner") == "The club is removed."
    assert "Nothing was found." in text(removed)
    assert rude.get(club.page).status_code == 404
    rude.post("/me/delete")
    assert host.get(page).status_code == host.post(f"{page}/link").status_code == 404


def test_a_host_sees_how_much_the_site_is_used_and_what_is_wrong_with_it(site, monkeypatch):
    ada, bo, _ = (named(site, name) for name in ("Ada", "Bo", "Idle"))
    start(bo), start(bo), start(bo)
    site.now += 8 * DAY
    start(ada), start(ada)
    host = new_host(site)
    assert texts(host.get("/host"), ".use td") == ["", "1", "3", "2", "5"]
    assert text(host.get(page_of(host, "Bo")), "header small") == "3 games · played 1 week ago"

    status = Status(problems=["The disk is full."], last_backup=site.now - 2 * DAY)
    monkeypatch.setattr("app.web.host.pages.status_of", lambda *_, **__: status)
    assert texts(host.get("/host"), "#status :is(h2, li, #last-backup)") == [
        "The site needs attention",
        "The disk is full.",
        "The last backup was made 2 days ago.",
    ]


def test_a_long_list_has_those_who_played_last_or_the_newest_clubs(site, monkeypatch):
    monkeypatch.setattr("app.web.host.moderation._MOST_LISTED", 2)
    ada, bo, _ = (named(site, name) for name in ("Ada", "Bo", "Idle"))
    for player in bo, ada:
        site.now += MINUTE
        start(player)
    for name in "Old", "Newer", "Newest":
        site.now += MINUTE
        club = Club(ada, name)
    club.admit(bo)
    host = new_host(site)
    for path, names in ("/host/players", ["Ada", "Bo"]), ("/host/clubs", ["Newest", "Newer"]):
        page = host.get(path)
        assert [name.text() for name in select(page, ".listing bdi")] == names
        assert "These are 2 of 3." in text(page)
        assert (links(page)["The host’s page"], texts(page, ".banner")) == ("/host", [])
        assert buttons(page)["Find"] == path
        for typed, found in (names[0], names[:1]), ("Nobody", []):
            page = host.get(path, params={"name": typed})
            assert (texts(page, ".listing bdi"), filled_in(page)) == (found, {"name": typed})
            assert "These are" not in text(page)
    assert texts(host.get("/host/clubs"), ".listing small") == ["2 members", "1 member"]


def test_a_player_who_goes_while_the_host_waits_for_their_lock_is_not_found(site, monkeypatch):
    with site.db.write() as tx:
        player, _ = players.create(tx, site.now)
    monkeypatch.setattr(players, "lock", lambda tx, ids: accounts.delete(tx, *ids))
    with pytest.raises(NotFound):
        moderation.rescue(site.db, player.id, site.now)


def test_a_search_adds_up_the_games_of_those_found_and_of_nobody_else(sample_file):
    def work_to_find_ada():
        work.clear()
        (found,) = moderation.find_players(db, "Ada")
        return found.games, len(work)

    def count_instructions(connection, _record):
        connection.set_progress_handler(lambda: work.append(1), 10)

    work, adas_games = [], sql(sample_file, "SELECT count(*) FROM games WHERE player_id = 2")[0][0]
    with closing(Database(url_of(sample_file))) as db:
        event.listen(db.engine, "connect", count_instructions)
        work_to_find_ada()
        games, work_at_first = work_to_find_ada()
        with db.write() as tx:
            game = tx.execute(tables.games.select().filter_by(player_id=1)).first()._asdict()
            tx.execute(tables.games.insert(), [game | {"id": str(n)} for n in range(500)])
        assert games == adas_games > 0
        assert work_to_find_ada()[1] < 2 * work_at_first


def test_a_rescue_link_lasts_a_day_and_the_player_is_told(site):
    host, ada = new_host(site), named(site, "Ada")
    named(site, "Bo")
    page = page_of(host, "Ada")
    link = shown_link(press(host, page, "/link"))
    again = host.get(page)
    assert [shown_link(again)] == values(again, "data-share-url") == [link]
    assert has_qr_code_of(again, link)
    assert select(ada.get("/me"), "#hosts-link form[action='/me/link/cancel']")
    assert not select(host.get(page_of(host, "Bo")), ".whole-link")
    assert "not been used yet" in text(ada.get("/me"), "#hosts-link")
    site.now += DAY - 1
    assert "has been used" in text(signed_in_by(site, link).get("/me"), "#hosts-link")

    made = press(host, page, "/link")
    assert "Max-Age=86400;" in made.history[0].headers["set-cookie"]
    link = shown_link(made)
    site.now += DAY
    assert site.client().get(link).status_code == 404


@shared
def test_a_cancelled_rescue_link_is_dead_and_the_player_is_still_told(site):
    host, cy = new_host(site), named(site, "Cy")
    page = page_of(host, "Cy")
    form = form_on(host.get(page), "form[action$='/link']")
    form.send(host), form.send(host)
    assert len(cy.get("/me/data").json()["sign_in_links"]) == 1
    link = shown_link(host.get(page))
    assert buttons(new_host(site).get(page))["Cancel the earlier link"] == f"{page}/link/cancel"
    cancelled = press(host, page, "/cancel")
    assert text(cancelled, ".banner") == "The link no longer works."
    assert "Cancel the" not in text(cancelled)
    assert site.client().get(link).status_code == 404
    assert "never used" in text(cy.get("/me"), "#hosts-link")


def test_a_downloaded_backup_can_be_transferred_and_is_the_same_private_site(site, tmp_path):
    host, ada = new_host(site), named(site, "Ada")
    game = start(ada).play("draw")
    make_private(host)
    assert "No backup" in text(host.get("/host"), "#last-backup")
    reply = press(host, "/host", "/backup")
    assert 'filename="kabale-2027-01-15.db"' in reply.headers["content-disposition"]
    assert "was made" in text(host.get("/host"), "#last-backup")

    (file := tmp_path / "backup.db").write_bytes(reply.content)
    backups.check(file)
    bring_up_to_date(moved := url_of(tmp_path / "moved.db"))
    copy_database(url_of(file), moved)
    with running_site(database_url=str(moved), is_prepared=True) as other:
        assert other.client().get("/").status_code == 403
        assert "Hansen Hall" in other.client(cookies=dict(ada.cookies)).get(game.page).text
        assert stored(other)["hosts"] == stored(site)["hosts"]


def test_a_backup_leaves_nothing_behind_and_one_that_fails_says_why(site, monkeypatch):
    if not site.db.is_sqlite:
        pytest.skip("It is about the disk that holds the database")
    host, folder = new_host(site), Path(site.settings.database.database).parent
    press(host, "/host", "/backup")
    monkeypatch.setattr(daily_backups, "ROOM_FOR_PLAY", 10**18)
    reply = press(host, "/host", "/backup")
    assert (reply.status_code, text(reply, "#status h2")) == (503, "No backup could be made")
    assert "MB free" in text(reply, "#status li")
    assert list(folder.glob(".kabale-*")) == []


def test_the_commands_print_only_a_link_under_the_sites_address(site, monkeypatch):
    monkeypatch.setattr("app.cli.host.system_clock", lambda: site.now)
    usual = kabale(site, "host-link").stdout
    assert re.fullmatch(r"http://127\.0\.0\.1:8000/host/enter/\w+\n", usual)
    link = kabale(site, "host-link", KABALE_BASE_URL=site.url).stdout.strip()
    assert is_host(signed_in_by(site, link))

    named(site, "Ada")
    link = kabale(site, "player", "link", "1", KABALE_BASE_URL=site.url).stdout.strip()
    assert select(signed_in_by(site, link).get("/me"), "#hosts-link")
    assert "no player 2" in str(kabale(site, "player", "link", "2").exception)
    assert kabale(site, "player", "put-out", "1").stdout.startswith("Ada is kept out")
    assert kabale(site, "player", "find", "ada").stdout == "1\tAda\t(put out)\n"
    assert kabale(site, "player", "let-in", "1").stdout == "Ada can come in again.\n"
    assert kabale(site, "player", "find", "ada").stdout == "1\tAda\n"
