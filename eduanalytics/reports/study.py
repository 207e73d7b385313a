"""Study packs to hand out, alone or on a student's sheet."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import groupby

from markupsafe import Markup

from eduanalytics.answers import MarkedAnswer
from eduanalytics.reports.handout import render
from eduanalytics.reports.problems import problem_html
from eduanalytics.skills import Lattice, StudentSummary
from eduanalytics.study import Materials, StudyPack, make_pack

# For each of a student's first next steps, so that they fit one more side of paper.
_SHEET_PACKS, _SHEET_WORDS, _SHEET_PROBLEMS = 2, 120, 3


def pack_page(pack: StudyPack, course: str) -> bytes:
    """One pack as a web page that prints."""
    return render("pack_page.html", title=course, pack=_pack_html(pack)).encode()


def sheet_extras(
    lattice: Lattice, materials: Materials, feedback: Mapping[str, Sequence[MarkedAnswer]]
) -> Callable[[StudentSummary], Markup]:
    """What follows a student's results: packs for what to work on next, and their written feedback.

    Each skill set's pack is made once, however many students need it.
    """

    @cache
    def pack_html(skill_set: str) -> Markup:
        skills = lattice.concepts[lattice.positions[skill_set]].skills
        pack = make_pack(materials, skills, _SHEET_WORDS, _SHEET_PROBLEMS)
        return _pack_html(pack) if pack.sentences or pack.problems else Markup()

    def extras(summary: StudentSummary) -> Markup:
        packs = [pack_html(step.skill_set) for step in summary.next_steps[:_SHEET_PACKS]]
        return Markup(render("sheet_extras.html", packs=packs, answers=feedback.get(summary.student, ())))

    return extras


def by_source(pack: StudyPack) -> list[tuple[str, str]]:
    """A pack's reading as (source, text), with neighbouring sentences from one place together."""
    return [
        (source, " ".join(sentence.text for sentence in sentences))
        for source, sentences in groupby(pack.sentences, lambda sentence: sentence.source)
    ]


def _pack_html(pack: StudyPack) -> Markup:
    problems = [(problem.id, problem_html(problem.text)) for problem in pack.problems]
    return Markup(render("pack.html", pack=pack, passages=by_source(pack), problems=problems))
