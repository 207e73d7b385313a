import io
import zipfile

import lxml.html
import pandas as pd

from eduanalytics.answers import Comment, Feedback, Grading, Question, SegmentedClass, Worklist
from eduanalytics.reports.feedback import (
    comments_table,
    feedback_archive,
    feedback_page,
    points_table,
    segments_table,
)

TEXTS = {"1": "🌋 <script>x</script>\n\nAsk Bo.", "2": "=1+1", "3": ""}
QUESTION = Question("Q1", TEXTS, "Why <b>?", possible=4)
STUDENTS = pd.DataFrame({"name": ["../Ann", "Bo", "Cy"], "id": list(TEXTS), "section": ""}, list(TEXTS))
GIVEN = [Feedback.on(QUESTION, "1", 22, 29, "c"), Feedback.on(QUESTION, "2", 0, 4, "c")]
GRADING = Grading(QUESTION, {"c": Comment("As Bo <i>said", 1.5)}, GIVEN)
WORK = Worklist(SegmentedClass(TEXTS), GRADING, {})
MARKED = {student: [GRADING.marked_answer(student)] for student in TEXTS}


def test_points_are_given_only_for_finished_answers():
    table = points_table(GRADING, STUDENTS).fillna(-1)
    assert table[["Points", "Status", "Points so far"]].to_numpy().tolist() == [
        [-1, "Partly graded", 1.5],
        [1.5, "Graded", 1.5],
        [-1, "Not graded", -1],
    ]
    assert table["Answer"].tolist() == list(TEXTS.values())


def test_segments_are_offsets_into_each_answer():
    table = segments_table(WORK, STUDENTS)
    assert [TEXTS[row.ID][row.Start : row.End] for row in table.itertuples()] == table["Text"].tolist()
    assert table["Points"].fillna(0).tolist() == [0, 1.5, 1.5, 0]


def test_every_text_passes_through_hide():
    def hide(text):
        return text.replace("Bo", "Owl")

    students = STUDENTS.assign(name="Someone")
    for table in (
        points_table(GRADING, students, hide),
        segments_table(WORK, students, hide),
        comments_table(WORK, hide),
    ):
        assert "Owl" in table.to_csv()
        assert "Bo" not in table.to_csv()


def test_a_page_shows_text_as_text():
    page = lxml.html.fromstring(feedback_page("Geology", STUDENTS, MARKED))
    assert not page.xpath("//script | //li/i | //h2/b")
    assert [mark.text for mark in page.iter("mark")] == ["Ask Bo.", "=1+1"]
    assert all(
        part in page.text_content()
        for part in (TEXTS["1"], "Points: 1.5 of 4", "Not fully graded", "No answer")
    )


def test_each_students_file_holds_only_their_work():
    archive = zipfile.ZipFile(io.BytesIO(feedback_archive("Geology", STUDENTS, MARKED)))
    assert archive.namelist() == ["Ann 1.html", "Bo 2.html", "Cy 3.html"]
    assert [b"=1+1" in archive.read(name) for name in archive.namelist()] == [False, True, False]
