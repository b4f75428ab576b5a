"""What a host can do about players and clubs."""

from typing import Annotated

from fastapi import Path, Response

from app.clock import SECOND
from app.host import moderation
from app.people import names
from app.people.sign_in_links import HOSTS_LINK_LASTS
from app.web.common import cookies
from app.web.common.languages import translations
from app.web.common.reply import Reply
from app.web.common.routing import Replying, Serving, Yes
from app.web.host.access import HostsRouter

router = HostsRouter()

_MOST_LISTED = 30

PlayerId = Annotated[int, Path(ge=1, le=2**31 - 1)]


@router.get("/players")
def find_players(services: Serving, reply: Replying, name: str = "") -> Response:
    # A player with a made-up name knows it in their own language, which is likely the host's.
    names.reader.set(translations(reply.browser.language))
    found = moderation.find_players(services.db, name)
    return reply.page("host/players.html", found=found[:_MOST_LISTED], total=len(found), name=name)


@router.get("/players/{player_id}")
def player_page(
    services: Serving, reply: Replying, player_id: PlayerId, done: str = ""
) -> Response:
    link = reply.browser.jar.get(cookies.RESCUE_LINK) or ""
    profile = moderation.profile(services.db, player_id, link, reply.to.now)
    return reply.page("host/player.html", done=done, **vars(profile))


@router.post("/players/{player_id}/link")
def rescue_player(services: Serving, reply: Replying, player_id: PlayerId) -> Response:
    """The site keeps only the link's hash, so the host's browser keeps the link."""
    _, link = moderation.rescue(services.db, player_id, reply.to.now)
    reply.browser.jar.set(cookies.RESCUE_LINK, link, HOSTS_LINK_LASTS // SECOND)
    return _back(reply, player_id)


@router.post("/players/{player_id}/link/cancel")
def cancel_rescue(services: Serving, reply: Replying, player_id: PlayerId) -> Response:
    moderation.cancel_links(services.db, player_id, reply.to.now)
    return _back(reply, player_id, "cancelled")


@router.post("/players/{player_id}/name")
def reset_players_name(services: Serving, reply: Replying, player_id: PlayerId) -> Response:
    moderation.reset_name(services.db, player_id)
    return _back(reply, player_id, "renamed")


@router.post("/players/{player_id}/hidden")
def hide_player(
    services: Serving, reply: Replying, player_id: PlayerId, hidden: Yes = False
) -> Response:
    moderation.set_hidden(services.db, player_id, hidden)
    return _back(reply, player_id, "hidden" if hidden else "shown")


@router.post("/players/{player_id}/out")
def put_player_out(
    services: Serving, reply: Replying, player_id: PlayerId, out: Yes = False
) -> Response:
    moderation.set_put_out(services.db, player_id, out)
    return _back(reply, player_id, "out" if out else "in")


@router.get("/clubs")
def find_clubs(services: Serving, reply: Replying, name: str = "", done: str = "") -> Response:
    found = moderation.find_clubs(services.db, name)
    newest = found[::-1][:_MOST_LISTED]
    return reply.page("host/clubs.html", found=newest, total=len(found), name=name, done=done)


@router.post("/clubs/{club_id}/remove")
def remove_club(services: Serving, reply: Replying, club_id: str) -> Response:
    moderation.remove_club(services.db, club_id)
    return reply.redirect(reply.url("find_clubs", done="removed"))


def _back(reply: Reply, player_id: int, done: str = "") -> Response:
    return reply.redirect(reply.url("player_page", player_id=player_id, done=done))
