"""What browsers, crawlers, monitors and programmers ask for, rather than players."""

from mimetypes import guess_type

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from fastapi.staticfiles import StaticFiles

from app.folders import STATIC
from app.web.common import assets
from app.web.common.door import open_to_strangers
from app.web.common.routing import Replying, Router, Serving

router = Router()
# Files are for anyone and are kept by caches, so they get no cookies.
files = APIRouter()

_FELT = "#14563f"
_FILES = StaticFiles(directory=STATIC)


@files.get(f"/static/{assets.VERSION}/joined/{{names}}.css")
async def stylesheets(names: str) -> Response:
    if (text := assets.joined_stylesheets(names.split(","))) is None:
        raise HTTPException(404)
    return _kept(Response(text, media_type="text/css"))


@files.get(f"/static/{assets.VERSION}/{{name:path}}")
async def static_file(request: Request, name: str) -> Response:
    if text := assets.without_comments(name):
        return _kept(Response(text, media_type=guess_type(name)[0]))
    return _kept(await _FILES.get_response(name, request.scope))


@files.get("/favicon.ico")
async def favicon(request: Request) -> Response:
    return await _unhashed(request, "img/icon-192.png")


@files.get("/offline-worker.js")
async def offline_worker(request: Request) -> Response:
    """A service worker sees only the addresses beside and below its own."""
    return await _unhashed(request, "site/worker.js")


def _kept(response: Response) -> Response:
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    # It is never asked for again, and over all of a table's files these come to 4 KB.
    for header in ("ETag", "Last-Modified", "Accept-Ranges"):
        del response.headers[header]
    return response


async def _unhashed(request: Request, name: str) -> Response:
    response = await _FILES.get_response(name, request.scope)
    response.headers["Cache-Control"] = "no-cache"
    return response


@router.get("/offline.html")
@open_to_strangers
async def offline_page(reply: Replying) -> Response:
    return reply.page("site/offline.html")


@router.get("/manifest.webmanifest")
@open_to_strangers
async def manifest(reply: Replying) -> Response:
    icons = [
        {
            "src": reply.url.static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    content = {
        "name": reply.browser.admission.site_name,
        "start_url": reply.url("home_page"),
        "scope": reply.url("home_page"),
        "display": "standalone",
        "background_color": _FELT,
        "theme_color": _FELT,
        "icons": icons,
    }
    return JSONResponse(content, media_type="application/manifest+json")


@router.get("/robots.txt")
@open_to_strangers
async def robots(reply: Replying) -> Response:
    areas = [""] if reply.browser.admission.is_stranger else ["game/", "replay/", "puzzles"]
    private = "".join(f"Disallow: {reply.url.prefix}/{area}\n" for area in areas)
    return PlainTextResponse(f"User-agent: *\n{private}")


@router.get("/healthz")
@open_to_strangers
def health(services: Serving) -> dict[str, str]:
    services.health.check()
    return {"status": "ok"}


@router.get("/api/v1/openapi.json")
def openapi(request: Request, reply: Replying) -> Response:
    return JSONResponse({**request.app.openapi(), "servers": [{"url": reply.url.prefix or "/"}]})


@router.get("/api/docs")
def api_docs(request: Request, reply: Replying) -> Response:
    return reply.page("site/api.html", spec=request.app.openapi())
