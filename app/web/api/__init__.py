"""The JSON API, one router for each area. No router imports another."""

from fastapi import APIRouter

from app.web.api import challenges, clubs, games, me, models, standings

DESCRIPTION = (
    "Play the Canfield family of solitaires. The player is the cookie that the first write sets."
)

router = APIRouter(
    prefix="/api/v1",
    responses={"default": {"model": models.Error, "description": "Refused, with the reason."}},
    generate_unique_id_function=lambda route: route.name,
)
router.include_router(games.router)
router.include_router(challenges.router)
router.include_router(me.router)
router.include_router(standings.router)
router.include_router(clubs.router)
