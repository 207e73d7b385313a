"""Which sentences serve each learning goal, and which goals no reading covers."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.sparse import csc_array

from eduanalytics.summaries.layout import Layout
from eduanalytics.text.terms import TermIndex
from eduanalytics.text.vectors import present, summed_by
from eduanalytics.text.words import content_roots, content_words, root

# What a goal asks the student to do, or says of any subject, rather than what it is about.
_TASK_WORDS = {
    "en": """student students learner able understand understanding know learn describe explain identify list name
    define discuss compare contrast distinguish differentiate summarize summarise outline state recall recognize
    recognise analyze analyse evaluate interpret apply demonstrate illustrate determine calculate estimate predict
    relate classify characterize characterise specify give provide use using show trace read appreciate examine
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
_MOST_SENTENCES = 5
_NEARLY_BEST = 0.7


@dataclass(frozen=True)
class Goal:
    """A goal and how the readings meet it.

    Attributes:
        score: From 0 to 1, the mean of its best sentence's relevance and its familiarity.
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


@dataclass(frozen=True, eq=False)
class Passages:
    """Which sentences, paragraphs and sections hold each root. The last two count their headings' too."""

    terms: TermIndex
    layout: Layout
    sentences: csc_array
    paragraphs: csc_array
    sections: csc_array

    @classmethod
    def of(cls, layout: Layout, terms: TermIndex) -> "Passages":
        headings = terms.count_roots([" ".join(path) for path in layout.headings])
        headed = terms.content + headings[layout.section]
        paragraphs, sections = (summed_by(groups, headed) for groups in (layout.paragraph, layout.section))
        return cls(terms, layout, *(present(held).tocsc() for held in (terms.content, paragraphs, sections)))

    def relevance(self, text: str) -> np.ndarray:
        """From 0 to 1 for each sentence: the share of the text's subject words, by IDF, that it holds,
        averaged with its paragraph's share and its section's."""
        known, shares = self.shares(text)
        return (
            self.sentences[:, known] @ shares
            + (self.paragraphs[:, known] @ shares)[self.layout.paragraph]
            + (self.sections[:, known] @ shares)[self.layout.section]
        ) / 3

    def shares(self, text: str) -> tuple[list[int], np.ndarray]:
        """The columns of the subject words that the readings have, and their shares of all the words' IDF."""
        subject = subject_words(text, self.terms.language)
        known = [self.terms.columns[name] for name in subject if name in self.terms.columns]
        return known, self.terms.idf[known] / (self.terms.idf_of(subject).sum() or 1)


def subject_words(goal: str, language: str) -> dict[str, str]:
    """The roots that say what a goal is about, each with its word.

    >>> subject_words("Describe the three main types of plate boundaries", "en")
    {'plate': 'plate', 'boundari': 'boundaries'}
    """
    every = {root(word, language): word for word in content_words(goal, language)}
    return {name: word for name, word in every.items() if name not in _task_roots(language)} or every


def match_goal(text: str, passages: Passages, stands_alone: np.ndarray) -> Goal:
    """A goal with its sentences. It is covered if its score reaches COVERED_FROM."""
    terms, relevance = passages.terms, passages.relevance(text)
    known, shares = passages.shares(text)
    holders = passages.sentences[:, known]
    # Familiarity is the share of the subject that the readings use at all. One mention counts half.
    mentions = np.diff(holders.indptr)
    score = float(relevance.max() + shares @ (mentions / (mentions + 1))) / 2
    # A sentence with none of the goal's words serves it only where just a heading has them.
    if holders.nnz:
        relevance *= holders @ shares > 0
    near = np.flatnonzero((relevance >= _NEARLY_BEST * relevance.max()) & (score >= COVERED_FROM))
    best = near[np.lexsort((-relevance[near], ~stands_alone[near]))][:_MOST_SENTENCES]
    missing = [
        word for name, word in subject_words(text, terms.language).items() if name not in terms.columns
    ]
    return Goal(text, score, tuple(best.tolist()), tuple(missing))


@cache
def _task_roots(language: str) -> frozenset[str]:
    return frozenset(content_roots(_TASK_WORDS[language], language))
