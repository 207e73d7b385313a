"""What a Word document's styles and automatic numbering make of its paragraphs."""

import re
from dataclasses import dataclass, replace

from eduanalytics.readers.documents.office import WORD, Element
from eduanalytics.text.blocks import numeral

_LONGEST_LINEAGE = 10
_NUMERALS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_PLACEHOLDER = re.compile(r"%(\d)")


def value(element: Element | None, *path: str) -> str | None:
    """The `val` of the descendant at this path, or None if there is none."""
    found = None if element is None else element.find("/".join(WORD + name for name in path))
    return None if found is None else found.get(f"{WORD}val", "")


def _integer(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else default


def run_settings(properties: Element | None) -> dict[str, str]:
    """A run's properties by name, with its font as "rFonts"."""
    return {
        str(child.tag).removeprefix(WORD): child.get(f"{WORD}val") or child.get(f"{WORD}ascii", "")
        for child in (() if properties is None else properties)
    }


@dataclass(frozen=True)
class Style:
    """A style with what it inherits. `names` are its own and its base's, in lower case."""

    names: str
    run: dict[str, str]
    list_id: str | None = None
    list_level: str | None = None
    outline_level: str | None = None


NO_STYLE = Style("", {})


def read_styles(styles: Element) -> dict[str | None, Style]:
    by_id = {style.get(f"{WORD}styleId"): style for style in styles.iterfind(f"{WORD}style")}

    def resolved(style: Element) -> Style:
        lineage = [style]
        while (
            len(lineage) < _LONGEST_LINEAGE
            and (base := by_id.get(value(lineage[-1], "basedOn") or "")) is not None
        ):
            lineage.append(base)

        def inherited(*path: str) -> str | None:
            return next((found for one in lineage if (found := value(one, "pPr", *path)) is not None), None)

        run: dict[str, str] = {}
        for one in reversed(lineage):
            run |= run_settings(one.find(f"{WORD}rPr"))
        names = " < ".join(value(one, "name") or "" for one in lineage[:2]).lower()
        return Style(
            names, run, inherited("numPr", "numId"), inherited("numPr", "ilvl"), inherited("outlineLvl")
        )

    return {name: resolved(style) for name, style in by_id.items() if name}


@dataclass(frozen=True)
class _Level:
    start: int = 1
    numerals: str = "bullet"
    pattern: str = ""


class Numbering:
    """Counts list items as Word does: the lists that share a definition go on from one another."""

    def __init__(self, numbering: Element | None) -> None:
        self._lists: dict[str | None, tuple[str | None, dict[int, _Level]]] = {}
        self._restarts: set[tuple[str | None, int]] = set()
        self._counts: dict[str | None, dict[int, int]] = {}
        if numbering is None:
            return
        definitions = {
            one.get(f"{WORD}abstractNumId"): one for one in numbering.iterfind(f"{WORD}abstractNum")
        }
        linked = {value(one, "styleLink"): one for one in definitions.values() if value(one, "styleLink")}
        shared = {
            name: _levels(linked.get(value(one, "numStyleLink"), one)) for name, one in definitions.items()
        }
        for one in numbering.iterfind(f"{WORD}num"):
            list_id, definition = one.get(f"{WORD}numId"), value(one, "abstractNumId")
            levels = dict(shared.get(definition, {}))
            for override in one.iterfind(f"{WORD}lvlOverride"):
                levels |= _levels(override)
                level = _integer(override.get(f"{WORD}ilvl"), 0)
                if (start := value(override, "startOverride")) and level in levels:
                    levels[level] = replace(levels[level], start=_integer(start, 1))
                    self._restarts.add((list_id, level))
            self._lists[list_id] = definition, levels

    def next_item(self, list_id: str | None, list_level: str | None) -> tuple[str, int]:
        """The next item's label and depth. They are empty and 0 if there is no such list."""
        definition, levels = self._lists.get(list_id, (None, {}))
        level = _integer(list_level, 0)
        if level not in levels:
            return "", 0
        counts = {at: count for at, count in self._counts.get(definition, {}).items() if at <= level}
        if (list_id, level) in self._restarts:
            self._restarts.remove((list_id, level))
            counts.pop(level, None)
        counts = {at: levels[at].start for at in levels if at < level} | counts
        counts[level] = counts[level] + 1 if level in counts else levels[level].start
        self._counts[definition] = counts

        def number(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            return numeral(counts.get(at, 1), _NUMERALS.get(levels.get(at, _Level()).numerals, "1"))

        is_bullet = levels[level].numerals == "bullet"
        return "•" if is_bullet else _PLACEHOLDER.sub(number, levels[level].pattern).strip(), level + 1


def _levels(definition: Element) -> dict[int, _Level]:
    return {
        _integer(level.get(f"{WORD}ilvl"), 0): _Level(
            _integer(value(level, "start"), 0), value(level, "numFmt") or "", value(level, "lvlText") or ""
        )
        for level in definition.iterfind(f"{WORD}lvl")
    }
