import numpy as np
import pandas as pd
import pytest

from eduanalytics.skills import (
    Marks,
    analyse_questions,
    assess,
    build_lattice,
    effect_of_leaving_out,
    find_blind_spots,
)
from tests.skills.simulated_classes import paired_design, simulate


def alpha(table):
    covariance, k = table.cov().to_numpy(), table.shape[1]
    return k / (k - 1) * (1 - np.trace(covariance) / covariance.sum())


def analyse(rows, possible=1):
    return analyse_questions(Marks.from_frame(pd.DataFrame(rows).add_prefix("Q"), possible))


@pytest.fixture
def earned():
    rng = np.random.default_rng(0)
    return pd.DataFrame(rng.binomial([1, 2, 5, 4, 10], rng.random((60, 1))), dtype=float).add_prefix("Q")


def test_figures_match_their_definitions(earned):
    found, total = analyse_questions(Marks.from_frame(earned)), earned.sum(axis=1)
    assert found.alpha == pytest.approx(alpha(earned))
    assert found.standard_error == pytest.approx(total.std() * (1 - alpha(earned)) ** 0.5)
    for question, row in found.table.iterrows():
        assert row["facility"] == pytest.approx(earned[question].mean() / earned[question].max())
        assert row["discrimination"] == pytest.approx(earned[question].corr(total - earned[question]))
        assert row["alpha_without"] == pytest.approx(alpha(earned.drop(columns=question)))


def test_a_blank_is_not_a_zero(earned):
    possible = earned.max()
    earned.iloc[:7, 2] = earned.iloc[-1] = np.nan
    found = analyse_questions(Marks.from_frame(earned, possible))
    rest = earned.drop(columns="Q0")
    assert found.alpha == pytest.approx(alpha(earned.dropna()))
    assert found.table.loc["Q2", ["marked", "blank"]].tolist() == [52, 7]
    assert found.table.at["Q2", "facility"] == pytest.approx(earned["Q2"].mean() / 5)
    share = rest.sum(axis=1) / (rest.notna().astype(float) @ possible.drop("Q0"))
    assert found.table.at["Q0", "discrimination"] == pytest.approx(earned["Q0"].corr(share))
    assert "the 52 of 59" in found.notes[-1]


def test_bonus_and_unmarked_questions_change_no_other_figure(earned):
    more = earned.assign(bonus=np.arange(60) % 2, unmarked=np.nan)
    found = analyse_questions(Marks.from_frame(more, more.max().fillna(1).mask(more.columns == "bonus", 0)))
    plain = analyse_questions(Marks.from_frame(earned))
    assert found.alpha == pytest.approx(plain.alpha)
    pd.testing.assert_frame_equal(found.table.iloc[:5], plain.table)


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([[1, 0, 1]], "there is 1"),
        ([[1], [0], [1]], "two questions"),
        ([[1, None, 0], [None, 1, 1], [0, 0, None]], "this exam has 0"),
        ([[1, 0], [0, 1], [1, 0]], "the same total"),
        ([[None, None]] * 3, "there are 0"),
    ],
)
def test_too_little_data_gives_the_reason(rows, reason):
    found = analyse(rows)
    assert (found.alpha, found.standard_error) == (None, None)
    assert found.describe().startswith("Not enough data")
    assert reason in found.describe()
    assert found.table["note"][found.table["discrimination"].isna()].str.startswith("Not enough data").all()


def test_a_question_everyone_got_right_has_no_discrimination():
    row = analyse([[1, 1, 1], [1, 0, 1], [1, 0, 0]]).table.loc["Q0"]
    assert (row["facility"], row["broken"], row["note"]) == (
        1,
        False,
        "Not enough data: everyone got it right.",
    )


def test_a_wrong_key_is_flagged_and_sound_questions_rarely_are():
    rng, false_alarms = np.random.default_rng(0), 0
    for _ in range(30):
        earned = simulate(rng, paired_design(), students=150).earned
        broken = analyse_questions(Marks.from_frame(earned.assign(Q5=1 - earned["Q5"], Q9=0), 1)).broken
        assert {"Q5", "Q9"} <= set(broken)
        false_alarms += len(broken) > 2
    assert false_alarms <= 1


def test_the_effect_of_leaving_out_is_what_then_happens():
    design = paired_design()
    marks = simulate(np.random.default_rng(0), design)
    before = assess(marks, build_lattice(design))
    after = assess(marks.select(questions=design.index.drop("Q17")), build_lattice(design.drop("Q17")))
    changed = before.ratings != after.ratings[before.labels]
    effect = effect_of_leaving_out(before, "Q17")
    assert effect.ratings_changed == changed.to_numpy().sum() > 0
    assert effect.students_changed == changed.any(axis=1).sum()
    assert effect.alpha == pytest.approx((alpha(marks.earned), alpha(after.marks.earned)))
    assert effect.average[1] == pytest.approx(100 * after.marks.earned.to_numpy().mean())


def test_blind_spots():
    columns = {
        "Algebra": "111100",
        "Proof": "110000",
        "Sets": "001110",
        "Logic": "001110",
        "Unused": "000000",
    }
    table = pd.DataFrame(
        {skill: [c == "1" for c in cells] for skill, cells in columns.items()}, list("abcdef")
    )
    assert list(find_blind_spots(table).describe().values()) == [
        ["Proof has 2 questions.", "Unused has 0 questions."],
        ["Sets and Logic always appear together."],
        ["Every Proof question also needs Algebra."],
        ["Only the overall score counts f."],
    ]
    assert find_blind_spots(paired_design()).describe() == {}
