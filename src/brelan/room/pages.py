"""The routes that serve the browser's own files."""

import mimetypes
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

STATIC = Path(__file__).parents[1] / "web"


def routes() -> list[BaseRoute]:
    # Windows' registry can override these, and browsers refuse a module of the wrong type.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    pages = [Route(path, _page) for path in ("/", "/t/{table}", "/odds")]
    return [*pages, Mount("/static", StaticFiles(directory=STATIC))]


async def _page(request: Request) -> Response:
    return FileResponse(STATIC / "index.html")
