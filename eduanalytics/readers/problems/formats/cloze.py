"""Moodle's embedded answers, such as {1:SHORTANSWER:=basalt}."""

import re

from eduanalytics.readers.problems.formats.xml import is_positive
from eduanalytics.readers.problems.items import GAP, Item

FIELD = re.compile(r"\{\d*:([A-Z_]{2,20}):((?:\\.|[^\\{}]|\{[^{}]*+\})*+)\}", re.DOTALL)
_ALTERNATIVE = re.compile(r"\s*(=|%-?[\d.,]+%)?((?:\\.|[^\\#])*)", re.DOTALL)


def without_cloze(text: str) -> Item:
    """A text with a gap, and any choices, in place of each field.

    >>> without_cloze("Lava is {1:MC:=hot#Yes~cold} at {1:NM:=900:50} °C.")[:2]
    ('Lava is _____ (cold / hot) at _____ °C.', 'hot; 900 ± 50')
    """
    keys = []

    def gap(field: re.Match[str]) -> str:
        found = filter(None, map(_ALTERNATIVE.match, re.split(r"(?<!\\)~", field[2])))
        weights = {re.sub(r"\\([}#~/\"\\])", r"\1", one[2]).strip(): one[1] or "" for one in found}
        right = [word for word, weight in weights.items() if weight == "=" or is_positive(weight.strip("%"))]
        key = " or ".join(right or weights)
        keys.append(key.replace(":", " ± ") if field[1].startswith("N") else key)
        is_chosen = field[1].startswith(("MULTI", "MC", "MR"))
        return f"{GAP} ({' / '.join(sorted(filter(None, weights)))})" if is_chosen else GAP

    return Item(FIELD.sub(gap, text), "; ".join(keys))
