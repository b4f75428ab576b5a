"""The front page."""

from fastapi import Response

from app.challenges import lists as challenge_lists
from app.clubs import clubs
from app.daily import today
from app.engine.catalogue import MAIN_GAMES
from app.play import unfinished
from app.web.common import code_suggestion
from app.web.common.routing import Router
from app.web.common.visit import Visiting

router = Router()

_UNFINISHED_AT_HOME = 3
_CHALLENGES_AT_HOME = 3


@router.get("/")
def home_page(visit: Visiting, game: str = "", seed: str = "") -> Response:
    """`game` and `seed` are what its form held when the language was changed."""
    with visit.db.read() as tx:
        player = visit.player(tx)
        player_id = player.id if player else None
        dailies = {rules: today.standing(tx, player_id, rules, visit.now) for rules in MAIN_GAMES}
        streak = max((daily.streak for daily in dailies.values() if daily), default=0)
        return visit.page(
            "home/page.html",
            unfinished=unfinished.newest(tx, player_id, visit.now, _UNFINISHED_AT_HOME),
            unfinished_count=unfinished.count(tx, player_id),
            dailies=dailies,
            challenges=challenge_lists.liveliest(tx, player_id, visit.now, _CHALLENGES_AT_HOME),
            own_clubs=clubs.of_player(tx, player_id),
            suggests_code=code_suggestion.is_due(tx, visit, player, streak),
            typed_game=game,
            typed_seed=seed,
        )
