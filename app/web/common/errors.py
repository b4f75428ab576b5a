"""Every failure becomes a refusal, and every refusal JSON, a notice or a page."""

import logging
from contextlib import suppress
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from sqlalchemy import exc
from starlette.exceptions import HTTPException

from app import deadline
from app.engine.errors import Refusal, Unreadable, quoted
from app.errors import DeadLink, NotFound, NotReady, Private, collision, private
from app.store.database import FAULTS, cause_of
from app.web.common import validation
from app.web.common.browser import ADMISSION
from app.web.common.reply import Reply

log = logging.getLogger("kabale")


class Explanation(BaseModel):
    code: str
    message: str


class Error(BaseModel):
    """An error changes nothing."""

    error: Explanation


class BadRequest(Refusal):
    code = "bad_request"


class CrossSite(Refusal):
    code = "cross_site"


class NoCookie(Refusal):
    code = "no_cookie"


class WrongMethod(Refusal):
    code = "wrong_method"


class TooLarge(Refusal):
    code = "too_large"


class HeadersTooLarge(Refusal):
    code = "headers_too_large"


class TooSlow(Refusal):
    code = "too_slow"


class Unavailable(Refusal):
    code = "unavailable"


class Broken(Refusal):
    code = "server_error"


# By code. Any other refusal is a 422.
_STATUS = {
    "bad_request": 400,
    **dict.fromkeys(["closed", "cross_site", "not_founder", "private", "sealed"], 403),
    **dict.fromkeys(["no_cookie", "not_found"], 404),
    "wrong_method": 405,
    "too_slow": 408,
    **dict.fromkeys(["collision", "other_player", "sent_before", "stale_step"], 409),
    "too_large": 413,
    "rate_limited": 429,
    "headers_too_large": 431,
    "server_error": 500,
    "unavailable": 503,
}


def status_of(refusal: Refusal) -> int:
    return _STATUS.get(refusal.code, 422)


def as_json(refusal: Refusal) -> JSONResponse:
    cause = {"code": refusal.code, "message": str(refusal)}
    return JSONResponse({"error": cause}, status_of(refusal))


def refusal_response(request: Request, refusal: Refusal) -> Response:
    status, path = status_of(refusal), request.scope["path"]
    response: Response
    if path.startswith("/api/v1") or path == "/healthz":
        response = as_json(refusal)
    else:
        response = _as_page(Reply(request), refusal, status)
    if "seconds" in refusal.values:
        response.headers["Retry-After"] = str(refusal.values["seconds"])
    if isinstance(refusal, NotReady):
        response.headers["Refresh"] = response.headers["Retry-After"]
    return response


def _as_page(reply: Reply, refusal: Refusal, status: int) -> Response:
    browser = reply.browser
    if browser.is_htmx:
        return reply.page("play/table/error.html", status, refusal=refusal)
    if not (browser.admission.is_stranger and type(refusal) in (Private, NotFound)):
        is_early, is_dead_link = isinstance(refusal, NotReady), isinstance(refusal, DeadLink)
        return reply.page(
            "site/error.html", status, refusal=refusal, is_early=is_early, is_dead_link=is_dead_link
        )
    response = reply.page("site/private.html", status)
    if isinstance(refusal, Private):
        browser.keep_destination()
    response.raw_headers += browser.jar.headers()
    return response


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case RequestValidationError():
            return _unreadable(error.errors()[0])
        case HTTPException(status_code=404):
            return NotFound("There is nothing at this address.")
        case HTTPException(status_code=405):
            return WrongMethod("This address does not take that kind of request.")
        case HTTPException():
            return Unreadable("The body of the request could not be read.")
        case exc.IntegrityError():
            return collision()
        case _ if isinstance(error, FAULTS):
            log.error("The database failed: %s", cause_of(error))
            return Unavailable(
                "The database cannot be reached, or its disk is full. Nothing is lost."
                " Try again in %(seconds)s s.",
                seconds=5,
            )
    return Broken("Something went wrong on the site. Your games are safe.")


def _unreadable(problem: dict[str, Any]) -> Unreadable:
    if problem["type"] == "json_invalid":
        reason = f"{problem['ctx']['error']} (character {problem['loc'][1] + 1})"
        return Unreadable("The body is not valid JSON: %(reason)s.", reason=reason)
    if not (field := ".".join(map(str, problem["loc"][1:]))):
        return Unreadable("The body must be a JSON object, sent as application/json.")
    return validation.invalid(quoted(field), problem)


async def handle(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException) and await _is_a_stranger_astray(request):
        return refusal_response(request, private())
    response = refusal_response(request, _as_refusal(error))
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


async def _is_a_stranger_astray(request: Request) -> bool:
    """A request that fits no route has not been to the door yet."""
    if ADMISSION not in request.scope:
        with suppress(*FAULTS), deadline.counting():
            reply = Reply(request)
            return (await reply.browser.come_to_the_door(reply.to)).is_stranger
    return False


# Any other exception is a fault of ours, and is logged as well.
EXPECTED = (Refusal, RequestValidationError, HTTPException, *FAULTS)
