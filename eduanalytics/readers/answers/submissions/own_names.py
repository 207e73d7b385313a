"""Students from the names that people give their own files and folders: GEO101_Ann_Archer_essay (2).txt."""

import re
from collections import Counter, defaultdict
from pathlib import PurePosixPath

from eduanalytics.doubts import Doubt, Replies, settled
from eduanalytics.readers.answers.students import Sender
from eduanalytics.readers.answers.submissions.uploads import Submission, Upload
from eduanalytics.readers.tables.grid import made_unique
from eduanalytics.text.phrasing import listed, quoted

# An address may have underscores of its own, but not after a capitalised name, a course or a word such as "essay".
_EMAIL = re.compile(
    r"(?<![^\W_])(?![A-Z][^\W_]*+_|(?:essay|answer|hw)\d*+_)[\w.+-]++@[a-zA-Z0-9-]+(?:\.[a-zA-Z]+)+"
)
_QUESTION = re.compile(
    r"(?<![^\W_])(?:q|question|frage|aufgabe|problem)[ _-]?(\d{1,3}[a-z]?)(?![^\W_])", re.I
)
_PART = re.compile(r"(?<![^\W_])(?:part|pt|page|p|teil|seite)[ _-]?\d{1,2}(?![^\W_])", re.IGNORECASE)
_SECTION = re.compile(r"(?:section|sec|group|class|lab|period|tutorial|gruppe|klasse)[ _-]*(\w{1,3})", re.I)
_NO_NAME = re.compile(
    r"essays?|answers?|responses?|submissions?|submitted|assignments?|homework|hw|quiz|exam|test|midterm|final|"
    r"draft|late|copy|revised|resubmission|version|report|week|unit|lab|my|untitled|document|scan|img|image|"
    r"student|spring|fall|autumn|semester|on ?time|abgaben?|antwort(?:en)?|aufsatz|hausaufgabe|kopie",
    re.IGNORECASE,
)
_NOT_OF_A_PERSON = re.compile(
    r"(?<!\d)(?:\d{4}[-_.]\d\d[-_.]\d\d|\d\d?[-_.]\d\d?[-_.](?:19|20)\d\d)(?!\d)"  # a date
    r"|(?<![^\W_])[A-Z]{2,4}[ -]\d{3}[A-Z]?(?![^\W_])"  # a course, as in GEO 101
    r"|(?i:(?<![^\W_])(?:img|dsc|scan)[ _-]?\d+)"
)
_ID = re.compile(r"[A-Za-z]{0,4}\d{3,}[A-Za-z]{0,2}")
_COURSE = re.compile(r"[A-Za-z]{2,4}\d{3,4}[A-Za-z]?|[1-9]\d\d")
YEAR = re.compile(r"(?:19|20)\d\d")
_DAY = re.compile(r"20\d\d(?:0[1-9]|1[0-2])[0-3]\d")


def by_own_names(uploads: list[Upload], replies: Replies, doubts: list[Doubt]) -> list[Submission]:
    """Each file's student. Files that only a name joins are kept apart until a doubt is answered."""
    paths = _without_common_folders([PurePosixPath(upload.path) for upload in uploads])
    owners = _owners(paths, replies, doubts)
    people = _people(list(dict.fromkeys(PurePosixPath(owner).name for owner in owners)))
    found = []
    for upload, path, owner in zip(uploads, paths, owners, strict=True):
        section = next((named[1] for part in path.parts[:-1] if (named := _SECTION.fullmatch(part))), "")
        question = _QUESTION.search(str(path.with_suffix("")))
        sender = people[PurePosixPath(owner).name]._replace(section=section)
        is_late = "late" in re.split(r"[\W_]+", str(path).lower())
        found.append(Submission(sender, upload, f"Q{question[1]}" if question else "", is_late=is_late))
    return _namesakes_apart(found, owners, replies, doubts)


def names_a_person(path: str) -> bool:
    """Whether a lone file's name is like "Ann Archer" or "S4410021"."""
    words = _words(PurePosixPath(path).stem)
    names = [word for word in words if word.isalpha()]
    return bool(_EMAIL.search(path) or _ids(words, Counter(), several=False)) or (
        len(names) in (2, 3) and all(map(str.istitle, names))
    )


def _without_common_folders(paths: list[PurePosixPath]) -> list[PurePosixPath]:
    while len({path.parts[0] for path in paths}) == 1 and all(len(path.parts) > 1 for path in paths):
        if not any(_words(path.stem) for path in paths) and names_a_person(paths[0].parts[0]):
            break
        paths = [PurePosixPath(*path.parts[1:]) for path in paths]
    return paths


def _owners(paths: list[PurePosixPath], replies: Replies, doubts: list[Doubt]) -> list[str]:
    """For each file, the path that ends in its student's name: their folder, or the file without its suffix."""
    folders = [_own_folder(path) for path in paths]
    people = defaultdict(set)
    for folder, path in zip(folders, paths, strict=True):
        if folder and names_a_person(path.name):
            people[folder].add(tuple(_words(path.stem)))
    if shared := [folder for folder, names in people.items() if len(names) > 1]:
        options = {"files": "Each file is one student's", "folders": "Each folder is one student's"}
        question = f"The folder {quoted(shared[0])} has files with several names. Whose are they?"
        if settled(Doubt("folders", question, options), replies, doubts) == "files":
            folders = [""] * len(paths)
    # Two files called essay.txt and essay.pdf, or with the very same name, may well be two students'.
    stems = [str(path.with_suffix("")) for path in paths]
    names = [str(path) if _words(path.stem) else stem for path, stem in zip(paths, stems, strict=True)]
    return [
        folder or stem + unique.removeprefix(name)
        for folder, stem, name, unique in zip(folders, stems, names, made_unique(names), strict=True)
    ]


def _own_folder(path: PurePosixPath) -> str:
    for depth, part in enumerate(path.parts[:-1], 1):
        if not (_SECTION.fullmatch(part) or _QUESTION.fullmatch(part) or _NO_NAME.fullmatch(part)):
            return "/".join(path.parts[:depth])
    return ""


def _words(name: str) -> list[str]:
    for pattern in (_EMAIL, _NOT_OF_A_PERSON, _QUESTION, _PART):
        name = pattern.sub(" ", name)
    # A hyphen is a name's own, as in Anne-Marie Roe, only where something else parts the words.
    breaks = (
        r"[\s_.,()\[\]+]+|-(?![^\W\d_])|(?<![^\W\d_])-"
        if re.search(r"\S[ _]\S", name)
        else r"[\s_.,()\[\]+-]+"
    )
    return [word for word in re.split(breaks, name) if word and not _NO_NAME.fullmatch(word)]


def _people(names: list[str]) -> dict[str, Sender]:
    """What nearly everybody's file is called is nobody's name, and a number that several share is no id."""
    words = {name: _words(name) for name in names}
    # In "Ann Lee - Why plates move", as Google Classroom names a file, the rest is the student's own title.
    starts = {name: name.partition(" - ")[0] for name in names}
    if len(set(starts.values())) == len(names) > 1 and all(map(names_a_person, starts.values())):
        words = {name: _words(starts[name]) + list(filter(_ID.fullmatch, words[name])) for name in names}
    distinct = {tuple(word.casefold() for word in own) for own in words.values()}
    uses = Counter(word for own in distinct for word in set(own))
    common = {word for word, count in uses.items() if count >= max(3, 0.8 * len(distinct))}
    # Two students may share a name, so their files start with a title only if a full name is left.
    if len(distinct) == 2 and all(sum(map(_is_name, own)) > 2 for own in distinct):
        common = {own[0] for own in distinct if all(other[0] == own[0] for other in distinct)}
    spelled = {
        name: " ".join(w for w in own if _is_name(w) and w.casefold() not in common)
        for name, own in words.items()
    }
    holders = Counter(
        word
        for word, _ in {(w.casefold(), spelled[name].casefold()) for name, own in words.items() for w in own}
    )
    shared = Counter({word: count for word, count in holders.items() if count > 1})
    shared.update(
        word for word, count in uses.items() if count == len(distinct) > 1 and not spelled[names[0]]
    )
    has_long_ids = any(len(word) == 8 and word.isdigit() and not _DAY.fullmatch(word) for word in uses)
    people = {}
    for name, own in words.items():
        ids = _ids(own, shared, several=len(set(spelled.values())) > 2, has_long_ids=has_long_ids)
        email = found[0] if (found := _EMAIL.search(name)) else ""
        if not (spelled[name] or ids or email):
            ids = [word for word in own if _ID.fullmatch(word) and word.casefold() not in shared]
        whole = "" if ids or email else " ".join(_QUESTION.sub("", name).replace("_", " ").split())
        people[name] = Sender(spelled[name] or whole, max(ids, key=len, default=email), email=email)
    return people


def _is_name(word: str) -> bool:
    return not any(map(str.isdigit, word)) and any(map(str.isalpha, word))


def _ids(words: list[str], shared: Counter[str], *, several: bool, has_long_ids: bool = False) -> list[str]:
    """A word such as abc123 or 101 is an id only where several students show that each has their own."""
    return [
        word
        for word in words
        if _ID.fullmatch(word)
        and word.casefold() not in shared
        and not YEAR.fullmatch(word)
        and (has_long_ids or not _DAY.fullmatch(word))
        and not (_COURSE.fullmatch(word) and not (several and word == word.lower()))
    ]


def _namesakes_apart(
    found: list[Submission], owners: list[str], replies: Replies, doubts: list[Doubt]
) -> list[Submission]:
    """Files are surely one student's if they share an id or a folder, or are numbered as parts."""
    places = [_PART.sub("", owner).strip(" _-") for owner in owners]
    groups: dict[tuple[str, str, str], dict[str, None]] = defaultdict(dict)
    keys = [(one.sender.name.casefold(), one.sender.section, one.question) for one in found]
    for one, key, place in zip(found, keys, places, strict=True):
        if not one.sender.id:
            groups[key][place] = None
    apart = set()
    for key, own in groups.items():
        if len(own) > 1:
            options = {"different": "No, they are different students'", "same": "Yes, they are one answer"}
            doubt = Doubt(
                f"files of {' '.join(key).strip()}", f"Are {listed(map(quoted, own))} one student's?", options
            )
            apart |= set(own) if settled(doubt, replies, doubts) == "different" else set()
    return [
        one._replace(sender=one.sender._replace(mark=place)) if place in apart else one
        for one, place in zip(found, places, strict=True)
    ]
