"""The deal that a share link names, as a dependency of the routes below it."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Query
from sqlalchemy import Connection

from app.deals import deals
from app.engine.actions import Action
from app.engine.catalogue import read_rules
from app.engine.deal import deal, read_seed
from app.engine.game import begin
from app.engine.rules import Rules
from app.engine.view import view
from app.people.limits import Limit
from app.play import games, logbook
from app.play.games import SavedGame
from app.web.common.visit import Visit
from app.web.play import shown


@dataclass(frozen=True)
class Deal:
    rules: Rules
    seed: str

    def table(self, tx: Connection, visit: Visit) -> shown.Table:
        proof = deals.proof_of(tx, self.rules, self.seed)
        day = games.archived_day(tx, self.rules, self.seed, visit.now)
        opening = view(begin(deal(self.rules, self.seed)))
        level = proof.level if proof else None
        return shown.Table(visit.url, opening, self.seed, bool(proof), level, archived_day=day)

    def begin(self, tx: Connection, visit: Visit, first: Action | None) -> SavedGame:
        visit.spend(Limit.GAMES)
        return logbook.begin_deal(tx, visit.enrol(tx).id, self.rules, self.seed, visit.now, first)


async def _linked_deal(
    game: str, seed: str, rules: Annotated[tuple[str, ...], Query()] = ()
) -> Deal:
    return Deal(read_rules(game, rules), read_seed(seed))


LinkedDeal = Annotated[Deal, Depends(_linked_deal)]
