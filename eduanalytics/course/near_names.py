"""Names that may be one name, misspelt or shortened. They are only ever asked about."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from difflib import SequenceMatcher
from itertools import combinations, permutations

_LEAST_LIKENESS, _SHORTEST_NICKNAME = 0.8, 3
# A word that more names share says too little about any of them.
_MOST_SHARING = 30
_MOST_WORDS = 6


def near_names(names: Collection[str]) -> Iterator[tuple[str, str]]:
    """Pairs of `linkage.name_key`s that agree but for a space, or a word that is alike, cut short or left out.

    >>> list(near_names(["jon smith", "john smith", "mary smith", "ash sam", "ash samuel", "ash lee sam"]))
    [('ash lee sam', 'ash sam'), ('ash sam', 'ash samuel'), ('john smith', 'jon smith')]
    """
    by_rest = defaultdict(list)
    for name in sorted(names):
        if len(words := name.split()) > 1 and not any(map(str.isdigit, name)):
            by_rest[name].append(("", name))
            for place, word in enumerate(words):
                by_rest[" ".join(words[:place] + words[place + 1 :])].append((word, name))
            yield from ((name, joined) for joined in _without_a_space(words) if joined in names)
    for variants in (each for each in by_rest.values() if len(each) <= _MOST_SHARING):
        for (word, name), (other_word, other) in combinations(variants, 2):
            if name != other and _are_alike(*sorted((word, other_word), key=len)):
                yield name, other


def _without_a_space(words: list[str]) -> Iterator[str]:
    for first, second in permutations(range(len(words)), 2) if len(words) <= _MOST_WORDS else ():
        rest = [word for place, word in enumerate(words) if place not in (first, second)]
        yield " ".join(sorted([words[first] + words[second], *rest]))


def _is_one_slip(word: str, other: str) -> bool:
    """One wrong letter, or two swapped, which is too much of a short word for it to be alike."""
    if len(word) != len(other):
        return False
    wrong = [pair for pair in zip(word, other, strict=True) if pair[0] != pair[1]]
    return len(wrong) == 1 or (len(wrong) == 2 and wrong[0] == wrong[1][::-1])


def _are_alike(short: str, long: str) -> bool:
    if long.startswith(short):
        return not 0 < len(short) < _SHORTEST_NICKNAME
    if len(short) >= _SHORTEST_NICKNAME and _is_one_slip(short, long):
        return True
    matcher = SequenceMatcher(None, short, long)
    return matcher.quick_ratio() >= _LEAST_LIKENESS and matcher.ratio() >= _LEAST_LIKENESS
