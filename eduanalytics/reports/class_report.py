"""The class report: one web page that opens offline and prints."""

from collections.abc import Sequence

from eduanalytics.reports.handout import render
from eduanalytics.reports.lattice_picture import lattice_picture
from eduanalytics.skills.decisions.blind_spots import BlindSpots
from eduanalytics.skills.decisions.findings import find_what_matters, skill_summary
from eduanalytics.skills.decisions.options import analyse_options
from eduanalytics.skills.decisions.reach import describe_reach
from eduanalytics.skills.decisions.scores import summarise_scores
from eduanalytics.skills.decisions.students import named_next_steps
from eduanalytics.skills.decisions.wording import describe_basis, describe_gap_figures, measure
from eduanalytics.skills.keys import describe_rekeying
from eduanalytics.skills.ratings import Profile

# A report is for reading. The workbook holds the rest.
_MOST_ROWS, _MOST_SKILLS_ACROSS = 60, 8


def class_report(
    profile: Profile, title: str, blind_spots: BlindSpots | None = None, left_out: Sequence[str] = ()
) -> bytes:
    """The findings, skills, lattice, sections, students who need help and questions, as HTML with no script."""
    findings = find_what_matters(profile)
    skills, questions = skill_summary(profile), findings.questions.table
    # Where not every question fits, those with a note come first.
    listed = (questions["note"] == "").sort_values(kind="stable").index[:_MOST_ROWS]
    return render(
        "class_report.html",
        title=title,
        thresholds=profile.thresholds,
        rekeyed=describe_rekeying(profile.marks).values(),
        options=analyse_options(profile.marks),
        basis=describe_basis(profile, left_out),
        measure=measure(profile.thresholds),
        gap_figures=describe_gap_figures(profile.thresholds),
        reach=describe_reach(findings.within_reach),
        steps=named_next_steps(profile, findings.help.students.index[:_MOST_ROWS]),
        is_rated=profile.is_rated,
        scores=summarise_scores(profile.marks),
        findings=findings,
        skills=skills,
        picture=lattice_picture(profile),
        counts=profile.counts.to_numpy()[:, :3].tolist(),
        sections=findings.sections.percent[skills.index.intersection(findings.sections.percent.columns)].iloc[
            :_MOST_ROWS, :_MOST_SKILLS_ACROSS
        ],
        questions=questions[questions.index.isin(listed)],
        blind_spots=blind_spots.describe() if blind_spots and profile.is_rated else {},
        most_rows=_MOST_ROWS,
    ).encode()
