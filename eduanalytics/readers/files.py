"""A file's name and bytes, within the size limits."""

import io
import os
import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from eduanalytics import limits
from eduanalytics.errors import InputError

_BEST_COMPRESSION = 1032  # of deflate


@dataclass(frozen=True)
class File:
    """A file in memory. `name` has no folder, and is what messages call it."""

    name: str
    content: bytes = field(repr=False)

    @property
    def suffix(self) -> str:
        """The name's ending in lower case, with its dot."""
        return Path(self.name).suffix.lower()

    @property
    def is_zip(self) -> bool:
        """Whether it is a zip archive, as xlsx, ods and docx files are."""
        return self.content.startswith(b"PK\x03\x04")


Source = str | os.PathLike[str] | IO[bytes] | File


def load(source: Source) -> File:
    """Read a path or an open binary file from its start. A `File` is only checked.

    Raises:
        InputError: The file is missing, empty, too large, or a damaged or too large archive.

    >>> load(io.BytesIO(b"student,Q1")).content
    b'student,Q1'
    """
    file = source if isinstance(source, File) else _read(source)
    if not file.content or file.content.isspace():
        raise InputError("The file is empty.", "Check that it was saved, and try again.", file=file.name)
    if len(file.content) > limits.FILE_BYTES:
        problem = f"The file is over the limit of {limits.FILE_BYTES >> 20} MB."
        raise InputError(problem, "Split it into smaller files.", file=file.name)
    if file.is_zip and _unzipped_size(file) > limits.UNZIPPED_BYTES:
        problem = f"The file is over the limit of {limits.UNZIPPED_BYTES >> 30} GB once unzipped."
        raise InputError(problem, "Split it into smaller files.", file=file.name)
    return file


def damaged(file: File) -> InputError:
    """The error for a file that its own format's reader cannot open."""
    remedy = "Open it, remove any password, and save a fresh copy."
    return InputError("The file is damaged, locked or of an unknown kind.", remedy, file=file.name)


def _read(source: str | os.PathLike[str] | IO[bytes]) -> File:
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).open("rb") as opened:
                return _read(opened)
        except OSError as error:
            problem = f"The file cannot be opened ({error.strerror})."
            raise InputError(problem, "Check its name and folder.", file=Path(source).name) from None
    name = Path(str(getattr(source, "name", ""))).name
    if source.seekable():
        source.seek(0)
    content = source.read(limits.FILE_BYTES + 1)
    if isinstance(content, str):
        raise InputError("The file is open as text.", 'Open it with mode "rb".', file=name)
    return File(name, content)


def _unzipped_size(file: File) -> int:
    """What the archive declares or, if it is large enough to hide more than the limit, what it holds."""
    try:
        with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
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
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise damaged(file) from None
