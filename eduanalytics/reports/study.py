"""Study packs to hand out, alone or on a student's sheet."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from markupsafe import Markup

from eduanalytics.answers import MarkedAnswer
from eduanalytics.reports.handout import render
from eduanalytics.reports.problems import problem_html
from eduanalytics.reports.student_sheets import missed_questions
from eduanalytics.skills import Profile, StudentSummary
from eduanalytics.skills.lattice import skills_in_label
from eduanalytics.skills.term import list_questions
from eduanalytics.study import StudyPack

# So that a sheet stays within a few sides of paper.
_SHEET_PACKS, _SHEET_PLACES, _PLACE_QUESTIONS = 2, 8, 3


def pack_page(packs: Sequence[StudyPack], course: str) -> bytes:
    """Packs as a web page that prints, with their answers on a page of their own."""
    return render("pack_page.html", title=course, packs=_packs_html(packs), key=_answers_html(packs)).encode()


def sheet_extras(
    profile: Profile,
    places: Mapping[str, str],
    packs: Mapping[str, StudyPack],
    feedback: Mapping[str, Sequence[MarkedAnswer]],
) -> Callable[[StudentSummary], Markup]:
    """What follows a student's results: where to read on what they missed, packs for what to work on next, and
    their written feedback. `places` is by question, and `packs` by skill."""
    missed, marks = missed_questions(profile), profile.marks.earned

    @cache
    def packs_html(skills: tuple[str, ...]) -> tuple[Markup, Markup]:
        chosen = [packs[skill] for skill in skills]
        return _packs_html(chosen), _answers_html(chosen)

    def extras(summary: StudentSummary) -> Markup:
        to_read = defaultdict(list)
        for question in filter(places.get, marks.columns[missed[marks.index.get_loc(summary.student)]]):
            to_read[places[question]].append(question)
        # The places for what to work on next come first, and then those that explain the most.
        urgent = {question for step in summary.next_steps for question in profile.questions(step.skill_set)}
        ranked = sorted(to_read.items(), key=lambda pair: (-len(urgent.intersection(pair[1])), -len(pair[1])))
        needed = dict.fromkeys(skill for step in summary.next_steps for skill in skills_in_label(step.focus))
        own, key = packs_html(tuple(skill for skill in needed if skill in packs)[:_SHEET_PACKS])
        html = render(
            "sheet_extras.html",
            to_read=[
                (place, list_questions(profile.marks, questions, _PLACE_QUESTIONS))
                for place, questions in ranked[:_SHEET_PLACES]
            ],
            more=max(0, len(to_read) - _SHEET_PLACES),
            packs=own,
            answers=feedback.get(summary.student, ()),
            key=key,
        )
        return Markup(html.strip())

    return extras


def _packs_html(packs: Sequence[StudyPack]) -> Markup:
    return Markup(render("pack.html", packs=packs, typeset=problem_html))


def _answers_html(packs: Sequence[StudyPack]) -> Markup:
    answered = [pack for pack in packs if any(pack.answers)]
    return Markup(render("pack_answers.html", packs=answered, typeset=problem_html) if answered else "")
