"""Which sentences serve each learning goal, and which goals no reading covers."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice

import numpy as np
from scipy.sparse import csc_array, csr_array

from eduanalytics.summaries.layout import Layout
from eduanalytics.summaries.selection.context import Context
from eduanalytics.text.initials import Spellings
from eduanalytics.text.terms import TermIndex
from eduanalytics.text.vectors import present, summed_by
from eduanalytics.text.words import content_roots, content_words, root

# What a goal asks the student to do, or says of any subject, rather than what it is about.
_TASK_WORDS = {
    "en": """student students learner able understand understanding know learn describe explain identify list name
    define discuss compare contrast distinguish differentiate summarize summarise outline state recall recognize
    recognise analyze analyse evaluate interpret apply demonstrate illustrate determine calculate estimate predict
    relate classify characterize characterise specify give provide use using show trace read appreciate examine
    study help tell
    main major basic key important importance significance general various different difference several
    role concept idea type kind way example term characteristic feature including include involved briefly
    one two three four five six seven label group note mention detail relationship consequence implication
    structure function anatomy location process factor effect related associated underlying respect well""",
    "de": """schüler schülerinnen studierende studierenden lernende lernenden verstehen kennen wissen beschreiben
    erklären erläutern nennen benennen definieren diskutieren vergleichen unterscheiden zusammenfassen darstellen
    erkennen analysieren bewerten beurteilen interpretieren anwenden bestimmen berechnen einordnen begründen
    wichtig wichtigsten grundlegend verschieden unterschied bedeutung rolle begriff art arten beispiel zwei drei""",
}
COVERED_FROM = 0.5
_THIN_BELOW = 0.56
_WORDS_WEIGHT, _MISSING_WEIGHT = 0.3, 0.05
# A passage's cosine, with its words' part, is this much above the score.
_MEANING_OFFSET = 0.225
_INTRODUCED_WORTH, _NEAR_PASSAGE = 0.2, 0.1
# A word counts as half familiar once this many sentences use it.
_FAMILIAR_AT = 3
_MOST_SENTENCES, _MOST_REREAD = 5, 5
_NEARLY_BEST = 0.7


@dataclass(frozen=True)
class Goal:
    """A goal and how the readings meet it.

    Attributes:
        score: From 0 to 1, how well the best paragraph teaches it.
        sentences: The positions of the sentences that serve it, best first. Empty if it is not covered.
        missing: The goal's words that appear in no reading.
    """

    text: str
    score: float
    sentences: tuple[int, ...]
    missing: tuple[str, ...]

    @property
    def covered(self) -> bool:
        return bool(self.sentences)

    @property
    def is_thin(self) -> bool:
        """Whether it is covered only narrowly."""
        return self.covered and self.score < _THIN_BELOW


@dataclass(frozen=True, eq=False)
class Passages:
    """Which sentences, paragraphs and sections hold each root. The last two count their headings' too."""

    terms: TermIndex
    layout: Layout

    @cached_property
    def sentences(self) -> csc_array:
        return present(self.terms.content).tocsc()

    @cached_property
    def paragraphs(self) -> csc_array:
        return present(summed_by(self.layout.paragraph, self.headed)).tocsc()

    @cached_property
    def sections(self) -> csc_array:
        return present(summed_by(self.layout.section, self.headed)).tocsc()

    @cached_property
    def headed(self) -> csr_array:
        """Sentences x roots, with those of their headings."""
        headings = self.terms.count_roots([" ".join(path) for path in self.layout.headings])
        return self.terms.content + headings[self.layout.section]

    @cached_property
    def introduced(self) -> csc_array:
        """Paragraphs x roots: those that it sets in bold, or that its own heading has."""
        named = (" ".join([*p.bold_terms, *p.headings[-1:]]) for p in self.layout.paragraphs)
        return present(self.terms.count_roots(named)).tocsc()

    @cached_property
    def spellings(self) -> Spellings:
        headings = (" ".join(path) for path in self.layout.headings)
        return Spellings([*(paragraph.text for paragraph in self.layout.paragraphs), *headings])

    def relevance(self, text: str) -> np.ndarray:
        """From 0 to 1 for each sentence: the share of the text's subject words, by IDF, that it holds,
        averaged with its paragraph's share and its section's."""
        known, shares = self.shares(text)
        return (
            self.sentences[:, known] @ shares
            + (self.paragraphs[:, known] @ shares)[self.layout.paragraph]
            + (self.sections[:, known] @ shares)[self.layout.section]
        ) / 3

    def subject(self, text: str) -> dict[str, str]:
        """The text's `subject_words`, with its initials as the readings write them."""
        return subject_words(self.spellings.respelled(text), self.terms.language)

    def shares(self, text: str) -> tuple[list[int], np.ndarray]:
        """The columns of the subject words that the readings have, and their shares of all the words' IDF."""
        subject = self.subject(text)
        known = [self.terms.columns[name] for name in subject if name in self.terms.columns]
        return known, self.terms.idf[known] / (self.terms.idf_of(subject).sum() or 1)


def subject_words(goal: str, language: str) -> dict[str, str]:
    """The roots that say what a goal is about, each with its word.

    >>> subject_words("Describe the three main types of plate boundaries", "en")
    {'plate': 'plate', 'boundari': 'boundaries'}
    """
    every = {root(word, language): word for word in content_words(goal, language)}
    return {name: word for name, word in every.items() if name not in _task_roots(language)} or every


def match_goal(text: str, passages: Passages, context: Context, cosines: np.ndarray | None = None) -> Goal:
    """A goal with its sentences. It is covered if one paragraph's score reaches COVERED_FROM.

    `cosines` are the goal's with each paragraph. Without them it is matched on words alone.
    """
    terms, paragraph_of = passages.terms, passages.layout.paragraph
    known, shares = passages.shares(text)
    holders, held = passages.sentences[:, known], passages.paragraphs[:, known] @ shares
    if cosines is None:
        mentions = np.diff(holders.indptr)
        scores = (held + shares @ (mentions / (mentions + _FAMILIAR_AT))) / 2
    else:
        scores = (
            cosines[: len(held)]
            + _WORDS_WEIGHT * held
            - _MISSING_WEIGHT * (1 - shares.sum())
            - _MEANING_OFFSET
        )
        # A goal of a word or two is never very like a whole paragraph, even the one that defines it.
        scores += _INTRODUCED_WORTH * ((passages.introduced[:, known] @ shares)[: len(held)] > 0.99)
    # "You will learn how the Sun stays in equilibrium" has a goal's words, and does not teach it.
    has_words = holders @ shares > 0
    for paragraph in list(islice(_descending(scores * (scores >= COVERED_FROM)), _MOST_REREAD)):
        rows = range(*np.searchsorted(paragraph_of, [paragraph, paragraph + 1]))
        if talk := [at for at in rows if has_words[at] and context.is_course_talk(at)]:
            taught = (passages.headed[[at for at in rows if at not in talk]].sum(axis=0)[known] > 0) @ shares
            scores[paragraph] -= (held[paragraph] - taught) * (0.5 if cosines is None else _WORDS_WEIGHT)
    scores = scores[paragraph_of]
    # Questions and instructions teach nothing, be they the reading's own list of the same goals.
    top = next((scores[at] for at in _descending(scores) if context.is_quotable(at)), 0)
    score, best = float(np.clip(top, 0, 1)), []
    if score >= COVERED_FROM:
        is_open = np.full(len(scores), True) if cosines is None else scores >= top - _NEAR_PASSAGE
        # A sentence with none of the goal's words serves it only where no other has them.
        relevance = (passages.relevance(text) + 1e-6) * is_open
        best = _serving(relevance * has_words, context) or _serving(relevance, context)
    missing = [word for name, word in passages.subject(text).items() if name not in terms.columns]
    return Goal(text, score, tuple(best), tuple(missing))


def _serving(relevance: np.ndarray, context: Context) -> list[int]:
    """The most relevant sentences that can be quoted, with those that stand alone first."""
    found: list[int] = []
    alone: list[int] = []
    for at in filter(context.is_quotable, _descending(relevance)):
        if len(alone) == _MOST_SENTENCES or (found and relevance[at] < _NEARLY_BEST * relevance[found[0]]):
            break
        found.append(at)
        alone += [at] * context.stands_alone(at)
    return list(dict.fromkeys(alone + found))[:_MOST_SENTENCES]


def _descending(values: np.ndarray) -> Iterator[int]:
    """The positions of the values above 0, the highest first. The lower are sorted only if asked for."""
    is_high = values > _NEARLY_BEST * values.max()
    for band in (is_high, ~is_high):
        positions = np.flatnonzero(band & (values > 0))
        yield from positions[np.argsort(-values[positions], kind="stable")].tolist()


@cache
def _task_roots(language: str) -> frozenset[str]:
    return frozenset(content_roots(_TASK_WORDS[language], language))
