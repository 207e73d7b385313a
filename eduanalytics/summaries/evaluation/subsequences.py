"""Weighted longest common subsequences. Compiled, since every word of one text meets every word of the other."""

from collections.abc import Iterator

import numpy as np

from eduanalytics.compiling import compiled


def union_matches(ours: list[list[str]], theirs: list[list[str]], power: float) -> Iterator[list[bool]]:
    """For each of their sentences, which words lie on its best subsequence with any of ours."""
    numbers: dict[str, int] = {}
    tokens = np.array(
        [numbers.setdefault(token, len(numbers)) for line in ours for token in line], dtype=np.int64
    )
    bounds = np.cumsum([0, *map(len, ours)])
    for sentence in theirs:
        reference = np.array([numbers.get(token, -1) for token in sentence], dtype=np.int64)
        steps = np.diff(np.arange(len(sentence) + 2) ** float(power))
        yield _union(tokens, bounds, reference, steps).tolist()


@compiled()
def _union(tokens: np.ndarray, bounds: np.ndarray, reference: np.ndarray, steps: np.ndarray) -> np.ndarray:
    """`steps[k]` is what a match adds to a run of k."""
    longest = 0
    for number in range(len(bounds) - 1):
        longest = max(longest, bounds[number + 1] - bounds[number])
    matched = np.zeros(len(reference), dtype=np.bool_)
    table = np.zeros((longest + 1, len(reference) + 1))
    runs = np.zeros((longest + 1, len(reference) + 1), dtype=np.int32)
    for number in range(len(bounds) - 1):
        sentence = tokens[bounds[number] : bounds[number + 1]]
        for i in range(len(sentence)):
            for j in range(len(reference)):
                if sentence[i] == reference[j]:
                    table[i + 1, j + 1] = table[i, j] + steps[runs[i, j]]
                    runs[i + 1, j + 1] = runs[i, j] + 1
                else:
                    table[i + 1, j + 1] = max(table[i, j + 1], table[i + 1, j])
                    runs[i + 1, j + 1] = 0
        i, j = len(sentence), len(reference)
        while i and j:
            if runs[i, j]:
                i, j = i - 1, j - 1
                matched[j] = True
            elif table[i, j] == table[i, j - 1]:
                j -= 1
            else:
                i -= 1
    return matched
