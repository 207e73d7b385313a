"""A file's name and bytes, within the size limits."""

import io
import lzma
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import IO

from eduanalytics import limits
from eduanalytics.errors import ArgumentError, InputError

_BEST_COMPRESSION = 1032  # of deflate
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_HIDDEN = re.compile(r"(?:^|/)(?:\.[^./]|__MACOSX/|~\$|(?:Thumbs\.db|desktop\.ini)$)")


@dataclass(frozen=True)
class File:
    """A file in memory. `name` is what messages call it."""

    name: str
    content: bytes = field(repr=False)

    @cached_property
    def suffix(self) -> str:
        """The name's ending in lower case, with its dot."""
        return Path(self.name).suffix.lower()

    @property
    def is_zip(self) -> bool:
        """Whether it is a zip archive, as xlsx, ods and docx files are."""
        return self.content.startswith(b"PK\x03\x04")


Source = str | os.PathLike[str] | IO[bytes] | File
Sources = Source | list[Source] | tuple[Source, ...]


def load(source: Source) -> File:
    """Read a path or an open binary file from its start. A `File` is only checked.

    Raises:
        InputError: The file is missing, empty, too large, or a damaged or too large archive.

    >>> load(io.BytesIO(b"student,Q1")).content
    b'student,Q1'
    """
    file = source if isinstance(source, File) else read_file(source)
    if not file.content or file.content.isspace():
        raise InputError("The file is empty.", "Check that it was saved, and try again.", file=file.name)
    check_size(len(file.content), file.name)
    if file.is_zip and _unzipped_size(file) > limits.UNZIPPED_BYTES:
        problem = f"The file is over the limit of {limits.UNZIPPED_BYTES >> 20:,} MB once unzipped."
        raise InputError(problem, limits.remedy("Split it into smaller files."), file=file.name)
    return file


def damaged(file: File) -> InputError:
    """The error for a file of a known kind that its own format's reader cannot open."""
    return InputError("The file is damaged.", "Download or save it again.", file=file.name)


def locked(file: File) -> InputError:
    """The error for a file that cannot be read without a password."""
    return InputError("The file is locked with a password.", "Save a copy without one.", file=file.name)


@contextmanager
def opened_zip(file: File) -> Iterator[zipfile.ZipFile]:
    """The file as an archive. Raises InputError if it, or a member read meanwhile, is locked or damaged."""
    try:
        with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
            if any(member.flag_bits & _ENCRYPTED for member in archive.infolist()):
                raise locked(file)
            yield archive
    except InputError:
        raise
    except NotImplementedError:
        problem = "The archive is compressed in a way that cannot be read."
        raise InputError(problem, "Unzip it, and zip its files again.", file=file.name) from None
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, OverflowError, ValueError):
        raise damaged(file) from None


def members(file: File) -> Iterator[File]:
    """An archive's files, one at a time, each named by its path. Those that a system hides are left out.

    Raises:
        InputError: The archive is locked or damaged, or a member is over the limit for one file.
    """
    with opened_zip(file) as archive:
        for member in archive.infolist():
            path = _path(member)
            if not (path.endswith("/") or _HIDDEN.search(path)):
                check_size(member.file_size, file.name, place=path)
                yield File(path, archive.read(member))


def _path(member: zipfile.ZipInfo) -> str:
    path = member.filename
    # macOS writes UTF-8 and does not say so.
    if not (path.isascii() or member.flag_bits & _UTF8_NAME):
        with suppress(UnicodeError):
            path = path.encode("cp437").decode()
    return unicodedata.normalize("NFC", path).replace("\\", "/")


def check_size(size: int, file: str, place: str = "") -> None:
    """Refuse this many bytes, if they are too many for one file."""
    if size > limits.FILE_BYTES:
        problem = f"The file is over the limit of {limits.FILE_BYTES >> 20} MB."
        raise InputError(problem, "Split it into smaller files.", file=file, place=place)


def read_file(source: str | os.PathLike[str] | IO[bytes]) -> File:
    """As `load`, but with no look at what the file holds."""
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).open("rb") as opened:
                return read_file(opened)
        except OSError as error:
            problem = f"The file cannot be opened ({error.strerror})."
            raise InputError(problem, "Check its name and folder.", file=Path(source).name) from None
    if not callable(getattr(source, "seekable", None)):
        raise ArgumentError(f"A reader takes a path or an open binary file, not {type(source).__name__}.")
    name = Path(str(getattr(source, "name", ""))).name
    most = limits.FILE_BYTES
    if source.seekable():  # reading reserves room for all that is asked for
        most = min(source.seek(0, os.SEEK_END) or most, most)
        source.seek(0)
    content = source.read(most + 1)
    if isinstance(content, str):
        raise InputError("The file is open as text.", 'Open it with mode "rb".', file=name)
    return File(name, content)


def _unzipped_size(file: File) -> int:
    """What the archive declares or, if it is large enough to hide more than the limit, what it holds."""
    with opened_zip(file) as archive:
        size = sum(member.file_size for member in archive.infolist())
        if size > limits.UNZIPPED_BYTES or len(file.content) * _BEST_COMPRESSION <= limits.UNZIPPED_BYTES:
            return size
        size = 0
        for member in archive.infolist():
            # zipfile stops at the declared size, but the workbook reader does not.
            member.file_size = 2 * limits.UNZIPPED_BYTES
            with archive.open(member) as stream:
                while size <= limits.UNZIPPED_BYTES and (chunk := stream.read(2**20)):
                    size += len(chunk)
        return size
