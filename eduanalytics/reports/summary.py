"""A summary as a handout in Word, Markdown or HTML, with its sources."""

import re
from dataclasses import dataclass
from io import BytesIO
from itertools import groupby, pairwise
from typing import NamedTuple

from jinja2 import Environment, PackageLoader

from eduanalytics.summaries import Collection, Sentence, Summary

_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>&#|~$]|^[-+]|(?:(?<=^\d)|(?<=^\d\d))[.)](?= )")
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


class Run(NamedTuple):
    text: str
    bold: bool


@dataclass(frozen=True)
class _Section:
    heading: str
    points: list[list[Run]]


@dataclass(frozen=True)
class _Reading:
    title: str
    file: str
    sections: list[_Section]


def runs_of(sentence: Sentence) -> list[Run]:
    """A sentence cut at its bold terms."""
    cuts = [0, *(offset for span in sentence.bold for offset in span), len(sentence.text)]
    pieces = [sentence.text[start:end] for start, end in pairwise(cuts)]
    return [Run(text, bold=number % 2 == 1) for number, text in enumerate(pieces) if text]


def summary_markdown(title: str, summary: Summary, collection: Collection) -> bytes:
    """The handout as CommonMark, in which the readings' own text is never markup."""
    lines = [f"# {_literal(title)}"]
    for reading in _readings(summary, collection):
        lines += ["", f"## {_literal(reading.title)}", "", f"Source: {_literal(reading.file)}"]
        for section in reading.sections:
            lines += ["", f"### {_literal(section.heading)}", ""] if section.heading else [""]
            for point in section.points:
                lines.append(
                    "- "
                    + "".join(f"**{_literal(text)}**" if bold else _literal(text) for text, bold in point)
                )
    return "\n".join([*lines, ""]).encode()


def summary_html(title: str, summary: Summary, collection: Collection) -> bytes:
    """The handout as one printable page that loads nothing."""
    templates = Environment(loader=PackageLoader(__package__), autoescape=True, trim_blocks=True)
    page = templates.get_template("summary.html")
    return page.render(
        title=title, language=collection.language, readings=_readings(summary, collection)
    ).encode()


def summary_word(title: str, summary: Summary, collection: Collection) -> bytes:
    """The handout as a Word document in the built-in styles."""
    import docx

    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    document.add_heading(_NOT_IN_XML.sub(" ", title), 0)
    bullet = document.styles["List Bullet"]
    for reading in _readings(summary, collection):
        document.add_heading(_NOT_IN_XML.sub(" ", reading.title), 1)
        document.add_paragraph(_NOT_IN_XML.sub(" ", f"Source: {reading.file}"), "Caption")
        for section in reading.sections:
            if section.heading:
                document.add_heading(section.heading, 2)
            for point in section.points:
                paragraph = document.add_paragraph(style=bullet)
                for text, bold in point:
                    paragraph.add_run(text).bold = bold or None
    content = BytesIO()
    document.save(content)
    return content.getvalue()


def _readings(summary: Summary, collection: Collection) -> list[_Reading]:
    return [
        _Reading(
            collection.documents[number].title,
            collection.documents[number].name,
            [
                _Section(heading, list(map(_cited, under)))
                for heading, under in groupby(sentences, lambda s: s.heading)
            ],
        )
        for number, sentences in groupby(summary.sentences, lambda s: s.document)
    ]


def _cited(sentence: Sentence) -> list[Run]:
    return runs_of(sentence) + ([Run(f" (p. {sentence.page})", False)] if sentence.page else [])


def _literal(text: str) -> str:
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", text.replace("\n", " "))
