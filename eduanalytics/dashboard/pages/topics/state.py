"""The open course's bank as the page sees it, and the two jobs that analyse it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import pandas as pd

from eduanalytics.course import Course
from eduanalytics.course.records import bank as stored
from eduanalytics.course.records.skills import SKILLS, Skill, skill_names
from eduanalytics.dashboard.runtime import session
from eduanalytics.topics import Bank, Catalogue, suggest_tags, survey_bank
from eduanalytics.topics.tagging.tags import CHOICES, can_suggest
from eduanalytics.workspace import jobs

FIT_JOB, TAGS_JOB = "topics", "tags"

# A sample cannot be changed, so what is found about its bank is kept beside it, in memory.
_beside_samples: WeakKeyDictionary[Course, Course] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Shown:
    """`catalogue` and `suggestions` are None until their jobs have finished. Skills are names."""

    bank: Bank
    bank_id: str
    fit_id: str
    catalogue: Catalogue | None
    suggestions: pd.DataFrame | None


def load() -> Shown | None:
    """The open course's bank, if it has one."""
    course = session.course()
    if (original := course.get(stored.BANK)) is None:
        return None
    home, skills, taggings = findings(), course.items(SKILLS), course.items(stored.TAGGINGS)
    bank = session.cached(stored.tagged_bank, original, taggings, skills)
    fit_id, found = stored.current_fit(home), home.get(stored.SUGGESTIONS)
    survey, edits = home.get(stored.SURVEY, owner=fit_id), home.items(stored.EDITS, owner=fit_id)
    return Shown(
        bank,
        course.get(stored.BANK_ID) or "",
        fit_id,
        session.cached(stored.edited_topics, survey, edits) if survey else None,
        session.cached(_named_suggestions, found, taggings, skills) if found else None,
    )


def findings() -> Course:
    """Where the open course's fits and suggestions are kept."""
    course = session.course()
    if not course.read_only or course.items(stored.FITS):
        return course
    if course not in _beside_samples:
        beside = Course.new(course.name)
        beside.put(stored.BANK_ID, course.get(stored.BANK_ID) or "")
        _beside_samples.setdefault(course, beside)
    return _beside_samples[course]


def decide(change: Callable[..., object], *arguments: Any) -> None:
    """`session.save`, which also brings a sample's findings into the copy that it makes."""
    source = findings() if findings() is not session.course() else None

    def with_findings(course: Course) -> None:
        if source:
            stored.copy_findings(course, source)
        change(course, *arguments)

    session.save(with_findings)


def start_missing(shown: Shown, wants_tags: bool) -> None:
    """Start whichever job has neither a result nor an outcome, so that nobody has to ask for a first look.

    Tags wait for the topics unless they are wanted, so that the topics come sooner.
    """
    course = session.course()
    if not shown.catalogue and not jobs.find(course, FIT_JOB):
        start_fit(shown, None, False)
    if (shown.catalogue or wants_tags) and shown.suggestions is None and not jobs.find(course, TAGS_JOB):
        start_suggesting(shown)


def start_fit(shown: Shown, k: int | None, without_boilerplate: bool) -> None:
    save = partial(stored.save_survey, findings(), shown.bank_id)
    # The texts on show may be under pseudonyms.
    if original := session.course().get(stored.BANK):
        jobs.start(
            session.course(), FIT_JOB, jobs.Task(survey_bank, (original.texts, k, without_boilerplate), save)
        )


def start_suggesting(shown: Shown) -> None:
    """Learn from every tag that a person chose. Learning from its own guesses would inflate its confidence."""
    course, home = session.course(), findings()
    if (original := course.get(stored.BANK)) is None:
        return
    reviewed = stored.reviewed_taggings(course)
    examples = session.cached(_examples, original, course.items(stored.TAGGINGS), course.items(SKILLS))

    def save(table: pd.DataFrame) -> None:
        stored.save_suggestions(home, shown.bank_id, stored.Suggestions(table, reviewed))

    if can_suggest(examples):
        jobs.start(course, TAGS_JOB, jobs.Task(suggest_tags, (original.texts, examples), save))


def retry(shown: Shown, name: str) -> None:
    if name == TAGS_JOB:
        start_suggesting(shown)
    else:
        start_fit(shown, None, False)


def forget_jobs() -> None:
    for name in (FIT_JOB, TAGS_JOB):
        jobs.forget(session.course(), name)


def _examples(
    bank: Bank, taggings: Mapping[str, stored.Tagging], skills: Mapping[str, Skill]
) -> list[tuple[str, ...]]:
    decided = stored.decided_skills(bank, (tagging for tagging in taggings.values() if tagging.reviewed))
    return [tuple(skills[key].merged_into or key for key in ids) for ids in decided]


def _named_suggestions(
    found: stored.Suggestions, taggings: Mapping[str, stored.Tagging], skills: Mapping[str, Skill]
) -> pd.DataFrame:
    """With skills by name. A problem that the instructor has decided on is no longer suspect."""
    names, table = skill_names(skills), found.table
    decided = [row for tagging in taggings.values() for row in tagging.skills]
    named = {choice: table[choice].map(names) for choice in CHOICES}
    return table.assign(**named, suspect=table["suspect"] & ~table.index.isin(decided))
