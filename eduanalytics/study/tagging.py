"""Skills for an exam's questions, suggested from the course's problems."""

from collections.abc import Mapping

from eduanalytics.conventions import checked
from eduanalytics.text.language import detect_language
from eduanalytics.text.words import content_roots
from eduanalytics.topics import Bank, Catalogue, suggest_tags
from eduanalytics.topics.tagging.tags import CHOICES, CONFIDENCES, can_suggest, choose_examples
from eduanalytics.topics.words.boilerplate import SKILL

# The confidence that each choice needs. The best guess is worth a look sooner than a further skill is.
_BARS = (0.33, 0.55, 0.55)
_TOPIC_SHARE = 0.3


@checked
def suggest_question_skills(
    texts: Mapping[str, str], bank: Bank, topics: Catalogue | None = None
) -> dict[str, tuple[str, ...]]:
    """The likely skills of each question that has any, the likeliest first.

    Skills are learnt from the bank's tagged problems, and one that a question names is added. Where the
    bank has no tags, they are the names of its topics.

    >>> texts = ("Area of a circle", "Radius of a circle", "Toss one coin", "Toss two coins")
    >>> bank = Bank(tuple("1234"), texts, (("Geometry",),) * 2 + (("Chance",),) * 2)
    >>> suggest_question_skills({"Q1": "Toss three coins", "Q2": "Write poetry"}, bank)
    {'Q1': ('Chance',)}
    """
    worded = {question: text for question, text in texts.items() if text.strip()}
    if worded and can_suggest(bank.skills):
        found = _from_tags(list(worded.values()), bank)
    elif worded and topics:
        found = [_from_topics(text, topics) for text in worded.values()]
    else:
        return {}
    return {
        question: tuple(dict.fromkeys(skills))
        for question, skills in zip(worded, found, strict=True)
        if skills
    }


def _from_tags(texts: list[str], bank: Bank) -> list[list[str]]:
    tagged = [bank[row] for row in choose_examples(list(bank.texts), list(bank.skills))]
    tags = [problem.skills for problem in tagged] + [()] * len(texts)
    table = suggest_tags([problem.text for problem in tagged] + texts, tags).tail(len(texts))
    language = detect_language(texts)
    names = {name: set(content_roots(name, language)) for name in sorted(set().union(*tags))}
    found = []
    for text, row in zip(texts, table.to_dict("records"), strict=True):
        learnt = [
            row[skill]
            for skill, sure, bar in zip(CHOICES, CONFIDENCES, _BARS, strict=True)
            if row[sure] >= bar
        ]
        roots = set(content_roots(text, language))
        found.append(learnt + [name for name, own in names.items() if own and own <= roots])
    return found


def _from_topics(text: str, topics: Catalogue) -> list[str]:
    mixture = topics.classify(text)
    about = topics.table.loc[mixture.index]
    likely = (about["kind"] == SKILL) & (mixture >= _TOPIC_SHARE)
    return about["name"][likely].tolist()
