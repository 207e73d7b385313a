"""The memory that a process holds. Only Linux tells, or can be told."""

import ctypes
import os
import sys
from pathlib import Path

_M_ARENA_MAX = -8


def resident_bytes(process_id: int | str = "self") -> int:
    """0 where it is not known, or the process has ended."""
    try:
        pages = Path(f"/proc/{process_id}/statm").read_bytes().split()[1]
    except OSError:
        return 0
    return int(pages) * os.sysconf("SC_PAGE_SIZE")


def return_free_memory() -> None:
    """glibc keeps what each run's thread has freed, unless it is asked."""
    _call_glibc("malloc_trim", 0)


def share_free_memory() -> None:
    """Have each thread reuse what the others have freed."""
    _call_glibc("mallopt", _M_ARENA_MAX, 1)


def _call_glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux" and (call := getattr(ctypes.CDLL(None), function, None)):
        call(*arguments)
