"""Sending a damaged link on to the page that it meant."""

from dataclasses import dataclass

from fastapi.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from app.web import links


@dataclass
class MendLinks:
    app: ASGIApp
    prefix: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if scope.get("method") in ("GET", "HEAD") and (
            meant := links.mended(scope["path"], scope["query_string"].decode(errors="replace"))
        ):
            answer = RedirectResponse(self.prefix + meant, 303)
        await answer(scope, receive, send)
