"""Place names in sentences: from a short list, from their form ("Mount X", "X Trench") or the instructor's."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from importlib.resources import files

import numpy as np

from eduanalytics.text.stop_words import STOP_WORDS

_CAPITALISED = r"(?:Mt\. )?(?:St\. )?[A-ZÀ-Þ][\w-]{0,40}"
# A run of capitalised words, which may hold "of" as in "Gulf of Mexico".
_NAME = re.compile(rf"\b{_CAPITALISED}(?: (?:of )?{_CAPITALISED}){{0,7}}")
_FIRST_WORDS = {"mount", "mt.", "lake", "cape", "loch", "gulf", "bay", "sea", "strait", "isle", "river"}
_LAST_WORDS = {
    *("fault", "trench", "ridge", "rise", "rift", "plate", "basin", "plateau", "range", "mountains", "peak"),
    *("valley", "canyon", "desert", "glacier", "volcano", "crater", "island", "islands", "peninsula"),
    *("ocean", "sea", "bay", "gulf", "strait", "river", "lake", "falls", "reef", "platte", "rücken", "meer"),
}
_OPENERS = STOP_WORDS["en"] | STOP_WORDS["de"]
_LONGEST_NAME = 4


class Gazetteer:
    """Finds places. `names` adds to the built-in list, and repeats a name once for each place that bears it.

    >>> Gazetteer(["Parkfield"]).find("The San Andreas Fault passes Parkfield in California.")
    ['San Andreas Fault', 'Parkfield', 'California']
    """

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._own = Counter(name.casefold() for name in names)

    @cached_property
    def _bearers(self) -> Counter[str]:
        return self._own | _built_in()

    def find(self, text: str) -> list[str]:
        """The places that a sentence names, as it spells them."""
        if text.isupper():
            return self._listed(re.findall(r"[\w-]+", text))
        places = []
        for name in _NAME.findall(text):
            parts = name.split()
            if parts[0].lower() in _OPENERS and name.casefold() not in self._bearers:
                del parts[0]
            if len(parts) > 1 and (parts[0].lower() in _FIRST_WORDS or parts[-1].lower() in _LAST_WORDS):
                places.append(" ".join(parts))
            else:
                places += self._listed(parts)
        return places

    def scores(self, places: Sequence[Sequence[str]]) -> np.ndarray:
        """TF-IDF of each sentence's places, from 0 towards 1. One place found nowhere else scores 1/2.

        A place counts less the more sentences name it and the more places share its name. The scale is
        fixed, since dividing by the largest would give full marks to a biology text's one "Europe".
        """
        document_frequency = Counter(place for named in places for place in set(named))
        idf = {
            place: np.log1p(len(places) / sentences)
            / np.log1p(len(places))
            / max(self._bearers[place.casefold()], 1)
            for place, sentences in document_frequency.items()
        }
        totals = np.array([sum(idf[place] for place in named) for named in places], dtype=float)
        return totals / (1 + totals)

    def _listed(self, parts: list[str]) -> list[str]:
        places, start = [], 0
        while start < len(parts):
            ends = range(min(start + _LONGEST_NAME, len(parts)), start, -1)
            end = next((end for end in ends if " ".join(parts[start:end]).casefold() in self._bearers), None)
            if end:
                places.append(" ".join(parts[start:end]))
            start = end or start + 1
        return places


@cache
def _built_in() -> Counter[str]:
    """Each line of the list gives how many places are taken to bear each of its names, and then the names."""
    lines = files(__package__).joinpath("places.txt").read_text("utf-8").casefold().splitlines()
    groups = (line.split(": ") for line in lines)
    return Counter({name: int(bearers) for bearers, names in groups for name in names.split("; ")})
