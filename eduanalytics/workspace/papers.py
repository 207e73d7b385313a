"""What an exam's paper would do to its wording, and a list of outcomes to the course's skills."""

import re
from collections.abc import Mapping
from functools import partial
from string import ascii_lowercase

import pandas as pd

from eduanalytics.course import Course
from eduanalytics.course.records import exams, skills
from eduanalytics.course.records.exams import Exam
from eduanalytics.course.records.uploads import RECEIPT
from eduanalytics.errors import InputError
from eduanalytics.readers.outcomes import Outcomes
from eduanalytics.readers.problems.papers.signs import PART
from eduanalytics.skills.matching import match_questions, question_key
from eduanalytics.text.blocks import FORMULA
from eduanalytics.text.phrasing import counted, listed
from eduanalytics.text.tex import tex_to_text
from eduanalytics.text.words import words
from eduanalytics.topics import Bank, pieces
from eduanalytics.workspace.plans import Plan, sentences


def plan_paper(course: Course, exam_id: str, paper: Bank) -> Plan:
    """Give each question its wording. It `is_part` unless the paper's numbers and the exam's all agree.

    Raises:
        InputError: If they have no number in common, nor as many questions, or if the exam has versions
            and it is not known which the paper is.
    """
    exam = exams.load_exam(course, exam_id)
    (labels, other_versions), old = _split_by_version(course, exam), exam.texts
    wording = {number: _readable(text) for number, text in zip(paper.ids, paper.texts, strict=True)}
    numbers, new = _match(labels, wording)
    in_order = not new
    if in_order and len(labels) != len(wording):
        raise InputError(
            f"The paper's {counted(len(wording), 'question')} ({listed(wording, 3)}) and the {len(labels):,} of "
            f"{exam.name} ({listed(labels, 3)}) have no number in common.",
            "Check that it is this exam's paper, or number them alike.",
        )
    if in_order:
        numbers, new = (dict(zip(labels, each, strict=True)) for each in (wording, wording.values()))
    changed = {label: text for label, text in new.items() if text and text != old.get(label)}
    replaced = [q for q, text in changed.items() if not set(words(old.get(q, ""))) <= set(words(text))]
    spare = [number for number in wording if number not in numbers.values()]
    unfound = [label for label in labels if label not in new]
    table = pd.DataFrame(
        [(label, numbers[label], text, old.get(label, "")) for label, text in changed.items()],
        columns=["Question", "In the paper", "Wording", "Before"],
    )
    return Plan(
        f"Give {counted(len(changed), 'question')} of {exam.name} the paper's wording",
        partial(_save_wording, exam_id=exam_id, texts=changed),
        paper.doubts,
        ("The numbers differ, so the questions are matched in order.",) * in_order
        + sentences(
            ("The paper has no question", unfound),
            (f"{exam.name} has no question", spare),
            ("It is taken as the first version's paper, so it gives nothing to", other_versions),
        ),
        sentences(("Replaces the wording of", replaced)),
        table if replaced else table.drop(columns="Before"),
        bool(in_order or spare or unfound or other_versions),
    )


def plan_outcomes(course: Course, outcomes: Outcomes) -> Plan:
    """Add a skill for each outcome that the course lacks, by its statement and by its name."""
    saved = skills.list_skills(course)
    stated = {skill.description for skill in course.items(skills.SKILLS).values()} - {""}
    new = {name: text for name, text in outcomes.statements.items() if text not in stated}
    known = skills.known_skills(course, new)
    replaced = [saved[key].name for name, key in known.items() if new[name] and saved[key].description]
    return Plan(
        f"Take {counted(len(new), 'outcome')} as skills",
        partial(_save_outcomes, statements=new),
        outcomes.doubts,
        losses=sentences(("Replaces the statement of", replaced)),
        table=pd.DataFrame(new.items(), columns=["Skill", "Statement"]),
    )


def _split_by_version(course: Course, exam: Exam) -> tuple[list[str], list[str]]:
    """The labels that a paper can number, and those like 2-Q1, which is a version's question and no part of 2."""
    receipt, labels = course.get(RECEIPT, owner=exam.id), list(exam.marks.earned.columns)
    versions = receipt.versions if receipt else ()
    prefixes = tuple(f"{version}-" for version in versions)
    apart = [label for label in labels if label.startswith(prefixes)]
    if len(apart) == len(labels):
        raise InputError(
            f"{exam.name} has versions {listed(versions)}, and a paper is only one of them.",
            "Say below whether question 1 is the same in each. The paper waits for your answer.",
        )
    return [label for label in labels if not label.startswith(prefixes)], apart


def _readable(text: str) -> str:
    """Wording is shown where nothing is typeset, such as in tables, so its formulas are written out on a line."""
    return "".join(
        _written_out(piece.text) if piece.is_maths else piece.text.replace("\\$", "$")
        for piece in pieces(text)
    ).strip()


def _written_out(formula: str) -> str:
    """One with an unknown command stays as it was typed, which says more than a gap."""
    linear = tex_to_text(formula)
    return f"${formula}$" if linear == FORMULA else linear


def _match(labels: list[str], wording: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """By label: its number in the paper, and its wording. Part 3b, or 3.2, has the stem of 3 and that part."""
    numbers = {label: number for number, label in match_questions(labels, wording).pairs.items()}
    texts = {label: wording[number] for label, number in numbers.items()}
    by_key = {question_key(number): number for number in wording}
    for label in labels:
        whole, _, part = question_key(re.sub(r":\s.*", "", label)).partition(".")
        if label not in numbers and part and whole in by_key:
            numbers[label] = by_key[whole]
            texts[label] = _with_only(wording[by_key[whole]], part.partition(".")[0])
    return numbers, {label: texts[label] for label in labels if label in texts}


def _with_only(text: str, part: str) -> str:
    """A question without its other parts. Whole, if it has no such part."""
    letter = ascii_lowercase[int(part) - 1 : int(part)] if part.isdecimal() else part
    lines: dict[str, list[str]] = {"": []}
    current = ""
    for line in text.split("\n"):
        found = PART.match(line)
        if found and found[1] == (chr(ord(current) + 1) if current else "a"):
            current = found[1]
        lines.setdefault(current, []).append(line)
    return "\n".join(lines[""] + lines[letter]) if letter and letter in lines else text


def _save_wording(course: Course, exam_id: str, texts: Mapping[str, str]) -> None:
    exams.load_exam(course, exam_id)
    for question, text in texts.items():
        exams.set_question_text(course, exam_id, question, text)


def _save_outcomes(course: Course, statements: Mapping[str, str]) -> None:
    for name, skill_id in skills.skill_ids(course, statements).items():
        if statements[name]:
            skills.describe_skill(course, skill_id, statements[name])
