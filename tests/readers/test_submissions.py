"""Invented classes, packed as each system packs them and read back."""

import html
import random
from dataclasses import dataclass

import pytest

from eduanalytics import InputError, limits
from eduanalytics.readers import read_answers
from eduanalytics.readers.files import File
from tests.readers.documents.making import lines, pdf, word_file
from tests.readers.test_fuzz_texts import zipped

PNG = b"\x89PNG\r\n\x1a\n"


@dataclass
class Student:
    first: str
    last: str
    number: int
    text: str

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def id(self):
        return f"S44{self.number}"

    def file(self, rng):
        """A suffix, and the answer in that format."""
        return rng.choice(
            [
                lambda: (".txt", self.text.encode(rng.choice(["utf-8", "utf-16"]))),
                lambda: (".html", f"<p>{html.escape(self.text)}</p>".encode()),
                lambda: (".pdf", pdf(lines(72, self.text))),
                lambda: (".docx", word_file(lambda document: document.add_paragraph(self.text))),
            ]
        )()


def invent(rng):
    """So few names that there are namesakes."""
    return [
        Student(
            rng.choice(["Ada", "Zoë", "Anne-Marie"]),
            rng.choice(["Lee", "van Dam", "O'Neil"]),
            n,
            f"Use <b> if x < {n}.",
        )
        for n in rng.sample(range(3000, 9000), rng.choice([1, 2, 6]))
    ]


def moodle(students, rng):
    joint = rng.choice(["_/", "/", "_"])
    for one in students:
        suffix, content = one.file(rng)
        yield (
            f"{one.name}_{one.number}_assignsubmission_file{joint}GEO101 2026{suffix}",
            content,
            (one.name, ""),
        )


def canvas(students, rng):
    for one in students:
        run_together = "".join(filter(str.isalpha, one.last + one.first)).lower()
        start, (suffix, content) = f"{run_together}_{rng.choice(['', 'LATE_'])}{one.number}", one.file(rng)
        if suffix == ".html":
            page = f"<html><head><title>Week 1</title></head><body><h1>Week 1: {one.name}</h1>".encode()
            yield f"{start}_text.html", page + content, (one.name, str(one.number))
        else:
            yield f"{start}_99{one.number}_my_essay_2{suffix}", content, (run_together, str(one.number))


def gradescope(students, rng):
    listing = "---\n"
    for one in students:
        suffix, content = one.file(rng)
        key = f"{one.number}.pdf" if suffix == ".pdf" else f"submission_{one.number}"
        listing += (
            f'{key}:\n  :submitters:\n  - :name: "{one.name}"\n    :sid: 00{one.number}\n  :score: 1.0\n'
        )
        yield (
            f"export/{key}" + f"/answer{suffix}" * (suffix != ".pdf"),
            content,
            (one.name, f"00{one.number}"),
        )
    yield "export/submission_metadata.yml", listing.encode(), None


def blackboard(students, rng):
    for one in students:
        start, (suffix, content) = f"Essay_1_{one.id}_attempt_2026-10-12-09-40-00", one.file(rng)
        typed = (
            content.decode()
            if suffix == ".html"
            else "There is no student submission text data for this assignment."
        )
        receipt = f"Name: {one.name} ({one.id})\nAssignment: Essay\n\nSubmission Field:\n{typed}\n\nComments:\nNone\n"
        yield f"{start}.txt", receipt.encode(), (one.name, one.id)
        if suffix != ".html":
            yield f"{start}_essay{suffix}", content, None


def d2l(students, rng):
    for one in students:
        suffix, content = one.file(rng)
        yield f"{one.number}-8801 - {one.name} - Oct 12, 2026 940 AM - essay{suffix}", content, (one.name, "")
    yield "index.html", b"<table><tr><td>Everybody</td></tr></table>", None


def own(students, rng):
    form = rng.choice(
        [
            "GEO101_{name}_{id}",
            "essays/{id} {name} essay 2026",
            "{name} {id}/answer",
            "hw3 {name} ({id}) 2026-10-12",
        ]
    )
    for one in students:
        suffix, content = one.file(rng)
        yield form.format(name=one.name, id=one.id) + suffix, content, (one.name, one.id)


@pytest.mark.parametrize("pack", [moodle, canvas, gradescope, blackboard, d2l, own])
def test_an_invented_class_reads_back(pack):
    for seed in range(10):
        rng = random.Random(seed)
        students = invent(rng)
        packed = list(pack(students, rng))
        files = {path: content for path, content, _ in packed}
        sources = [File("all.zip", zipped(files | {"__MACOSX/._a.txt": b"\0"}))]
        sources += [[File(*file) for file in files.items()]] * (len(files) > 1)
        for answers in map(read_answers, sources):
            [question] = answers.questions
            found = [
                (*answers.students.loc[label, ["name", "id"]], text)
                for label, text in question.answers.items()
            ]
            who = [person for _, _, person in packed if person]
            assert found == [(*person, one.text) for person, one in zip(who, students, strict=True)], seed
            assert list(answers.students) == ["name", "id", "section", "email"]
            assert not answers.doubts


def read(files, **options):
    return read_answers(File("all.zip", zipped(files)), **options)


@pytest.mark.parametrize(
    ("paths", "labels"),
    [
        (["GEO101_Ann_Archer.txt"], ["Ann Archer"]),
        (["Ann Archer 2026.txt", "Bo Baker 2025.txt"], ["Ann Archer", "Bo Baker"]),
        (["GEO 101 Ann Lee.txt", "geo101 Bo Lee.txt"], ["Ann Lee", "Bo Lee"]),
        (["Plates-Ann.txt", "Plates-Bo.txt", "Plates-Cy.txt"], ["Ann", "Bo", "Cy"]),
        (["ann_2026_101_essay.txt", "bo_2026_101_essay.txt"], ["ann", "bo"]),
        (["Ann_20261012.txt", "Bo_20261013.txt"], ["Ann", "Bo"]),
        (["ann_2026_101_essay.txt"], ["ann"]),
        (["essay.txt", "essay.md"], ["essay", "essay (2)"]),
        (["Participant_7_assignsubmission_file/a.txt"], ["Participant 7"]),
        (["LATE_anon_x9Kq2_99001_a.txt"], ["Anonymous x9Kq2"]),
        (["Ann Lee - Essay.txt", "Bo Li - Why plates move.txt"], ["Ann Lee", "Bo Li"]),
        (["Plates_Ann_Lee.txt", "Plates_Bo_Lee.txt"], ["Ann Lee", "Bo Lee"]),
        (["2001.txt", "2002.txt"], ["2001", "2002"]),
        (["GEO101_2026_71001.txt", "GEO101_2026_71002.txt"], ["71001", "71002"]),
        (["abc123.txt", "xy4567.txt"], ["abc123", "xy4567"]),
        (["student1.txt", "student2.txt"], ["student1", "student2"]),
        (["essay_ann.lee@uni.example.txt", "bo@uni.example.txt"], ["ann.lee@uni.example", "bo@uni.example"]),
        (["Section A/Ann Lee.txt", "Section B/Ann Lee.txt"], ["Ann Lee (A)", "Ann Lee (B)"]),
        (
            ["Ann Lee_7_assignsubmission_file_a.txt", "Ann Lee_9_assignsubmission_file_a.txt"],
            ["Ann Lee (7)", "Ann Lee (9)"],
        ),
    ],
)
def test_who_a_file_is_named_after(paths, labels):
    answers = read(dict.fromkeys(paths, "It sinks."))
    assert (list(answers.students.index), answers.doubts) == (labels, ())


def test_a_students_files_are_joined_and_what_cannot_be_read_is_marked():
    answers = read(
        {
            "Ann/page 10.txt": "Last.",
            "Ann/page 2.txt": "    if x:\n        <b>",
            "Ann/a.png": PNG,
            "Bo/a.png": PNG,
            "Cy/a.docx": b"\0" * 99,
            "Di/a.zip": zipped({"a.txt": "Hot."}),
            "Ed/a.txt": "",
        }
    )
    assert answers["Q1"].answers == {
        "Ann": "    if x:\n        <b>\n\nLast.\n\n[image]",
        "Bo": "[image]",
        "Cy": "[object: a file that was not read. The file is damaged.]",
        "Di": "[object: a zip archive, which was not read]",
        "Ed": "",
    }
    assert any("marked in 4 answers" in note for note in answers.notes)


def test_loose_files_of_one_name_are_not_merged(tmp_path):
    (blank := tmp_path / "Bo Li.txt").touch()
    answers = read_answers([File("Ann Lee.txt", b"a"), File("Ann Lee.txt", b"b"), blank])
    assert answers["Q1"].answers == {"Ann Lee": "a", "Ann Lee (2)": "b", "Bo Li": ""}
    assert [doubt.key for doubt in answers.doubts] == ["files of ann lee"]


def test_files_may_name_their_question():
    answers = read({"Ann_Q1.txt": "a", "Ann_Q2.txt": "b", "Q2/Bo.txt": "c"})
    assert {one.label: one.answers for one in answers.questions} == {
        "Q1": {"Ann": "a"},
        "Q2": {"Ann": "b", "Bo": "c"},
    }


@pytest.mark.parametrize(("attempt", "text"), [("first", "Early"), ("last", "Late")])
def test_one_of_blackboards_attempts_counts(attempt, text):
    start = "Essay_alee_attempt_2026-10-1"
    files = {f"{start}3-09-40-00_a.txt": "Late", f"{start}2-09-40-00_a.txt": "Early"}
    assert read(files, attempt=attempt)["Q1"].answers == {"alee": text}


def test_gradescopes_typed_answers():
    table = (
        "First Name,Last Name,Student ID,Email,Status,Submission ID,Total Score,Max Points,Question 1.1 Score,"
        "Question 1.1 Weight,Question 1.1 Graded?,Question 1.1 Response,Question 1.1 Submitted At,\n"
        "Ann,Lee,007,ann@uni.example,Graded,91,3,4,3,4,true,It sinks.,2026-10-12 09:40:00,\n"
    )
    answers = read({"export/submission_metadata.csv": table, "export/submission_91/a.png": PNG})
    [question] = answers.questions
    assert (question.label, question.answers, question.possible) == ("Q1.1", {"007": "It sinks."}, 4)
    assert answers.students.loc["007"].tolist() == ["Ann Lee", "007", "", "ann@uni.example"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"Ann.png": PNG, "Bo.txt": ""}, "all.zip: There are no written answers"),
        ({"Ann.txt": "x" * 20_001, "Bo.txt": "x"}, "all.zip, Ann.txt: .* limit of 20,000 characters"),
        ({f"{number}.txt": "x" for number in range(4)}, "more than 3 files"),
        ({"submission_metadata.yml": "[", "1.txt": "x"}, "list of students is damaged"),
    ],
    ids=range(4),
)
def test_refusals(monkeypatch, files, message):
    monkeypatch.setattr(limits, "SUBMITTED_FILES", 3)
    with pytest.raises(InputError, match=message):
        read(files)
