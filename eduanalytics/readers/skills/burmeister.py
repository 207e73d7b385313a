"""Burmeister's .cxt format, in which formal concept analysis tools exchange tables."""

import re

import pandas as pd

from eduanalytics.errors import InputError
from eduanalytics.readers.files import File

# "B", an optional name, and the numbers of objects and attributes.
_START = re.compile(r"\s*B[ \t]*\n(?:[^\n]*\n)??\s*(\d{1,7})[ \t]*\n\s*(\d{1,7})[ \t]*\n")
_CROSSES = re.compile(r"[Xx.]*")


def is_burmeister(text: str, file: File) -> bool:
    """Whether a file is named or starts as one."""
    return file.suffix == ".cxt" or bool(_START.match(text[:400]))


def read_burmeister(text: str, file: File) -> pd.DataFrame:
    """Objects as questions and attributes as skills."""
    remedy = "Export it again as a Burmeister context."
    if not (start := _START.match(text)):
        raise InputError("The file does not start with B and two counts.", remedy, file=file.name)
    height, width = int(start[1]), int(start[2])
    lines = [line.strip() for line in text[start.end() :].split("\n") if line.strip()]
    if len(lines) != 2 * height + width or not height * width:
        problem = f"The file does not hold the {height:,} questions and {width:,} skills that it announces."
        raise InputError(problem, remedy, file=file.name)
    questions, skills, rows = pd.Index(lines[:height]), pd.Index(lines[height:-height]), lines[-height:]
    for question, row in zip(questions, rows, strict=True):
        if len(row) != width or not _CROSSES.fullmatch(row):
            raise InputError(
                f"The row for {question} is not {width} crosses and dots.", remedy, file=file.name
            )
    for labels in (questions, skills):
        if not labels.is_unique:
            problem = f"The label {labels[labels.duplicated()][0]} is repeated."
            raise InputError(problem, "Give each its own.", file=file.name)
    return pd.DataFrame([[cell != "." for cell in row] for row in rows], questions, skills)
