"""Names that say a topic's skill: from its problems' tags, the course's skills, or its own best phrase."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from eduanalytics.conventions import checked
from eduanalytics.text.meaning import Embedding, words_alone
from eduanalytics.text.vectors import unit_rows
from eduanalytics.text.words import content_roots
from eduanalytics.topics.bank import Bank
from eduanalytics.topics.catalogue.editing import Catalogue, catalogue_topics
from eduanalytics.topics.catalogue.families import families_by_meaning
from eduanalytics.topics.catalogue.phrases import Phrases, adds_to, nearest_first, telling_phrases
from eduanalytics.topics.catalogue.survey import Survey
from eduanalytics.topics.model.comparison import BROWSABLE
from eduanalytics.topics.words.boilerplate import SKILL

_TYPICAL, _CHOICES = 40, 5
_FEWEST_TAGGED, _LEAST_TAG_SHARE = 3, 0.4
# Of the cosine with a skill, plus a part for its words that the topic's best phrases have.
_LEAST_LIKENESS, _WORDS_WEIGHT = 0.75, 0.4
_PLACES = frozenset(
    "section chapter unit module lesson week part exercise exercises problems questions review practice homework "
    "quiz test exam midterm final key terms default top misc other".split()
)
_NUMBERING = re.compile(r"\A\d+(?:\.\d+)+[\s.:–-]*(?=[^\W\d])")


@dataclass(frozen=True, eq=False)
class Wording:
    """For each fitted topic, its phrases, best first, and the centre of its problems' meaning."""

    phrases: Mapping[int, Phrases]
    centres: Embedding


@checked
def find_wording(survey: Survey, texts: Sequence[str], embedding: Embedding | None = None) -> Wording:
    """The slow part of naming, which no edit or tag changes. `embedding` is the texts', or else words decide."""
    catalogue, embedding = catalogue_topics(survey), embedding or words_alone(len(texts), "no model")
    rows = {topic: catalogue.typical(topic)[:_TYPICAL] for topic in catalogue.table.index}
    found = telling_phrases({topic: [texts[row] for row in own] for topic, own in rows.items()})
    if not embedding.has_meaning:
        return Wording({topic: tuple(phrases) for topic, phrases in found.items()}, embedding[:0])
    centres = unit_rows(np.array([embedding.vectors[own].sum(axis=0) for own in rows.values()]))
    ranked = {topic: nearest_first(found[topic], centres[topic - 1], embedding) for topic in found}
    return Wording(ranked, Embedding(centres, embedding.basis))


@checked
def with_names(
    catalogue: Catalogue, bank: Bank, skills: Iterable[str] = (), wording: Wording | None = None
) -> Catalogue:
    """The catalogue with a distinct name for each topic that the instructor has not named.

    A skill topic takes the tag that most of its tagged problems have, else one of `skills` that is near its meaning,
    else its best phrase. Where two would share a name, the smaller adds a phrase or takes its next.
    """
    wording, table = wording or find_wording(catalogue.survey, bank.texts), catalogue.table
    tags, nearest = _usual_tags(catalogue.main, bank.skills), _nearest_skills(wording, list(skills))
    names = {topic: table.at[topic, "name"] for topic in catalogue.named}
    taken = set(map(_key, names.values()))
    for topic in table["problems"].sort_values(ascending=False, kind="stable").index:
        if topic in names:
            continue
        phrases, by_words = wording.phrases[topic], table.at[topic, "name"]
        skill = tags.get(topic) or nearest.get(topic)
        if table.at[topic, "kind"] != SKILL or not (skill or phrases):
            choices = [by_words]
        elif skill:
            title = _as_title(skill)
            choices = [title, *(f"{title}: {each}" for each in phrases if adds_to(title, each))]
        else:
            choices = [*map(_as_title, phrases[:_CHOICES]), by_words]
        names[topic] = next((each for each in choices if _key(each) not in taken), f"{choices[0]} ({topic})")
        taken.add(_key(names[topic]))
    table = table.assign(name=table.index.map(names))
    if len(table) > BROWSABLE:
        if wording.centres.has_meaning:
            centres = wording.centres.vectors[table.index - 1]
            table["family"] = families_by_meaning(centres, table["problems"], table["kind"] == SKILL)
        # Families that the same skill leads would look alike in the list, so they are one.
        leaders = table["family"].map(lambda head: names[head].partition(": ")[0])
        table["family"] = table["family"].groupby(leaders).transform("min")
    return replace(catalogue, table=table)


def _usual_tags(main: np.ndarray, tags: Sequence[tuple[str, ...]]) -> dict[int, str]:
    tagged = [(topic, own) for topic, own in zip(main.tolist(), tags, strict=True) if own]
    sizes = Counter(topic for topic, _ in tagged)
    uses = Counter((topic, tag) for topic, own in tagged for tag in own if _says_a_skill(tag))
    return {
        topic: tag
        for (topic, tag), count in reversed(uses.most_common())
        if count >= max(_FEWEST_TAGGED, _LEAST_TAG_SHARE * sizes[topic])
    }


def _says_a_skill(tag: str) -> bool:
    """Not an address, nor only a place in a book or course.

    >>> [_says_a_skill(tag) for tag in ("section_4.9_exercises", "https://example.org/limits", "Unit circle")]
    [False, False, True]
    """
    return "://" not in tag and not _PLACES.issuperset(re.findall(r"[^\W\d_]+", tag.lower()))


def _nearest_skills(wording: Wording, skills: list[str]) -> dict[int, str]:
    centres, titles = wording.centres, list(map(_as_title, skills))
    if not (skills and centres.has_meaning):
        return {}
    roots, nearest = [set(content_roots(title, "en")) for title in titles], {}
    used = {
        topic: set(content_roots(" ".join(own[:_CHOICES]), "en")) for topic, own in wording.phrases.items()
    }
    uses = Counter(name for own in used.values() for name in own)

    def weight(names: set[str]) -> float:
        """A word that many topics have, such as "stars" in "Variable stars", says little for any of them."""
        return sum(1 / max(uses[name], 1) for name in names)

    wholes = [weight(each) or 1 for each in roots]
    for topic, cosines in enumerate(centres.cosines(centres.embed(titles)), 1):
        shares = np.divide([weight(used[topic] & each) for each in roots], wholes)
        likeness = cosines + _WORDS_WEIGHT * shares
        if likeness.max() >= _LEAST_LIKENESS:
            nearest[topic] = skills[likeness.argmax()]
    return nearest


def _key(name: str) -> str:
    return name.casefold().removesuffix("s")


def _as_title(name: str) -> str:
    """A tag such as "2.1 linear_equations" or "Algebra > Linear equations" as words."""
    last = name.rpartition(" > ")[2]
    name = (
        _NUMBERING.sub("", last if last[:1].isupper() and _says_a_skill(last) else name)
        .replace("_", " ")
        .strip()
        or name
    )
    return name[0].upper() + name[1:] if name.split()[0].islower() else name
