"""A random class with its marks, and that class as each system would export it. Everyone is invented."""

from dataclasses import dataclass
from string import ascii_lowercase

GIVEN = ["Ana", "Max", "Min", "Key", "Zoë", "Şule", "Mark", "Dev"]
FAMILY = ["Roe", "de la Cruz", "O'Dell", "Łoś", "Best"]
IDS = ["{}", "00{}", "S441{}", "2026CS{}", "21/{}", "u{}x", "STU-{}"]
SECTIONS = ["Section {}", "Lab {}", "{}B", "00{}"]
START, END = "2026-10-12 09:00:00", "2026-10-12 09:40:00"


@dataclass
class Student:
    first: str
    last: str
    id: str
    section: str
    marks: list[int]
    choices: list[str]

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def email(self):
        return f"{self.id.replace('/', '')}@example.org"


@dataclass
class Exam:
    """Multiple choice throughout, so that every layout can hold it."""

    students: list[Student]
    maxima: list[int]
    keys: list[str]
    texts: list[str]

    def answers(self, student):
        """Each question's number, wording, maximum and key, with the student's choice and mark."""
        numbers = range(1, len(self.keys) + 1)
        return list(
            zip(numbers, self.texts, self.maxima, self.keys, student.choices, student.marks, strict=True)
        )

    @property
    def paper(self):
        return self.answers(self.students[0])


def invent(rng):
    size, count = rng.choice([4, 9, 30]), rng.randint(2, 14)
    maxima, keys = rng.choices([1, 2, 4, 5], k=count), rng.choices("ABCD", k=count)
    id_form, section_form, students = rng.choice(IDS), rng.choice(SECTIONS), []
    for at, serial in enumerate(rng.sample(range(1000, 9999), size)):
        # The first student has everything right, so that the maxima can be inferred.
        choices = [key if at == 0 or rng.random() < 0.4 else rng.choice("ABCD") for key in keys]
        marks = [top * (choice == key) for top, choice, key in zip(maxima, choices, keys, strict=True)]
        last = rng.choice(FAMILY) + ascii_lowercase[at % 26] + ascii_lowercase[at // 26]
        section = section_form.format(rng.randint(1, 3))
        students.append(Student(rng.choice(GIVEN), last, id_form.format(serial), section, marks, choices))
    rng.shuffle(students)
    return Exam(students, maxima, keys, [f"Which rock is {letter}?" for letter in ascii_lowercase[:count]])


def shuffled(rng, columns):
    return dict(rng.sample(list(columns.items()), len(columns)))


def table(records):
    """Rows from a list of (heading, cell) pairs for each."""
    return [[heading for heading, _ in records[0]], *([cell for _, cell in record] for record in records)]


def wide(exam, lead, cells, tail=lambda student: {}):
    """A row for each student: `lead`'s columns, `cells`' for each answer, and `tail`'s."""
    return table(
        [
            [
                *lead(s).items(),
                *(pair for answer in exam.answers(s) for pair in cells(*answer).items()),
                *tail(s).items(),
            ]
            for s in exam.students
        ]
    )


def people(rng):
    """A function from a student to their columns, under ordinary headings in any order."""
    first, last = rng.choice(
        [("Forename", "Surname"), ("FName", "LName"), ("Prénom", "Nom"), ("Imię", "Nazwisko")]
    )
    names = rng.choice([{"Name": "name"}, {first: "first", last: "last"}])
    id_heading, section = (
        rng.choice(["ID", "Reg. No.", "UIN", "Matrikelnr."]),
        rng.choice(["Section", "Gruppe"]),
    )
    optional = {key: value for key, value in (("Email", "email"), (section, "section")) if rng.random() < 0.6}
    columns = shuffled(rng, names | {id_heading: "id"} | optional)
    return lambda student: {heading: getattr(student, field) for heading, field in columns.items()}


def labelled(rows, lead, label, cells):
    return [label, *[""] * (lead - 1), *cells, *[""] * (len(rows[0]) - lead - len(cells))]


def hand_kept(exam, rng):
    lead, label = people(rng), rng.choice(["Q{}", "{}", "Zad. {}", "P{}", "1.{}"])
    total = rng.choice([lambda s: {}, lambda s: {"Celkem": sum(s.marks)}, lambda s: {"Total": sum(s.marks)}])
    rows = wide(exam, lead, lambda n, *rest: {label.format(n): rest[-1]}, total)
    width = len(lead(exam.students[0]))
    rows.insert(1, labelled(rows, width, rng.choice(["Out of", "Max", "Barème", "Full marks"]), exam.maxima))
    if rng.random() < 0.5:
        columns = zip(*(student.marks for student in exam.students), strict=True)
        means = [round(sum(column) / len(column), 2) for column in columns]
        rows.append(labelled(rows, width, rng.choice(["Mean", "Průměr", "Cohort average"]), means))
    return rows


def transposed(exam, rng):
    rows = wide(exam, lambda s: {"Name": s.name, "Student ID": s.id}, lambda n, *rest: {f"Q{n}": rest[-1]})
    rows.insert(1, labelled(rows, 2, "Out of", exam.maxima))
    return list(zip(*rows, strict=True))


def key_row(exam, rng):
    lead, spell = people(rng), rng.choice([str, str.lower, "_ABCD".index])
    rows = wide(exam, lead, lambda n, *rest: {f"Q{n}": spell(rest[-2])})
    width = len(lead(exam.students[0]))
    key = labelled(rows, width, rng.choice(["KEY", "Answer key", "Lösung"]), [*map(spell, exam.keys)])
    rows.insert(1, labelled(rows, width, "Points possible", exam.maxima))
    rows.insert(rng.choice([0, 1, 2, len(rows)]), key)
    return rows


def facets(exam, rng):
    score, maximum = rng.choice(
        [
            ("{}", "{} - Max Points"),
            ("{} (Earned)", "{} (Possible)"),
            ("Score {}", "Max {}"),
            ("{}_pts", "{}_max"),
        ]
    )
    stem = rng.choice([lambda n: f"Q{n}", lambda n: f"Essay {ascii_lowercase[n]}{ascii_lowercase[n]}"])
    return wide(
        exam,
        people(rng),
        lambda n, _, top, *rest: {score.format(stem(n)): rest[-1], maximum.format(stem(n)): top},
    )


def long_list(exam, rng):
    lead = people(rng)
    question, score, maximum = rng.choice(
        [
            ("Question", "Score", "Out of"),
            ("assignment", "score", "max_score"),
            ("Item", "Item points", "Max points"),
        ]
    )
    records = [
        lead(s) | {question: f"task-{n}", score: mark, maximum: top, "Duration seconds": rng.randint(5, 99)}
        for s in exam.students
        for n, _, top, _, _, mark in exam.answers(s)
    ]
    order = shuffled(rng, records[0])
    return table([[(heading, record[heading]) for heading in order] for record in records])


def canvas_classic(exam, rng):
    def lead(s):
        return {"name": s.name, "id": 7, "sis_id": s.id, "section": s.section, "submitted": END, "attempt": 1}

    return wide(
        exam,
        lead,
        lambda n, text, top, _, choice, mark: {f"{500 + n}: {text}": choice, f"{top}.0": mark},
        lambda s: {"score": sum(s.marks)},
    )


def canvas_new_quizzes(exam, rng):
    def cells(n, text, top, key, choice, mark):
        return {
            "ItemID": 800 + n,
            "ItemType": "choice",
            text: choice,
            "EarnedPoints": mark,
            "Status": "Graded",
        }

    def tail(s):
        return {"PointsPossible": sum(exam.maxima), "OverallScore": sum(s.marks)}

    return wide(exam, lambda s: {"Name": s.name, "ID": 7, "SISID": s.id, "Attempt": 1}, cells, tail)


def canvas_gradebook(exam, rng):
    def lead(s):
        return {
            "Student": s.name,
            "ID": 7,
            "SIS User ID": s.id,
            "SIS Login ID": s.email,
            "Section": s.section,
        }

    rows = wide(exam, lead, lambda n, *rest: {f"Quiz {n} ({4000 + n})": rest[-1]})
    return [rows[0], labelled(rows, 5, "Points Possible", exam.maxima), *rows[1:]]


def gradescope(exam, rng):
    lead = people(rng)
    return wide(
        exam,
        lambda s: lead(s) | {"Total Score": sum(s.marks), "Status": "Graded"},
        lambda n, text, top, *rest: {f"{n}: {text} ({top}.0 pts)": rest[-1]},
    )


def moodle(exam, rng):
    ids = shuffled(rng, {"ID number": "id", "Email address": "email"})
    number = rng.choice(["{}", "1.{}", "A{}"])

    def lead(s):
        who = {"Last name": s.last, "First name": s.first} | {
            at: getattr(s, field) for at, field in ids.items()
        }
        return who | {
            "State": "Finished",
            "Started": START,
            "Completed": END,
            f"Grade/{sum(exam.maxima)}.00": sum(s.marks),
        }

    return wide(exam, lead, lambda n, _, top, *rest: {f"Q. {number.format(n)} /{top}.00": rest[-1]})


def blackboard_cells(n, text, top, key, choice, mark):
    cells = {"Question ID": f"Question ID {n}", "Question": text, "Answer": choice, "Possible Points": top}
    return cells | {"Auto Score": mark, "Manual Score": ""}


def blackboard_lead(s):
    return {"Username": s.id, "Last Name": s.last, "First Name": s.first}


def blackboard_wide(exam, rng):
    def cells(n, *rest):
        return {f"{heading} {n}": cell for heading, cell in blackboard_cells(n, *rest).items()}

    return wide(exam, blackboard_lead, cells)


def blackboard_long(exam, rng):
    records = [blackboard_lead(s) | blackboard_cells(*one) for s in exam.students for one in exam.answers(s)]
    return table([record.items() for record in records])


def d2l(exam, rng):
    lead = people(rng)
    return table(
        [
            [
                *lead(s).items(),
                *{
                    "Attempt #": 1,
                    "Attempt Start": START,
                    "Attempt End": END,
                    "Q #": n,
                    "Q Text": text,
                }.items(),
                *{"Answer": option, "Answer Match": "Checked" if option == choice else "UnChecked"}.items(),
                *{"Score": mark, "Out Of": top}.items(),
            ]
            for s in exam.students
            for n, text, top, _, choice, mark in exam.answers(s)
            for option in "ABCD"
        ]
    )


def google_forms(exam, rng):
    def lead(s):
        total = f"{sum(s.marks)}.00 / {sum(exam.maxima)}"
        return {"Timestamp": END, "Total score": total, "Your name": s.name, "Your student number": s.id}

    def cells(n, text, top, key, choice, mark):
        return {text: choice, f"{text} [Score]": f"{mark}.00 / {top}", f"{text} [Feedback]": ""}

    return wide(exam, lead, cells)


def microsoft_forms(exam, rng):
    def lead(s):
        who = {"Email": s.email, "Name": s.name, "Total points": sum(s.marks), "Student number": s.id}
        return {"ID": 1, "Start time": START, "Completion time": END} | who

    def cells(n, text, top, key, choice, mark):
        return {text: choice, f"Points - {text}": mark, f"Feedback - {text}": ""}

    return wide(exam, lead, cells)


def zipgrade(exam, rng):
    def cells(n, text, top, key, choice, mark):
        return {f"Stu{n}": choice, f"Key{n}": key, f"EarnedPt{n}": mark, f"PossPt{n}": top}

    return wide(exam, people(rng), cells)


WITHOUT_CHOICES = [hand_kept, transposed, facets, long_list, canvas_gradebook, gradescope, moodle]
WITH_KEYS = [key_row, zipgrade]
WITH_CHOICES = [
    canvas_classic,
    canvas_new_quizzes,
    blackboard_wide,
    blackboard_long,
    d2l,
    google_forms,
    microsoft_forms,
]
