import io
import re
import zipfile
from dataclasses import replace

import pytest

from eduanalytics.course import Course, StaleChange
from eduanalytics.course.records import bank, exams, quizzes, readings, skills
from eduanalytics.course.records.packs import save_packs
from eduanalytics.readers.files import File
from eduanalytics.skills import next_steps
from eduanalytics.study import Quiz, QuizQuestion
from eduanalytics.workspace import Workspace, packs, samples, study
from eduanalytics.workspace.quizzes import draw, spare
from eduanalytics.workspace.uploads import Upload
from tests.workspace.test_uploads import save


@pytest.fixture
def workspace():
    return Workspace(samples.earth_science().copy())


def review(workspace, name="Graphs"):
    return packs.review(workspace, skills.known_skills(workspace.course, [name])[name])


def keep(workspace, seen, saved):
    workspace.change("Edit a pack", save_packs, {seen.skill_id: saved})


def sheets(workspace):
    archive = zipfile.ZipFile(io.BytesIO(workspace.handout("sheets", "Final").make()))
    return [archive.read(name).decode() for name in archive.namelist()]


def test_only_approved_packs_reach_students_and_all_are_approved_in_one_step(workspace):
    seen = review(workspace)
    keep(workspace, seen, seen.edited("problems", seen.items("problems")[1:]))
    assert not any("Study pack" in sheet for sheet in sheets(workspace))
    workspace.change("Approve all", save_packs, packs.unapproved(workspace))
    everything = "".join(sheets(workspace))
    assert "Study pack: Graphs" in everything
    assert [f"(Problem {problem.id})" in everything for problem in seen.pack.problems[:2]] == [False, True]
    workspace.course.undo()
    assert not packs.approved_packs(workspace)


def test_a_sheet_has_the_places_for_just_the_questions_that_were_missed(workspace):
    marks = workspace.marks("Final")
    student = marks.earned.dropna().sum(axis=1).sort_values().index[-15]
    page = workspace.handout("sheets to print", "Final", students=[student]).make().decode()
    questions = re.findall(r"Q\d+", page.split("Where to read")[1])
    assert questions
    assert all(marks.earned.loc[student, q] < marks.possible[q] / 2 for q in questions)


def test_a_sheet_on_all_evidence_leads_with_the_places_for_the_next_steps(workspace):
    profile, student = workspace.profile("All evidence"), "048179"
    page = workspace.handout("sheets to print", "All evidence", students=[student]).make().decode()
    listing = re.findall(r'<li>(.*?) <span class="quiet">for (.*?)</span>', page.split("Where to read")[1])
    places = study.links(workspace, workspace.exam("All evidence"))["place"]
    urgent = {places.get(q) for step in next_steps(profile)[student] for q in profile.questions(step)}
    assert len(listing) == 8
    assert {place for place, _ in listing[:4]} <= urgent
    assert all("·" not in named and len(re.findall(r"Q\d+", named)) <= 3 for _, named in listing)


def test_all_evidence_links_the_questions_of_every_exam_under_the_mask_too(workspace):
    masked = Workspace(workspace.course, masked=True)
    places = study.links(masked, masked.exam("All evidence"))["place"]
    assert places["Final · Q4"].endswith("Converting units")


@pytest.mark.parametrize("part", ["passages", "problems"])
def test_edits_outlast_a_restart_and_what_was_swapped_out_stays_out(workspace, part):
    seen = review(workspace)
    first, *rest = seen.items(part)
    edited = (*rest, packs.spare(workspace, seen, part)[0])
    keep(workspace, seen, seen.edited(part, edited))
    reopened = Workspace(Course.from_bytes(workspace.course.to_bytes()))
    assert review(reopened).items(part) == edited
    assert not {first, *edited} & set(packs.spare(reopened, review(reopened), part))


def test_a_second_tab_cannot_approve_over_an_edit_that_it_has_not_seen(workspace):
    other = Workspace(workspace.course)
    with other.looking():
        seen = review(other)
    keep(workspace, seen, seen.edited("problems", []))
    with pytest.raises(StaleChange):
        keep(other, seen, seen.approved())


def test_an_approved_pack_follows_the_bank_and_the_readings(workspace):
    seen, course = review(workspace), workspace.course
    keep(workspace, seen, seen.approved())
    problems = course.get(bank.BANK)
    course.put(bank.BANK, replace(problems, answers=tuple(f"Key {name}" for name in problems.ids)))
    for key in course.items(readings.READINGS):
        readings.remove_reading(course, key)
    pack = packs.approved_packs(workspace)["Graphs"]
    assert (pack.passages, pack.answers) == ((), tuple(f"Key {p.id}" for p in seen.pack.problems))
    assert "left out" in review(workspace).pack.notes[0]


QUIZ = Quiz(
    "Catch-up",
    (
        QuizQuestion("Which rock floats?\nA. Basalt\nB. Pumice", "B", ("Rocks",)),
        QuizQuestion("Convert 3 km to metres.", "", ("Units",)),
        QuizQuestion("Convert 3 km to miles, from the graph.", "", ("Units", "Graphs")),
    ),
)
SHUFFLED = (
    'Q1: Convert 3 km to metres. (1 pts),"Q2: Convert 3 km to miles, from (1 pts)",'
    "Q3: Which rock floats? (1 pts)"
)


@pytest.mark.parametrize(
    ("file", "headings", "order"),
    [
        ("export.csv", SHUFFLED, [1, 2, 0]),
        ("GEO101-Catch-up-grades.csv", "Q1,Q2,Q3", [0, 1, 2]),
        ("GEO101-Week 3-grades.csv", "Q1,Q2,Q3", []),
    ],
)
def test_a_quizs_marks_arrive_tagged_and_another_exams_do_not(file, headings, order):
    workspace = Workspace(Course.new("Geology"))
    quizzes.save_quiz(workspace.course, "a", QUIZ)
    content = f"Name,{headings}\nAnn Lee,1,0,1\nBo Chen,0,1,1\n".encode()
    save(workspace, Upload(File(file, content), id="exam"))
    exam = exams.load_exam(workspace.course, "exam")
    tags = [tuple(exam.tag_names[question]) for question in sorted(exam.tag_names)]
    assert tags == [QUIZ.questions[position].skills for position in order]
    assert list(quizzes.candidates(workspace.course, exam)) == ["a"]


def test_a_quiz_follows_a_renamed_skill_and_has_a_title_of_its_own():
    course = Course.new("Geology")
    for key in "abc":
        quizzes.save_quiz(course, key, QUIZ)
    skills.rename_skill(course, skills.known_skills(course, ["Rocks"])["Rocks"], "Stones")
    saved = quizzes.load_quizzes(course)
    assert [quiz.title for quiz in saved.values()] == ["Catch-up", "Catch-up (2)", "Catch-up (3)"]
    assert saved["a"].questions[0].skills == ("Stones",)


def test_a_reworded_question_is_not_offered_for_its_quiz_again(workspace):
    quiz = draw(workspace, ["Graphs"], 1, "Quiz")
    reworded = replace(quiz, questions=(replace(quiz.questions[0], text="Say it another way."),))
    offered = [question.source for question in spare(workspace, reworded, "Graphs")]
    assert offered
    assert quiz.questions[0].source not in offered


def test_a_problem_is_found_for_a_pack_by_its_id_unless_it_is_there(workspace):
    seen, other = review(workspace), review(workspace, "Units").pack.problems[0]
    assert packs.spare(workspace, seen, "problems", f"Problem {other.id}") == [other.text]
    assert packs.spare(workspace, seen, "problems", seen.pack.problems[0].id) == []
