"""What each column of a table of problems holds, by its heading and by its cells."""

import re
from dataclasses import dataclass

import pandas as pd

from eduanalytics.doubts import Doubt, Replies, settled
from eduanalytics.text.phrasing import listed, quoted

LIKE_A_PROBLEM = re.compile(r"\S\s+\S+\s+\S|[?=+×÷^<$\\]|\d\s*[*/]\s*\d+\s*(?:$|[^\d/])|[\u3040-\u9fff]{5}")

_ROWS_JUDGED = 1_000
_TEXT = re.compile(
    r"(?<!con)text|problem|question|prompt|\bstem|body|exercise|\bitem|task|aufgabe|frage|pregunta|enunciado|énoncé"
)
_NOT_TEXT = re.compile(
    r"answer|solution|feedback|hint|explanation|title|type|name|lösung|antwort|titel|option|choice|distractor"
)
_LEAD_IN = re.compile(
    r"(?:question |problem |item )?(?:body|stem|passage|context|scenario|stimulus)(?: text)?"
)
_ID = re.compile(r"\b(?:id|no|nr|num|number|nummer|key|code|ref)\b|^#$|(?:problem|question|item)id")
_SKILLS = (
    re.compile(r"skill|\bkcs?\b|knowledge comp|kompetenz|fertigkeit"),
    re.compile(r"\btags?\b|objective|outcome|standard|\bconcept|lernziel"),
    re.compile(r"\btopic|\bthem"),
    re.compile(r"topic|categor|kategorie"),
    re.compile(r"subject|strand"),
    re.compile(r"\bconstruct"),
)
_OPTION = re.compile(
    r"(?:(?:answer )?(?:options?|opt|choices?|alternative)|answer|ans|antwort|op) ?(?:[a-j]|\d\d?)(?: text)?"
    r"|(?:answer )?(?:options|choices)(?: text)?|[a-j]"
)
_DISTRACTOR = re.compile(r"(?:distractors?|(?:wrong|incorrect)(?: answers?| options?)?) ?(?:[a-j]|\d\d?)?")
_ANSWER = re.compile(
    r"(?:(?:correct|right|model|sample|reference|worked|final|general|richtige) ?)?"
    r"(?:answers?(?: ?key)?|ans|solution|explanation|feedback|rationale|(?:muster)?lösung|antwort)"
    r"|correct(?: option| choice)?"
)
_UNHEADED = re.compile(r"Column \d+")
_ALL = "all"


@dataclass(frozen=True)
class Columns:
    """A table's headings, by what is under them. An empty one means that there is none.

    Attributes:
        parts: The columns that make up a problem's text, in order. `text` is among them.
        distractors: Wrong options, where the right one is only in the first of `answers`.
    """

    names: tuple[str, ...]
    text: str
    id: str
    skill: str
    parts: tuple[str, ...]
    options: tuple[str, ...]
    distractors: tuple[str, ...]
    answers: tuple[str, ...]
    doubts: tuple[Doubt, ...]


def choose_columns(
    table: pd.DataFrame,
    replies: Replies,
    text: str | None = None,
    id: str | None = None,
    skill: str | None = None,
) -> Columns:
    """The named columns, and the likeliest for the rest, with a doubt where several are as likely."""
    sample = table.iloc[:: len(table) // _ROWS_JUDGED + 1]
    filled = {name: [cell for cell in sample[name].tolist() if cell] for name in table}
    free = [name for name in table if name not in (text, id, skill) and (filled[name] or table[name].any())]
    options, distractors, answers = (
        [name for name in free if heading.fullmatch(_folded(name))]
        for heading in (_OPTION, _DISTRACTOR, _ANSWER)
    )
    # Columns headed A and B alone may be anything, and "Answer 1" beside no key is one of several answers.
    is_choice = (
        len(options) > 2
        or (bool(answers) and len(options) > 1)
        or any(name.lower().endswith(("s", "s text")) for name in options)
    )
    options = sorted(options, key=_option_order) if is_choice else []
    free = [name for name in free if name not in (*options, *distractors, *answers)]
    tiers = [[name for name in free if heading.search(_folded(name))] for heading in _SKILLS]
    skilled = {name for tier in tiers for name in tier}
    prose = [name for name in free if _holds_problems(name, filled[name])]
    doubts: list[Doubt] = []
    parts = (
        [text]
        if text
        else _text_columns([n for n in prose if n not in skilled] or prose, filled, replies, doubts)
    )
    if skill is None:
        skill = _skill_column(
            [[name for name in tier if name not in parts] for tier in tiers], replies, doubts
        )
    if parts and all(map(_UNHEADED.fullmatch, table)):
        beside = [name for name in table.columns[table.columns.get_loc(parts[-1]) + 1 :] if name in free]
        options, answers = _unheaded(beside, filled, replies, doubts)
    if id is None:
        rest = [name for name in free if name not in parts and name not in skilled]
        ids = [name for name in rest if _ID.search(_folded(name))]
        if not ids and table.columns[0] in set(rest) - set(prose) and table.iloc[:, 0].is_unique:
            ids = [table.columns[0]]
        id = max(ids, key=lambda name: len(set(filled[name])), default="")
    return Columns(
        tuple(table),
        parts[-1] if parts else "",
        id,
        skill,
        tuple(parts),
        tuple(options),
        tuple(distractors if answers else ()),
        tuple(answers),
        tuple(doubts),
    )


def names_text(heading: str) -> bool:
    """Whether a cell is a heading such as "Question text", and not itself a problem."""
    name = _folded(heading)
    is_label = len(name.split()) <= 4 and not name.endswith((".", "?"))
    return is_label and bool(_TEXT.search(name)) and not (_NOT_TEXT.search(name) or _ID.search(name))


def _text_columns(
    prose: list[str], filled: dict[str, list[str]], replies: Replies, doubts: list[Doubt]
) -> list[str]:
    """A passage or a stem goes in front of its question. Any other second column of text is a rival."""
    lead_ins = [name for name in prose if _LEAD_IN.fullmatch(_folded(name))]
    others = [name for name in prose if name not in lead_ins]
    named = list(filter(names_text, others))
    unheaded = [name for name in others if not _NOT_TEXT.search(_folded(name))] or others
    rivals = named or ([] if any(map(names_text, lead_ins)) else unheaded)
    size = {name: sum(map(len, set(filled[name]))) for name in rivals}
    asking = {name: 2 * sum("?" in cell for cell in filled[name]) > len(filled[name]) for name in rivals}
    ranked = sorted(rivals, key=lambda name: (asking[name], size[name]), reverse=True)
    # A column of a few short, repeated texts is a level or a lesson.
    ranked = [name for name in ranked if 4 * size[name] >= size[ranked[0]]]
    if len(ranked) < 2:
        return lead_ins + ranked
    together = [name for name in rivals if name in ranked]
    options = {f"column {name}": f"{name}, as in {quoted(filled[name][0])}" for name in ranked}
    doubt = Doubt(
        "text", "Which column holds the problems?", options | {_ALL: f"{listed(together)} together"}
    )
    reply = settled(doubt, replies, doubts)
    return lead_ins + (together if reply == _ALL else [reply.removeprefix("column ")])


def _option_order(heading: str) -> tuple[int, str]:
    """By the letter or number that the key refers to, wherever its column stands."""
    found = re.search(r"(\d+|[a-j])(?: text)?$", _folded(heading))
    return (len(found[1]), found[1]) if found else (0, "")


def _unheaded(
    columns: list[str], filled: dict[str, list[str]], replies: Replies, doubts: list[Doubt]
) -> tuple[list[str], list[str]]:
    """The options and the answer among the columns after the problem, where no heading says what they are."""
    if not columns:
        return [], []
    has_key = len(columns) == 1 or all(re.fullmatch(r"[A-Ja-j]", cell) for cell in filled[columns[-1]])
    meaning = "The answer" if len(columns) == 1 else "Its options" + " and the key" * has_key
    question = f"There are no headings. What follows each problem, such as {quoted(''.join(filled[columns[0]][:1]))}?"
    doubt = Doubt(
        "beside", question, {"other": "Something else: keep it for the download", "answers": meaning}
    )
    if settled(doubt, replies, doubts) == "other":
        return [], []
    return (columns[:-1], columns[-1:]) if has_key else (columns, [])


def _skill_column(tiers: list[list[str]], replies: Replies, doubts: list[Doubt]) -> str:
    """A skill's name is more use than its number."""
    named = [[name for name in tier if not _ID.search(_folded(name))] for tier in tiers]
    rivals = next(filter(None, [*named, *tiers]), [""])
    if len(rivals) == 1:
        return rivals[0]
    options = {f"column {name}": name for name in rivals} | {"none": "None of these"}
    reply = settled(Doubt("skill", "Which column holds the skills?", options), replies, doubts)
    return "" if reply == "none" else reply.removeprefix("column ")


def _holds_problems(name: str, cells: list[str]) -> bool:
    likely = sum(bool(LIKE_A_PROBLEM.search(cell[:200])) for cell in cells)
    if names_text(name):
        return likely > 0 or any(" " in cell for cell in cells)
    return likely > len(cells) / 2


def _folded(name: str) -> str:
    """
    >>> _folded("AnswerAText"), _folded("problem_ID")
    ('answer a text', 'problem id')
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name)
    return spaced.casefold().replace("_", " ").strip()
