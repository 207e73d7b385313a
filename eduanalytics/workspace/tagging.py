"""What a course suggests for an exam's questions: from its skills, its tagged questions and its bank."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from eduanalytics.course.records import exams, skills
from eduanalytics.course.records.exams import Exam
from eduanalytics.study.tagging import SURE, Group, group_questions, nearest_examples, suggest_skills
from eduanalytics.text.meaning import Basis, Memory, basis_for
from eduanalytics.text.progress import Progress, unwatched
from eduanalytics.text.sentence_model import has_model
from eduanalytics.topics import Bank, Catalogue
from eduanalytics.topics.tagging.tags import CHOICES, CONFIDENCES, choose_examples
from eduanalytics.topics.words.boilerplate import SKILL
from eduanalytics.workspace import Workspace
from eduanalytics.workspace.results import vectors_of

# The confidence at which a question is taken to need a further skill, and at which one is worth a button.
_ALSO, _WORTH_A_LOOK = 0.5, 0.02
_FEWEST_TO_GROUP = 4


@dataclass(frozen=True)
class Suggestion:
    """A question's likely skills, and the next likeliest, by their real names."""

    skills: tuple[str, ...]
    rivals: tuple[str, ...]
    confidence: float

    @property
    def is_sure(self) -> bool:
        return self.confidence >= SURE


@dataclass(frozen=True, eq=False)
class Suggestions:
    """`by_question` has tagged questions too. `groups` are of the untagged ones, where no skill fits most."""

    by_question: Mapping[str, Suggestion] = field(default_factory=dict)
    groups: tuple[Group, ...] = ()
    basis: Basis = "meaning"


def suggest(workspace: Workspace, exam: Exam, progress: Progress = unwatched) -> Suggestions:
    """For an exam as it is shown. Where the course has no skills, the bank's topics stand in."""
    course, memory = workspace.course, vectors_of(workspace.course)
    saved = exams.load_exam(course, exam.id).texts
    texts = {question: saved[question] for question in exam.marks.earned if saved.get(question)}
    if not texts:
        return Suggestions()
    wordings, shown = tuple(texts.values()), Workspace(course).topics()
    statements = {skill.name: skill.description for skill in skills.list_skills(course).values()}
    examples = {}
    if shown:
        # The bank is a new object whenever a skill is added, which must not make it be searched again.
        searched = wordings, shown.bank_id, shown.bank.skills
        examples = workspace.cached(_from_bank, wordings, shown.bank, depends_on=searched, keep=2)
        if shown.catalogue and not examples and not any(statements.values()):
            statements = _topics(shown.catalogue) | statements
    for each in exams.load_exams(course):
        worded = each.texts
        examples = examples | {worded[q]: tuple(own) for q, own in each.tag_names.items() if worded.get(q)}
    found = {}
    if statements:
        inputs = tuple(texts.items()), tuple(statements.items()), tuple(examples.items()), has_model()
        found = workspace.cached(_suggest, texts, statements, examples, memory, progress, depends_on=inputs)
    left = tuple((q, exam.texts[q]) for q in exam.untagged if q in texts and q not in found)
    groups: tuple[Group, ...] = ()
    if len(left) >= _FEWEST_TO_GROUP and 2 * len(left) > len(texts):
        groups = workspace.cached(_groups, left, memory, progress, depends_on=(left, has_model()))
    return Suggestions(found, groups, basis_for([*wordings, *statements]))


def _suggest(
    texts: Mapping[str, str],
    statements: Mapping[str, str],
    examples: Mapping[str, tuple[str, ...]],
    memory: Memory,
    progress: Progress,
) -> dict[str, Suggestion]:
    table = suggest_skills(list(texts.values()), statements, examples, memory=memory, progress=progress)
    found = {}
    for question, row in zip(texts, table.to_dict("records"), strict=True):
        (best, confidence), *rest = (
            (row[name], row[sure]) for name, sure in zip(CHOICES, CONFIDENCES, strict=True)
        )
        if confidence:
            also = tuple(name for name, sure in rest if sure >= _ALSO)
            rivals = tuple(name for name, sure in rest if _WORTH_A_LOOK <= sure < _ALSO)
            found[question] = Suggestion((best, *also), rivals, confidence)
    return found


def _groups(texts: tuple[tuple[str, str], ...], memory: Memory, progress: Progress) -> tuple[Group, ...]:
    groups = group_questions([text for _, text in texts], memory=memory, progress=progress)
    return tuple(Group(name, [texts[row][0] for row in rows]) for name, rows in groups)


def _from_bank(wordings: tuple[str, ...], bank: Bank) -> dict[str, tuple[str, ...]]:
    rows = choose_examples(list(bank.texts), list(bank.skills)) if any(bank.skills) else ()
    tagged = {bank.texts[row]: bank.skills[row] for row in rows}
    return {text: tagged[text] for text in nearest_examples(wordings, list(tagged))}


def _topics(catalogue: Catalogue) -> dict[str, str]:
    """Each topic that is a skill, with its words for a statement."""
    names = catalogue.table["name"][catalogue.table["kind"] == SKILL]
    return {
        name: " ".join(catalogue.word_counts.loc[topic].nlargest(10).index) for topic, name in names.items()
    }
