"""A course's problem bank, the tags decided for it, and its fitted topics."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from operator import attrgetter
from pathlib import Path

import numpy as np
import pandas as pd

from eduanalytics.course.records.skills import SKILLS, Skill, skill_ids, skill_names
from eduanalytics.course.storage.encoding import decode
from eduanalytics.course.storage.store import Course, Record, checked_name
from eduanalytics.errors import InputError
from eduanalytics.readers.problems.banks import read_problems
from eduanalytics.readers.tables.grid import made_unique
from eduanalytics.text.meaning import Basis
from eduanalytics.topics import Bank, Catalogue, Survey, TopicEdit, catalogue_topics
from eduanalytics.topics.catalogue.survey import survey_again
from eduanalytics.topics.merging import EMPTY_BANK, rows_in
from eduanalytics.topics.tagging.tags import CHOICES

SAMPLE_FINDINGS = "topics.msgpack"


@dataclass(frozen=True)
class Tagging:
    """One decision: the skill ids of some rows. Unreviewed ones are suggestions that were accepted in bulk."""

    skills: dict[int, tuple[str, ...]]
    reviewed: bool = True


@dataclass(frozen=True, eq=False)
class Suggestions:
    """What `suggest_tags` gave, with skill ids, and the keys of the taggings that it learnt from."""

    table: pd.DataFrame
    learnt_from: tuple[str, ...]
    basis: Basis = "meaning"


BANK = Record[Bank]("bank.problems", Bank)  # Its skills are ids.
BANK_ID = Record[str]("bank.id", str)
TAGGINGS = Record[Tagging]("bank.tagging", Tagging)
SUGGESTIONS = Record[Suggestions]("bank.suggestions", Suggestions)
FITS = Record[str]("bank.fit", str)  # A label by fit id. The last is the one in use.
SURVEY = Record[Survey]("bank.survey", Survey)  # Owned by a fit.
EDITS = Record[TopicEdit]("bank.edit", TopicEdit)  # Owned by a fit, by topic number.


def load_folder(course: Course, folder: Path) -> None:
    """Add a sample's bank, with the topics and suggestions that are shipped beside it."""
    set_bank(course, read_problems(folder / "problems.csv"))
    survey, table = decode((folder / SAMPLE_FINDINGS).read_bytes(), tuple[Survey, pd.DataFrame])
    bank_id, ids = course.get(BANK_ID) or "", {s.name: key for key, s in course.items(SKILLS).items()}
    save_survey(course, bank_id, survey)
    save_suggestions(course, bank_id, Suggestions(translated_choices(table, ids), ()))


def set_bank(course: Course, bank: Bank) -> None:
    """Make this the bank.

    A problem that was there keeps the tags that the instructor chose, and any skills or answer that it now lacks.
    Where the bank `keeps_topics`, the fits that she edited stay, and the new problems are sorted into them.
    """
    with course.transaction():
        old = course.get(BANK) or EMPTY_BANK
        old_rows = rows_in(old, bank)
        ids = skill_ids(course, (name for names in bank.skills for name in names))
        skills, answers = list(translated(bank.skills, ids)), list(map(bank.answer, range(len(bank))))
        decisions = latest_decisions(course.items(TAGGINGS).values())
        carried = {False: Tagging({}, False), True: Tagging({})}
        for row, old_row in enumerate(old_rows.tolist()):
            decision = decisions.get(old_row)
            if decision and (decision.reviewed or not skills[row]):
                carried[decision.reviewed].skills[row] = decision.skills[old_row]
            if old_row >= 0:
                skills[row] = skills[row] or old.skills[old_row]
                answers[row] = answers[row] or old.answer(old_row)
        for record in (TAGGINGS, SUGGESTIONS):
            course.remove(record)
        for tagging in filter(attrgetter("skills"), carried.values()):
            course.put(TAGGINGS, tagging, key=secrets.token_hex(4))
        course.put(BANK, replace(bank, skills=tuple(skills), answers=tuple(answers) if any(answers) else ()))
        course.put(BANK_ID, secrets.token_hex(4))
        _drop_fits(course, but_edited=keeps_topics(old, old_rows))
        for fit_id in course.items(FITS):
            course.put(SURVEY, survey_again(_survey(course, fit_id), bank.texts, old_rows), owner=fit_id)


def keeps_topics(old: Bank, old_rows: np.ndarray) -> bool:
    """Topics still describe a bank that holds at least half of the problems they were found in."""
    return bool(2 * np.count_nonzero(old_rows >= 0) >= len(old))


def load_bank(course: Course) -> Bank | None:
    """The bank, with each problem's present skills by name."""
    bank = course.get(BANK)
    return tagged_bank(bank, course.items(TAGGINGS), course.items(SKILLS)) if bank else None


def tagged_bank(bank: Bank, taggings: Mapping[str, Tagging], skills: Mapping[str, Skill]) -> Bank:
    """A stored bank after the taggings, with skills by name. `load_bank` in a form that can be cached."""
    return replace(bank, skills=translated(decided_skills(bank, taggings.values()), skill_names(skills)))


def decided_skills(bank: Bank, taggings: Iterable[Tagging]) -> list[tuple[str, ...]]:
    """Each problem's skill ids: those of the last tagging that names it, or else the file's."""
    skills = list(bank.skills)
    for row, tagging in latest_decisions(taggings).items():
        skills[row] = tagging.skills[row]
    return skills


def latest_decisions(taggings: Iterable[Tagging]) -> dict[int, Tagging]:
    return {row: tagging for tagging in taggings for row in tagging.skills}


def translated_choices(suggestions: pd.DataFrame, words: Mapping[str, str]) -> pd.DataFrame:
    """Suggestions with ids for names, or names for ids."""
    return suggestions.assign(**{choice: suggestions[choice].map(words) for choice in CHOICES})


def tag_problems(
    course: Course, bank_id: str, skills: Mapping[int, Iterable[str]], reviewed: bool = True
) -> None:
    """Give some rows these skills, by name, in place of those that they have."""
    with course.transaction():
        require_bank(course, bank_id)
        names = [tuple(each) for each in skills.values()]
        ids = skill_ids(course, (name for each in names for name in each))
        tagging = Tagging(dict(zip(map(int, skills), translated(names, ids), strict=True)), reviewed)
        course.put(TAGGINGS, tagging, key=secrets.token_hex(4))


def reviewed_taggings(course: Course) -> tuple[str, ...]:
    return tuple(key for key, tagging in course.items(TAGGINGS).items() if tagging.reviewed)


def save_suggestions(course: Course, bank_id: str, suggestions: Suggestions) -> None:
    with course.transaction():
        require_bank(course, bank_id)
        course.put(SUGGESTIONS, suggestions)


def save_survey(course: Course, bank_id: str, survey: Survey) -> None:
    """Put a new fit in use. An earlier one stays only if the instructor edited it."""
    with course.transaction():
        require_bank(course, bank_id)
        _drop_fits(course, but_edited=True)
        fit_id = secrets.token_hex(4)
        label = f"{len(survey.kinds)} topics" + " without repeated sentences" * survey.without_boilerplate
        course.put(FITS, made_unique([*course.items(FITS).values(), label])[-1], key=fit_id)
        course.put(SURVEY, survey, owner=fit_id)


def current_fit(course: Course) -> str:
    """The id of the fit in use, or ""."""
    return [*course.items(FITS)][-1] if course.items(FITS) else ""


def use_fit(course: Course, fit_id: str) -> None:
    with course.transaction():
        _survey(course, fit_id)
        label = course.items(FITS)[fit_id]
        course.remove(FITS, key=fit_id)
        course.put(FITS, label, key=fit_id)


def load_topics(course: Course) -> Catalogue | None:
    """The topics in use, under the instructor's names."""
    fit_id = current_fit(course)
    return edited_topics(_survey(course, fit_id), course.items(EDITS, owner=fit_id)) if fit_id else None


def edited_topics(survey: Survey, edits: Mapping[str, TopicEdit]) -> Catalogue:
    """`load_topics` in a form that can be cached."""
    return catalogue_topics(survey, {int(topic): edit for topic, edit in edits.items()})


def rename_topic(course: Course, fit_id: str, topic: int, name: str) -> None:
    """Name a topic, in place of any names that were merged into it."""
    with course.transaction():
        for key, edit in course.items(EDITS, owner=fit_id).items():
            if edit.merged_into == topic:
                course.put(EDITS, replace(edit, name=""), key=key, owner=fit_id)
        edit = replace(_edit(course, fit_id, topic), name=checked_name(name, "topic"))
        course.put(EDITS, edit, key=str(topic), owner=fit_id)


def retype_topic(course: Course, fit_id: str, topic: int, kind: str) -> None:
    with course.transaction():
        course.put(EDITS, replace(_edit(course, fit_id, topic), kind=kind), key=str(topic), owner=fit_id)


def merge_topics(course: Course, fit_id: str, source: int, target: int) -> None:
    """The source, and all that was merged into it, becomes part of the target."""
    with course.transaction():
        target = _edit(course, fit_id, target).merged_into or target
        if source == target:
            raise InputError("A topic cannot be merged into itself.", "Choose two different topics.")
        edits = {**course.items(EDITS, owner=fit_id), str(source): _edit(course, fit_id, source)}
        for key, edit in edits.items():
            if source in (int(key), edit.merged_into):
                course.put(EDITS, replace(edit, merged_into=target), key=key, owner=fit_id)


def split_topic(course: Course, fit_id: str, topic: int) -> None:
    """Part a topic from all that were merged into it."""
    with course.transaction():
        for key, edit in course.items(EDITS, owner=fit_id).items():
            if edit.merged_into == topic:
                course.put(EDITS, replace(edit, merged_into=0), key=key, owner=fit_id)


def _drop_fits(course: Course, *, but_edited: bool) -> None:
    for fit_id in course.items(FITS):
        if not (but_edited and course.items(EDITS, owner=fit_id)):
            course.remove(FITS, key=fit_id)
            course.remove_owner(fit_id)


def _edit(course: Course, fit_id: str, topic: int) -> TopicEdit:
    if topic not in _survey(course, fit_id).topics.numbers:
        raise InputError(f"There is no topic {topic}.", "Choose one from the list.")
    return course.get(EDITS, key=str(topic), owner=fit_id) or TopicEdit()


def _survey(course: Course, fit_id: str) -> Survey:
    if (survey := course.get(SURVEY, owner=fit_id)) is None:
        raise InputError("These topics have been replaced by newer ones.", "Make the change again.")
    return survey


def require_bank(course: Course, bank_id: str) -> None:
    if course.get(BANK_ID) != bank_id:
        raise InputError("The bank has been replaced in the meantime.", "Try again on the new one.")


def translated(skills: Iterable[tuple[str, ...]], words: Mapping[str, str]) -> tuple[tuple[str, ...], ...]:
    """Ids for names, or names for ids. Two that become the same count once, and a deleted one is left out."""
    rows = list(skills)
    distinct = {
        row: tuple(dict.fromkeys(words[skill] for skill in row if skill in words)) for row in set(rows)
    }
    return tuple(distinct[row] for row in rows)
