"""The environments in which LaTeX authors set problems, rewritten in the terms of the exam class."""

import re
from itertools import count

_PROBLEM = re.compile(
    r"\\(?P<edge>begin|end)\{(?:problem|prob|exercise|exer|ex|question|questionmultx?|task|aufgabe|exercice|"
    r"homeworkProblem|(?P<moodle>multi|shortanswer|numerical|essay|truefalse))\*?\}"
    r"(?:\[(?P<option>[^\[\]\n]{0,200})\])?(?:\{(?P<name>[^{}\n]{0,200})\})?"
)
_COMMENT = re.compile(r"(?<!\\)%")
_NUMBER = re.compile(r"(?:Problem |Exercise )?(\d{1,4}(?:\.\d{1,3})*)")
# Auto Multiple Choice has its own words, in English and in French.
_AS_EXAM_CLASS = {
    re.compile(r"\\(?:wrongchoice|mauvaise)\b"): r"\\choice",
    re.compile(r"\\bonne\b"): r"\\CorrectChoice",
    re.compile(r"\\(begin|end)\{(?:choices|reponses)(?:horiz|custom|perso)?\}"): r"\\\1{choices}",
    re.compile(r"\\(?:element|scoring|bareme)\{[^{}]*\}"): "",
    re.compile(r"\\explain(\{(?:[^{}]|\{[^{}]*+\})*+\})"): r"\\begin{solution}\1\\end{solution}",
}


def with_numbered_problems(source: str) -> str:
    r"""The source with a numbered heading in place of each environment such as `problem` or `exercise`.

    >>> with_numbered_problems(r"\begin{problem}Why?\end{problem} \begin{problem}{3.2}How?\end{problem}")
    '\\section{Question 1}Why?\\par  \\section{Question 3.2}How?\\par '
    """
    edges = [edge for edge in _PROBLEM.finditer(source) if not _is_commented(edge)]
    if not edges:
        return source
    numbers, pieces, position = count(1), [], 0
    for edge in edges:
        between = source[position : edge.start()]
        if edge["edge"] == "end":
            pieces += [_moodle_choices(between, edge["moodle"]) if edge["moodle"] else between, r"\par "]
        else:
            own = _NUMBER.fullmatch(edge["name"] or "") or _NUMBER.fullmatch(edge["option"] or "")
            number = next(numbers)
            pieces += [between, rf"\section{{Question {own[1] if own and _states(edge) else number}}}"]
        position = edge.end()
    # Problems that are declared above the document are all of it: the body only shuffles them.
    rest = "" if r"\begin{document}" in source[position:] else source[position:]
    text = "".join(pieces) + rest
    for pattern, replacement in _AS_EXAM_CLASS.items():
        text = pattern.sub(replacement, text)
    return text


def _states(edge: re.Match[str]) -> bool:
    """Whether an argument is the problem's number. A bare one in square brackets is more often its points."""
    return bool(edge["name"]) or not edge["option"].isdigit()


def _is_commented(found: re.Match[str]) -> bool:
    before = found.string[max(found.start() - 500, 0) : found.start()]
    return bool(_COMMENT.search(before.rpartition("\n")[2]))


def _moodle_choices(body: str, kind: str) -> str:
    """The moodle package lists a problem's answers as items, with a star on the right one."""
    stem, item, answers = body.partition(r"\item")
    if not item:
        return body
    if kind not in ("multi", "truefalse"):
        return stem + r"\begin{solution}" + answers.replace(r"\item", r"\par") + r"\end{solution}"
    choices = re.sub(
        r"\\item(?:\[[^\]]*\])?(\*?)",
        lambda one: r"\CorrectChoice " if one[1] else r"\choice ",
        item + answers,
    )
    return stem + r"\begin{choices}" + choices + r"\end{choices}"
