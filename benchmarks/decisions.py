"""Every analysis and handout at 300 and 3,000 students, and the error rates of the findings."""

import numpy as np

from benchmarks.harness import Figure, cpu_seconds, in_fresh_process
from eduanalytics import skills
from eduanalytics.reports.class_report import class_report
from eduanalytics.reports.section_lists import section_lists
from eduanalytics.reports.student_sheets import student_sheets
from eduanalytics.reports.workbook import class_workbook
from tests.skills.simulated_classes import paired_design, random_design, simulate

DESIGN = random_design(np.random.default_rng(0), questions=50, skills=8, density=0.12)
SIZES = (300, 3_000)


def follow_two_exams(profile):
    sittings = [skills.Sitting(name, profile.marks, DESIGN, profile.thresholds) for name in ("May", "June")]
    return skills.follow_exams(sittings).changes()


FEATURES = {
    "Findings of the opening page": skills.find_what_matters,
    "Next steps of every student": skills.next_steps,
    "One student": lambda profile: skills.summarise_student(profile, "S000007"),
    "Groups": lambda profile: skills.form_groups(profile, 4),
    "Sections compared": skills.compare_sections,
    "Question statistics": lambda profile: skills.analyse_questions(profile.marks),
    "Leaving a question out": lambda profile: skills.effect_of_leaving_out(profile, "Q1"),
    "Blind spots": lambda _: skills.find_blind_spots(DESIGN),
    "Exams over time": follow_two_exams,
    "Two scenarios compared": lambda p: skills.compare_profiles(
        p, p.with_thresholds(skills.Thresholds(90, 50))
    ),
    "Class report": lambda profile: class_report(profile, "Exam"),
    "Workbook": lambda profile: class_workbook(profile, "Exam"),
    "Student sheets": lambda profile: student_sheets(profile, "Exam"),
    "Section lists": lambda profile: section_lists(profile, "Exam"),
}


def time_features(students):
    profile = skills.assess(
        simulate(np.random.default_rng(0), DESIGN, students), skills.build_lattice(DESIGN)
    )
    return {name: cpu_seconds(lambda work=work: work(profile), repeats=2) for name, work in FEATURES.items()}


def run():
    """Memory is the peak of one process that runs every feature, and so bounds each of them."""
    (small, small_peak), (large, large_peak) = (in_fresh_process(time_features, size) for size in SIZES)
    for name in FEATURES:
        growth = large[name] / small[name]
        yield Figure(name, f"{SIZES[0]:,} students", small[name], small_peak)
        yield Figure(
            name,
            f"{SIZES[1]:,} students",
            large[name],
            large_peak,
            f"{growth:.1f}x the time for 10x the students",
            "at most 12x, under 1 GB",
            growth <= 12 and large_peak < 1024,
        )


def print_error_rates(classes=1_000):
    """The table in docs/methods/findings.md."""
    rng, paired = np.random.default_rng(2027), paired_design()
    both = (paired["A"] & paired["B"]).to_numpy()
    six_together = paired_design(together=6)
    cases = {
        "No gap": {},
        "No gap, difficulty spread 1.0": {"spread": 1.0},
        "No gap, spread 1.0 with heavy tails": {"spread": 1.0, "heavy_tails": True},
        "No gap, 15 students": {"students": 15},
        "No gap, 1,000 students, skill spread 1.0": {"students": 1000, "skill_spread": 1.0},
        "No gap, 2 skills, skill spread 2.0": {
            "design": paired_design(2),
            "spread": 1.0,
            "skill_spread": 2.0,
        },
        "No gap, 50 questions tagged at random from 8 skills": {"design": DESIGN, "spread": 1.0},
        "No gap, one question harder by 4": {"harder": 4.0 * (both & (both.cumsum() == 1))},
        "Gap of 1": {"harder": 1.0 * both},
        "Gap of 1.5": {"harder": 1.5 * both},
        "Gap of 2": {"harder": 2.0 * both},
        "Gap of 2, spread 1.0": {"harder": 2.0 * both, "spread": 1.0},
        "Gap of 1.5 on 6 questions": {
            "design": six_together,
            "harder": 1.5 * (six_together["A"] & six_together["B"]),
        },
    }
    for name, case in cases.items():
        options = {"design": paired} | case
        lattice, outcomes = skills.build_lattice(options["design"]), []
        for _ in range(classes):
            profile = skills.assess(simulate(rng, **options), lattice)
            gaps = skills.find_gaps(profile)
            found, one_question = (
                [gap.skill_set for gap in kind] for kind in (gaps.clear, gaps.one_question)
            )
            lags = skills.compare_sections(profile).lags
            outcomes.append((bool(found), "A + B" in found, "A + B" in one_question, bool(lags)))
        print(name, *(f"{rate:.1%}" for rate in np.mean(outcomes, axis=0)), sep=" | ", flush=True)


if __name__ == "__main__":
    print("Case | Any gap | A + B | A + B put down to one question | A section behind")
    print_error_rates()
