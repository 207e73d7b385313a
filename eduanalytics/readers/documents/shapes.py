"""How a line's own text shows that it is a list item, a heading or the end of a sentence."""

import re

SENTENCE_END = re.compile(r"[.!?][\"'”’“»«)\]]{0,3}\s*\Z")
BULLET = re.compile(r"\s*(?:[•◦▪■●○‣·\uf0a7\uf0b7]\s*|(?:[-*+–]|\(?\d{1,2}[.)]|\(?[a-z]\))\s+)")

_LONGEST_HEADING = 16


def looks_like_heading(text: str, most_words: int = _LONGEST_HEADING) -> bool:
    """Whether a line is short and does not end as a sentence or a clause does."""
    short = 0 < len(text.split(maxsplit=most_words)) <= most_words
    return short and not text.lstrip()[0].islower() and not text.rstrip("\"'”’) ").endswith(tuple(".,;!"))
