"""Every layout, on random classes with any form of id, order of columns and size."""

import random

import pytest

from eduanalytics.course.storage.encoding import decode, encode
from eduanalytics.readers import read_marks
from eduanalytics.skills import Marks
from tests.readers import invented
from tests.readers.sheets import as_csv

LAYOUTS = [*invented.WITHOUT_CHOICES, *invented.WITH_KEYS, *invented.WITH_CHOICES]
ROUNDS = 15


def letter(option):
    return "_ABCD"[int(option)] if option.isdigit() else option


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_class_comes_back_exactly_and_with_no_doubt(layout):
    rng = random.Random(layout.__name__)
    for _ in range(ROUNDS):
        exam = invented.invent(rng)
        file = as_csv(layout(exam, rng), rng.choice(",;\t"))
        marks, shown = read_marks(file), file.content.decode()
        assert marks.students[["name", "id"]].to_numpy().tolist() == [
            [s.name, s.id] for s in exam.students
        ], shown
        assert marks.earned.to_numpy().tolist() == [student.marks for student in exam.students], shown
        assert (marks.possible.tolist(), marks.doubts) == (exam.maxima, ()), shown
        if layout not in invented.WITHOUT_CHOICES:
            chosen = [list(map(letter, row)) for row in marks.chosen_options().to_numpy()]
            assert chosen == [student.choices for student in exam.students], shown
        if layout in invented.WITH_KEYS:
            assert [letter(key) for [key] in marks.keys.values()] == exam.keys, shown


def test_chosen_options_are_saved_and_selected_with_the_marks():
    rng = random.Random(0)
    exam = invented.invent(rng)
    marks = decode(encode(read_marks(as_csv(invented.zipgrade(exam, rng)))), Marks)
    part = marks.select(marks.earned.index[[2, 0]], ["Q2"])
    assert part.chosen_options().to_dict("list") == {"Q2": [exam.students[at].choices[1] for at in (2, 0)]}
    assert (part.keys["Q2"], part.chosen.to_numpy().itemsize) == ((exam.keys[1],), 1)
