"""Why a course could not be read or saved, each cause with its own remedy."""

import errno
import sqlite3

from eduanalytics.errors import InputError

_IN_USE = "Another program is using the course file.", "Close that program, or let it finish, and try again."
_READ_ONLY = (
    "The course file, or its folder, is read-only.",
    "Allow writing to it, or download the course and open it elsewhere.",
)
_FULL = "The disk is full.", "Free some space and try again."
_REPLACED = "The course file has just been replaced.", "Reload the page and try again."
_SQLITE_CAUSES = {
    sqlite3.SQLITE_BUSY: _IN_USE,
    sqlite3.SQLITE_LOCKED: _IN_USE,
    sqlite3.SQLITE_READONLY_DBMOVED: _REPLACED,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: ("The course file, or its folder, cannot be opened.", "Check its permissions."),
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: ("The disk did not answer.", "Check that it is connected, and try again."),
}
_SYSTEM_CAUSES = {errno.EACCES: _READ_ONLY, errno.EPERM: _READ_ONLY, errno.EROFS: _READ_ONLY}
_SYSTEM_CAUSES |= {errno.ENOSPC: _FULL, errno.EDQUOT: _FULL, errno.EBUSY: _IN_USE}


class SaveError(InputError):
    """A change could not be written. The course is as it was before it."""


class InUse(InputError):
    """Another program has locked the file, as a sync client does for a moment."""


class StaleChange(InputError):
    """A change was made to something that has since changed. Nothing was written."""

    def __init__(self, problem: str = "That was changed in another tab or program meanwhile.") -> None:
        super().__init__(problem, "Nothing was overwritten: look at it as it is now, and try again.")


def damaged(file: str) -> InputError:
    return InputError("This course file is damaged.", "Open another copy of it.", file=file)


def foreign(file: str) -> InputError:
    remedy = "Choose a file saved with Download on the Courses page."
    return InputError("This is not an eduanalytics course.", remedy, file=file)


def gone() -> InputError:
    return InputError("This course is no longer here.", "Open another on the Courses page.")


def read_error(error: Exception, file: str) -> InputError:
    if cause := _cause(error):
        return (InUse if cause is _IN_USE else InputError)(*cause, file=file)
    return (foreign if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_NOTADB else damaged)(file)


def save_error(error: Exception) -> SaveError:
    problem, remedy = _cause(error) or (f"{getattr(error, 'strerror', None) or error}.", "Try again.")
    return SaveError(f"Your last change was not saved. {problem}", f"Everything before it is safe. {remedy}")


def _cause(error: Exception) -> tuple[str, str] | None:
    if isinstance(error, OSError):
        return _SYSTEM_CAUSES.get(error.errno or 0)
    code = getattr(error, "sqlite_errorcode", 0)
    return _SQLITE_CAUSES.get(code) or _SQLITE_CAUSES.get(code & 0xFF)
