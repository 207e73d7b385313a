"""Formatted text as blocks in reading order: what every document format is read into."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from eduanalytics.text.formulas import script

# Marks inside a block's text. All but the first are noncharacters, which no real text holds.
PAGE_TURN = "\f"
BOLD, UNBOLD = "\ufdd0", "\ufdd1"
RAISED, LOWERED, BASELINE = "\ufdd2", "\ufdd3", "\ufdd4"
TEX, UNTEX = "\ufdd5", "\ufdd6"  # around a formula's LaTeX source
_EDGE = "\ufdd7"  # of a formula, until `merged` has seen its neighbours

# What stands where something could not be put into text.
IMAGE, FORMULA, SYMBOL, OBJECT = "[image]", "[formula]", "[symbol]", "[object]"
REFERENCE = "[reference]"  # a number or name that only typesetting would fill in
GAP = re.compile(r"\[(image|formula|symbol|object|reference)(?:: [^\[\]]*)?\]")

SCRIPT = re.compile(f"([{RAISED}{LOWERED}])([^{RAISED}{LOWERED}{BASELINE}]*){BASELINE}")
_DEEPEST_SCRIPT = 8
_NO_POWER = re.compile(r"[®™©°′″'*†‡]*|\[.*\]")
_ORDINAL = re.compile(r"1st|2nd|3rd|\dth")
_SCRIPT_MARK = re.compile(f"[{RAISED}{LOWERED}{BASELINE}]")
_TOUCHING = re.compile(rf"(?<=\d){_EDGE}+(?=\d)|(?<=/\w){_EDGE}+(?=\w)")
_FILE_NAME = re.compile(r".*\.(?:png|jpe?g|gif|svg|bmp|webp|[ew]mf|tiff?|heic)", re.I)
_ROMAN = tuple(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        "m cm d cd c xc l xl x ix v iv i".split(),
        strict=True,
    )
)


class Role(Enum):
    TEXT = auto()
    HEADING = auto()
    CODE = auto()
    CAPTION = auto()
    NOTE = auto()  # a footnote, small print or an entry of a bibliography
    FURNITURE = auto()  # a running head, a page number or a table of contents
    SOLUTION = auto()  # what an exam paper's source marks as the answer


@dataclass(slots=True)
class Block:
    """A paragraph, list item, heading or piece of code.

    Attributes:
        marked: The text with this module's marks.
        level: A heading's rank, from 1 for the highest.
        label: The number or bullet that the format puts in front. A typed number is part of the text.
        depth: How many lists it is inside.
        cell: In a table, its row, counted through the document, and its column.
        aside: The running number of the box beside the main text that holds it, or 0.
        correct: Whether an exam paper's source marks it as the right option.
        linked: How many of its characters, spaces apart, are in links.
    """

    marked: str
    role: Role = Role.TEXT
    level: int = 0
    label: str = ""
    depth: int = 0
    cell: tuple[int, int] | None = None
    aside: int = 0
    page: int | None = None
    correct: bool = False
    linked: int = 0

    @property
    def text(self) -> str:
        """With its line breaks and indentation, powers as `2^(n+1)` and LaTeX formulas between `$`."""
        return plain(self.marked)

    @property
    def shown(self) -> str:
        return f"{self.label} {self.text}" if self.label else self.text

    @property
    def is_bold(self) -> bool:
        text = self.marked.strip()
        return text.startswith(BOLD) and text.find(UNBOLD) == len(text) - 1


def text_of(blocks: Iterable[Block]) -> str:
    """A line for each block or table row, with nested lists indented.

    >>> text_of([Block("Heat it", label="1.", depth=1), Block("a", cell=(1, 0)), Block("c", cell=(1, 2))])
    '1. Heat it\\na | | c'
    """
    pieces, last = [], None
    for block in blocks:
        if block.cell and last and block.cell[0] == last[0] and block.cell[1] > last[1]:
            pieces += [" |" * (block.cell[1] - last[1]), " "]
        else:
            opens_row = block.cell and not (last and last[0] == block.cell[0])
            pieces += ["\n", "| " * block.cell[1] if block.cell and opens_row else "  " * (block.depth - 1)]
        pieces.append(block.shown)
        last = block.cell
    return "".join(pieces[1:])


def plain(marked: str) -> str:
    """Marked text as plain text."""
    if not marked.isascii():
        marked = unbolded(linear_scripts(marked)).replace(TEX, "$").replace(UNTEX, "$")
    return marked.replace(PAGE_TURN, " ")


def linear_scripts(marked: str) -> str:
    """Raised and lowered text written with ^ and _, from the innermost out."""
    for _ in range(_DEEPEST_SCRIPT):
        if BASELINE not in marked and RAISED not in marked and LOWERED not in marked:
            return marked
        marked = SCRIPT.sub(_linear_script, marked)
    return _SCRIPT_MARK.sub("", marked)


def _linear_script(found: re.Match[str]) -> str:
    text, whole = unbolded(found[2]).strip(), found.string
    space = " " if found[2][-1:].isspace() else ""
    if _NO_POWER.fullmatch(text) or _ORDINAL.fullmatch(whole[found.start() - 1] + text):
        return text + space
    following = space or unbolded(whole[found.end() : found.end() + 3])[:1]
    return script("^" if found[1] == RAISED else "_", text, following) + space


def unbolded(marked: str) -> str:
    return marked.replace(BOLD, "").replace(UNBOLD, "")


def inline_formula(text: str) -> str:
    """A formula for a text that is then `merged`, so that 3 and 1/2 do not become 31/2."""
    return _EDGE + text + _EDGE if text else ""


def merged(marked: str) -> str:
    """Without the marks between neighbours in one style, which editors split at will."""
    if BOLD in marked:
        marked = marked.replace(UNBOLD + BOLD, "")
    if _EDGE in marked:
        marked = _TOUCHING.sub(" ", marked).replace(_EDGE, "")
    for opening in (RAISED, LOWERED) if BASELINE in marked else ():
        run = f"(?:{opening}[^{RAISED}{LOWERED}{BASELINE}]*{BASELINE}){{2,}}"
        marked = re.sub(run, lambda found: found[0].replace(BASELINE + found[0][0], ""), marked)
    return marked


def image(description: str = "") -> str:
    """What stands for a picture.

    >>> image("A delta from above"), image("IMG_0042.png")
    ('[image: A delta from above]', '[image]')
    """
    description = " ".join(description.replace("[", "(").replace("]", ")").split())
    return f"[image: {description}]" if description and not _FILE_NAME.fullmatch(description) else IMAGE


def has_gap(text: str) -> bool:
    """Whether something is missing from the text, so that it must not be quoted."""
    return "[" in text and GAP.search(text) is not None


def numeral(number: int, style: str) -> str:
    """A list's number in the style of "1", "a", "A", "i" or "I".

    >>> numeral(14, "i"), numeral(2, "A"), numeral(27, "a")
    ('xiv', 'B', 'aa')
    """
    if style not in ("a", "A", "i", "I") or not 0 < number < 4000:
        return str(number)
    text = ""
    if style in "aA":
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    else:
        for value, letters in _ROMAN:
            times, number = divmod(number, value)
            text += letters * times
    return text.upper() if style.isupper() else text
