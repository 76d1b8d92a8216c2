"""The web server around the pages: who may connect, and what a page may load."""

import asyncio
import gc
import ipaddress
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from importlib.resources import files
from pkgutil import iter_modules
from typing import Any
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from pcu_core import ui
from pcu_core.ui.housekeeping import sweep_for_ever

LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"]
HEADERS = {
    # The browser itself then refuses any request to another host, whatever a well's name holds.
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; frame-ancestors 'self'",
    "Referrer-Policy": "same-origin",
}
LOADED_EARLY = (
    "pandas.io.formats.style",
    "scipy.spatial",
    "xgboost",
    "pcu_core.learn.consensus.fitting",
    "pcu_core.learn.path_fitting",
)


def _host_names() -> list[str]:
    return [name for name in os.environ.get("PCU_HOST_NAMES", "").split(",") if name]


def is_private() -> bool:
    """Whether only this machine can reach the server. Host names mean that a proxy lets others in."""
    address = st.get_option("server.address") or "0.0.0.0"
    try:
        loopback = ipaddress.ip_address(address).is_loopback
    except ValueError:
        loopback = address == "localhost"
    return loopback and not _host_names()


def _allowed_hosts() -> list[str]:
    """A shared server lists no projects, so a foreign Host gains nothing there unless names were given."""
    if is_private() or _host_names():
        return [*LOOPBACK_NAMES, st.get_option("server.address") or "localhost", *_host_names()]
    return ["*"]


class _KeepingPrivate:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if scope["type"] == "websocket" and _is_from_another_site(Headers(scope=scope)):
            # Streamlit would refuse it too, but only after asking an outside service for this machine's address.
            await WebSocketClose(WS_1008_POLICY_VIOLATION)(scope, receive, send)
        else:
            await self.app(scope, receive, send_with_headers)


def _is_from_another_site(headers: Headers) -> bool:
    return "origin" in headers and urlsplit(headers["origin"]).netloc != headers.get("host")


def _plotly_script(_: Request) -> FileResponse:
    return FileResponse(str(files("plotly") / "package_data" / "plotly.min.js"))


@asynccontextmanager
async def _lifespan(_: object) -> AsyncIterator[None]:
    """Import the slow libraries at start-up, so that no click waits for them, and keep house until the end."""
    pieces = [module.name for module in iter_modules(ui.__path__, f"{ui.__name__}.")]
    for name in (*LOADED_EARLY, *pieces):
        import_module(name)
    gc.freeze()  # Streamlit collects after every click, and need not go through the libraries each time
    sweeping = asyncio.create_task(sweep_for_ever())
    yield
    sweeping.cancel()


def server_options() -> dict[str, Any]:
    return {
        "routes": [Route("/assets/plotly.min.js", _plotly_script)],
        "middleware": [Middleware(TrustedHostMiddleware, allowed_hosts=_allowed_hosts()), Middleware(_KeepingPrivate)],
        "lifespan": _lifespan,
    }
