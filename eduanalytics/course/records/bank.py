"""A course's problem bank, the tags decided for it, and its fitted topics."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from eduanalytics.course.records.skills import SKILLS, Skill, skill_ids, skill_names
from eduanalytics.course.storage.store import Course, Record, checked_name
from eduanalytics.errors import InputError
from eduanalytics.readers.problems.banks import read_problems
from eduanalytics.readers.tables.grid import made_unique
from eduanalytics.topics import Bank, Catalogue, Survey, TopicEdit, catalogue_topics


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


BANK = Record[Bank]("bank.problems", Bank)  # Its skills are ids.
BANK_ID = Record[str]("bank.id", str)
TAGGINGS = Record[Tagging]("bank.tagging", Tagging)
SUGGESTIONS = Record[Suggestions]("bank.suggestions", Suggestions)
FITS = Record[str]("bank.fit", str)  # A label by fit id. The last is the one in use.
SURVEY = Record[Survey]("bank.survey", Survey)  # Owned by a fit.
EDITS = Record[TopicEdit]("bank.edit", TopicEdit)  # Owned by a fit, by topic number.


def load_folder(course: Course, folder: Path) -> None:
    set_bank(course, read_problems(folder / "problems.csv"))


def set_bank(course: Course, bank: Bank) -> None:
    """Replace the bank and drop its topics. Decided tags pass to untagged problems with the same text."""
    with course.transaction():
        decided: dict[str, tuple[tuple[str, ...], bool]] = {}
        if old := course.get(BANK):
            for tagging in course.items(TAGGINGS).values():
                decided |= {
                    old.texts[row]: (skills, tagging.reviewed) for row, skills in tagging.skills.items()
                }
        remove_bank(course)
        ids = skill_ids(course, (name for names in bank.skills for name in names))
        course.put(BANK, replace(bank, skills=_translated(bank.skills, ids)))
        course.put(BANK_ID, secrets.token_hex(4))
        rows = {
            row: decided[new.text] for row, new in enumerate(bank) if new.text in decided and not new.skills
        }
        for reviewed in (False, True):
            if kept := {
                row: skills for row, (skills, was_reviewed) in rows.items() if was_reviewed == reviewed
            }:
                course.put(TAGGINGS, Tagging(kept, reviewed), key=secrets.token_hex(4))


def remove_bank(course: Course) -> None:
    with course.transaction():
        for fit_id in course.items(FITS):
            course.remove_owner(fit_id)
        for record in (BANK, BANK_ID, TAGGINGS, SUGGESTIONS, FITS):
            course.remove(record)


def load_bank(course: Course) -> Bank | None:
    """The bank, with each problem's present skills by name."""
    bank = course.get(BANK)
    return tagged_bank(bank, course.items(TAGGINGS), course.items(SKILLS)) if bank else None


def tagged_bank(bank: Bank, taggings: Mapping[str, Tagging], skills: Mapping[str, Skill]) -> Bank:
    """A stored bank after the taggings, with skills by name. `load_bank` in a form that can be cached."""
    return replace(bank, skills=_translated(decided_skills(bank, taggings.values()), skill_names(skills)))


def decided_skills(bank: Bank, taggings: Iterable[Tagging]) -> list[tuple[str, ...]]:
    """Each problem's skill ids: those of the last tagging that names it, or else the file's."""
    skills = list(bank.skills)
    for tagging in taggings:
        for row, ids in tagging.skills.items():
            skills[row] = ids
    return skills


def tag_problems(
    course: Course, bank_id: str, skills: Mapping[int, Iterable[str]], reviewed: bool = True
) -> None:
    """Give some rows these skills, by name, in place of those that they have."""
    with course.transaction():
        _require_bank(course, bank_id)
        names = [tuple(each) for each in skills.values()]
        ids = skill_ids(course, (name for each in names for name in each))
        tagging = Tagging(dict(zip(map(int, skills), _translated(names, ids), strict=True)), reviewed)
        course.put(TAGGINGS, tagging, key=secrets.token_hex(4))


def undo_tagging(course: Course, key: str) -> None:
    course.remove(TAGGINGS, key=key)


def reviewed_taggings(course: Course) -> tuple[str, ...]:
    return tuple(key for key, tagging in course.items(TAGGINGS).items() if tagging.reviewed)


def save_suggestions(course: Course, bank_id: str, suggestions: Suggestions) -> None:
    with course.transaction():
        _require_bank(course, bank_id)
        course.put(SUGGESTIONS, suggestions)


def save_survey(course: Course, bank_id: str, survey: Survey) -> None:
    """Put a new fit in use. An earlier one stays only if the instructor edited it."""
    with course.transaction():
        _require_bank(course, bank_id)
        for fit_id in course.items(FITS):
            if not course.items(EDITS, owner=fit_id):
                course.remove(FITS, key=fit_id)
                course.remove_owner(fit_id)
        fit_id = secrets.token_hex(4)
        label = f"{len(survey.kinds)} topics" + " without repeated sentences" * survey.without_boilerplate
        course.put(FITS, made_unique([*course.items(FITS).values(), label])[-1], key=fit_id)
        course.put(SURVEY, survey, owner=fit_id)


def copy_findings(course: Course, source: Course) -> None:
    """Take over the unedited fits and the suggestions that another course holds for the same bank."""
    with course.transaction():
        if suggestions := source.get(SUGGESTIONS):
            course.put(SUGGESTIONS, suggestions)
        for fit_id, label in source.items(FITS).items():
            course.put(FITS, label, key=fit_id)
            course.put(SURVEY, _survey(source, fit_id), owner=fit_id)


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
    with course.transaction():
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
    """Undo every merge into a topic."""
    with course.transaction():
        for key, edit in course.items(EDITS, owner=fit_id).items():
            if edit.merged_into == topic:
                course.put(EDITS, replace(edit, merged_into=0), key=key, owner=fit_id)


def _edit(course: Course, fit_id: str, topic: int) -> TopicEdit:
    if topic not in _survey(course, fit_id).topics.numbers:
        raise InputError(f"There is no topic {topic}.", "Choose one from the list.")
    return course.get(EDITS, key=str(topic), owner=fit_id) or TopicEdit()


def _survey(course: Course, fit_id: str) -> Survey:
    if (survey := course.get(SURVEY, owner=fit_id)) is None:
        raise InputError("These topics have been replaced by newer ones.", "Make the change again.")
    return survey


def _require_bank(course: Course, bank_id: str) -> None:
    if course.get(BANK_ID) != bank_id:
        raise InputError("The bank has been replaced in the meantime.", "Try again on the new one.")


def _translated(skills: Iterable[tuple[str, ...]], words: Mapping[str, str]) -> tuple[tuple[str, ...], ...]:
    """Ids for names, or names for ids. Two that become the same count once."""
    rows = list(skills)
    distinct = {
        row: tuple(dict.fromkeys(words[skill] for skill in row if skill in words)) for row in set(rows)
    }
    return tuple(distinct[row] for row in rows)
