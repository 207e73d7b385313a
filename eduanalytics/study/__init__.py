"""What joins the four systems: study packs, tags from a bank, marks from graded answers, and coverage."""

from eduanalytics.study.coverage import BankLattice, bank_lattice, skill_coverage
from eduanalytics.study.graded import MarksPreview, preview_marks
from eduanalytics.study.packs import Materials, StudyPack, gather, make_pack, packs_for_class, study_pack
from eduanalytics.study.tagging import suggest_question_skills

__all__ = [
    "BankLattice",
    "MarksPreview",
    "Materials",
    "StudyPack",
    "bank_lattice",
    "gather",
    "make_pack",
    "packs_for_class",
    "preview_marks",
    "skill_coverage",
    "study_pack",
    "suggest_question_skills",
]
