import io

import numpy as np
import pandas as pd
import pytest

from eduanalytics import InputError
from eduanalytics.readers import read_marks
from eduanalytics.skills import Marks, analyse_options, rekey
from eduanalytics.skills.decisions.option_figure import options_figure
from eduanalytics.skills.keys import describe_rekeying, find_key
from tests.skills.simulated_classes import marks_of_choices, simulate_choices

ROCKS = {"A": "Basalt", "B": "Granite, coarse", "C": "Shale", "D": "Slate"}


def read(table):
    return read_marks(io.BytesIO(table.to_csv(index=False).encode()))


def one_question(answers, earned):
    """A Microsoft Forms export, which states no key."""
    rows = range(len(answers))
    table = pd.DataFrame(
        {"ID": rows, "Start time": "2026-10-06 09:00", "Completion time": "2026-10-06 09:30"}
    )
    columns = {"Which?": answers, "Points - Which?": earned, "Feedback - Which?": ""}
    people = {"Email": [f"s{n}@example.org" for n in rows], "Name": [f"Learner {n}" for n in rows]}
    return read(table.assign(**people, **{"Total points": earned, "Quiz feedback": ""}, **columns))


def export(layout, chosen, key):
    """The same class as each system writes it. Only ZipGrade has letters and states the key."""
    points, words = (chosen == key).astype(int), chosen.map(ROCKS.get)
    ids, total, when = chosen.index, (chosen == key).sum(axis=1), "2026-10-06 09:00:00"
    names, mails = "Learner " + ids, ids + "@example.org"
    asked = {q: f"Which rock is in picture {q[1:]}?" for q in chosen}
    numbered = list(enumerate(chosen, 1))
    person = [("Username", ids), ("Last Name", ids), ("First Name", "Learner")]
    if layout == "D2L":
        rows = [
            (
                *(s, s, "Learner", s, 1, when, when, "", n, "MC", "", asked[q], False, 1, rock),
                *("Checked" if rock == words.at[s, q] else "UnChecked", points.at[s, q], 1),
            )
            for s in ids
            for n, q in numbered
            for rock in ROCKS.values()
        ]
        header = (
            "Org Defined ID,Username,FirstName,LastName,Attempt #,Attempt Start,Attempt End,Section #,Q #,"
        )
        header += "Q Type,Q Title,Q Text,Bonus?,Difficulty,Answer,Answer Match,Score,Out Of"
        return pd.DataFrame(rows, columns=header.split(","))
    fields = ("Question ID", "Question", "Answer", "Possible Points", "Auto Score", "Manual Score")
    if layout == "Blackboard, long":
        rows = [
            (s, s, "Learner", f"Question ID {n}", asked[q], words.at[s, q], 1, points.at[s, q], "")
            for s in ids
            for n, q in numbered
        ]
        return pd.DataFrame(rows, columns=[*dict(person), *fields])
    lead, block, tail = {
        "Blackboard": (
            person,
            lambda n, q: zip(
                [f"{field} {n}" for field in fields],
                (f"Question ID {n}", asked[q], words[q], 1, points[q], ""),
                strict=True,
            ),
            [],
        ),
        "Canvas": (
            [("name", names), ("id", range(len(ids))), ("sis_id", ids), ("submitted", when), ("attempt", 1)],
            lambda n, q: [(f"{55100 + n}: {asked[q]}", words[q]), ("1.0", points[q])],
            [("n correct", total), ("n incorrect", len(asked) - total), ("score", total)],
        ),
        "Canvas New Quizzes": (
            [("Name", names), ("ID", range(len(ids))), ("SISID", ids), ("Submitted", when), ("Attempt", 1)],
            lambda n, q: zip(
                ("ItemID", "ItemType", asked[q], "EarnedPoints", "Status"),
                (8800 + n, "choice", words[q], points[q], "Graded"),
                strict=True,
            ),
            [("PointsPossible", len(asked)), ("OverallScore", total)],
        ),
        "Google Forms": (
            [("Timestamp", when), ("Username", mails), ("Total score", total.map(f"{{}} / {len(asked)}".format))],
            lambda n, q: [
                (asked[q], words[q]),
                (f"{asked[q]} [Score]", points[q].map("{:.2f} / 1".format)),
                (f"{asked[q]} [Feedback]", ""),
            ],
            [],
        ),
        "Microsoft Forms": (
            [("ID", range(len(ids))), ("Start time", when), ("Email", mails), ("Name", names), ("Total points", total)],
            lambda n, q: [(asked[q], words[q]), (f"Points - {asked[q]}", points[q]), (f"Feedback - {asked[q]}", "")],
            [],
        ),
        "ZipGrade": (
            [("FirstName", "Learner"), ("LastName", ids), ("StudentID", ids), ("Earned Points", total)],
            lambda n, q: [
                (f"Stu{n}", chosen[q]),
                (f"PriKey{n}", key[q]),
                (f"Points{n}", points[q]),
                (f"Mark{n}", points[q].map("XC".__getitem__)),
            ],
            [],
        ),
    }[layout]  # fmt: skip
    headings, columns = zip(*lead, *(pair for n, q in numbered for pair in block(n, q)), *tail, strict=True)
    return pd.DataFrame(dict(enumerate(columns)), ids).set_axis(headings, axis=1)


@pytest.fixture(scope="module")
def miskeyed():
    """Choices, the key with Q3's wrong, and the right key."""
    chosen, right = simulate_choices(np.random.default_rng(3), students=60, questions=12, ease=0.6)
    wrong = right.copy()
    wrong["Q3"] = chosen["Q3"].value_counts().index[1]
    return chosen, wrong, right


@pytest.mark.parametrize(
    "layout",
    [
        *("ZipGrade", "Canvas", "Canvas New Quizzes", "D2L"),
        *("Blackboard", "Blackboard, long", "Google Forms", "Microsoft Forms"),
    ],
)
def test_each_export_gives_options_a_likelier_key_and_the_right_marks(layout, miskeyed):
    chosen, wrong, right = miskeyed
    name = str if layout == "ZipGrade" else ROCKS.get
    marks = read(export(layout, chosen, wrong))
    options = analyse_options(marks)
    for question in chosen:
        rows = options.table.loc[question]
        assert rows["students"].to_dict() == chosen[question].map(name).value_counts().to_dict()
        assert rows.index[rows["right"]].tolist() == [name(wrong[question])]
    assert options.likelier_keys == {"Q3": name(right["Q3"])}
    assert np.array_equal(rekey(marks, "Q3", [name(right["Q3"])]).earned, chosen == right)


def test_the_table_against_pandas(miskeyed):
    chosen, key, _ = miskeyed
    chosen = chosen.mask(np.random.default_rng(0).random(chosen.shape) < 0.05, "")
    table, earned = analyse_options(marks_of_choices(chosen, key)).table, chosen == key
    for (question, option), row in table.iterrows():
        answered = chosen[question] != ""
        rest, chose = (
            earned.drop(columns=question).mean(axis=1)[answered],
            chosen[question][answered] == option,
        )
        assert (row["stronger"], row["weaker"]) == tuple(
            (chose & side).sum() for side in (rest > rest.mean(), rest <= rest.mean())
        )
        assert (row["share"], row["discrimination"]) == pytest.approx((chose.mean(), rest.corr(chose)))


def test_a_popular_option_of_the_weaker_students_is_a_misconception_and_no_key(miskeyed):
    chosen, _, key = miskeyed
    ranks = (chosen == key).sum(axis=1).rank(method="first")
    chosen, key = chosen.assign(Q1=np.where(ranks > 40, "A", "B")), key.where(key.index != "Q1", "A")
    options = analyse_options(marks_of_choices(chosen, key))
    assert (options.likelier_keys, options.misconceptions) == ({}, {"Q1": "B"})
    assert options.describe("Q1") == "40 of 60 chose B, and only 20 got the mark."
    assert set(options.students("Q1", "B").index) == set(ranks.index[ranks <= 40])
    swapped = analyse_options(marks_of_choices(chosen, key.where(key.index != "Q1", "B")))
    assert swapped.describe("Q1") == "20 of 60 chose A, and they are the stronger students."


def test_boxes_ticked_in_any_order_are_one_option_and_a_ranking_is_not():
    ticks = one_question(["Oak;Ash;", "Ash;Oak;", "Ash;"] * 3, [1, 1, 0] * 3)
    assert analyse_options(ticks).table.loc["Q1", "students"].to_dict() == {"Ash;": 3, "Ash;Oak;": 6}
    assert find_key(one_question(["Oak;Ash;", "Ash;Oak;"] * 3, [1, 0] * 3), "Q1") == ("Oak;Ash;",)


def test_typed_answers_count_only_where_they_decide_the_mark():
    typed = one_question(["basalt", "Basalt", "basault", ""] * 3, [1, 1, 0, 0] * 3)
    assert find_key(typed, "Q1") == ("Basalt", "basalt")
    assert rekey(typed, "Q1", ["basalt", "Basalt", "basault"]).earned["Q1"].tolist() == [1, 1, 1, 0] * 3
    assert analyse_options(one_question(["5", "7"] * 4, [1, 1, 0, 0] * 2)).table.empty


def test_part_marks_and_penalties_stay_and_a_former_key_takes_the_penalty():
    marks = one_question(["Oak", "Ash", "Elm", "Fir", ""] * 3, [2, 1, -0.5, -0.5, 0] * 3)
    again = rekey(marks, "Q1", ["Fir"])
    assert again.earned["Q1"].tolist()[:5] == [-0.5, 1, -0.5, 2, 0]
    assert marks.earned["Q1"].tolist()[:5] == [2, 1, -0.5, -0.5, 0]


@pytest.mark.parametrize(
    ("right", "change"),
    [
        ("B", "B is accepted in place of A"),
        ("ABC", "B and C are accepted as well as A"),
        ("ABCD", "every answer is accepted"),
    ],
)
def test_a_new_key_is_stated_and_the_old_one_restores_the_marks(right, change):
    chosen = pd.DataFrame({"Q1": list("ABCDA"), "Q2": list("BBABC")}, [f"S00{n}" for n in range(5)])
    marks = marks_of_choices(chosen, pd.Series({"Q1": "A", "Q2": "B"}))
    again = rekey(marks, "Q1", list(right))
    assert describe_rekeying(again) == {"Q1": f"Q1 was marked again: {change}."}
    back = rekey(again, "Q1", ["A"])
    assert back.earned.equals(marks.earned)
    assert describe_rekeying(back) == {}


def test_what_cannot_be_marked_again_is_refused(miskeyed):
    marks, plain = marks_of_choices(*miskeyed[:2]), Marks.from_frame(pd.DataFrame({"Q1": [1, 0]}))
    for arguments, message in (
        ((plain, "Q1", ["A"]), "do not say which option"),
        ((marks, "Q99", ["A"]), "do not say which option"),
        ((marks, "Q1", ["Z"]), "no option Z"),
        ((marks, "Q1", []), "needs a right option"),
        ((marks, "Q1", "AB"), "Put it in a list"),
    ):
        with pytest.raises(InputError, match=message):
            rekey(*arguments)
    assert analyse_options(plain).table.empty


def test_the_picture_pools_rare_answers_and_keeps_text_as_text():
    answers = ["<b>x</b>"] * 20 + [f"rock {n}" for n in range(10)]
    figure = options_figure(analyse_options(one_question(answers, [1] * 20 + [0] * 10)), "Q1")
    assert figure.layout.yaxis.ticktext[0] == "<b>✓ &lt;b&gt;x&lt;/b&gt;</b>"
    assert figure.layout.yaxis.ticktext[-1] == "3 other answers"
    assert sum(figure.data[0].x) == pytest.approx(100)
