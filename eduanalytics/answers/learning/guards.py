"""The guards against opposites, for learnt suggestions: a kernel finds a sentence very like its own negation."""

from collections.abc import Sequence

import numpy as np

from eduanalytics.answers.matching.lexicon import NEGATING, QUALIFIERS
from eduanalytics.answers.matching.statements import (
    Statement,
    are_opposed,
    have_antonyms,
    overlap,
    read_statement,
)
from eduanalytics.answers.matching.tokeniser import Vocabulary
from eduanalytics.text.blocks import has_gap
from eduanalytics.text.language import choose_language

# Between twins any opposed word is the point, and so is one swap between lookalikes.
_TWIN, _LOOKALIKE = 0.75, 0.4
_SWAP = 2


class Guards:
    """One class's answers, by position.

    Attributes:
        wordings: A number for each answer, which identical ones share. Two "[image]" are different pictures.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts, self._vocabulary = texts, Vocabulary(texts, choose_language(texts, None))
        self._statements: dict[int, Statement] = {}
        first: dict[str, int] = {}
        self.wordings = np.array(
            [
                position if has_gap(text) else first.setdefault(_plain(text), position)
                for position, text in enumerate(texts)
            ],
            int,
        )

    def can_judge(self, position: int) -> bool:
        """Whether an answer is whole, and in a language whose negations are known."""
        statement = self._statement(position)
        return not (has_gap(self._texts[position]) or statement.is_foreign)

    def hold_back(self, position: int, supporters: Sequence[int], *, earns: bool) -> bool:
        """Whether an answer may say the opposite of the graded ones that its suggestion rests on.

        It may if it is the opposed twin of the closest, unless it only swaps in words that the others have.
        One that `earns` points also may if it has a negation or an antonym against each of them.
        """
        own = self._statement(position)
        others = [self._statement(other) for other in supporters if self.can_judge(other)]
        if not others:
            return True
        # Those with its own negations, numbers and labels show that the grader takes these.
        others = [other for other in others if other.decisive == own.decisive and own.decisive] or others
        closest = max(others, key=lambda other: overlap(own, other))
        closeness = overlap(own, closest)
        if closeness >= _TWIN or (closeness >= _LOOKALIKE and len(own.bag ^ closest.bag) <= _SWAP):
            return are_opposed(own, closest) and not _is_rewording(own, closest, others)
        return earns and closeness >= _LOOKALIKE and all(_reverses(own, other) for other in others)

    def _statement(self, position: int) -> Statement:
        first = self.wordings[position]
        if first not in self._statements:
            self._statements[first] = read_statement(self._texts[first], self._vocabulary)
        return self._statements[first]


def _plain(text: str) -> str:
    """Without what never matters: spacing, a closing full stop and an opening capital. "mW" is not "MW"."""
    text = " ".join(text.split()).removesuffix(".")
    return (
        text[0].lower() + text[1:] if text[1:3].isalpha() and text[1:3].islower() and len(text) > 2 else text
    )


def _reverses(one: Statement, other: Statement) -> bool:
    negated_once = NEGATING.isdisjoint(one.decisive) != NEGATING.isdisjoint(other.decisive)
    return negated_once or have_antonyms(one.bag - other.bag, other.bag - one.bag)


def _is_rewording(own: Statement, twin: Statement, others: list[Statement]) -> bool:
    """Whether it differs from its twin only by plain words, which got the same points in other answers."""
    mine, theirs = own.bag - twin.bag, twin.bag - own.bag
    without = [
        Statement(tuple(term for term in one.terms if term not in mine | theirs), one.decisive)
        for one in (own, twin)
    ]
    return (
        bool(mine)
        and all(any(term in other.bag for other in others) for term in mine)
        and QUALIFIERS.isdisjoint(mine | theirs)
        and not (have_antonyms(mine, theirs) or are_opposed(*without))
    )
