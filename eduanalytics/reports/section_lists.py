"""A list for each section's teacher, holding that section alone."""

from collections.abc import Iterator, Sequence
from itertools import compress

import pandas as pd

from eduanalytics.reports.handout import render, reporting
from eduanalytics.reports.tables import csv_file, zip_file
from eduanalytics.skills.decisions.structure import single_skills
from eduanalytics.skills.decisions.students import named_next_steps, students_needing_help
from eduanalytics.skills.decisions.wording import describe_basis
from eduanalytics.skills.ratings import WEAK, Profile
from eduanalytics.text.phrasing import rounded
from eduanalytics.text.progress import Progress, unwatched


def students_table(profile: Profile) -> pd.DataFrame:
    """A row for each student: who they are, their score, their weak skills and what to work on next."""
    students, skills = profile.marks.students, single_skills(profile)
    weak = (profile.codes[:, list(skills.values())] == WEAK).tolist()
    needs_help = students.index.isin(students_needing_help(profile).students.index)
    return pd.DataFrame(
        {
            "Name": students["name"],
            "ID": students["id"],
            "Section": students["section"],
            "Overall %": rounded(profile.marks.overall, 1),
            "Needs help": ["yes" if needs else "" for needs in needs_help.tolist()],
            "Weak in": ["; ".join(compress(skills, row)) for row in weak],
            "Work on next": named_next_steps(profile).map("; ".join),
        }
    )


def section_lists(
    profile: Profile, title: str, progress: Progress = unwatched, left_out: Sequence[str] = ()
) -> bytes:
    """A zip with a page to print and a CSV file for each section, the lowest score first."""
    overall = profile.marks.overall.sort_values(kind="stable")
    table = students_table(profile).loc[overall.index]
    sections, unnamed = table.groupby("Section"), "No section" if profile.marks.sections else "Whole class"

    def files() -> Iterator[tuple[str, str, bytes]]:
        for section, students in reporting(sections, sections.ngroups, progress):
            name = section or unnamed
            page = render(
                "section_list.html",
                title=title,
                section=name,
                students=students.assign(**{"Overall %": overall}),
                basis=describe_basis(profile, left_out),
                is_rated=profile.is_rated,
                thresholds=profile.thresholds,
            )
            yield f"{name} to print", "html", page.encode()
            yield name, "csv", csv_file(students)

    return zip_file(files())
