"""A file's sheets, whatever its format."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice
from pathlib import PurePosixPath

import pandas as pd

from eduanalytics.doubts import Doubt, Replies
from eduanalytics.errors import InputError
from eduanalytics.readers.decoding import ENCODING, Decoded, decode
from eduanalytics.readers.files import File, Source, check_size, load, members, opened_zip
from eduanalytics.readers.kinds import Kind, kind_of, require
from eduanalytics.readers.tables.builder import GridBuilder
from eduanalytics.readers.tables.delimited import read_delimited
from eduanalytics.readers.tables.grid import Grid, find_header, made_unique, without_frame
from eduanalytics.readers.tables.workbooks import Workbook
from eduanalytics.text.phrasing import listed

_TABLE_SUFFIXES = (".csv", ".tsv")


class Book:
    """A file's sheets, each read when it is first asked for.

    A text file has one sheet, named "". A zip of CSV files has a sheet for each.

    Raises:
        InputError: It is another kind of file. `holding` then starts the remedy: "Marks are read from ...".
    """

    def __init__(self, source: Source, replies: Replies | None = None, holding: str = "Tables") -> None:
        self.file = _unwrapped(load(source))
        self._encoding = (replies or {}).get(ENCODING)
        self._text_files = _text_files(self.file)
        if not self._text_files:
            accepted = f"{holding} are read from CSV files and spreadsheets (.xlsx, .xls or .ods)."
            require(self.file, [Kind.WORKBOOK], accepted)
        self._grids: dict[str, Grid] = {}

    @property
    def is_text(self) -> bool:
        return bool(self._text_files)

    @property
    def names(self) -> tuple[str, ...]:
        """The sheets in order, hidden ones last."""
        return tuple(self._text_files) or self._workbook.names

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        """The doubt about a text file's alphabet, if it has one."""
        return next((text.doubts for text in self._texts.values() if text.doubts), ())

    @property
    def text(self) -> str:
        """The whole of a text file, for a form that is no table; "" for any other file."""
        return self._texts[""].text if "" in self._texts else ""

    @property
    def alphabet(self) -> str:
        """A text file's encoding, if it had to be guessed or chosen."""
        return next((text.alphabet for text in self._texts.values() if text.alphabet), "")

    def decoded_as(self, encoding: str | None) -> "Book":
        """The same file, with its alphabet settled."""
        if encoding is None or encoding == self._encoding or not self.is_text:
            return self
        return Book(self.file, {ENCODING: encoding})

    def grid(self, name: str) -> Grid:
        """One sheet, which may be empty."""
        if name not in self.names:
            remedy = f"Choose from {listed(self.names)}." if any(self.names) else "A text file has no sheets."
            raise InputError(f"There is no sheet called {name}.", remedy, file=self.file.name)
        if name not in self._grids:
            builder = GridBuilder(self.file.name, name)
            if self.is_text:
                read_delimited(self._texts[name].text, builder)
            else:
                self._workbook.read(name, builder)
            self._grids[name] = builder.grid()
        return self._grids[name]

    def grids(self, sheet: str | None = None) -> Iterator[Grid]:
        """The sheets that hold anything, or only the named one. Raises InputError if there is none."""
        filled = (grid for grid in map(self.grid, self.names if sheet is None else [sheet]) if grid.height)
        if (first := next(filled, None)) is None:
            problem = f"The sheet {sheet} is empty." if sheet else "The file is empty."
            raise InputError(problem, "Check that it was saved, and try again.", file=self.file.name)
        return chain([first], filled)

    @cached_property
    def _texts(self) -> dict[str, Decoded]:
        replies = {ENCODING: self._encoding} if self._encoding else None
        return {name: decode(file.content, replies) for name, file in self._text_files.items()}

    @cached_property
    def _workbook(self) -> Workbook:
        # Imported here, so that a file loads only its own format's library.
        if not self.file.is_zip:
            from eduanalytics.readers.tables.xls import Xls

            return Xls(self.file)
        with opened_zip(self.file) as archive:
            is_open_document = "content.xml" in archive.namelist()
        if is_open_document:
            from eduanalytics.readers.tables.ods import Ods

            return Ods(self.file)
        from eduanalytics.readers.tables.xlsx import Xlsx

        return Xlsx(self.file)


def read_table(source: Source, sheet: str | None = None, *, replies: Replies | None = None) -> pd.DataFrame:
    r"""The rows under a plain table's header, as text, indexed by their row numbers in the file.

    Titles above the header and empty rows and columns are left out. Without `sheet`, the one with the
    most text is read. An unnamed column is called "Column C", and a repeated name gets "(2)".
    `attrs["doubts"]` holds the doubt about the alphabet, if there is one.

    Raises:
        InputError: The file is empty, damaged, too large or not a table.

    >>> import io
    >>> read_table(io.BytesIO(b"Week 3\n\nid;answer\n007;NA\n")).to_dict("index")
    {4: {'id': '007', 'answer': 'NA'}}
    """
    book = Book(source, replies)
    grid = max(book.grids(sheet), key=lambda grid: sum(map(len, grid.values)))
    grid = without_frame(grid)
    header = find_header(grid)
    names = [text or grid.title(column=column) for column, text in enumerate(grid.text(header))]
    body = grid.take(slice(header + 1, None))
    table = pd.DataFrame(body.text(), body.row_numbers, made_unique(names), dtype=str)
    table.attrs["doubts"] = book.doubts
    return table


def _unwrapped(file: File) -> File:
    """The table inside an archive that holds nothing else, as Google Forms sends it."""
    if not file.is_zip or kind_of(file) is not Kind.ARCHIVE:
        return file
    inside = list(islice(members(file), 2))
    return load(File(file.name, inside[0].content)) if len(inside) == 1 else file


def _text_files(file: File) -> dict[str, File]:
    """The sheets that are text files, by name. There are none unless all are."""
    if (kind := kind_of(file)) is not Kind.ARCHIVE:
        return {"": file} if kind is Kind.TEXT else {}
    tables, size = [], 0
    for member in members(file):
        if member.suffix not in _TABLE_SUFFIXES:
            return {}
        check_size(size := size + len(member.content), file.name)
        tables.append(member)
    return dict(zip(made_unique(PurePosixPath(table.name).stem for table in tables), tables, strict=True))
