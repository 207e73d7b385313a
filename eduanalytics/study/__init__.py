"""What joins the four systems: study packs, skills for questions, marks from graded answers, and coverage."""

from eduanalytics.study.coverage import BankLattice, bank_lattice, skill_coverage
from eduanalytics.study.graded import MarksPreview, preview_marks
from eduanalytics.study.materials import Materials, gather, link_questions
from eduanalytics.study.packs import StudyPack, make_pack, packs_for_class, study_pack
from eduanalytics.study.quiz import Quiz, QuizQuestion, draw_quiz, weak_skills
from eduanalytics.study.tagging import group_questions, suggest_skills

__all__ = [
    "BankLattice",
    "MarksPreview",
    "Materials",
    "Quiz",
    "QuizQuestion",
    "StudyPack",
    "bank_lattice",
    "draw_quiz",
    "gather",
    "group_questions",
    "link_questions",
    "make_pack",
    "packs_for_class",
    "preview_marks",
    "skill_coverage",
    "study_pack",
    "suggest_skills",
    "weak_skills",
]
