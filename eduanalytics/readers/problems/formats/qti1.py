"""QTI 1.2, as Canvas, Blackboard, D2L and Common Cartridge export it."""

from collections import defaultdict
from collections.abc import Iterable

from eduanalytics.readers.problems.formats.xml import Element, inner_markup, is_positive
from eduanalytics.readers.problems.items import (
    Item,
    Option,
    category_skills,
    explained,
    from_html,
    joined,
    literal,
    with_options,
    with_order,
    with_pairs,
)
from eduanalytics.text.blocks import IMAGE

_MATERIALS = ("mattext", "matemtext", "mat_formattedtext", "matimage")
_RESPONSES = ("response_lid", "response_grp")
_BOUNDS = {"vargte": "≥", "vargt": ">", "varlte": "≤", "varlt": "<"}
_SKILL_FIELDS = ("bbmd_category", "bbmd_topic", "bbmd_keyword", "qmd_topic")


def items(root: Element) -> list[Item | None]:
    """Each item in order, with None for one that only shows text."""
    return [_item(item) for item in root.iter("item")]


def _item(item: Element) -> Item | None:
    presentation = item.find("presentation")
    if presentation is None or _field(item, "question_type") == "text_only_question":
        return None
    stem = _text(part for part in presentation.iter(*_MATERIALS) if not _is_in(part, *_RESPONSES))
    feedback = (_text(remark.iter(*_MATERIALS)) for remark in item.iter("itemfeedback"))
    found = explained(_asked(stem, list(presentation.iter(*_RESPONSES)), _key(item)), *feedback)
    skills = [_field(item, name) for name in _SKILL_FIELDS]
    for bank in item.iterancestors("objectbank"):
        skills += category_skills(_field(bank, "bank_title").replace("/", "//"))
    return found._replace(id=item.get("title", "").strip(), skills=tuple(skills))


def _asked(stem: str, responses: list[Element], key: dict[str, list[str]]) -> Item:
    if not responses:
        return Item(stem, "; ".join(" or ".join(map(literal, accepted)) for accepted in key.values()))
    prompts = [
        _text(part for part in response.iter(*_MATERIALS) if not _is_in(part, "response_label"))
        for response in responses
    ]
    choices = [
        {label.get("ident", ""): _text(label.iter(*_MATERIALS)) for label in response.iter("response_label")}
        for response in responses
    ]
    right = [key.get(response.get("ident", ""), []) for response in responses]
    keys = [
        " or ".join(own[ident] for ident in idents if ident in own)
        for own, idents in zip(choices, right, strict=True)
    ]
    # Canvas names a gap in brackets, and lists the accepted words of a typed one as if they were choices.
    if all(f"[{prompt}]" in stem for prompt in prompts):
        is_typed = _field(next(responses[0].iterancestors("item")), "question_type").startswith("fill_in")
        menus = [
            f"[{prompt}]: {' / '.join(sorted(own.values()))}"
            for prompt, own in zip(prompts, choices, strict=True)
        ]
        if is_typed:
            menus, keys = [], [" or ".join(own.values()) for own in choices]
        return Item(joined(stem, *menus), joined(*map("{}: {}".format, prompts, keys)))
    if len(responses) > 1:
        spare = (text for own in choices for text in own.values())
        prompts = [prompt or f"Part {number}" for number, prompt in enumerate(prompts, 1)]
        return with_pairs(stem, list(zip(prompts, keys, strict=True)), spare)
    stem, [options], [idents] = joined(stem, *prompts), choices, right
    if responses[0].get("rcardinality") == "Ordered":
        return with_order(
            stem, [options[ident] for ident in idents if ident in options] or [*options.values()]
        )
    return with_options(stem, [Option(text, ident in idents) for ident, text in options.items() if text])


def _key(item: Element) -> dict[str, list[str]]:
    """By response, the values that earn points."""
    key = defaultdict(list)
    first = next((response.get("ident", "") for response in item.iter(*_RESPONSES)), "")
    for condition in item.iter("respcondition"):
        scores = (score.text or "" for score in condition.iter("setvar") if score.get("action") != "Subtract")
        if not any(is_positive(score) or score.endswith(".max") for score in scores):
            continue
        tests = [test for test in condition.iter("varequal", *_BOUNDS) if not _is_in(test, "not")]
        for test in tests:
            if test.tag == "varequal":
                key[test.get("respident") or first].append((test.text or "").strip())
        bounds = [f"{_BOUNDS[test.tag]} {test.text}" for test in tests if test.tag in _BOUNDS]
        # Canvas also gives an exact number as a range from itself to itself.
        if bounds and (len(tests) == 1 or len({test.text for test in tests}) > 1):
            key[tests[0].get("respident") or first].append(" and ".join(bounds))
    return key


def _field(holder: Element, name: str) -> str:
    """One of an item's or a bank's own metadata, in a pair of label and entry or in an element of that name."""
    path = (
        "(itemmetadata/qtimetadata|qtimetadata)/*[fieldlabel=$name]/fieldentry|itemmetadata/*[name()=$name]"
    )
    return str(holder.xpath(f"string({path})", name=name)).strip()


def _is_in(element: Element, *names: str) -> bool:
    return next(element.iterancestors(*names), None) is not None


def _text(materials: Iterable[Element]) -> str:
    return joined(*map(_material, materials))


def _material(part: Element) -> str:
    if part.tag == "matimage":
        return IMAGE
    if len(part):
        return from_html(inner_markup(part))
    text = part.text or ""
    return literal(text.strip()) if part.get("texttype") == "text/plain" else from_html(text)
