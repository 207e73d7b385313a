"""Whether two statements say the same, and the guards that keep opposites apart.

Similarity alone cannot do it: "A is faster than B" shares every word with its reverse.
"""

from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import combinations

from eduanalytics.answers.matching.lexicon import QUALIFIERS, antonyms
from eduanalytics.answers.matching.tokeniser import Vocabulary
from eduanalytics.answers.segmenting.pieces import Segment
from eduanalytics.text.stop_words import STOP_WORDS

_FUNCTION_WORDS = STOP_WORDS["en"] | STOP_WORDS["de"] - {"war", "man", "mag"}
_FUNCTION_WORD_WEIGHT = 0.3

# A short statement may only add a little to another. Long ones may also be reworded, because so many
# shared terms are no accident, and one of them is a small part of the claim.
_ADDITION_OVERLAP = 0.75
_REWORDING_OVERLAP = 0.65
_REWORDING_TERMS = 18
# However long two statements are, so many more terms in one can be a further point.
_FURTHER_POINT = 10
# With no more differences than this, each one is the point of the statement.
_FEW_DIFFERENCES = 3
_CLAUSE_TERMS = 6


@dataclass(frozen=True)
class Statement:
    """A text reduced to what it claims. Statements are equal if their texts differ only in form.

    Attributes:
        terms: In order. A repeat is numbered, as in "wave", "wave 2", so that sets of terms keep counts.
        decisive: Its negations, numbers, units, labels and symbols, in order.
        is_foreign: Whether it is in a language that the guards do not know, which makes every term decisive.
    """

    terms: tuple[str, ...]
    decisive: tuple[str, ...]
    is_foreign: bool = False

    @cached_property
    def bag(self) -> frozenset[str]:
        return frozenset(self.terms)

    @cached_property
    def weight(self) -> float:
        return _weight(self.bag)


def read_statement(text: str, vocabulary: Vocabulary) -> Statement:
    """What a text claims. One without terms, such as "A" or "-", is only itself."""
    terms = vocabulary.terms(text)
    if not terms:
        return Statement((text.strip().lower(),), (text.strip().lower(),))
    seen: dict[str, int] = {}
    numbered = []
    for term in terms:
        count = seen[term.form] = seen.get(term.form, 0) + 1
        numbered.append(term.form if count == 1 else f"{term.form} {count}")
    return Statement(
        tuple(numbered), tuple(term.form for term in terms if term.decisive), terms[0].is_foreign
    )


def overlap(one: Statement, other: Statement) -> float:
    """Shared terms as a share of all their terms (Jaccard), with function words counting for little."""
    shared = _weight(one.bag & other.bag)
    return shared / (one.weight + other.weight - shared)


def say_the_same(one: Statement, other: Statement) -> bool:
    """Whether one statement adds a little to the other, or is a long and close rewording of it."""
    mine, theirs = one.bag - other.bag, other.bag - one.bag
    if abs(_weight(mine) - _weight(theirs)) >= _FURTHER_POINT:
        return False
    if (
        min(len(one.terms), len(other.terms)) >= _REWORDING_TERMS
        and len(mine | theirs) > 2 * _FEW_DIFFERENCES
    ):
        return overlap(one, other) >= _REWORDING_OVERLAP
    return (
        not (mine and theirs)
        and overlap(one, other) >= _ADDITION_OVERLAP
        and QUALIFIERS.isdisjoint(mine | theirs)
        and _shared(one, other) == _shared(other, one)
    )


def are_opposed(one: Statement, other: Statement) -> bool:
    """Whether two statements may contradict each other, however alike they look.

    They may if they differ in a negation, number, sign, unit, label or operator; if one has an antonym of
    the other's word; if two terms trade places; or if they are alike but for one swapped or qualifying word.
    """
    if one.decisive != other.decisive:
        return True
    mine, theirs = one.bag - other.bag, other.bag - one.bag
    if mine and theirs and have_antonyms(mine, theirs):
        return True
    order, other_order = _shared(one, other), _shared(other, one)
    if len(mine) + len(theirs) <= _FEW_DIFFERENCES:
        return bool(mine and theirs) or order != other_order or not QUALIFIERS.isdisjoint(mine | theirs)
    return order != other_order and _trade_places(order, other_order)


def have_antonyms(mine: frozenset[str], theirs: frozenset[str]) -> bool:
    """Whether a term of one set is the opposite of a term of the other."""
    my_words, their_words = ({term.partition(" ")[0] for term in terms} for terms in (mine, theirs))
    return any(not antonyms(word).isdisjoint(their_words) for word in my_words) or any(
        not antonyms(word).isdisjoint(my_words) for word in their_words
    )


def differing_words(text: str, other: str, vocabulary: Vocabulary) -> list[Segment]:
    """Where `text` has terms that `other` lacks, or has in another order.

    >>> text, other = "The cold slab sinks.", "A slab is sinking"
    >>> [text[start:end] for start, end in differing_words(text, other, Vocabulary([text, other], "en"))]
    ['cold']
    """
    terms = vocabulary.terms(text)
    matcher = SequenceMatcher(
        None, [term.form for term in terms], [term.form for term in vocabulary.terms(other)]
    )
    return [
        Segment(term.start, term.end)
        for change, first, last, _, _ in matcher.get_opcodes()
        if change != "equal"
        for term in terms[first:last]
    ]


def _weight(terms: frozenset[str]) -> float:
    return len(terms) - (1 - _FUNCTION_WORD_WEIGHT) * len(terms & _FUNCTION_WORDS)


def _shared(one: Statement, other: Statement) -> list[str]:
    return [term for term in one.terms if term in other.bag]


def _trade_places(order: list[str], other_order: list[str]) -> bool:
    """Whether, within a clause, two terms stand on opposite sides of a third: "A eats B", "B eats A"."""
    place = {term: position for position, term in enumerate(other_order)}
    places = [place[term] for term in order if " " not in term and term not in _FUNCTION_WORDS]
    return any(
        first > middle > last >= first - _CLAUSE_TERMS
        for position, first in enumerate(places)
        for middle, last in combinations(places[position + 1 : position + _CLAUSE_TERMS], 2)
    )
