"""What joins the four systems: study packs, skills for questions, marks from graded answers, and coverage."""

from eduanalytics.study.coverage import BankLattice, bank_lattice, skill_coverage
from eduanalytics.study.graded import MarksPreview, preview_marks
from eduanalytics.study.packs import Materials, StudyPack, gather, make_pack, packs_for_class, study_pack
from eduanalytics.study.tagging import group_questions, suggest_skills

__all__ = [
    "BankLattice",
    "MarksPreview",
    "Materials",
    "StudyPack",
    "bank_lattice",
    "gather",
    "group_questions",
    "make_pack",
    "packs_for_class",
    "preview_marks",
    "skill_coverage",
    "study_pack",
    "suggest_skills",
]
