"""GIFT: blocks such as `::name:: Which floats? {=pumice ~granite}`, parted by blank lines."""

import re
from collections.abc import Callable

from eduanalytics.readers.problems.formats.cloze import FIELD, without_cloze
from eduanalytics.readers.problems.formats.xml import is_positive
from eduanalytics.readers.problems.items import (
    GAP,
    Item,
    Option,
    Parsed,
    category_skills,
    explained,
    from_html,
    left_out_descriptions,
    literal,
    with_accepted,
    with_options,
    with_pairs,
)
from eduanalytics.topics.words.corpus import check_size

# While a block is taken apart, each escaped sign is one of Unicode's noncharacters.
_ESCAPED = "\\:#={}~n"
_STAND_INS = "".join(map(chr, range(0xFDE0, 0xFDE0 + len(_ESCAPED))))
_RESTORED = str.maketrans(_STAND_INS, _ESCAPED.replace("n", "\n"))
_ESCAPE = re.compile(rf"\\([{re.escape(_ESCAPED)}])")

_BLANK_LINES = re.compile(r"\n\s*\n")
_COMMENT = re.compile(r"^[ \t]*//.*\n?", re.MULTILINE)
_CATEGORY = re.compile(r"^[ \t]*\$CATEGORY:(.*)\n?", re.MULTILINE)
_LABEL = re.compile(r"\[(id|tag):([^\[\]]+)\]")
_NAME = re.compile(r"::(.*?)::", re.DOTALL)
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_BRACES = re.compile(r"\{([^{}]*)\}")
# Not the braces of LaTeX, which follow a command, a power or another brace.
_KEY = re.compile(r"\{\s*+[=~#][^{}]*+\}|(?<![\w^}])\{\s*+(?:(?:TRUE|FALSE|T|F)\s*+(?:#[^{}]*+)?)\}")
_ALTERNATIVE = re.compile(r"([=~]?)\s*(?:%(-?[\d.,]+)%)?([^=~]+)")
_TRUTH = re.compile(r"(TRUE|FALSE|T|F)\s*(?:#(.*))?", re.DOTALL)
_BLOCKS_JUDGED = 200


def is_gift(text: str) -> bool:
    """Whether most of a text's first blocks have a name or a key in braces."""
    blocks = [block.strip() for block in _BLANK_LINES.split(_COMMENT.sub("", text[:200_000]))]
    blocks = [_hidden(block) for block in filter(None, blocks)][:_BLOCKS_JUDGED]
    signed = sum(
        bool(_NAME.match(block) or _CATEGORY.match(block) or _KEY.search(block) or block.endswith(" {}"))
        for block in blocks
    )
    return 2 * signed > len(blocks) and not text.lstrip().startswith(("\\", "%"))


def read(text: str) -> Parsed:
    items, descriptions = [], 0
    category: tuple[str, ...] = ()
    blocks = _BLANK_LINES.split(text)
    check_size(sum("}" in block for block in blocks))
    for block in blocks:
        labels = _LABEL.findall("".join(_COMMENT.findall(block)))
        block = _COMMENT.sub("", block)
        for path in _CATEGORY.findall(block):
            category = category_skills(path)
        for question in _questions(_hidden(_CATEGORY.sub("", block)).strip()):
            name = _NAME.match(question)
            if (item := _item(question[name.end() if name else 0 :])) is None:
                descriptions += 1
                continue
            ids = [value for kind, value in labels if kind == "id"] or [name[1] if name else ""]
            tags = (value for kind, value in labels if kind == "tag")
            items.append(item._replace(id=ids[0].translate(_RESTORED).strip(), skills=(*category, *tags)))
    return Parsed(items, ("Read as: GIFT.", *left_out_descriptions(descriptions)))


def _hidden(block: str) -> str:
    return _ESCAPE.sub(lambda escape: _STAND_INS[_ESCAPED.index(escape[1])], block)


def _questions(block: str) -> list[str]:
    """One, unless the blank lines between several were forgotten."""
    parts = re.split(r"(?<=\})[ \t]*\n", block)
    if all(_KEY.search(part) or part.endswith("{}") for part in parts):
        return parts
    return list(filter(None, re.split(r"\n(?=::.*::)", block)))


def _item(question: str) -> Item | None:
    stated = _FORMAT.match(question)

    def shown(part: str) -> str:
        own = _FORMAT.match(part)
        markup = part[own.end() if own else 0 :].translate(_RESTORED).strip()
        form = own or stated
        return literal(markup) if form and form[1] in ("plain", "markdown") else from_html(markup)

    if FIELD.search(question):
        return without_cloze(shown(question))
    if not (braces := [*_KEY.finditer(question)] or [*_BRACES.finditer(question)][-1:]):
        return None
    before, after = question[: braces[0].start()], question[braces[0].end() :]
    stem = shown(before + GAP + _KEY.sub(GAP, after) if shown(after) else before)
    key, _, general = braces[0][0][1:-1].partition("####")
    others = (_answered("", more[0][1:-1].strip(), shown).answer for more in braces[1:])
    return explained(_answered(stem, key.strip(), shown), *others, shown(general))


def _answered(stem: str, key: str, shown: Callable[[str], str]) -> Item:
    if truth := _TRUTH.fullmatch(key):
        options = [Option(word, word[0] == truth[1][0]) for word in ("True", "False")]
        return explained(with_options(stem, options), *map(shown, (truth[2] or "").split("#")))
    is_number, answers = key.startswith("#"), []
    for sign, weight, rest in _ALTERNATIVE.findall(key.removeprefix("#")):
        text, _, feedback = rest.partition("#")
        text = text.replace(":", " ± ").replace("..", " to ") if is_number else text
        if rest.strip():
            answers.append((text, is_positive(weight) if weight else sign != "~", shown(feedback)))
    if answers and "~" not in key and all("->" in text for text, _, _ in answers):
        sides = (text.partition("->") for text, _, _ in answers)
        return with_pairs(stem, [(shown(left), shown(right)) for left, _, right in sides])
    options = [Option(shown(text), is_right, feedback) for text, is_right, feedback in answers]
    return with_options(stem, options) if "~" in key and not is_number else with_accepted(stem, options)
