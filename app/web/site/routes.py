"""Every feature's routers."""

from functools import cache
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter
from fastapi.openapi.utils import get_openapi

from app.web.challenges import api as challenges_api
from app.web.challenges import pages as challenges
from app.web.challenges import tournaments
from app.web.clubs import api as clubs_api
from app.web.clubs import members as club_members
from app.web.clubs import pages as clubs
from app.web.common.errors import Error
from app.web.contests import pages as contests
from app.web.daily import api as daily_api
from app.web.daily import pages as daily
from app.web.deals import pages as deals
from app.web.help import api as help_api
from app.web.help import pages as help_pages
from app.web.home import pages as home
from app.web.host import access as host_access
from app.web.host import moderation, welcome
from app.web.host import pages as host
from app.web.lessons import pages as lessons
from app.web.me import api as me_api
from app.web.me import devices, sign_in_links
from app.web.me import pages as me
from app.web.play import api as play_api
from app.web.play import deal_links, replays, unfinished
from app.web.play import pages as play
from app.web.puzzles import api as puzzles_api
from app.web.puzzles import pages as puzzles
from app.web.reviews import api as reviews_api
from app.web.reviews import pages as reviews
from app.web.rules import pages as rules
from app.web.site import pages as site
from app.web.stats import pages as stats
from app.web.stock import pages as stock

# Routes are tried in order, so moves come first.
_PAGES = (
    play.moves,
    play.router,
    deal_links.router,
    site.files,
    help_pages.router,
    stock.router,
    lessons.router,
    puzzles.router,
    home.router,
    rules.router,
    deals.router,
    unfinished.router,
    replays.router,
    daily.router,
    challenges.router,
    tournaments.router,
    contests.router,
    reviews.router,
    stats.router,
    me.router,
    devices.router,
    sign_in_links.router,
    clubs.router,
    club_members.router,
    welcome.router,
    host_access.entrance,
    host_access.router,
    host.router,
    moderation.router,
    site.router,
)
# One list, since FastAPI matches an address twice against the routes of a router that it includes.
PAGES = [route for router in _PAGES for route in router.routes]

API = APIRouter(
    prefix="/api/v1",
    responses={"default": {"model": Error, "description": "Refused, with the reason."}},
    generate_unique_id_function=lambda route: route.name,
)
for router in (
    play_api.router,
    help_api.router,
    reviews_api.router,
    puzzles_api.router,
    challenges_api.router,
    me_api.router,
    daily_api.router,
    clubs_api.router,
):
    API.include_router(router)


@cache
def describe_api() -> dict[str, Any]:
    return get_openapi(
        title="Kabale",
        version=version("kabale"),
        description="Play the Canfield family of solitaires."
        " The player is the cookie that the first write sets.",
        routes=API.routes,
    )
