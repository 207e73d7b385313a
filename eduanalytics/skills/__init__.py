"""Skill profiles: the concept lattice of an exam, each student's ratings on it, and what to do about them."""

from eduanalytics.skills.decisions.blind_spots import BlindSpots, find_blind_spots
from eduanalytics.skills.decisions.findings import Findings, find_what_matters, weakest_skill_sets
from eduanalytics.skills.decisions.gaps import Gap, Gaps, find_gaps
from eduanalytics.skills.decisions.groups import form_groups
from eduanalytics.skills.decisions.options import OptionStatistics, analyse_options
from eduanalytics.skills.decisions.outcomes import assess_outcomes
from eduanalytics.skills.decisions.over_time import History, follow_exams
from eduanalytics.skills.decisions.questions import (
    QuestionStatistics,
    analyse_questions,
    effect_of_leaving_out,
)
from eduanalytics.skills.decisions.reach import students_within_reach
from eduanalytics.skills.decisions.scores import Scores, summarise_scores
from eduanalytics.skills.decisions.sections import SectionComparison, compare_sections
from eduanalytics.skills.decisions.students import (
    StudentSummary,
    next_steps,
    students_needing_help,
    summarise_student,
    summarise_students,
)
from eduanalytics.skills.evidence import Evidence, explain_rating
from eduanalytics.skills.keys import rekey
from eduanalytics.skills.lattice import Concept, Lattice, build_lattice
from eduanalytics.skills.marks import Marks
from eduanalytics.skills.mastery.estimate import Mastery, estimate_mastery, tells_skills_apart
from eduanalytics.skills.ratings import Profile, assess
from eduanalytics.skills.term import Sitting, pool_exams
from eduanalytics.skills.thresholds import Thresholds
from eduanalytics.skills.what_if import Changes, compare_profiles, threshold_curve

__all__ = [
    "BlindSpots",
    "Changes",
    "Concept",
    "Evidence",
    "Findings",
    "Gap",
    "Gaps",
    "History",
    "Lattice",
    "Marks",
    "Mastery",
    "OptionStatistics",
    "Profile",
    "QuestionStatistics",
    "Scores",
    "SectionComparison",
    "Sitting",
    "StudentSummary",
    "Thresholds",
    "analyse_options",
    "analyse_questions",
    "assess",
    "assess_outcomes",
    "build_lattice",
    "compare_profiles",
    "compare_sections",
    "effect_of_leaving_out",
    "estimate_mastery",
    "explain_rating",
    "find_blind_spots",
    "find_gaps",
    "find_what_matters",
    "follow_exams",
    "form_groups",
    "next_steps",
    "pool_exams",
    "rekey",
    "students_needing_help",
    "students_within_reach",
    "summarise_scores",
    "summarise_student",
    "summarise_students",
    "tells_skills_apart",
    "threshold_curve",
    "weakest_skill_sets",
]
