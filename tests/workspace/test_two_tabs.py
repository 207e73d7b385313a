"""Random work from two tabs, with stale edits, undos and restarts.

Every file says whose each row really is, in a way that the product cannot use: a student's mark on Q1 is their
place in `PEOPLE`, and their answers hold it in a word.
"""

import random
import re
from collections import Counter
from functools import partial

import pytest

from eduanalytics import InputError
from eduanalytics.answers import Comment, Excerpt
from eduanalytics.course import Course, StaleChange, exams
from eduanalytics.course.records import answers, feedback, readings, skills
from eduanalytics.readers import read_answers
from eduanalytics.readers.files import File
from eduanalytics.workspace import Workspace, uploads

PEOPLE = [
    ("Wei Chen", "S101", "Day"),
    ("Wei Chen", "S102", "Evening"),
    ("Sam Lee", "S103", "Day"),
    ("Sam Lee", "S104", "Day"),
    ("Omar Haddad", "S105", "Evening"),
    ("Ana Long", "S106", "Day"),
    ("Zoë Ash", "S107", "Evening"),
]
SIGNATURE = re.compile(r"writer(\d)")


def table(rng, headings, cells, first_row=None):
    """Most of the class in any order, with or without ids."""
    columns = rng.choice([(0, 1, 2), (0, 1), (0, 2)])
    # Without an id, a lone Sam Lee could be either of them to anyone.
    groups = [[0], [1], [2, 3], [4], [5], [6]]
    people = [person for group in rng.sample(groups, rng.randint(4, 6)) for person in group]
    rng.shuffle(people)
    rows = [[*(("Name", "Student ID", "Section")[c] for c in columns), *headings]]
    rows += [["Out of", *[""] * (len(columns) - 1), *first_row]] if first_row else []
    rows += [[*(PEOPLE[person][c] for c in columns), *cells(person)] for person in people]
    return File(f"quiz {rng.randint(1, 2)}.csv", "\n".join(",".join(map(str, row)) for row in rows).encode())


def facts(workspace):
    """All that has been uploaded and decided, read as the pages read it."""
    course = workspace.course
    found = {("goals",): readings.goals_of(course)}
    found |= {("skill", key): skill.name for key, skill in skills.list_skills(course).items()}
    for exam in map(workspace.exam, workspace.exam_names()):
        found["name", exam.id] = course.get(exams.EXAM_NAMES, key=exam.id)
        found |= {("tags", exam.id, question): tags for question, tags in exam.tags.items()}
        found |= {("marks", exam.id, row[0]): tuple(row) for row in exam.marks.earned.to_numpy().tolist()}
    for view in map(workspace.answers, answers.list_questions(course)):
        found |= {("answer", view.id, row): text for row, text in view.question.answers.items()}
        # A grade on an answer that has since changed is still there, for Review.
        found |= {
            ("grade", key): given for key, given in course.items(feedback.FEEDBACK, owner=view.id).items()
        }
        for key, comment in view.grading.comments.items():
            found["wording", key], found["points", key] = comment.text, comment.points
    return found


def rows_of(course):
    return course._connection.execute("SELECT * FROM records ORDER BY position").fetchall()


class Tab:
    """`draw` looks at the course and chooses edits, which are made later, whatever has happened since."""

    def __init__(self, course, rng):
        self.workspace, self.rng = Workspace(course), rng
        self.draw()

    def draw(self):
        course = self.workspace.course
        with self.workspace.looking():
            self.saw, self.steps = facts(self.workspace), (course.undoable, course.redoable)
            self.edits = [*self._uploads(), *self._exam_edits(), *self._grading_edits()]

    def _uploads(self):
        rng, workspace = self.rng, self.workspace
        file = table(rng, ["Q1", "Q2", "Q3"], lambda p: [p, rng.randint(0, 5), rng.randint(0, 5)], [6, 5, 5])
        upload = uploads.Upload(file)
        if (names := list(workspace.exam_names())) and (len(names) > 1 or rng.random() < 0.6):
            upload = uploads.aim(workspace, upload, rng.choice(names))
        yield uploads.plan_marks(workspace, upload).save, {}

        written = table(rng, ["Why?"], lambda p: [f"It cools and sinks says writer{p} v{rng.randint(1, 3)}"])
        given = read_answers(written)
        targets = {given.questions[0].label: next(iter(answers.list_questions(workspace.course)), None)}
        if not answers.plan_upload(workspace.course, given, targets)[0].doubts:
            yield partial(answers.add_answers, upload=given, targets=targets), {}
        goals = (f"Goal {rng.random()}",)
        yield partial(readings.set_goals, goals=goals), {("goals",): goals}

    def _exam_edits(self):
        rng, name = self.rng, f"Name {self.rng.random()}"
        for exam in self.workspace.exam_names():
            yield partial(exams.rename_exam, exam_id=exam, name=name), {("name", exam): name}
            for question in ("Q2", "Q3"):
                yield partial(exams.tag_question, exam_id=exam, question=question, skill=rng.choice("AB")), {}
            if rng.random() < 0.3:
                yield partial(exams.remove_exam, exam_id=exam), {("name", exam): None}
        for skill in list(skills.list_skills(self.workspace.course))[:1]:
            yield partial(skills.rename_skill, skill_id=skill, name=name), {("skill", skill): name}

    def _grading_edits(self):
        rng = self.rng
        for view in map(self.workspace.answers, answers.list_questions(self.workspace.course)):
            everyone = [Excerpt(row, 0, len(text), text) for row, text in view.question.answers.items()]
            for size in (1, 3, len(everyone)):
                comment = Comment(f"Comment {rng.randint(1, 3)}", rng.randint(0, 2))
                excerpts = rng.sample(everyone, size)
                yield partial(feedback.give, question_id=view.id, excerpts=excerpts, comment=comment), {}
            for key in list(view.grading.comments)[:1]:
                edit, value = (
                    partial(feedback.edit_comment, question_id=view.id, comment_id=key),
                    rng.random(),
                )
                yield partial(edit, text=str(value)), {("wording", key): str(value)}
                yield partial(edit, points=value), {("points", key): value}


def count_answers_on_sheets(workspace):
    """Fails if a student's sheet holds anyone else's."""
    count = 0
    for exam in filter(lambda exam: exam.is_tagged, map(workspace.exam, workspace.exam_names())):
        for row, person in exam.marks.earned["Q1"].items():
            sheet = workspace.handout("sheets to print", exam, students=[row]).make().decode()
            writers = set(map(int, SIGNATURE.findall(sheet)))
            assert writers <= {person}
            count += len(writers)
    return count


@pytest.mark.parametrize("seed", range(3))
def test_nothing_confirmed_is_lost_undo_is_exact_and_sheets_hold_only_their_own(tmp_path, seed):
    rng, path = random.Random(seed), tmp_path / "a.course"
    path.write_bytes(Course.new("Geology").to_bytes())
    course = Course.open(path)
    tabs, past, future, seen = [Tab(course, rng), Tab(course, rng)], [], [], Counter()
    for turn in range(1, 91):
        tab, move = rng.choice(tabs), rng.random()
        rows, before, step = rows_of(course), facts(Workspace(course)), course.undoable
        try:
            if move < 0.05:
                course.close()
                course = Course.open(path)
                tabs = [Tab(course, rng), Tab(course, rng)]
                assert rows_of(course) == rows
            elif move < 0.17 and tab.steps[0]:
                course.undo(tab.steps[0])
                future.append(rows)
                assert rows_of(course) == past.pop()
                seen["undone"] += 1
            elif move < 0.3 and tab.steps[1]:
                course.redo(tab.steps[1])
                past.append(rows)
                assert rows_of(course) == future.pop()
            else:
                edit, meant = rng.choice(tab.edits)
                tab.workspace.change("Edit", edit)
                after = facts(Workspace(course))
                assert {fact: after.get(fact) for fact in meant} == meant
                overwritten = {fact for fact in before if after.get(fact) != before[fact]}
                assert {fact for fact in overwritten if tab.saw.get(fact) != before[fact]} == set()
                if course.undoable != step:
                    past, future = [*past, rows], []
                seen["saved"] += 1
        except InputError as refusal:
            assert rows_of(course) == rows
            seen["stale"] += isinstance(refusal, StaleChange)
        if tab in tabs:
            tab.draw()
        if turn % 10 == 0:
            seen["answers on sheets"] += count_answers_on_sheets(Workspace(course))
    assert min(seen[kind] for kind in ("saved", "stale", "undone", "answers on sheets")) > 0, seen
