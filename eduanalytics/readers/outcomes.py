"""A course's learning outcomes, each with a short name, from a list, a table or a syllabus."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import dropwhile, pairwise

from eduanalytics import limits
from eduanalytics.doubts import Doubt, Replies
from eduanalytics.errors import InputError
from eduanalytics.readers.documents.lists import TASK_VERBS, listed_goals
from eduanalytics.readers.files import Source, load
from eduanalytics.readers.tables.grid import made_unique
from eduanalytics.text.phrasing import shortened
from eduanalytics.text.stop_words import STOP_WORDS

_NAMED = re.compile(r"(?P<name>[^:|\t]{2,50}?)(?::\s| [-–—|] |\t)\s*(?P<statement>\S.*)")
_LEAD_IN = re.compile(r"(?:.{0,80}\b(?:able to|students? (?:will|should|can)) |(?:I|you) can )(?=\w)", re.I)
_LINKS = frozenset(
    "from to in on with for by using at into through within that which when where how as".split()
)
_SMALL = STOP_WORDS["en"] | STOP_WORDS["de"]
_LEADS = (
    TASK_VERBS
    | _SMALL
    | set("out difference differences main basic different various simple happens".split())
)
# In "how geologists can date rocks", the subject is what follows.
_WHO_DOES_IT = re.compile(
    r"\b(?:how|why) (?:we|people|\w+(?:ists|icians|omers)|researchers|engineers) (?:can |could )?\w+ (?=\w)"
)
_PARTICIPLE = re.compile(r"[a-z]{2,}[^e]ed|found|seen|known|shown|given|made")
_NAME_WORDS, _NAME_CHARACTERS = 6, 70
# A line of so few words is a name, and no statement.
_BARE_WORDS = 4


@dataclass(frozen=True)
class Outcomes:
    """`statements` is by short name. One is empty where the list gave only a name.

    `is_headed` says that the file calls them outcomes or numbers them as such.
    """

    statements: dict[str, str]
    doubts: tuple[Doubt, ...] = ()
    is_headed: bool = False

    @property
    def are_tasks(self) -> bool:
        """Whether most start with a verb such as "explain", as both outcomes and questions may."""
        firsts = [text.split()[0].lower().strip(",") for text in self.statements.values() if text]
        return 2 * sum(word in TASK_VERBS for word in firsts) > len(self.statements)


def read_outcomes(source: Source, replies: Replies | None = None) -> Outcomes:
    """Raises InputError if there are none, or more than a course has.

    >>> from eduanalytics.readers.files import File
    >>> read_outcomes(File("", b"LO1 Maps: Read a contour map\\nLO2 Explain how rocks form, and why")).statements
    {'Maps': 'Read a contour map', 'Rocks form': 'Explain how rocks form, and why'}
    """
    file = load(source)
    entries = listed_goals(file, replies)
    if not entries:
        raise InputError("No outcomes were found.", "Put one on each line.", file=file.name)
    if len(entries) > limits.OUTCOMES:
        problem = f"There are {len(entries):,} outcomes here, over the limit of {limits.OUTCOMES}."
        raise InputError(problem, "Give only this course's list.", file=file.name)
    return Outcomes(_named(entries), entries.doubts, entries.is_headed)


def short_name(statement: str) -> str:
    """What a statement is about: its first phrase after the verb.

    >>> short_name("Describe and explain the main types of plate boundary.")
    'Types of plate boundary'
    >>> short_name("Convert between units of length, time and speed")
    'Units of length'
    >>> short_name("Describe the structure of membranes and explain what crosses them")
    'Structure of membranes'
    """
    said = _subject(statement)
    ends = (
        at
        for at, (before, word) in enumerate(pairwise(said), 1)
        if at > 1 and (word in _LINKS or word[0] == "(" or before[-1] in ",;:." or _goes_on(before, word))
        if not (at == 2 and _PARTICIPLE.fullmatch(before))
    )
    if (end := next(ends, len(said))) > _NAME_WORDS:
        end = max((at for at in range(3, _NAME_WORDS + 1) if said[at] in ("of", "and")), default=_NAME_WORDS)
    # "Stars based", cut from "stars based on their colors", would be left hanging.
    if 2 < end < len(said) and said[end] in _LINKS and _PARTICIPLE.fullmatch(said[end - 1]):
        end -= 1 if said[end - 2] not in _SMALL else 0
    return _as_name(said[:end])


def _goes_on(before: str, word: str) -> bool:
    """Whether "and" starts another task, or a remark on the subject."""
    return before == "and" and (word in TASK_VERBS or word in ("its", "their", "why", "what"))


def _subject(statement: str) -> list[str]:
    said = _WHO_DOES_IT.sub("how ", statement, 1).split()
    return list(dropwhile(lambda word: word.lower().strip(",") in _LEADS, said)) or said


def _as_name(words: list[str]) -> str:
    kept = list(dropwhile(_SMALL.__contains__, reversed(words)))[::-1] or words
    name = shortened(" ".join(kept).rstrip(".,;:"), _NAME_CHARACTERS)
    return name if name[1:2].isupper() else name[:1].upper() + name[1:]


def _is_bare_name(text: str) -> bool:
    """Such as "Design patterns", and unlike "Describe the reflex"."""
    said = text.lower().split()
    return len(said) <= _BARE_WORDS and not (said[1:2] == ["the"] and said[0] in TASK_VERBS)


def _named(entries: list[str]) -> dict[str, str]:
    given, statements = [], []
    for entry in entries:
        named = _NAMED.fullmatch(entry)
        if named and (len(named["name"].split()) > 6 or _LEAD_IN.match(named["name"])):
            named = None
        text = named["statement"] if named else entry
        text = text[lead.end() :] if (lead := _LEAD_IN.match(text)) else text
        is_name = not named and _is_bare_name(text)
        given.append(named["name"] if named else text.rstrip(".;,") if is_name else "")
        statements.append("" if is_name else text[0].upper() + text[1:])
    names = [name or short_name(text) for name, text in zip(given, statements, strict=True)]
    uses = Counter(name.casefold() for name in names)
    longer = (
        _as_name(_subject(text)[: 2 * _NAME_WORDS]) if text and uses[name.casefold()] > 1 else name
        for name, text in zip(names, statements, strict=True)
    )
    return dict(zip(made_unique(longer), statements, strict=True))
