"""The problems of a Word document, a PDF, a web page or a LaTeX file, by way of the text that one would type."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from eduanalytics.doubts import Replies
from eduanalytics.readers.documents import read_content
from eduanalytics.readers.documents.content import Content
from eduanalytics.readers.documents.latex import read_latex
from eduanalytics.readers.files import File
from eduanalytics.readers.problems.items import Parsed, literal
from eduanalytics.readers.problems.papers import signs
from eduanalytics.readers.problems.papers.latex import with_numbered_problems
from eduanalytics.readers.problems.papers.splitting import read_typed
from eduanalytics.text.blocks import Block, Role, text_of

# A paper may be laid out as a table, with each number or letter in a cell of its own.
_LABEL_CELL = re.compile(
    r"^(?:\| )*(?:(\(?(?:\d{1,3}|[A-Ha-h])[.)]|[A-Z][a-z]+:)|(\d{1,3})(?= \| [A-Z][a-z]+ )) \| ", re.M
)


def read_paper(file: File, replies: Replies) -> Parsed:
    return _problems(read_content(file, replies), replies)


def read_latex_paper(source: str, replies: Replies) -> Parsed:
    return _problems(read_latex(with_numbered_problems(source)), replies)


def _problems(content: Content, replies: Replies) -> Parsed:
    items, notes, doubts = read_typed("\n\n".join(_paragraphs(content.blocks)), replies, is_document=True)
    return Parsed(
        [item._replace(text=_compact(item.text), answer=_compact(item.answer)) for item in items],
        (*notes, *content.notes),
        (*content.doubts, *doubts),
    )


def _paragraphs(blocks: Iterable[Block]) -> Iterator[str]:
    """Each block, or each row of a table."""
    shown = (block for block in blocks if block.role is not Role.FURNITURE)
    for (row, is_solution), group in groupby(
        shown, lambda one: (one.cell and one.cell[0], one.role is Role.SOLUTION)
    ):
        own = list(group)
        texts = map(_typed, own) if row is None else [_LABEL_CELL.sub(_label, text_of(own))]
        for text in texts:
            yield signs.SOLUTION + text.replace("\n", "\n" + signs.SOLUTION) if is_solution else text


def _label(cell: re.Match[str]) -> str:
    return f"{cell[1] or cell[2] + '.'} "


def _typed(block: Block) -> str:
    if block.role is Role.HEADING:
        return signs.HEADING + block.shown
    if block.correct:
        return f"*{block.shown}" if block.label.isascii() else f"{block.label} [x] {block.text}"
    # The indentation tells a problem's own list from the problems.
    return "  " * (block.depth - 1) * block.label.lstrip("(")[:1].isdigit() + block.shown


def _compact(text: str) -> str:
    return literal(text.replace("\n\n", "\n"))
