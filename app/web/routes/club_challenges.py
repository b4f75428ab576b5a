"""Posting a challenge to a club, and taking one down."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.contests import challenges, posts
from app.engine.catalogue import read_rules
from app.people import clubs
from app.web import challenging, membership
from app.web.playing import Shortfall
from app.web.visit import Visit, Visiting

router = APIRouter(prefix="/club/{club_id}/challenges")

Text = Annotated[str, Form()]


@router.post("")
def post_challenge(visit: Visiting, club_id: str, challenge: Text = "") -> Response:
    _post(visit, club_id, challenge)
    return _to_the_list(visit, club_id)


@router.post("/new")
def post_fresh_challenge(visit: Visiting, club_id: str, game: Text = "") -> Response:
    # A stranger is refused before a deal is found for them.
    with visit.db.read() as tx:
        clubs.find(tx, club_id, visit.player_id(tx))
    made = challenging.on_fresh_deal(visit, read_rules(game), level=None)
    _post(visit, club_id, made.challenge.link_id)
    return _to_the_list(visit, club_id, made.shortfall)


@router.post("/take-down")
def take_down_challenge(visit: Visiting, club_id: str, challenge: Text = "") -> Response:
    with membership.changing(visit, club_id) as (tx, club):
        posts.take_down(tx, club, challenges.find(tx, challenge, club.viewer_id, visit.now))
    return _to_the_list(visit, club_id)


def _post(visit: Visit, club_id: str, link_id: str) -> None:
    with membership.changing(visit, club_id) as (tx, club):
        posts.add(tx, club, challenges.find(tx, link_id, club.viewer_id, visit.now), visit.now)


def _to_the_list(visit: Visit, club_id: str, shortfall: Shortfall = "") -> Response:
    return visit.redirect(visit.url("club_page", club_id=club_id) + (shortfall or "#challenges"))
