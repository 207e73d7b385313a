"""Texts that say the same thing, gathered in time and memory that grow with their number."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

from eduanalytics.answers.matching.statements import Statement, are_opposed, read_statement, say_the_same
from eduanalytics.answers.matching.tokeniser import Vocabulary
from eduanalytics.conventions import checked
from eduanalytics.text.blocks import has_gap
from eduanalytics.text.language import choose_language
from eduanalytics.text.progress import Progress, reported, unwatched

# These bound the work for one text, whatever the size of the class.
_INDEXED_TERMS = 16
_LEADERS_PER_TERM = 16
_CANDIDATES = 12
_WORDINGS = 40


@dataclass
class _Group:
    wordings: list[Statement] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)


class Grouping:
    """Statements in groups. Each belongs with its group's leader, and is opposed to no other member.

    The commonest and most typical statements go first, and so become leaders. A statement is compared only
    with a few leaders that have its decisive terms and share its rarest words: never with all the others.
    """

    def __init__(
        self,
        statements: Sequence[Statement],
        belong: Callable[[Statement, Statement], bool] = say_the_same,
        progress: Progress = unwatched,
    ) -> None:
        self._belong = belong
        self._groups: list[_Group] = []
        self._numbers: dict[Statement, int] = {}
        self._leaders: dict[tuple[str, ...], dict[str, list[int]]] = defaultdict(dict)
        positions = defaultdict(list)
        for position, statement in enumerate(statements):
            positions[statement].append(position)
        self._uses = Counter(chain.from_iterable(statement.terms for statement in statements))
        order = sorted(positions, key=lambda own: (-len(positions[own]), -self._typicality(own)))
        for statement in reported(order, progress, "Finding who said the same"):
            number = self.find(statement)
            self._numbers[statement] = number = self._open(statement) if number is None else number
            self._groups[number].wordings.append(statement)
            self._groups[number].positions += positions[statement]

    @property
    def groups(self) -> list[list[int]]:
        """For each group, the positions of its statements, with the leader's first."""
        return [group.positions for group in self._groups]

    def find(self, statement: Statement) -> int | None:
        """The number of the group that a statement is in or would join."""
        if statement in self._numbers:
            return self._numbers[statement]
        by_term = self._leaders.get(statement.decisive, {})
        votes: Counter[int] = Counter()
        for term in self._rarest(statement):
            leaders = by_term.get(term, [])
            if len(leaders) > 2 * _LEADERS_PER_TERM:
                # The first are the commonest, and the latest are about as typical as this statement.
                leaders = leaders[:_LEADERS_PER_TERM] + leaders[-_LEADERS_PER_TERM:]
            votes.update(leaders)
        for number, _ in votes.most_common(_CANDIDATES):
            wordings = self._groups[number].wordings
            if (
                len(wordings) < _WORDINGS
                and self._belong(statement, wordings[0])
                and not any(are_opposed(statement, member) for member in wordings)
            ):
                return number
        return None

    def _open(self, leader: Statement) -> int:
        by_term = self._leaders[leader.decisive]
        for term in self._rarest(leader):
            by_term.setdefault(term, []).append(len(self._groups))
        self._groups.append(_Group())
        return len(self._groups) - 1

    def _rarest(self, statement: Statement) -> list[str]:
        shared = (term for term in statement.terms if self._uses[term] > 1)
        return sorted(shared, key=self._uses.__getitem__)[:_INDEXED_TERMS] or [statement.terms[0]]

    def _typicality(self, statement: Statement) -> float:
        return sum(map(self._uses.__getitem__, statement.terms)) / len(statement.terms)


@checked
def group_similar(texts: Iterable[str], *, language: str | None = None) -> list[list[int]]:
    """The positions of texts that say the same thing, the largest group first.

    Each text is in exactly one group, and the one to grade first is in front. Texts that differ in a
    negation, number, sign, unit, order, operator or one swapped word are never in the same group. One that
    lacks a part, marked as in "[image]", stays alone.

    >>> group_similar(["The slab sinks.", "The slab does not sink.", "slabs are sinking", "The slab rises."])
    [[0, 2], [1], [3]]
    """
    texts = list(texts)
    vocabulary = Vocabulary(texts, choose_language(texts, language))
    statements = {text: read_statement(text, vocabulary) for text in dict.fromkeys(texts)}
    whole = [position for position, text in enumerate(texts) if not has_gap(text)]
    found = Grouping([statements[texts[position]] for position in whole]).groups
    groups = [[whole[member] for member in members] for members in found]
    groups += [[position] for position, text in enumerate(texts) if has_gap(text)]
    return sorted(groups, key=lambda members: (-len(members), members[0]))
