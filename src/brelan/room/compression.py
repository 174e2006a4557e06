"""ASGI middleware that compresses the answers that hold no secret."""

from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

# A table's answers mix its id and its hands with names that other players chose. Compressed, their
# length would leak the one to whoever varies the other.
_PUBLIC_API = ("/api/games", "/api/odds")


class Compression:
    def __init__(self, app: ASGIApp) -> None:
        self._plain, self._compressing = app, GZipMiddleware(app, compresslevel=6)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path: str = scope.get("path", "")
        public = not path.startswith("/api/") or path.startswith(_PUBLIC_API)
        await (self._compressing if public else self._plain)(scope, receive, send)
