"""Who is visiting: the owner at this machine, or a guest, who reaches only a shelf of their own."""

import math
import os
import secrets
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st

from eduanalytics import limits
from eduanalytics.course.storage.shelf import FolderShelf, MemoryShelf, Shelf, home_folder
from eduanalytics.dashboard.runtime import callbacks
from eduanalytics.errors import InputError
from eduanalytics.workspace import jobs, memory, results
from eduanalytics.workspace.turns import Turns

COOKIE = "eduanalytics_guest"
GUEST_HOURS = 6

_LONG_TURN_SECONDS = 0.5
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


@dataclass
class Guest:
    """`was_away` is whether the last look found none of their tabs. `uploads` are sizes, by session and file."""

    shelf: MemoryShelf = field(default_factory=lambda: MemoryShelf(_all_courses_bytes))
    last_seen: float = 0
    was_away: bool = False
    uploads: dict[tuple[str, str], int] = field(default_factory=dict)


connected: dict[str, str | None] = {}
"""The ids of the visits whose tabs are in touch with this server, each with its guest's token."""

_guests: dict[str, Guest] = {}
_guests_lock = threading.Lock()
_turns = Turns()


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
    """Raises InputError for a newcomer when every place is taken."""
    with _guests_lock:
        if token not in _guests and len(_guests) >= limits.GUESTS:
            _make_room()
        guest = _guests.setdefault(token, Guest())
        guest.last_seen, guest.was_away = time.time(), False
        return guest.shelf


def known_guest(token: str | None) -> Guest | None:
    """A guest, without counting this as a visit."""
    return _guests.get(token or "")


def all_guests() -> list[Guest]:
    return list(_guests.copy().values())


@contextmanager
def turn(token: str | None) -> Iterator[None]:
    """Wait until there is memory to make a page or a download. The owner never waits."""
    if token is None:
        yield
        return
    start = math.inf
    try:
        with _turns.take(token, partial(_has_turn, token)):
            start = time.monotonic()
            yield
    finally:
        if time.monotonic() - start > _LONG_TURN_SECONDS:
            results.trim(_guests, limits.SHARED_RESULT_BYTES)


def check_memory(token: str) -> None:
    """Refuse a guest a page while the server is full. Open pages hold results that no other bound counts."""
    if _free_bytes() < 0:
        results.trim({token}, 0)
        memory.return_free_memory()
        if _free_bytes() < 0:
            callbacks.release()
            raise InputError(
                f"This dashboard is busy: its guests are using the {limits.SERVER_BYTES >> 20:,} MB of memory "
                "that they share. Your saved work is safe.",
                "Try again later, or download it from All courses and run eduanalytics on your own computer.",
            )


def forget_idle_guests() -> None:
    with _guests_lock:
        for token, guest in list(_guests.items()):
            if time.time() - guest.last_seen > GUEST_HOURS * 3600:
                del _guests[token]


def keep_guests_in_bounds() -> None:
    """Trim each guest's results. One who is away at two looks running, unlike one who reloads, loses their jobs too."""
    for token, guest in _guests.copy().items():
        is_away = token not in connected.copy().values()
        has_left, guest.was_away = is_away and guest.was_away, is_away
        if has_left:
            jobs.forget_those_of(token)
        results.trim({token}, 0 if has_left else limits.GUEST_RESULT_BYTES)
    results.trim(_guests, limits.SHARED_RESULT_BYTES)


def _has_turn(token: str, at_work: Sequence[str]) -> bool:
    """The last turns are kept for guests who have none, so that one guest's tabs hold up no other guest."""
    spare = max(0, _free_bytes()) // limits.TURN_BYTES
    return len(at_work) < spare + limits.SHARED_TURNS * (token not in at_work)


def _free_bytes() -> int:
    return limits.SERVER_BYTES - memory.resident_bytes()


def _all_courses_bytes() -> int:
    return sum(guest.shelf.size() for guest in all_guests())


def _make_room() -> None:
    """Only a guest who has gone, and has left no course, gives up their place early."""
    for token, guest in _guests.items():
        if guest.was_away and not guest.shelf.ids():
            del _guests[token]
            jobs.forget_those_of(token)
            return
    raise InputError(
        f"This dashboard is full: it takes {limits.GUESTS} guests at a time.",
        "Try again later, or run eduanalytics on your own computer.",
    )


@cache
def _folder_shelf(folder: Path) -> FolderShelf:
    return FolderShelf(folder)
