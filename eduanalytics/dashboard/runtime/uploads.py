"""The bound on guests' uploads. Streamlit holds each file in memory until it is removed or its tab closes."""

import re
import threading
import time

import streamlit as st
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import runtime

from eduanalytics import limits
from eduanalytics.dashboard.runtime import visitors

_UPLOAD = re.compile(r"/_stcore/upload_file/([^/]+)/([^/]+)")
_FORM_BYTES = 2**12  # What a browser sends around a file.

# For each file of a closed tab, when that was noticed, and its size.
_closed: list[tuple[float, int]] = []
_closed_lock = threading.Lock()


def bound_for_guests(app: ASGIApp) -> ASGIApp:
    """Refuse a file that does not fit before any of it is read."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and (upload := _UPLOAD.search(scope["path"])):
            request, place = HTTPConnection(scope), (upload[1], upload[2])
            guest = visitors.known_guest(request.cookies.get(visitors.COOKIE))
            if guest and scope["method"] == "DELETE":
                guest.uploads.pop(place, None)
            elif scope["method"] == "PUT" and (guest or not visitors.server_is_local()):
                size = request.headers.get("content-length", "")
                if not (guest and size.isdecimal() and int(size) <= room_of(guest) + _FORM_BYTES):
                    await PlainTextResponse("Past a guest's limit.", 413)(scope, receive, send)
                    return
                guest.uploads[place] = int(size)
        await app(scope, receive, send)

    return serve


def room_of(guest: visitors.Guest) -> int:
    """The most bytes that a guest's next file can have."""
    shared = shared_room_of(guest)
    return min(limits.GUEST_FILE_BYTES, limits.GUEST_UPLOAD_BYTES - _held_by(guest), shared)


def shared_room_of(guest: visitors.Guest) -> int:
    """What all guests' files leave. A closed tab's stay in memory for as long as it may come back."""
    with _closed_lock:
        for one in visitors.all_guests():
            for place in one.uploads.copy():
                if not runtime.get_instance().is_active_session(place[0]):
                    _closed.append((time.monotonic(), one.uploads.pop(place, 0)))
        since = time.monotonic() - st.get_option("server.disconnectedSessionTTL")
        _closed[:] = [(when, size) for when, size in _closed if when > since]
        taken = sum(map(_held_by, visitors.all_guests())) + sum(size for _, size in _closed)
    return max(limits.SHARED_UPLOAD_BYTES - taken, limits.RESERVED_BYTES - _held_by(guest))


def _held_by(guest: visitors.Guest) -> int:
    return sum(guest.uploads.copy().values())
