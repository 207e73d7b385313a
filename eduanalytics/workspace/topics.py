"""A course's bank with its topics and suggested tags, and the two jobs that find them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import pandas as pd

from eduanalytics.course import Course, StaleChange
from eduanalytics.course.records import bank as stored
from eduanalytics.course.records.skills import SKILLS, Skill, list_skills, skill_names
from eduanalytics.text.meaning import Basis, Embedding, embed
from eduanalytics.text.progress import Progress, part_of
from eduanalytics.text.sentence_model import has_model
from eduanalytics.topics import Bank, Catalogue, Survey, find_wording, suggest_tags, survey_bank, with_names
from eduanalytics.topics.catalogue.titles import Wording
from eduanalytics.topics.merging import EMPTY_BANK
from eduanalytics.topics.tagging.tags import can_suggest
from eduanalytics.workspace import Workspace, jobs, vectors
from eduanalytics.workspace.jobs import Job
from eduanalytics.workspace.mask import Mask


@dataclass(frozen=True, eq=False)
class BankView:
    """A bank as it may be shown. Skills are names, and a mask leaves rows and topics their numbers.

    Attributes:
        revision: The course's, from before the results of jobs were read.
        skills: The course's skills: each one's real name, by the name that is shown.
        fits: The label of each saved fit, by id. `fit_id` is the one in use.
        catalogue, suggestions: None until their jobs have finished.
        can_relearn: Whether tags have been chosen, or the sentence model has come, since the suggestions were made.
        basis: What the suggestions rest on, or would now.
        masked_topics: The topics whose name is not shown as it is saved.
    """

    bank: Bank
    revision: int
    bank_id: str
    skills: Mapping[str, str]
    fit_id: str
    fits: Mapping[str, str]
    catalogue: Catalogue | None
    suggestions: pd.DataFrame | None
    can_relearn: bool
    masked_topics: frozenset[int]
    basis: Basis


def view(workspace: Workspace) -> BankView | None:
    course, cached, mask = workspace.course, workspace.cached, workspace.mask
    if (bank := course.get(stored.BANK)) is None:
        return None
    revision, fit_id = course.revision, stored.current_fit(course)
    found, taggings, skills = (
        course.get(stored.SUGGESTIONS),
        course.items(stored.TAGGINGS),
        shown_skills(workspace),
    )
    survey, edits = course.get(stored.SURVEY, owner=fit_id), course.items(stored.EDITS, owner=fit_id)
    catalogue = None
    if survey:
        wording = cached(_wording, survey, bank, vectors.known(workspace, "bank"), keep=2)
        tagged = cached(stored.tagged_bank, bank, taggings, course.items(SKILLS))
        names = tuple(skill.name for skill in list_skills(course).values())
        catalogue = cached(
            with_names, cached(stored.edited_topics, survey, edits), tagged, names, wording, keep=2
        )
    masked_topics, basis = frozenset[int](), found.basis if found else "meaning"
    has_come = basis == "no model" and has_model()
    if mask:
        bank = cached(masked_bank, bank, mask, keep=1)
    if mask and catalogue:
        catalogue, masked_topics = cached(_masked_topics, catalogue, mask)
    return BankView(
        cached(stored.tagged_bank, bank, taggings, skills),
        revision,
        course.get(stored.BANK_ID) or "",
        {skills[key].name: skill.name for key, skill in list_skills(course).items()},
        fit_id,
        course.items(stored.FITS),
        catalogue,
        cached(_named_suggestions, found, taggings, skills) if found else None,
        has_come or bool(found and found.learnt_from != stored.reviewed_taggings(course)),
        masked_topics,
        "meaning" if has_come else basis,
    )


def _wording(survey: Survey, bank: Bank, embedding: Embedding | None) -> Wording:
    return find_wording(survey, bank.texts, embedding)


def shown_skills(workspace: Workspace) -> Mapping[str, Skill]:
    """The record SKILLS, under the mask."""
    return workspace.cached(Mask.skills, workspace.mask, workspace.course.items(SKILLS))


def tag(course: Course, seen: BankView, skills: Mapping[int, Iterable[str]], reviewed: bool = True) -> None:
    """Give some rows these skills, named as they are shown, unless one has been tagged since it was seen."""

    def real(names: Iterable[str]) -> tuple[str, ...]:
        return tuple(seen.skills.get(name, name) for name in names)

    stored.require_bank(course, seen.bank_id)
    now = view(Workspace(course))
    if now and any(now.bank.skills[row] != real(seen.bank.skills[row]) for row in skills):
        raise StaleChange
    stored.tag_problems(course, seen.bank_id, {row: real(names) for row, names in skills.items()}, reviewed)


def job_names(course: Course) -> tuple[str, str]:
    """Those of the fit and of the suggestions. Each bank has its own, as an upload can be undone meanwhile."""
    return f"topics {course.get(stored.BANK_ID)}", f"tags {course.get(stored.BANK_ID)}"


def start_missing(
    workspace: Workspace, shown: BankView, *, wants_tags: bool = False
) -> tuple[Job | None, Job | None]:
    """The two jobs, started if their results are missing, unless they failed or were cancelled.

    Tags wait for the topics unless they are wanted, so that the topics come sooner.
    """
    course = workspace.course
    fit, tags = map(workspace.job, job_names(course))
    # The course is asked last, as a job may have ended since `shown` was taken.
    if (not fit or fit.state == "done") and not course.items(stored.FITS):
        fit = start_fit(workspace)
    if (
        (not tags or tags.state == "done")
        and (shown.catalogue or wants_tags)
        and not course.get(stored.SUGGESTIONS)
    ):
        tags = start_suggesting(workspace)
    return fit, tags


def start_fit(workspace: Workspace, k: int | None = None, without_boilerplate: bool = False) -> Job:
    """Find topics. Where they replace saved ones, that can be undone."""
    course = workspace.course
    bank, bank_id = course.get(stored.BANK) or EMPTY_BANK, course.get(stored.BANK_ID) or ""

    def save(course: Course, survey: Survey) -> None:
        stored.save_survey(course, bank_id, survey)

    name, sentence = job_names(course)[0], "Find the topics again" if course.items(stored.FITS) else ""
    return workspace.start_job(
        name, survey_bank, bank.texts, k, without_boilerplate, save=save, sentence=sentence
    )


def start_suggesting(workspace: Workspace) -> Job | None:
    """Learn from every tag that a person chose. Learning from its own guesses would inflate its confidence."""
    course = workspace.course
    bank, bank_id = course.get(stored.BANK) or EMPTY_BANK, course.get(stored.BANK_ID) or ""
    examples = workspace.cached(_examples, bank, course.items(stored.TAGGINGS), course.items(SKILLS))
    reviewed, (_, name) = stored.reviewed_taggings(course), job_names(course)

    if not can_suggest(examples):
        return None
    known, ids = (
        vectors.known(workspace, "bank"),
        {skill.name: key for key, skill in list_skills(course).items()},
    )

    def save(result: tuple[pd.DataFrame, Embedding]) -> None:
        table, embedding = result
        found = stored.Suggestions(stored.translated_choices(table, ids), reviewed, embedding.basis)
        if embedding.has_meaning and not known and course.get(stored.BANK_ID) == bank_id:
            vectors.keep(course, "bank", bank.texts, embedding)
        with course.transaction(""):
            stored.save_suggestions(course, bank_id, found)

    return jobs.start(
        course, name, jobs.Task(_suggest, (bank.texts, examples, known), save, workspace.visitor)
    )


def _suggest(
    texts: tuple[str, ...], tags: list[tuple[str, ...]], known: Embedding | None, progress: Progress
) -> tuple[pd.DataFrame, Embedding]:
    """The worker hands back the vectors too, so that the bank is read only once."""
    embedding = known or embed(texts, part_of(progress, 0, 0.85))
    return suggest_tags(
        texts, tags, part_of(progress, 0 if known else 0.85, 1), embedding=embedding
    ), embedding


def _examples(
    bank: Bank, taggings: Mapping[str, stored.Tagging], skills: Mapping[str, Skill]
) -> list[tuple[str, ...]]:
    decided = stored.decided_skills(bank, (tagging for tagging in taggings.values() if tagging.reviewed))
    return list(stored.translated(decided, skill_names(skills)))


def _named_suggestions(
    found: stored.Suggestions, taggings: Mapping[str, stored.Tagging], skills: Mapping[str, Skill]
) -> pd.DataFrame:
    """With skills by name. A problem is no longer suspect once it is decided on, or its rival skill deleted."""
    table = stored.translated_choices(found.table, skill_names(skills))
    is_open = table["skill"].notna() & ~table.index.isin(list(stored.latest_decisions(taggings.values())))
    return table.assign(suspect=table["suspect"] & is_open)


def masked_bank(bank: Bank, mask: Mask) -> Bank:
    return replace(
        bank,
        ids=tuple(map(mask.text, bank.ids)),
        texts=tuple(map(mask.text, bank.texts)),
        other_columns=bank.other_columns.map(mask.text).rename(columns=mask.text),
        notes=tuple(map(mask.text, bank.notes)),
        answers=tuple(map(mask.text, bank.answers)),
    )


def _masked_topics(catalogue: Catalogue, mask: Mask) -> tuple[Catalogue, frozenset[int]]:
    survey, table = catalogue.survey, catalogue.table
    boilerplate = tuple(replace(each, sentence=mask.text(each.sentence)) for each in survey.boilerplate)
    names = mask.titles(table["name"].tolist(), "Topic")
    masked = replace(
        catalogue,
        survey=replace(survey, boilerplate=boilerplate),
        table=table.assign(name=names, reason=table["reason"].map(mask.text)),
        word_counts=catalogue.word_counts.loc[:, [not mask.spans(word) for word in catalogue.word_counts]],
    )
    return masked, frozenset(table.index[names != table["name"]])
