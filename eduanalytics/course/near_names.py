"""Names that may be one name, misspelt or shortened. They are only ever asked about."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import combinations

_LEAST_LIKENESS, _SHORTEST_NICKNAME = 0.8, 3
# A word that more names share says too little about any of them.
_MOST_SHARING = 30


def near_names(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Pairs of `linkage.name_key`s that agree but for one word, which is alike, cut short or left out.

    >>> list(near_names(["jon smith", "john smith", "mary smith", "ash sam", "ash samuel", "ash lee sam"]))
    [('ash lee sam', 'ash sam'), ('ash sam', 'ash samuel'), ('john smith', 'jon smith')]
    """
    by_rest = defaultdict(list)
    for name in sorted(names):
        if len(words := name.split()) > 1 and not any(map(str.isdigit, name)):
            by_rest[name].append(("", name))
            for place, word in enumerate(words):
                by_rest[" ".join(words[:place] + words[place + 1 :])].append((word, name))
    for variants in (each for each in by_rest.values() if len(each) <= _MOST_SHARING):
        for (word, name), (other_word, other) in combinations(variants, 2):
            if name != other and _are_alike(*sorted((word, other_word), key=len)):
                yield name, other


def _are_alike(short: str, long: str) -> bool:
    if long.startswith(short):
        return not 0 < len(short) < _SHORTEST_NICKNAME
    matcher = SequenceMatcher(None, short, long)
    return matcher.quick_ratio() >= _LEAST_LIKENESS and matcher.ratio() >= _LEAST_LIKENESS
