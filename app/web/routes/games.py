"""A player's game, and its moves."""

from asyncio import wrap_future

from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError

from app import games, play
from app.engine.actions import read_action
from app.engine.errors import Refusal
from app.web import links, table
from app.web.visit import Visit, Visiting

router = APIRouter()


class _MoveForm(BaseModel):
    step: int
    action: str


@router.post("/game/{game_id}/actions")
async def take_action(request: Request) -> Response:
    """The busiest route reads its own form: FastAPI's way would add a tenth to its cost."""
    try:
        async with request.form() as fields:
            form = _MoveForm.model_validate(dict(fields))
    except ValidationError as error:
        problems = [{**problem, "loc": ("body", *problem["loc"])} for problem in error.errors()]
        raise RequestValidationError(problems) from None
    visit, game_id = Visit(request), request.path_params["game_id"]
    return await wrap_future(visit.services.movers.submit(_move, visit, game_id, form))


def _move(visit: Visit, game_id: str, form: _MoveForm) -> Response:
    with visit.db.write() as tx:
        saved = games.load(tx, game_id, visit.player_id(tx), visit.now, lock=True)
        try:
            action = read_action(form.action)
            played = play.submit(tx, saved, form.step, action, visit.now)
        except Refusal as refusal:
            return table.show_refusal(visit, table.of_game(saved), refusal)
    return table.show_played(visit, played, action)


@router.get("/game/{game_id}")
def game_page(visit: Visiting, game_id: str) -> Response:
    with visit.db.read() as tx:
        player_id = visit.player_id(tx)
        record = games.find(tx, game_id, visit.now)
        if record.player_id != player_id and (public := links.public(record)):
            return visit.redirect(public)
        saved = games.load(tx, game_id, player_id, visit.now)
    return table.show(visit, table.of_game(saved))


@router.get("/game/{game_id}/actions")
@router.get("/game/{game_id}/help")
def back_to_game(visit: Visiting, game_id: str) -> Response:
    """Without JavaScript, these addresses can be left in the address bar."""
    with visit.db.read() as tx:
        return visit.redirect(links.game(games.find(tx, game_id, visit.now)))
