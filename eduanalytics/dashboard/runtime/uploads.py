"""The bound on a guest's uploads. Streamlit holds each file in memory until it is removed or its tab closes."""

import re

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import runtime

from eduanalytics import limits
from eduanalytics.dashboard.runtime import visitors

_UPLOAD = re.compile(r"/_stcore/upload_file/([^/]+)/([^/]+)")
_FORM_BYTES = 2**12  # What a browser sends around a file.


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
    held = guest.uploads.copy()
    for place in [place for place in held if not runtime.get_instance().is_active_session(place[0])]:
        del held[place]
        guest.uploads.pop(place, None)
    return min(limits.GUEST_FILE_BYTES, limits.GUEST_UPLOAD_BYTES - sum(held.values()))
