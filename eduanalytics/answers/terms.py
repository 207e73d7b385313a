"""A text as the terms that carry its meaning, so that two texts can be compared term by term."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from simplemma import is_known

from eduanalytics.answers.lexicon import DECISIVE, FILLERS, SAME_AS
from eduanalytics.text.stop_words import NEGATIONS
from eduanalytics.text.words import WORD, lemma, words

_TOKEN = re.compile(
    rf"""(?P<number>(?:(?<![\w)])[-−–](?=[.\d]))?(?:\d+(?:[.,:]\d+)*|(?<![\w.])\.\d+))
    |(?P<word>{WORD.pattern})
    |(?P<symbol>(?<![\w)])[-−–](?=[\w(])|(?<=\d)[-–!]|(?<=\b\w)-(?=\w\b)|(?<=\b\w\ )[-–](?=\ )|(?<=\w)-(?=[\s.,]|$)
        |!(?=[=\w(])|['′](?=['′]?\()|[^\w\s.,;:!?'"‘’“”„«»…´`\-–—•\u200b\ufe0f])""",
    re.VERBOSE,
)
_LIST_MARKER = re.compile(r"\s*(?:[-–*] +|\(?\d[.)] +|-(?=[^\W\d_]{3}))(?=[^\W\d_])")
_OPERATOR = re.compile(r"[-+*/^=<>!&|] ?[(\d]|\) ?[-+*/^=<>&|]")
_UNIT_LETTERS = 4
_SHORTEST_MISSPELLING, _LONGEST_MISSPELLING = 4, 30
# Where this many students write a word, and few write its near twin, the twin is a slip.
_ESTABLISHED = 3


class Term(NamedTuple):
    """A word's dictionary form, a number or a symbol. Adding or dropping a decisive one changes the claim."""

    form: str
    decisive: bool
    start: int
    end: int


class Vocabulary:
    """One class's words, which tell a misspelling from a different word.

    >>> vocabulary = Vocabulary(["The plates sink.", "A plate dosen't sink 3 km", "It doesn't"], "en")
    >>> [term.form for term in vocabulary.terms("A plate dosen't sink 3 km")]
    ['plate', 'not', 'sink', '3', 'km']
    """

    def __init__(self, texts: Iterable[str], language: str) -> None:
        self.language = language
        self._users = Counter(word for text in texts for word in set(words(text)))
        self._by_shortening: dict[str, list[str]] = defaultdict(list)
        for word in filter(_may_be_misspelt, self._users):
            if self._users[word] >= _ESTABLISHED or self._is_word(word):
                for shortened in _shortenings(word):
                    self._by_shortening[shortened].append(word)
        self._forms: dict[str, tuple[str, bool]] = {}

    def terms(self, text: str) -> list[Term]:
        """The text's terms, without articles, forms of "to be", punctuation and a leading bullet."""
        marker = _LIST_MARKER.match(text)
        is_formula = "(" in text and _OPERATOR.search(text)
        found: list[Term] = []
        after_number = False
        for match in _TOKEN.finditer(text, marker.end() if marker else 0):
            token = match[0]
            if match.lastgroup != "word":
                is_aside = token in "()" and not is_formula
                form, decisive = "" if is_aside else token.replace("−", "-").replace("–", "-"), True
            elif token == "A" and found:
                form, decisive = "a", True
            else:
                form, decisive = self._forms.get(token) or self._forms.setdefault(
                    token, self._word_form(token)
                )
                if after_number and form:
                    # A unit's case matters: mW and MW, Mb and MB.
                    form, decisive = (
                        token if len(token) <= _UNIT_LETTERS and not token.islower() else form,
                        True,
                    )
            if form:
                found.append(Term(form, decisive, *match.span()))
            after_number = match.lastgroup == "number"
        return found

    def _word_form(self, token: str) -> tuple[str, bool]:
        word = self._corrected(unicodedata.normalize("NFC", token).lower().replace("’", "'"))
        word = SAME_AS[self.language].get(word, word)
        if word in FILLERS[self.language]:
            return "", False
        if word in NEGATIONS[self.language] or word in DECISIVE[self.language]:
            return word, True
        if len(word) <= 2 and not (word.isalpha() and len(word) == 2 and self._is_word(word)):
            # A label, a variable or a formula: bulb B, genotypes Aa and aa.
            return token if len(word) == 2 else word, word != "i"
        if not word.replace("'", "").isalpha():
            return word, True
        form = lemma(word, self.language) if len(word) > 3 else word
        return form, form in DECISIVE[self.language]

    def _corrected(self, word: str) -> str:
        if not _may_be_misspelt(word) or self._is_word(word):
            return word
        near = {other for shortened in _shortenings(word) for other in self._by_shortening.get(shortened, ())}
        meant = [other for other in near if self._is_slip(word, other)]
        return max(sorted(meant), key=self._users.__getitem__) if meant else word

    def _is_slip(self, word: str, meant: str) -> bool:
        """Whether an unknown word is another with a letter dropped, doubled or moved, or rarely changed."""
        if word == meant or word[0] != meant[0] or self._users[word] > self._users[meant]:
            return False
        if len(word) != len(meant) or sorted(word) == sorted(meant):
            return self._is_word(meant) or self._users[word] < _ESTABLISHED
        # One changed letter also parts alkane from alkene, so the class must clearly favour one spelling.
        changed = sum(mine != theirs for mine, theirs in zip(word, meant, strict=True))
        return changed == 1 and self._users[word] == 1 and self._users[meant] >= 2 * _ESTABLISHED

    def _is_word(self, word: str) -> bool:
        return (
            word in NEGATIONS[self.language]
            or word in SAME_AS[self.language]
            or is_known(word, self.language)
        )


def _may_be_misspelt(word: str) -> bool:
    return _SHORTEST_MISSPELLING <= len(word) <= _LONGEST_MISSPELLING and word.replace("'", "").isalpha()


def _shortenings(word: str) -> Iterator[str]:
    """The word, and the word less each letter. Words one slip apart have one of these in common."""
    yield word
    yield from (word[:position] + word[position + 1 :] for position in range(len(word)))
