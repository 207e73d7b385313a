from dataclasses import replace

import numpy as np
import pytest

from eduanalytics import InputError
from eduanalytics.skills import (
    Thresholds,
    assess,
    build_lattice,
    compare_sections,
    form_groups,
    next_steps,
    students_needing_help,
    summarise_student,
    summarise_students,
)
from tests.skills.simulated_classes import paired_design, profile_of, random_design, simulate


@pytest.fixture(params=range(4))
def profile(request):
    rng = np.random.default_rng(request.param)
    design = random_design(rng, 25, 6, 0.25)
    marks = simulate(rng, design, students=61, harder=1.0)
    marks = replace(marks, earned=marks.earned.mask(rng.random(marks.earned.shape) < 0.1))
    return assess(marks, build_lattice(design, min_questions=1 + request.param % 2))


def test_next_steps_match_brute_force(profile):
    concepts = {concept.label: concept for concept in profile.lattice.parameters}
    steps = next_steps(profile, most=4)
    earned = profile.marks.earned
    needs = {q: {s for c in concepts.values() if q in c.questions for s in c.skills} for q in earned}
    simplest = {
        label: [q for q in c.questions if not any(needs[other] < needs[q] for other in c.questions)]
        for label, c in concepts.items()
    }
    for student, ratings in profile.ratings.iterrows():
        low = ratings.index[ratings == "weak"]
        weak = [concepts[label] for label in low if not earned.loc[student, simplest[label]].mean() >= 0.5]
        ready = [c for c in weak if not any(set(other.skills) < set(c.skills) for other in weak)]
        assert steps[student] == tuple(c.label for c in sorted(ready, key=lambda c: -c.size)[:4])
    assert steps.map(len).max() > 1


def test_one_summary_equals_the_same_students_among_the_class(profile):
    steps = next_steps(profile)
    for summary in list(summarise_students(profile))[::9]:
        assert summary == summarise_student(profile, summary.student)
        assert tuple(result.skill_set for result in summary.next_steps) == steps[summary.student]
        assert all(profile.ratings.at[summary.student, r.skill_set] == "good" for r in summary.strengths)


def test_a_firm_strength_comes_before_a_tentative_one_with_more_questions():
    profile = profile_of({"Ann": [2, 2, 2, 0, 2, 2, 2, 2]}, [*"AAAA", *"BBB", "C"], 2)
    assert [(r.skill_set, r.share, r.firm) for r in summarise_student(profile, "Ann").strengths] == [
        ("B", "3 of 3 questions", True),
        ("A", "3 of 4 questions", False),
        ("C", "1 of 1 question", False),
    ]


def test_a_summary_counts_only_marked_questions():
    rows = {"Ann": [2, 0, None, 2], "Bo": [2, 2, 2, 0], "Cy": [None] * 4}
    ann, _, cy = summarise_students(profile_of(rows, ["A", "A", "A", "AB"], 2))
    assert (ann.skills["A"].share, ann.skills["B"].share) == ("2 of 3 questions", "1 of 1 question")
    assert ann.skills["B"].class_percent == 50
    assert ann.describe_no_next_step().endswith("is in A (2 of 3 questions).")
    assert (cy.overall, cy.skills["A"].share) == (None, "no mark")
    by_points = profile_of(rows, ["A", "A", "A", "AB"], 2, Thresholds(by_points=True))
    assert summarise_student(by_points, "Bo").skills["A"].share == "75% of the points on 4 questions"


def test_who_needs_help():
    rows = {
        "half": [0, 0, 1, 1],
        "one": [0, 1, 1, 1],
        "all": [0] * 4,
        "absent": [None] * 4,
        "left early": [0, 1, None, None],
    }
    found = students_needing_help(profile_of(rows, "ABCD"))
    assert found.students["weak_skills"].to_dict() == {
        "all": tuple("ABCD"),
        "half": ("A", "B"),
        "left early": ("A",),
    }
    assert found.students.index[0] == "all"
    assert found.absent.index.tolist() == ["absent"]


@pytest.mark.parametrize("size", [2, 3, 7])
@pytest.mark.parametrize("within_sections", [True, False])
def test_groups_share_a_weakness_and_are_as_even_as_can_be(profile, size, within_sections):
    groups, steps = form_groups(profile, size, within_sections=within_sections), next_steps(profile, most=20)
    assert set(groups.index) == {
        s for s, own in steps.items() if any(len(profile.questions(o)) > 1 for o in own)
    }
    assert groups.index.is_unique
    assert all(skill_set in steps[student] for student, skill_set in groups["skill_set"].items())
    shared = ["skill_set", "section"] if within_sections else ["skill_set"]
    assert (groups.groupby("group")[shared].nunique() == 1).all(axis=None)
    for _, alike in groups.groupby(shared):
        sizes = alike["group"].value_counts()
        assert len(sizes) == -(-len(alike) // size)
        assert sizes.max() <= min(size, sizes.min() + 1)


def test_groups_on_one_skill_set_hold_everyone_weak_in_it(profile):
    label = profile.weakest()
    assert set(form_groups(profile, 4, label).index) == set(
        profile.ratings.index[profile.ratings[label] == "weak"]
    )
    with pytest.raises(InputError, match="at least 2"):
        form_groups(profile, 1)


def test_no_weakness_gives_no_groups():
    assert form_groups(profile_of([[1, 1]], "AB"), 3).empty


def test_section_averages_match_a_plain_group_by(profile):
    found = compare_sections(profile)
    expected = profile.percent["Skill 1"].groupby(profile.marks.students["section"]).mean()
    assert found.percent["Skill 1"].tolist() == pytest.approx(expected.tolist())


def test_a_lagging_section_is_found_and_like_sections_are_not():
    rng, design = np.random.default_rng(0), paired_design()
    lattice, behind = build_lattice(design), 1.5 * np.outer(np.arange(120) % 3 == 1, design["C"])

    def lags(harder):
        return compare_sections(assess(simulate(rng, design, 120, harder), lattice)).lags

    assert np.mean([bool(lags(0)) for _ in range(120)]) < 0.05
    planted = [[(lag.section, lag.skill) for lag in lags(behind)][:1] for _ in range(30)]
    assert planted.count([("Section 2", "C")]) >= 27
