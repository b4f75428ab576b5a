"""TEMPORARY: what is left of `Visit`, until every feature has stopped using it."""

from typing import Annotated, Any

from fastapi import Depends, Request

from app.web.common import once, routing
from app.web.common.services import services_of


class Visit:
    def __init__(self, request: Request, receipt: Any, asker: Any, coach: Any) -> None:
        self.reply = request.state.reply
        self.visitor, self.browser = self.reply.to, self.reply.browser
        self.services, self.receipt, self.asker, self.coach = (
            services_of(request),
            receipt,
            asker,
            coach,
        )
        self.patience = asker.patience

    @property
    def began_game(self) -> Any:
        return self.receipt.began_game

    @began_game.setter
    def began_game(self, value: Any) -> None:
        self.receipt.began_game = value

    def __getattr__(self, name: str) -> Any:
        return getattr(
            next(o for o in (self.reply, self.visitor, self.browser) if hasattr(o, name)), name
        )


async def _visit(
    request: Request, receipt: once.FormReceipt, asker: routing.Asking, coach: routing.Coaching
) -> Visit:
    return Visit(request, receipt, asker, coach)


Visiting = Annotated[Visit, Depends(_visit)]
