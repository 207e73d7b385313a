"""Text as it is compared when people type it."""

import unicodedata


def fold(text: str) -> str:
    """Without case or accents.

    >>> fold("Zoë Straße")
    'zoe strasse'
    """
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
