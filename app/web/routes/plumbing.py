"""What browsers, crawlers, monitors and programmers ask for, rather than players."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from fastapi.staticfiles import StaticFiles

from app.folders import STATIC
from app.web.html import assets
from app.web.visit import Visiting

router = APIRouter()

_FELT = "#14563f"
_FILES = StaticFiles(directory=STATIC)


@router.get("/static/{version}/joined/{names}.css")
async def stylesheets(version: str, names: str) -> Response:
    if (text := assets.joined_stylesheets(names.split(","))) is None:
        raise HTTPException(404)
    return _kept(Response(text, media_type="text/css"), version)


@router.get("/static/{version}/{name:path}")
async def static_file(request: Request, version: str, name: str) -> Response:
    return _kept(await _FILES.get_response(name, request.scope), version)


def _kept(response: Response, version: str) -> Response:
    # A page from another release still gets a file, but must not keep it under that hash.
    if version != assets.VERSION:
        response.headers["Cache-Control"] = "no-cache"
        return response
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    # It is never asked for again, and over all of a table's files these come to 4 KB.
    for header in ("ETag", "Last-Modified", "Accept-Ranges"):
        del response.headers[header]
    return response


@router.get("/favicon.ico")
async def favicon(request: Request) -> Response:
    return await static_file(request, "", "img/icon-192.png")


@router.get("/offline-worker.js")
async def offline_worker(request: Request) -> Response:
    """A service worker sees only the addresses beside and below its own."""
    return await static_file(request, "", "js/offline/worker.js")


@router.get("/offline.html")
async def offline_page(visit: Visiting) -> Response:
    return visit.page("site/offline.html")


@router.get("/manifest.webmanifest")
async def manifest(visit: Visiting) -> Response:
    icons = [
        {
            "src": visit.url.static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    content = {
        "name": "Kabale",
        "start_url": visit.url("home_page"),
        "scope": visit.url("home_page"),
        "display": "standalone",
        "background_color": _FELT,
        "theme_color": _FELT,
        "icons": icons,
    }
    return JSONResponse(content, media_type="application/manifest+json")


@router.get("/robots.txt")
async def robots(visit: Visiting) -> Response:
    private = "".join(
        f"Disallow: {visit.url(page, game_id='')}\n" for page in ("game_page", "replay_page")
    )
    return PlainTextResponse(f"User-agent: *\n{private}")


@router.get("/healthz")
def health(visit: Visiting) -> dict[str, str]:
    visit.services.health.check()
    return {"status": "ok"}


@router.get("/openapi.json", name="openapi_at_root")
@router.get("/api/v1/openapi.json")
def openapi(visit: Visiting) -> Response:
    servers = [{"url": visit.url.prefix or "/"}]
    return JSONResponse({**visit.request.app.openapi(), "servers": servers})


@router.get("/api/docs")
def api_docs(visit: Visiting) -> Response:
    return visit.page("site/api.html", spec=visit.request.app.openapi())
