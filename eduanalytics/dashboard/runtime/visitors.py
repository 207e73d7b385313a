"""Who is visiting: the owner at this machine, or a guest, who reaches only a shelf of their own."""

import os
import secrets
import threading
import time
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st

from eduanalytics.course.storage.shelf import FolderShelf, MemoryShelf, Shelf, home_folder

COOKIE = "eduanalytics_guest"
GUEST_HOURS = 6

_LOOPBACK = {"localhost", "127.0.0.1", "::1", "[::1]"}
_PROXY_HEADERS = (
    "forwarded",
    "x-forwarded-",
    "x-real-ip",
    "x-original-",
    "via",
    "cf-connecting-ip",
    "tailscale-",
)

connected: set[str] = set()
"""The ids of the visits whose tabs are in touch with this server."""

_guests: dict[str, tuple[MemoryShelf, float]] = {}
_guests_lock = threading.Lock()


def guest_token() -> str | None:
    """What tells this guest from others. It is None for the owner: when the server and the visit are local."""
    if server_is_local() and visit_is_local(st.context.headers, st.context.ip_address):
        return None
    return st.context.cookies.get(COOKIE) or secrets.token_urlsafe()


def server_is_local() -> bool:
    """False once any setting lets another machine in, directly or through a proxy."""
    hosts = st.get_option("server.allowedHosts")
    return (
        not (os.environ.get("EDUANALYTICS_GUESTS") or os.environ.get("EDUANALYTICS_DEMO"))
        and bool(hosts)
        and {st.get_option("server.address"), st.get_option("browser.serverAddress"), *hosts} <= _LOOPBACK
        and st.get_option("server.enableCORS")
        and not st.get_option("server.corsAllowedOrigins")
    )


def visit_is_local(headers: Mapping[str, str], remote_address: str | None) -> bool:
    """Whether a browser on this machine asked this server directly. Streamlit gives loopback as None."""
    headers = {name.lower(): value for name, value in headers.items()}
    host = headers.get("host", "localhost")
    return (
        remote_address is None
        and not any(name.startswith(_PROXY_HEADERS) for name in headers)
        and urlsplit(f"//{host}").hostname in _LOOPBACK
        # A proxy that adds no header still shows here: the page came from its address, not from ours.
        and urlsplit(headers.get("origin", f"//{host}")).netloc == host
    )


def owner_shelf() -> Shelf:
    return _folder_shelf(home_folder())


def guest_shelf(token: str) -> Shelf:
    with _guests_lock:
        shelf = _guests[token][0] if token in _guests else MemoryShelf()
        _guests[token] = (shelf, time.time())
        return shelf


def known_guest_shelf(token: str) -> Shelf | None:
    """A guest's shelf, without counting this as a visit."""
    return _guests.get(token, (None,))[0]


def forget_idle_guests() -> None:
    with _guests_lock:
        for token, (_, last_seen) in list(_guests.items()):
            if time.time() - last_seen > GUEST_HOURS * 3600:
                del _guests[token]


@cache
def _folder_shelf(folder: Path) -> FolderShelf:
    return FolderShelf(folder)
