"""What every format is read into: a problem with its options, and its answer apart."""

import html
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from eduanalytics.doubts import Doubt
from eduanalytics.readers.tables.grid import column_letters
from eduanalytics.text.markup import html_to_text
from eduanalytics.text.phrasing import counted

GAP = "_____"

_DEFAULT_CATEGORY = re.compile(
    r"\$\w+\$|top|default( for .*)?|unfiled questions|(standard für|défaut pour|por defecto en|padrão para) .*",
    re.IGNORECASE,
)


class Item(NamedTuple):
    """A problem. `text` has its options, and `answer` its key, solution and feedback."""

    text: str
    answer: str = ""
    id: str = ""
    skills: tuple[str, ...] = ()


class Option(NamedTuple):
    text: str
    is_right: bool = False
    feedback: str = ""


class Parsed(NamedTuple):
    """A file's problems, with what was left out of them and what has to be asked."""

    items: list[Item]
    notes: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()


def joined(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def with_options(stem: str, options: Sequence[Option]) -> Item:
    r"""A problem whose options are lettered under it.

    >>> with_options("Which floats?", [Option("Basalt", feedback="Too dense"), Option("Pumice", True)])[:2]
    ('Which floats?\nA. Basalt\nB. Pumice', 'B. Pumice\nIf A: Too dense')
    """
    lettered = {column_letters(number): option for number, option in enumerate(options, 1)}
    lines = [f"{letter}. {option.text}" for letter, option in lettered.items()]
    key = [line for line, option in zip(lines, options, strict=True) if option.is_right]
    feedback = [f"If {letter}: {option.feedback}" for letter, option in lettered.items() if option.feedback]
    return Item(joined(stem, *lines), joined(*key, *feedback))


def with_accepted(stem: str, answers: Sequence[Option]) -> Item:
    """A problem whose answer is typed, so that the accepted ones are no part of its text."""
    key = " or ".join(answer.text for answer in answers if answer.is_right and answer.text)
    return Item(stem, joined(key, *(f"If {one.text}: {one.feedback}" for one in answers if one.feedback)))


def with_pairs(stem: str, pairs: Sequence[tuple[str, str]], spare: Iterable[str] = ()) -> Item:
    r"""A matching problem. The right-hand side is sorted, so that its order gives nothing away.

    >>> with_pairs("Match.", [("Lava", "Out"), ("Magma", "In")])[:2]
    ('Match.\n1. Lava\n2. Magma\nA. In\nB. Out', 'Lava → Out\nMagma → In')
    """
    asked = [(left, right) for left, right in pairs if left]
    prompts = (f"{number}. {left}" for number, (left, _) in enumerate(asked, 1))
    choices = sorted({*(right for _, right in pairs), *spare} - {""})
    text = with_options(joined(stem, *prompts), [Option(choice) for choice in choices]).text
    return Item(text, joined(*(f"{left} → {right}" for left, right in asked if right)))


def with_order(stem: str, steps: Sequence[str]) -> Item:
    """A problem of putting things in order. They are shown sorted."""
    return Item(with_options(stem, [Option(step) for step in sorted(steps)]).text, " → ".join(steps))


def explained(item: Item, *remarks: str) -> Item:
    """An item with a solution or feedback after its key."""
    return item._replace(answer=joined(item.answer, *dict.fromkeys(remarks)))


def literal(text: str) -> str:
    """Text that holds no markup, as a bank keeps it: escaped only if it would be taken for HTML.

    >>> literal("Is x < 3?"), literal("What does <br> do?")
    ('Is x < 3?', 'What does &lt;br&gt; do?')
    """
    is_safe = ("<" not in text and "&" not in text) or html_to_text(text) == text
    return text if is_safe else html.escape(text, quote=False)


def from_html(markup: str) -> str:
    """An editor's HTML, as a bank keeps its text."""
    return literal(html_to_text(markup).strip())


def category_skills(path: str) -> tuple[str, ...]:
    """The last part of a category's path, unless the system made that up. A doubled slash is a slash.

    >>> category_skills("$course$/top/Waves/P//S"), category_skills("$course$/top/Default for GEO101")
    (('P/S',), ())
    """
    name = re.split(r"(?<!/)/(?!/)", path.strip().rstrip("/"))[-1].replace("//", "/").strip()
    return (name,) if name and not _DEFAULT_CATEGORY.fullmatch(name) else ()


def left_out_descriptions(count: int) -> list[str]:
    """The note on a quiz's items that only show text, if it has any."""
    return [f"Left out, as nothing is asked: {counted(count, 'description')}."] if count else []
