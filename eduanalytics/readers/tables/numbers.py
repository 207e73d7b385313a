"""Numbers as people and programs write them: 2.5, 2,5, −1, 1,250.00."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

_PLAIN = r"^[-+]?(\d{1,30}\.?\d*|\.\d+)([eE][-+]\d{1,2})?$"
_GROUPED_BY_COMMAS = r"^[-+]?[1-9]\d{0,2}(,\d{3})+\.\d+$"
_GROUPED_BY_POINTS = r"^[-+]?[1-9]\d{0,2}(\.\d{3})+,\d+$"


def parse_numbers(texts: Sequence[str] | np.ndarray) -> np.ndarray:
    """Each text's value, or NaN. A lone comma or point is the decimal mark.

    >>> parse_numbers(["2,5", "−1", "1,250.00", "'-0.25", "abs", "", "inf"]).tolist()
    [2.5, -1.0, 1250.0, -0.25, nan, nan, nan]
    """
    # Exports guard a leading minus sign against spreadsheets with an apostrophe.
    cells = pc.utf8_ltrim(pc.utf8_normalize(pa.array(texts, pa.large_string()), "NFKC"), "'")
    cells = pc.replace_substring_regex(cells, "^[−–]", "-")
    for pattern, grouping in ((_GROUPED_BY_COMMAS, ","), (_GROUPED_BY_POINTS, ".")):
        cells = pc.if_else(
            pc.match_substring_regex(cells, pattern), pc.replace_substring(cells, grouping, ""), cells
        )
    cells = pc.replace_substring(cells, ",", ".")
    numeric = pc.if_else(pc.match_substring_regex(cells, _PLAIN), cells, None)
    return pc.cast(numeric, pa.float64()).to_numpy(zero_copy_only=False)
