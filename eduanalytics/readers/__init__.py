"""Files in. Each reader takes a path or an open binary file, and raises InputError on bad input."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from eduanalytics.readers.answers.sources import read_answers
    from eduanalytics.readers.documents import read_document
    from eduanalytics.readers.marks.inspection import read_marks
    from eduanalytics.readers.outcomes import read_outcomes
    from eduanalytics.readers.problems.banks import read_problems
    from eduanalytics.readers.skills.tables import read_skills

__all__ = ["read_answers", "read_document", "read_marks", "read_outcomes", "read_problems", "read_skills"]

# Loaded on first use, so that reading marks imports no text library.
_MODULES = {
    "read_answers": "answers.sources",
    "read_document": "documents",
    "read_marks": "marks.inspection",
    "read_outcomes": "outcomes",
    "read_problems": "problems.banks",
    "read_skills": "skills.tables",
}


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
