"""Skill profiles: the concept lattice of an exam, and each student's rating on each of its skill sets."""

from eduanalytics.skills.evidence import Evidence, explain_rating
from eduanalytics.skills.lattice import Concept, Lattice, build_lattice
from eduanalytics.skills.marks import Marks
from eduanalytics.skills.ratings import Profile, assess
from eduanalytics.skills.thresholds import Thresholds
from eduanalytics.skills.what_if import Changes, compare_profiles, threshold_curve

__all__ = [
    "Changes",
    "Concept",
    "Evidence",
    "Lattice",
    "Marks",
    "Profile",
    "Thresholds",
    "assess",
    "build_lattice",
    "compare_profiles",
    "explain_rating",
    "threshold_curve",
]
