"""What is blamed, what it is called, and who is within reach."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binomtest

from eduanalytics.readers import read_marks, read_skills
from eduanalytics.skills import (
    Thresholds,
    assess,
    assess_outcomes,
    build_lattice,
    next_steps,
    students_within_reach,
    summarise_student,
    weakest_skill_sets,
)
from eduanalytics.skills.decisions.reach import describe_reach
from eduanalytics.skills.decisions.structure import focus_names
from eduanalytics.skills.evidence import skill_set_questions
from eduanalytics.skills.lattice import skills_in_label
from tests.skills.simulated_classes import profile_of, random_design, simulate

EASY_AND_HARD = ["A", "A", *["AB"] * 6]


def real(shared_data, name):
    folder = shared_data / "skills" / name
    return assess(read_marks(folder / "marks.csv"), build_lattice(read_skills(folder / "skills.csv")))


def test_an_easy_skill_is_not_blamed_for_a_hard_one():
    rows = {"Ann": [1, 1, *[0] * 6], "Bo": [0] * 8, "Cy": [None, None, *[0] * 6]}
    profile = profile_of(rows, EASY_AND_HARD, 1)
    assert (profile.ratings["A"] == "weak").all()
    assert next_steps(profile).to_dict() == {"Ann": ("A + B",), "Bo": ("A",), "Cy": ("A",)}
    assert summarise_student(profile, "Ann").next_steps[0].focus == "B"
    (spot,) = weakest_skill_sets(profile)
    assert (spot.focus, spot.others) == ("B", ("A",))


def test_a_name_is_the_fewest_skills_that_pick_out_the_same_questions():
    rng = np.random.default_rng(0)
    design = random_design(rng, 20, 7, 0.35)
    profile = assess(simulate(rng, design), build_lattice(design))
    for column, concept in enumerate(profile.lattice.parameters):
        skills = set(skills_in_label(focus_names(profile)(column)))
        assert tuple(design.index[design[list(skills)].all(axis=1)]) == concept.questions
        for skill in skills:
            assert design[list(skills - {skill})].all(axis=1).sum() > concept.size


def test_within_reach_is_one_more_right_answer():
    rng = np.random.default_rng(1)
    design = random_design(rng, 25, 5, 0.3)
    marks = simulate(rng, design, students=80, harder=0.8)
    profile = assess(
        replace(marks, earned=marks.earned.mask(rng.random((80, 25)) < 0.1)), build_lattice(design)
    )
    found = students_within_reach(profile)
    assert set(found["reach"]) == {"average", "good"}
    assert found["reach"].is_monotonic_increasing
    for student, skill, reach in found[["skill", "reach"]].itertuples():
        own = profile.marks.earned.loc[student, design[skill]].dropna()
        now, then = own.mean(), (own.sum() + 1) / len(own)
        assert now <= 0.3 < then if reach == "average" else 0.3 < now < 0.75 <= then
    assert describe_reach(found).startswith(
        f"One more question would lift {(found['reach'] == 'average').sum()} "
    )


def test_nobody_is_within_reach_in_a_skill_whose_simplest_questions_they_passed():
    found = students_within_reach(
        profile_of({"Ann": [1, 1, *[0] * 6], "Bo": [0, 0, 1, 1, 0, 0, 0, 0]}, EASY_AND_HARD)
    )
    assert found["skill"].to_dict() == {"Bo": "A"}


def test_nobody_is_within_reach_in_a_skill_whose_basis_they_lack():
    rows = {"Ann": [1, 1, 1, 1, 1, 0, 0, 0], "Bo": [0, 0, 0, 0, 1, 0, 0, 0]}
    found = students_within_reach(profile_of(rows, [*"AAAA", *["AB"] * 4]))
    assert found["skill"].to_dict() == {"Ann": "B"}


@pytest.mark.parametrize(
    ("by_points", "said"), [(False, "passed 0% of"), (True, "earned 20% of the points on")]
)
def test_a_finding_says_what_it_counts_and_its_evidence_agrees(by_points, said):
    profile = profile_of([[0, 1, 2], [2, 1, 0]], "AAA", 5, Thresholds(by_points=by_points))
    (spot,) = weakest_skill_sets(profile)
    assert spot.describe().startswith(f"The class {said} 3 questions")
    assert skill_set_questions(profile, "A")["percent"].to_dict() == dict(spot.questions)


def test_outcomes_have_wilsons_interval_and_do_not_count_the_absent():
    table = assess_outcomes(profile_of([[1, 0]] * 7 + [[0, 0]] * 5 + [[None, 0]], ["AB", "C"], 1))
    assert table[["meet", "students"]].to_numpy().tolist() == [[7, 12], [7, 12], [0, 13]]
    for row in table.itertuples():
        low, high = binomtest(row.meet, row.students).proportion_ci(method="wilson")
        assert (row.low, row.high) == pytest.approx((100 * low, 100 * high), abs=1e-9)


def test_fractions_are_about_borrowing(shared_data):
    profile = real(shared_data, "fractions")
    steps, can_subtract = next_steps(profile), profile.marks.earned[["Item06", "Item08"]].all(axis=1)
    assert weakest_skill_sets(profile)[0].focus == "borrow_from_whole"
    assert not any("subtract_numerators" in own for own in steps[can_subtract])
    assert max(Counter(filter(None, steps)).values()) < 80


def test_a_skill_that_nearly_everyone_failed_is_named_though_it_has_two_questions(shared_data):
    assert weakest_skill_sets(real(shared_data, "timss2007"))[0].focus == "NNS07"
