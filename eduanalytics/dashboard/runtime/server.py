"""The web server around the pages: its headers, the guest cookie and its housekeeping."""

import asyncio
import ctypes
import gc
import secrets
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import net_util
from streamlit.runtime import Runtime

from eduanalytics.dashboard.runtime import callbacks, visitors
from eduanalytics.dashboard.runtime.chart_script import add_chart_script
from eduanalytics.dashboard.runtime.warming import plan_warming
from eduanalytics.workspace import results

# Should any text ever be taken for markup, the browser still fetches nothing from another host.
_CONTENT_POLICY = (
    "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; form-action 'self'; frame-ancestors 'self'"
)
HOUSEKEEPING_SECONDS = 60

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


MIDDLEWARE = [Middleware(_add_headers), Middleware(add_chart_script)]


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    callbacks.shield()
    plan_warming()
    # What the imports made lives for ever, so collections need not look at it.
    gc.freeze()
    housekeeping = asyncio.create_task(_keep_house())
    yield
    housekeeping.cancel()


async def _keep_house() -> None:
    while True:
        await asyncio.sleep(HOUSEKEEPING_SECONDS)
        visitors.forget_idle_guests()
        results.forget_unused_results()
        _drop_expired_sessions()
        gc.collect()
        _return_free_memory()


def _drop_expired_sessions() -> None:
    """Streamlit drops a closed tab, and so lets go of its course, only when the next one closes."""
    manager: Any = Runtime.instance()._session_mgr
    for _, expired in manager._session_storage._cache.expire():
        expired.session.shutdown()
        # Its main loop still holds the last session that it served.
        expired.session.session_state.clear()


def _return_free_memory() -> None:
    """glibc keeps what each run's thread has freed, unless it is asked."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
