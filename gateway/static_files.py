"""The built files: the widget's, which any site and any CDN may use, and the console's, which none may."""

from pathlib import Path

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

STATIC = Path(__file__).with_name("static")

_FOR_EVER = "public, max-age=31536000, immutable"
_CONSOLE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class _PublicFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        hashed = path.startswith("assets/")
        response.headers["Cache-Control"] = _FOR_EVER if hashed else "no-cache"
        response.headers["Access-Control-Allow-Origin"] = "*"
        response.headers["Cross-Origin-Resource-Policy"] = "cross-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response


class _ConsoleFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        is_page = path == "console"
        response = await super().get_response("console/index.html" if is_page else path, scope)
        response.headers.update(_CONSOLE_HEADERS | {"Cache-Control": "no-cache" if is_page else _FOR_EVER})
        return response


def serve_console(app: FastAPI) -> None:
    files = GZipMiddleware(_ConsoleFiles(directory=STATIC, check_dir=False), compresslevel=6)
    for path in ("/console", "/console/assets/{name}"):
        app.router.routes.append(Route(path, files, methods=["GET", "HEAD"]))


def serve_widget(app: FastAPI) -> None:
    files = GZipMiddleware(_PublicFiles(directory=STATIC, check_dir=False), compresslevel=6)
    for path in ("/widget.js", "/assets/{name:path}"):
        app.router.routes.append(Route(path, files, methods=["GET", "HEAD"]))
