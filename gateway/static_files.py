"""The widget's built files, served so that any site and any CDN can use them."""

from pathlib import Path

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

STATIC = Path(__file__).with_name("static")


class _PublicFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        hashed = path.startswith("assets/")
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable" if hashed else "no-cache"
        response.headers["Access-Control-Allow-Origin"] = "*"
        response.headers["Cross-Origin-Resource-Policy"] = "cross-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response


def serve_widget(app: FastAPI) -> None:
    files = GZipMiddleware(_PublicFiles(directory=STATIC, check_dir=False), compresslevel=6)
    for path in ("/widget.js", "/assets/{name:path}", "/avatars/{name:path}"):
        app.router.routes.append(Route(path, files, methods=["GET", "HEAD"]))
