"""The skills that a bank's cells, categories and tags name."""

import re
import unicodedata

_NO_SKILL = {"", "-", "–", "?", "n/a", "na", "none", "null", "nan"}


def split_skills(cells: list[str]) -> tuple[tuple[str, ...], ...]:
    """Semicolons part skills. A comma, +, / or & does so only between skills that also stand alone."""
    parts = {
        cell: [" ".join(part.split()) for part in re.split(r"[;|\n]|~~", cell)]
        for cell in dict.fromkeys(cells)
    }
    spelling: dict[str, str] = {}
    for names in parts.values():
        for name in names:
            spelling.setdefault(_key(name), name)

    def skills_in(name: str) -> list[str]:
        smaller = [_key(part) for part in re.split(r"[,+/&]", name)]
        keys = smaller if all(part in spelling and part for part in smaller) else [_key(name)]
        return [spelling[key] for key in keys if key not in _NO_SKILL]

    skills = {
        cell: tuple(dict.fromkeys(skill for name in names for skill in skills_in(name)))
        for cell, names in parts.items()
    }
    return tuple(skills[cell] for cell in cells)


def _key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().removesuffix(".").casefold()
