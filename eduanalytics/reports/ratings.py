"""A class's ratings as tables to download."""

import pandas as pd

from eduanalytics.skills.ratings import NO_MARK, Profile
from eduanalytics.text.phrasing import rounded


def ratings_table(profile: Profile) -> pd.DataFrame:
    """A row for each student: who they are, their overall score, and their rating on each skill set."""
    students = profile.marks.students[["name", "id", "section"]].set_axis(["Name", "ID", "Section"], axis=1)
    overall = rounded(profile.marks.overall, 1).rename("Overall %")
    return pd.concat([students, overall, profile.ratings], axis=1)


def paper_table(profile: Profile) -> pd.DataFrame:
    """The layout of the paper's Table 3: numbered parameters, with 1 for good, 2 for average and 3 for weak."""
    codes = pd.DataFrame(profile.codes, profile.marks.earned.index, _parameter_names(profile), dtype="Int8")
    return pd.concat(
        [profile.marks.students["name"].rename("Student"), codes.where(codes != NO_MARK)], axis=1
    )


def skill_sets_table(profile: Profile) -> pd.DataFrame:
    """A row for each skill set: its number in `paper_table`, its questions, and how the class did."""
    about = {
        "Parameter": _parameter_names(profile),
        "Skill set": profile.labels,
        "Questions": [", ".join(profile.questions(label)) for label in profile.labels],
        "Class average %": rounded(profile.tally.class_percent, 1),
    }
    return pd.DataFrame(about, profile.labels).join(profile.counts.rename(columns=str.capitalize))


def _parameter_names(profile: Profile) -> list[str]:
    return [f"PP{number}" for number in range(1, len(profile.labels) + 1)]
