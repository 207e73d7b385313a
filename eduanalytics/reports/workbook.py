"""The Excel workbook: the ratings in colour, the figures behind them, and the settings that made them."""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from eduanalytics.reports.handout import reporting
from eduanalytics.reports.outcomes import Outcomes, outcomes_table
from eduanalytics.reports.ratings import skill_sets_table
from eduanalytics.reports.section_lists import students_table
from eduanalytics.reports.tables import add_sheet, new_workbook
from eduanalytics.skills.decisions.questions import QuestionStatistics, analyse_questions
from eduanalytics.skills.decisions.structure import question_counts, single_skills
from eduanalytics.skills.figures import RATING_COLOURS
from eduanalytics.skills.keys import describe_rekeying
from eduanalytics.skills.ratings import AVERAGE, NO_MARK, RATING_NAMES, Profile
from eduanalytics.skills.thresholds import RULES
from eduanalytics.text.phrasing import listed
from eduanalytics.text.progress import Progress, part_of, unwatched

if TYPE_CHECKING:
    from xlsxwriter import Workbook

# Past these, a sheet is too wide to read or takes more memory than it is worth.
MOST_SKILL_SETS, MOST_CELLS = 250, 1_000_000


def class_workbook(
    profile: Profile,
    title: str,
    left_out: Sequence[str] = (),
    progress: Progress = unwatched,
    outcomes: Outcomes | None = None,
) -> bytes:
    """Sheets of ratings, next steps, skill sets, questions, marks and settings.

    `left_out` names the questions that were taken out of the marks. If the ratings or the marks are too
    many for a sheet, the settings say what it lacks.
    """
    marks, statistics, columns = profile.marks, analyse_questions(profile.marks), _rated_columns(profile)
    students = students_table(profile)
    tables = {
        "Next steps": students,
        "Skill sets": skill_sets_table(profile),
        "Questions": _questions(profile, statistics),
    }
    if not profile.is_rated:
        tables = {"Scores": students.iloc[:, :5], "Questions": tables["Questions"]}
    elif outcomes:
        tables["Outcomes"] = outcomes_table(outcomes)
    omissions = []
    if len(columns) < len(profile.labels):
        omissions.append(
            f"Ratings holds {len(columns):,} of {len(profile.labels):,} skill sets: the single skills, then "
            "those with the most questions. The Skills page's CSV file has them all."
        )
    if marks.earned.size <= MOST_CELLS:
        tables["Marks"] = pd.concat([students[["Name", "ID", "Section"]], marks.earned], axis=1)
    else:
        omissions.append(f"There is no sheet of marks, as they are more than {MOST_CELLS:,}.")
    tables["Settings"] = _settings(profile, title, left_out, statistics, omissions)

    content = io.BytesIO()
    with new_workbook(content) as workbook:
        # The other sheets and the packing take about twice as long as the ratings.
        if profile.is_rated:
            _add_ratings(workbook, profile, students.iloc[:, :4], columns, part_of(progress, 0, 1 / 3))
        for name, table in reporting(tables.items(), len(tables), part_of(progress, 1 / 3, 2 / 3)):
            add_sheet(workbook, name, table)
    progress(1, "Packing")
    return content.getvalue()


def _rated_columns(profile: Profile) -> np.ndarray:
    is_single = np.isin(np.arange(len(profile.labels)), list(single_skills(profile).values()))
    room = min(MOST_SKILL_SETS, MOST_CELLS // max(1, len(profile.codes)))
    return np.sort(np.lexsort((-question_counts(profile), ~is_single))[:room])


def _add_ratings(
    workbook: "Workbook",
    profile: Profile,
    students: pd.DataFrame,
    columns: np.ndarray,
    progress: Progress,
) -> None:
    sheet = add_sheet(workbook, "Ratings", students)
    first = sheet.dim_colmax + 1
    header = workbook.add_format(
        {"bold": True, "text_wrap": True, "valign": "top", "align": "center", "bottom": 1}
    )
    styles = {
        (code, firm): workbook.add_format(
            {
                "bg_color": colour,
                "font_color": "black" if code in (NO_MARK, AVERAGE) else "white",
                "bold": firm,
                "align": "center",
                "border": 1,
                "border_color": "white",
            }
        )
        for code, colour in enumerate(RATING_COLOURS)
        for firm in (False, True)
    }
    for place, column in enumerate(reporting(columns.tolist(), len(columns), progress), first):
        sheet.write(0, place, profile.labels[column], header)
        cells = zip(
            profile.codes[:, column].tolist(), profile.firm_at((slice(None), column)).tolist(), strict=True
        )
        for row, cell in enumerate(cells, 1):
            sheet.write_string(row, place, RATING_NAMES[cell[0]], styles[cell])
    last = first + len(columns) - 1
    sheet.set_column(first, last, 14)
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(students), last)
    sheet.set_landscape()
    sheet.repeat_rows(0)
    sheet.repeat_columns(0)


def _questions(profile: Profile, statistics: QuestionStatistics) -> pd.DataFrame:
    table, marks = statistics.table.round(3), profile.marks
    return pd.DataFrame(
        {
            "Question": table.index,
            "Maximum": marks.possible,
            "Marked": table["marked"],
            "Blank": table["blank"],
            "Facility": table["facility"],
            "Discrimination": table["discrimination"],
            "Alpha without it": table["alpha_without"],
            "Note": table["note"],
            "Wording": [marks.texts.get(question, "") for question in table.index],
        }
    )


def _settings(
    profile: Profile,
    title: str,
    left_out: Sequence[str],
    statistics: QuestionStatistics,
    omissions: list[str],
) -> pd.DataFrame:
    thresholds = profile.thresholds
    rows = [
        ("Results of", title),
        *([("Exams", profile.basis)] if profile.basis else []),
        ("Good: at least (%)", thresholds.good),
        ("Weak: at most (%)", thresholds.weak),
        ("Counted", "points" if thresholds.by_points else "questions passed"),
        ("Rule", RULES[thresholds.rule][1]),
        ("Pass mark of a question (%)", thresholds.pass_mark),
        *(
            (f"Pass mark of {question} (%)", mark)
            for question, mark in thresholds.question_pass_marks.items()
        ),
        ("Fewest questions in a skill set", profile.lattice.min_questions),
        ("Questions left out", listed(left_out, len(left_out)) or "none"),
        *(("Key changed", sentence) for sentence in describe_rekeying(profile.marks).values()),
        ("Bold ratings", "are firm. The others are tentative: other questions could well change them."),
        ("Reliability", statistics.describe()),
        *(("Note", note) for note in (*statistics.notes, *omissions)),
    ]
    return pd.DataFrame(rows, columns=["Setting", "Value"], dtype=object)
