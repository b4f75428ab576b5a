"""The JSON API's calls about the player."""

from fastapi import APIRouter

from app import players
from app.web.routes import api
from app.web.routes import api_models as models
from app.web.visit import Visiting

router = APIRouter(
    prefix=f"{api.router.prefix}/me",
    responses=api.router.responses,
    generate_unique_id_function=api.router.generate_unique_id_function,
)


@router.put("")
def rename_player(visit: Visiting, body: models.Player) -> models.Player:
    """Sets the name shown on leaderboards."""
    name = players.read_name(body.name)
    with visit.db.write() as tx:
        players.rename(tx, visit.enrol(tx).id, name)
    return models.Player(name=name)
