"""Each student's share of each skill, as files that a gradebook imports.

`people` has the profile's rows, with the text columns name, id, section, email, canvas_id and login.
"""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from eduanalytics.reports.tables import csv_file
from eduanalytics.skills.decisions.structure import skill_columns
from eduanalytics.skills.ratings import Profile
from eduanalytics.text.phrasing import counted, listed, rounded

# Canvas drops a column with one of these in its heading, as a total of its own.
_CANVAS_TOTALS = re.compile(r"(?:Current|Final|Override) (?:Score|Points|Grade)")


@dataclass(frozen=True, eq=False)
class Gradebook:
    """A file's table, empty if the gradebook could match nobody. `note` says how it matches, and who is missing."""

    table: pd.DataFrame
    note: str

    def file(self) -> bytes:
        return csv_file(self.table)


def skill_results(profile: Profile, people: pd.DataFrame) -> pd.DataFrame:
    """Who each student is, their overall score, and their share and rating in each skill."""
    who = people[["name", "id", "email", "section"]].set_axis(["Name", "ID", "Email", "Section"], axis=1)
    parts = [who, rounded(profile.marks.overall, 1).rename("Overall %")]
    for skill, column in skill_columns(profile).items():
        parts.append(rounded(profile.percent.iloc[:, column].astype(float), 1).rename(f"{skill} %"))
        parts.append(profile.ratings.iloc[:, column].rename(f"{skill} rating"))
    return pd.concat(parts, axis=1)


def canvas_gradebook(profile: Profile, people: pd.DataFrame, exam: str) -> Gradebook:
    """Canvas tries its own ID, then the SIS User ID, the login, and last the first student of that name."""
    who = pd.DataFrame(
        {
            "Student": people["name"],
            # Any other number here would be taken for someone else's Canvas ID.
            "ID": _unshared(people["canvas_id"]),
            "SIS User ID": _unshared(_own_ids(people)),
            "SIS Login ID": _unshared(people["login"].where(people["login"] != "", people["email"])),
            "Section": people["section"],
        }
    )
    has_id = (who[["ID", "SIS User ID", "SIS Login ID"]] != "").any(axis=1)
    is_kept = has_id | (_unshared(people["name"]) != "")
    scores = _scores(profile, exam).rename(
        columns=lambda name: _CANVAS_TOTALS.sub(lambda m: m[0].capitalize(), name)
    )
    maxima = pd.DataFrame([{"Student": "Points Possible"} | dict.fromkeys(scores.columns, 100.0)])
    rows = pd.concat([who, scores], axis=1)[is_kept]
    note = "Canvas matches the students by their ids or logins." if has_id.all() else ""
    if by_name := int((is_kept & ~has_id).sum()):
        note = (
            f"No file gives an id or login for {counted(by_name, 'student')}, so Canvas will go by the name, "
            "and ask about any that it spells otherwise."
        )
    return Gradebook(
        pd.concat([maxima, rows])[rows.columns] if is_kept.any() else rows,
        f"{note} {_left_out(people, is_kept, 'share a name and have no id')}".strip(),
    )


def moodle_gradebook(profile: Profile, people: pd.DataFrame, exam: str) -> Gradebook:
    """Moodle matches on one field, and gives the grades of a row that lacks it to the student above."""
    fields = pd.DataFrame(
        {"Email address": people["email"], "ID number": _own_ids(people), "Username": people["login"]}
    ).apply(_unshared)
    field = (fields != "").sum().idxmax()
    is_kept, scores = fields[field] != "", _scores(profile, exam)
    cells = scores.astype(object).where(scores.notna(), "-")
    table = pd.concat([people["name"].rename("Full name"), fields[field], cells], axis=1)[is_kept]
    if not is_kept.any():
        return Gradebook(
            table,
            "Moodle needs each student's email address, ID number or username, and no file has them. "
            "Add any marks that Moodle exported.",
        )
    missing = _left_out(people, is_kept, f"have no {field.lower()} of their own")
    return Gradebook(table, f"In Moodle, map from and to “{field}”. {missing}".strip())


def _scores(profile: Profile, exam: str) -> pd.DataFrame:
    """Out of 100. No heading ends in a bracketed number, which Canvas would take for an assignment's id."""
    columns = skill_columns(profile)
    percent = np.clip(profile.tally.percent[:, list(columns.values())].astype(float), 0, 100)
    return pd.DataFrame(
        rounded(percent, 1), profile.marks.earned.index, [f"{exam}: {s} (%)" for s in columns]
    )


def _own_ids(people: pd.DataFrame) -> pd.Series:
    """The school's ids. A file that had none has another identifier in their place."""
    return people["id"].mask(people[["email", "canvas_id", "login"]].eq(people["id"], axis=0).any(axis=1), "")


def _unshared(values: pd.Series) -> pd.Series:
    return values.mask(values.str.casefold().duplicated(keep=False), "")


def _left_out(people: pd.DataFrame, is_kept: pd.Series, reason: str) -> str:
    names = listed(people["name"][~is_kept], 5)
    return f"Not in the file, as they {reason}: {names}." if names else ""
