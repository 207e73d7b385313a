"""The study packs that the instructor has edited or approved. Any other is drawn afresh."""

from collections.abc import Mapping
from dataclasses import dataclass

from eduanalytics.course.records.skills import list_skills
from eduanalytics.course.storage.store import Course, Record
from eduanalytics.errors import InputError
from eduanalytics.study.passages import Passage


@dataclass(frozen=True)
class SavedPack:
    """`problems` are the texts of problems in the bank. `turned_down` has the texts that she took out."""

    passages: tuple[Passage, ...] = ()
    problems: tuple[str, ...] = ()
    is_approved: bool = False
    turned_down: tuple[str, ...] = ()


PACKS = Record[SavedPack]("packs.pack", SavedPack)  # by skill id


def save_packs(course: Course, packs: Mapping[str, SavedPack]) -> None:
    with course.transaction():
        for skill_id, pack in packs.items():
            if skill_id not in list_skills(course):
                raise InputError("That skill has been merged or deleted.", "Choose it again from the list.")
            course.put(PACKS, pack, key=skill_id)


def forget_pack(course: Course, skill_id: str) -> None:
    course.remove(PACKS, key=skill_id)
