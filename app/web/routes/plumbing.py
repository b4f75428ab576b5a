"""What browsers, crawlers, monitors and programmers ask for, rather than players."""

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import JSONResponse, PlainTextResponse

from app.web.html import assets
from app.web.visit import Visiting

router = APIRouter()

_FELT = "#14563f"


@router.get("/static/{version}/{name:path}")
async def static_file(version: str, name: str) -> Response:
    if name not in assets.FILES:
        raise HTTPException(404)
    content, media_type = assets.FILES[name]
    # A page from another release still gets a file, but must not keep it under that hash.
    keep = "public, max-age=31536000, immutable" if version == assets.VERSION else "no-cache"
    return Response(content, media_type=media_type, headers={"Cache-Control": keep})


@router.get("/favicon.ico")
async def favicon() -> Response:
    return await static_file("", "img/icon-192.png")


@router.get("/manifest.webmanifest")
async def manifest(visit: Visiting) -> Response:
    icons = [
        {
            "src": f"{visit.root}{visit.static}/img/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    content = {
        "name": "Kabale",
        "start_url": f"{visit.root}/",
        "scope": f"{visit.root}/",
        "display": "standalone",
        "background_color": _FELT,
        "theme_color": _FELT,
        "icons": icons,
    }
    return JSONResponse(content, media_type="application/manifest+json")


@router.get("/robots.txt")
async def robots(visit: Visiting) -> Response:
    private = "".join(f"Disallow: {visit.root}/{area}/\n" for area in ("game", "replay"))
    return PlainTextResponse(f"User-agent: *\n{private}")


@router.get("/healthz")
def health(visit: Visiting) -> dict[str, str]:
    visit.services.health.check()
    return {"status": "ok"}


@router.get("/openapi.json")
@router.get("/api/v1/openapi.json")
def openapi(visit: Visiting) -> Response:
    return JSONResponse({**visit.request.app.openapi(), "servers": [{"url": visit.root or "/"}]})


@router.get("/api/docs")
def api_docs(visit: Visiting) -> Response:
    return visit.page("site/api.html", spec=visit.request.app.openapi())
