"""The front page."""

from fastapi import Response

from app.home import service
from app.web.common import code_suggestion
from app.web.common.routing import Replying, Router, Visiting

router = Router()


@router.get("/")
def home_page(visitor: Visiting, reply: Replying, game: str = "", seed: str = "") -> Response:
    """`game` and `seed` are what its form held when the language was changed."""
    home = service.home(visitor)
    return reply.page(
        "home/page.html",
        **vars(home),
        suggests_code=code_suggestion.is_due(visitor, reply.browser, home.daily_streak),
        typed_game=game,
        typed_seed=seed,
    )
