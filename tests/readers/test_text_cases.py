"""Banks and answers that are easy to misread, each against the values that it is known to hold."""

import contextlib
import json
import random
from pathlib import Path

import pytest

from eduanalytics import InputError, readers
from eduanalytics.readers.files import File
from tests.readers.test_fuzz_texts import mangled

CASES = sorted(path.parent for path in (Path(__file__).parent / "texts").glob("*/right.json"))
# No file can say which alphabet it is in, so these are read right once that is answered.
ALPHABETS = {"codepage_answers": "cp1250", "codepage_problems": "cp1250", "mac_csv": "mac-roman"}


def facts_of_bank(bank):
    skills = [list(own) for own in bank.skills]
    return {"problems": len(bank), "skills": skills}, [*bank.texts, *(name for own in skills for name in own)]


def facts_of_answers(answers):
    rows = {label: [one.answers.get(label) for one in answers.questions] for label in answers.students.index}
    texts = [text for row in rows.values() for text in row if text is not None]
    facts = {
        "students": len(rows),
        "questions": len(answers.questions),
        "student_labels": list(rows),
        "answers": rows,
        "blank": sum(not text.strip() for text in texts),
    }
    return facts, [*answers.students["name"], *texts]


def case(folder):
    right = json.loads((folder / "right.json").read_text("utf-8"))
    return right, getattr(readers, f"read_{right['reader']}"), folder / right["file"]


@pytest.mark.parametrize("folder", CASES, ids=lambda folder: folder.name)
def test_it_is_read_right_without_asking(folder):
    right, read, path = case(folder)
    if alphabet := ALPHABETS.get(folder.name):
        assert alphabet in read(path).doubts[0].options
    found = read(path, replies={"encoding": alphabet} if alphabet else None)
    facts, texts = (facts_of_bank if right["reader"] == "problems" else facts_of_answers)(found)
    assert not found.doubts
    assert facts == {name: right.get(name, value) for name, value in facts.items()}
    assert [part for part in right.get("contains", ()) if part not in " | ".join(texts)] == []
    assert [part for part in right.get("lacks", ()) if part in " | ".join(texts)] == []
    assert set(right.get("student_labels_lack", ())).isdisjoint(facts.get("student_labels", ()))


@pytest.mark.parametrize(
    "folder", [one for one in CASES if not any(one.glob("*.zip"))], ids=lambda one: one.name
)
def test_a_mangled_copy_gives_a_result_or_an_input_error(folder):
    _, read, path = case(folder)
    rng = random.Random(folder.name)
    for _ in range(10):
        with contextlib.suppress(InputError):
            found = read(File(path.name, mangled(rng, path.read_bytes())))
            assert all(len(doubt.options) > 1 for doubt in found.doubts)
