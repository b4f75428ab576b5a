"""Answering a browser with a page, a fragment or a redirect."""

from dataclasses import dataclass

from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse

from app.engine.errors import Refusal
from app.people import names
from app.people.visitor import Visitor
from app.web.common import stamps
from app.web.common.browser import Browser
from app.web.common.languages import translations
from app.web.common.rendering import environment
from app.web.common.services import services_of


@dataclass(frozen=True)
class Mistyped:
    """A field to show again as it was typed, with the reason."""

    text: str
    refusal: Refusal


class Reply:
    def __init__(self, request: Request) -> None:
        services = services_of(request)
        self.url = services.url
        self.browser = Browser(request)
        address = request.client.host if request.client else ""
        tokens, agent = self.browser.jar.tokens(), request.headers.get("user-agent", "")
        # Whom it is for. A route that has business with them asks for `Visiting`.
        self.to = Visitor(services.db, services.clock(), tokens, services.limits, address, agent)

    def page(self, template: str, status: int = 200, **context: object) -> HTMLResponse:
        language = self.browser.language
        names.reader.set(translations(language))
        stamps.shown_to.set(self.to)
        page = environment(language, self.url, self.browser.letters).get_template(template)
        return HTMLResponse(page.render(browser=self.browser, now=self.to.now, **context), status)

    def redirect(self, path: str) -> RedirectResponse:
        return RedirectResponse(path, 303)
