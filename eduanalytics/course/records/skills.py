"""The course's one list of skills. Tags hold a skill's id, so a rename or a merge is one change."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from eduanalytics.course.storage.store import Course, Record, checked_name
from eduanalytics.errors import InputError


@dataclass(frozen=True)
class Skill:
    """A skill, or with `merged_into` a pointer to the id of the one that took its place."""

    name: str
    description: str = ""
    merged_into: str = ""


SKILLS = Record[Skill]("skills.skill", Skill)


def list_skills(course: Course) -> dict[str, Skill]:
    """The skills by id, in the order in which they were added."""
    return {key: skill for key, skill in course.items(SKILLS).items() if not skill.merged_into}


def skill_names(skills: Mapping[str, Skill]) -> dict[str, str]:
    """The present name for every id in `course.items(SKILLS)`, merged ones too."""
    return {key: skills.get(skill.merged_into, skill).name for key, skill in skills.items()}


def skill_ids(course: Course, names: Iterable[str]) -> dict[str, str]:
    """The id for each name, whatever its case or spacing. Skills that the course lacks are added."""
    with course.transaction():
        skills = course.items(SKILLS)
        # A merged skill's name leads to its successor, so that an old file does not bring it back.
        known = {_folded(skill.name): skill.merged_into for skill in skills.values() if skill.merged_into}
        known |= {_folded(skill.name): key for key, skill in list_skills(course).items()}
        ids = {}
        for name in dict.fromkeys(names):
            if _folded(name) not in known:
                known[_folded(name)] = secrets.token_hex(4)
                course.put(SKILLS, Skill(checked_name(name, "skill")), key=known[_folded(name)])
            ids[name] = known[_folded(name)]
        return ids


def rename_skill(course: Course, skill_id: str, name: str) -> None:
    name = checked_name(name, "skill")
    with course.transaction():
        if any(
            key != skill_id and _folded(s.name) == _folded(name) for key, s in list_skills(course).items()
        ):
            raise InputError(
                f"There is already a skill called {name}.", "Merge the two, or choose another name."
            )
        course.put(SKILLS, replace(_skill(course, skill_id), name=name), key=skill_id)


def describe_skill(course: Course, skill_id: str, description: str) -> None:
    with course.transaction():
        course.put(SKILLS, replace(_skill(course, skill_id), description=description.strip()), key=skill_id)


def merge_skills(course: Course, source_id: str, target_id: str) -> None:
    """Everything tagged with the source counts as tagged with the target."""
    if source_id == target_id:
        raise InputError("A skill cannot be merged into itself.", "Choose two different skills.")
    with course.transaction():
        source, target = _skill(course, source_id), _skill(course, target_id)
        describe_skill(course, target_id, target.description or source.description)
        for key, skill in course.items(SKILLS).items():
            if source_id in (key, skill.merged_into):
                course.put(SKILLS, replace(skill, merged_into=target_id), key=key)


def _skill(course: Course, skill_id: str) -> Skill:
    if (skill := list_skills(course).get(skill_id)) is None:
        raise InputError("That skill has been merged into another.", "Choose it again from the list.")
    return skill


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())
