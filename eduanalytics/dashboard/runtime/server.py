"""The web server around the pages: its headers, the guest cookie and its housekeeping."""

import asyncio
import gc
import os
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import net_util

from eduanalytics import limits
from eduanalytics.dashboard.runtime import batching, callbacks, session, uploads, visitors
from eduanalytics.errors import InputError
from eduanalytics.workspace import memory, results
from eduanalytics.workspace.demo import demo_sizes

# Should any text ever be taken for markup, the browser still fetches nothing from another host.
_CONTENT_POLICY = (
    "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; form-action 'self'; frame-ancestors 'self'"
)
HOUSEKEEPING_SECONDS, GUEST_ROUND_SECONDS = 60, 5

# Streamlit asks a public service for this machine's address when it sees an unknown origin or listens on
# every interface, and has no setting against it.
net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]


def _add_headers(app: ASGIApp) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = _CONTENT_POLICY
                headers["Referrer-Policy"] = "no-referrer"
                # Only on replies that no proxy may cache, or two guests could be handed one cookie.
                is_private = "no-cache" in headers.get("Cache-Control", "")
                if is_private and visitors.COOKIE not in HTTPConnection(scope).cookies:
                    token = secrets.token_urlsafe(32)
                    headers.append("Set-Cookie", f"{visitors.COOKIE}={token}; Path=/; HttpOnly; SameSite=Lax")
                    headers["Cache-Control"] = "no-store"
            await send(message)

        await app(scope, receive, send_with_headers)

    return serve


def _tab_state(request: Request) -> JSONResponse:
    """For a tab that is already open: whether the server knows it, and whether projector mode is on."""
    is_guest = "guest" in request.query_params
    guest = visitors.known_guest(request.cookies.get(visitors.COOKIE))
    shelf = (guest.shelf if guest else None) if is_guest else visitors.owner_shelf()
    state = {
        "known": request.query_params.get("visit") in visitors.connected,
        "projector": shelf and bool(shelf.preference("projector")),
    }
    return JSONResponse(state, headers={"Cache-Control": "no-store"})


MIDDLEWARE = [Middleware(_add_headers), Middleware(uploads.bound_for_guests), Middleware(batching.batch_runs)]
ROUTES = [Route("/tab", _tab_state)]


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    callbacks.shield()
    if not visitors.server_is_local():
        memory.share_free_memory()
        limits.lower_for_guests(*_sizes_of_demo())
    # What the imports made lives for ever, so collections need not look at it.
    gc.freeze()
    chores = [asyncio.create_task(chore()) for chore in (_keep_house, _watch_guests)]
    yield
    for chore in chores:
        chore.cancel()


def _sizes_of_demo() -> tuple[int, ...]:
    """Empty if there is none, or it cannot be opened, which every page then says."""
    if os.environ.get("EDUANALYTICS_DEMO"):
        with suppress(InputError):
            return demo_sizes(session.sample(session.SAMPLE))
    return ()


async def _watch_guests() -> None:
    while True:
        await asyncio.sleep(GUEST_ROUND_SECONDS)
        await asyncio.to_thread(visitors.keep_guests_in_bounds)


async def _keep_house() -> None:
    while True:
        await asyncio.sleep(HOUSEKEEPING_SECONDS)
        visitors.forget_idle_guests()
        results.forget_unused_results()
        gc.collect()
        memory.return_free_memory()
