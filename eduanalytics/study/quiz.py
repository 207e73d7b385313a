"""A follow-up quiz: the skills that some students are weak in, and a balanced draw of problems on them."""

import html
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from string import ascii_lowercase
from typing import NamedTuple

from eduanalytics.conventions import checked
from eduanalytics.errors import InputError
from eduanalytics.skills import Profile
from eduanalytics.skills.decisions.structure import skill_columns
from eduanalytics.study.materials import Materials
from eduanalytics.study.practice import choose_problems
from eduanalytics.text.phrasing import listed
from eduanalytics.topics import Bank, plain_text

QUESTIONS, MOST_QUESTIONS, SKILLS = 8, 50, 4

_OPTION = re.compile(r"\s*[(\[]?([A-Za-z])(?:[.):\]]\s+|\s+[-–]\s+|(?<=[A-Z])\s+)(\S.*)")
_LETTERS = re.compile(r"\(?[a-z]\)?\.?(?:(?:\s*[,;&]\s*|\s+and\s+)\(?[a-z]\)?\.?)*")
_NUMBER = r"[0-9]{1,12}(?:\.[0-9]{1,12})?"
_MEASURED = re.compile(rf"(-?{_NUMBER}) ?(?:±|\+/?-) ?({_NUMBER})")
_WHOLE_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,11})")
# A longer one is a calculator's, such as 2.666667, and how a student may round it is not known.
_DECIMAL = re.compile(r"-?(?:0|[1-9][0-9]{0,11})?\.0{0,8}[0-9]{1,4}0{0,8}")
# Version 3.10 is not 3.1, and section 2.14 does not round to 2.1.
_ASKS_FOR_LABEL = re.compile(
    r"\b(?:which|what|welche\w?)\b(?: \S+){0,2} (?:version|release|section|chapter|clause|abschnitt|kapitel)\b",
    re.IGNORECASE,
)
_VERDICTS = ("True", "False")


class Number(NamedTuple):
    """A numerical problem's key."""

    value: Decimal
    tolerance: Decimal


class Choices(NamedTuple):
    """A multiple-choice problem. `right` has positions in `options`, and `remarks` the rest of its answer."""

    stem: str
    options: tuple[str, ...]
    right: tuple[int, ...]
    remarks: str


@dataclass(frozen=True)
class QuizQuestion:
    """`text` and `answer` are as a bank holds them, and `source` is the problem's id there."""

    text: str
    answer: str = ""
    skills: tuple[str, ...] = ()
    source: str = ""

    @property
    def choices(self) -> Choices | None:
        r"""Its lettered options, if the answer names some (otherwise they may be parts), or True and False.

        >>> QuizQuestion("Which floats?\na) Basalt\nb) Pumice", "B\nIt holds gas.").choices
        Choices(stem='Which floats?', options=('Basalt', 'Pumice'), right=(1,), remarks='It holds gas.')
        """
        verdict, _, remarks = self.answer.strip().partition("\n")
        verdict = verdict.strip(" .\r").capitalize()
        if (lettered := self._lettered()) or verdict not in _VERDICTS:
            return lettered
        return Choices(self.text.strip(), _VERDICTS, (_VERDICTS.index(verdict),), remarks)

    @property
    def number(self) -> Number | None:
        """The answer, if it is a number. A bare decimal takes what rounds to it, at two significant figures or more.

        >>> QuizQuestion("How far, in parsecs?", "2.5 ± 0.1").number
        Number(value=Decimal('2.5'), tolerance=Decimal('0.1'))
        """
        answer = self.answer.strip().replace("−", "-").removeprefix("+")
        if measured := _MEASURED.fullmatch(answer):
            return Number(Decimal(measured[1]), Decimal(measured[2]))
        if _DECIMAL.fullmatch(answer) and not _ASKS_FOR_LABEL.search(self.text):
            value = Decimal(answer)
            last_place = min(-len(answer.partition(".")[2]), value.adjusted() - 1)
            return Number(value, Decimal(5).scaleb(last_place - 1))
        return Number(Decimal(answer), Decimal(0)) if _WHOLE_NUMBER.fullmatch(answer) else None

    def _lettered(self) -> Choices | None:
        lines = self.text.strip().split("\n")
        if not _OPTION.fullmatch(lines[-1]):
            lines = [literal for literal in _as_lines(self.text) if literal.strip()]
        found = [_OPTION.fullmatch(line) for line in lines]
        count = ascii_lowercase.find(found[-1][1].lower()) + 1 if found and found[-1] else 0
        letters = "".join(each[1].lower() for each in found[-count:] if each)
        if not 2 <= count < len(lines) or letters != ascii_lowercase[:count]:
            return None
        options = tuple(each[2].strip() for each in found[-count:] if each)
        right, remarks = set[int](), self.answer.strip().split("\n")
        while remarks and (named := _named_options(remarks[0], options)):
            right |= named
            del remarks[0]
        stem = "\n".join(lines[:-count])
        return Choices(stem, options, tuple(sorted(right)), "\n".join(remarks)) if right else None


@dataclass(frozen=True)
class Quiz:
    title: str
    questions: tuple[QuizQuestion, ...]


@checked
def weak_skills(profile: Profile, students: Sequence[str] | None = None) -> dict[str, float]:
    """The skills in which these students (row labels) or all average less than good, the lowest first."""
    columns = skill_columns(profile)
    percent = profile.percent.iloc[:, list(columns.values())].set_axis(list(columns), axis="columns")
    means = (percent if students is None else percent.loc[list(students)]).mean().sort_values(kind="stable")
    return {str(skill): float(mean) for skill, mean in means.items() if mean < profile.thresholds.good}


@checked
def draw_quiz(
    materials: Materials,
    skills: Sequence[str],
    size: int = QUESTIONS,
    title: str = "Follow-up quiz",
    practised: Iterable[str] = (),
) -> Quiz:
    """The skills take turns, so the first get any that are left over. It is shorter if the bank runs out.

    A problem that the students have `practised` is drawn only for want of others, and an exam's never.

    Raises:
        InputError: If the size is out of range, or the bank has nothing on any of the skills.

    >>> from eduanalytics.study import gather
    >>> bank = Bank(tuple("123"), ("Plot it.", "Sketch a curve.", "Convert it."), (("Graphs",),) * 2 + (("Units",),))
    >>> [question.skills for question in draw_quiz(gather(problems=bank), ["Units", "Graphs"], 3).questions]
    [('Units',), ('Graphs',), ('Graphs',)]
    """
    if not 1 <= size <= MOST_QUESTIONS:
        raise InputError(f"A quiz has from 1 to {MOST_QUESTIONS} questions.", "Choose another number.")
    practised = tuple(practised)
    waiting = [
        iter(questions_on(materials, skill, size, practised) + questions_on(materials, skill, size))
        for skill in dict.fromkeys(skills)
    ]
    drawn: dict[str, QuizQuestion] = {}
    # Each skill passes over what another has drawn, and so never loses its turn to it.
    fresh = [(question for question in own if question.text not in drawn) for own in waiting]
    for turn in range(size * len(fresh)):
        if len(drawn) < size and (question := next(fresh[turn % len(fresh)], None)):
            drawn[question.text] = question
    if not drawn:
        raise InputError(
            f"The bank has no new problem on {listed(skills) or 'an empty list of skills'}.",
            "Add or tag some problems, or choose other skills.",
        )
    return Quiz(title, tuple(drawn.values()))


def questions_on(
    materials: Materials, skill: str, most: int, taken: Iterable[str] = ()
) -> list[QuizQuestion]:
    """The best problems on a skill. Each has its own tags or, where it has none, that skill."""
    if not (index := materials.problems):
        return []
    rows = choose_problems(index, [materials.practice_on(skill)], most, (*materials.exam_texts, *taken))
    return [question_of(index.bank, row, skill) for row in rows]


def question_of(bank: Bank, row: int, skill: str) -> QuizQuestion:
    return QuizQuestion(bank.texts[row], bank.answer(row), bank.skills[row] or (skill,), bank.ids[row])


def _as_lines(text: str) -> list[str]:
    """A problem in HTML, by the lines that it shows."""
    return html.escape(plain_text(text), quote=False).split("\n")


def _named_options(line: str, options: tuple[str, ...]) -> set[int]:
    """The options that a line of an answer gives: in their words, with or without their letter, or by letter."""
    line, letters = line.strip(), ascii_lowercase[: len(options)]
    folded = [option.casefold() for option in options]
    found = _OPTION.fullmatch(line)
    if found and (found[1].lower(), found[2].casefold()) in zip(letters, folded, strict=True):
        return {letters.index(found[1].lower())}
    if line.casefold() in folded:
        return {n for n, option in enumerate(folded) if option == line.casefold()}
    named = re.findall(r"\b[a-z]\b", line.lower()) if _LETTERS.fullmatch(line.lower()) else []
    return set(map(letters.index, named)) if set(named) <= set(letters) else set()
