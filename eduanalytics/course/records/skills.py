"""The course's one list of skills. Tags hold a skill's id, so a rename or a merge is one change."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from eduanalytics.course.storage.store import Course, Record, checked_name
from eduanalytics.errors import InputError


@dataclass(frozen=True)
class Skill:
    """A skill, or with `merged_into` a pointer to the id of the one that took its place.

    A file that uses one of its `former_names` means this skill.
    """

    name: str
    description: str = ""
    merged_into: str = ""
    former_names: tuple[str, ...] = ()


SKILLS = Record[Skill]("skills.skill", Skill)


def list_skills(course: Course) -> dict[str, Skill]:
    """The skills by id, in the order in which they were added."""
    return {key: skill for key, skill in course.items(SKILLS).items() if not skill.merged_into}


def skill_names(skills: Mapping[str, Skill]) -> dict[str, str]:
    """The present name for every id in `course.items(SKILLS)`, merged ones too."""
    return {key: skills.get(skill.merged_into, skill).name for key, skill in skills.items()}


def known_skills(course: Course, names: Iterable[str]) -> dict[str, str]:
    """The id for each name that the course knows, whatever its case or spacing.

    The name of a skill that was renamed or merged leads to its successor, so an old file does not bring it back.
    """
    skills = course.items(SKILLS).items()
    ids = {
        _folded(name): skill.merged_into or key
        for key, skill in skills
        for name in (*skill.former_names, skill.name)
    } | _present_ids(course)
    return {name: ids[_folded(name)] for name in names if _folded(name) in ids}


def skill_ids(course: Course, names: Iterable[str]) -> dict[str, str]:
    """As `known_skills`, adding the skills that the course lacks."""
    wanted = dict.fromkeys(names)
    with course.transaction():
        known = known_skills(course, wanted)
        add_skills(course, (name for name in wanted if name not in known))
        return known_skills(course, wanted)


def add_skills(course: Course, names: Iterable[str]) -> None:
    """Add a skill for each name that none has at present."""
    with course.transaction():
        taken = set(_present_ids(course))
        for name in names:
            if _folded(name) not in taken:
                taken.add(_folded(name))
                course.put(SKILLS, Skill(checked_name(name, "skill")), key=secrets.token_hex(4))


def rename_skill(course: Course, skill_id: str, name: str) -> None:
    name = checked_name(name, "skill")
    with course.transaction():
        skill = _skill(course, skill_id)
        if _present_ids(course).get(_folded(name), skill_id) != skill_id:
            raise InputError(
                f"There is already a skill called {name}.", "Merge the two, or choose another name."
            )
        former = tuple(old for old in (*skill.former_names, skill.name) if _folded(old) != _folded(name))
        course.put(SKILLS, replace(skill, name=name, former_names=former), key=skill_id)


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


def delete_skill(course: Course, skill_id: str) -> None:
    """Remove a skill, with those merged into it. A tag whose id has no skill counts for nothing."""
    with course.transaction():
        _skill(course, skill_id)
        for key, skill in course.items(SKILLS).items():
            if skill_id in (key, skill.merged_into):
                course.remove(SKILLS, key=key)


def _present_ids(course: Course) -> dict[str, str]:
    return {_folded(skill.name): key for key, skill in list_skills(course).items()}


def _skill(course: Course, skill_id: str) -> Skill:
    if (skill := list_skills(course).get(skill_id)) is None:
        raise InputError("That skill has been merged or deleted.", "Choose it again from the list.")
    return skill


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())
