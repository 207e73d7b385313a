"""A text as the terms that carry its meaning, so that two texts can be compared term by term.

It has a tokeniser of its own, and lemmas in place of roots, because a sign, a unit or an ending can reverse a claim.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from simplemma import is_known

from eduanalytics.answers.matching.lexicon import BE, DECISIVE, FILLERS, SAME_AS
from eduanalytics.text.language import is_english
from eduanalytics.text.stop_words import STOP_WORDS
from eduanalytics.text.words import WORD, lemma, plain_form, words

_LETTER = r"[^\W\d_]"
_NEVER_AFTER_ARTICLE = "(?:is|was|has|and|or|of|to|in|on|at|by|for|with|from|as|than|the|ist|und|oder)"
_TOKEN = re.compile(
    rf"""
    (?P<bullet> ^[ \t]{{0,8}} (?: [-–*]\ + | \(?\d[.)]\ + | -(?={_LETTER}{{3}}) ) (?={_LETTER}) )
    | (?P<leads> (?<![<=-]) (?: --?> | => | [→⇒] ) )
    | (?P<per> (?<={_LETTER}{{3}}) / (?={_LETTER}) )
    | (?P<number> (?: (?<![\w)]) [-−–] )? (?: \d+ (?:[.,:]\d+)* | (?<![\w.]) \.\d+ ) )
    | (?P<variable>  # "a" where no article could stand: ++a, a++, a is, then a.
        (?<=[+*^=<>&|!~]) [aA]\b | \b[aA]\b (?! \s+ (?!{_NEVER_AFTER_ARTICLE}\b) [\w"'“‘($] | ['’-]{_LETTER}{{2}} )
    )
    | (?P<word> {WORD.pattern} )
    | (?P<symbol>
        (?<![\w)]) [-−–] (?=[\w(])                                  # a sign: -x
        | (?<=\d) [-–] | (?<=\b\w) - (?=\w\b) | (?<=\b\w\ ) [-–] (?=\ )  # a minus: 5-3, x-y, x - y
        | (?<=\w) - (?=[\s.,]|$)                                    # a charge: Cl-
        | (?<=\d) ! | (?<=\b\w) ! | ! (?=[=\w(])                    # a factorial or a "not": n!, !=
        | ['′] (?=['′]?\()                                          # a derivative: f'(x)
        | [^\w\s.,;:!?'"‘’“”„«»…´`\-–—•：，。\u200b\ufe0f]           # whatever else is not punctuation
    )""",
    re.VERBOSE | re.MULTILINE,
)
_OPERATOR = re.compile(r"[-+*/^=<>!&|] ?[(\d]|\) ?[-+*/^=<>&|]")
_ENDS_SENTENCE = re.compile(r"[.!?\n]")
_UNIT_LETTERS = 4
_SHORTEST_MISSPELLING, _LONGEST_MISSPELLING = 4, 30
# Where this many students write a word, and few write its near twin, the twin is a slip.
_ESTABLISHED = 3
# With more of its words than this in no dictionary, a text or a class is in another language, or is code.
_FOREIGN_SHARE = 1 / 3


class Term(NamedTuple):
    """A word's dictionary form, a number or a symbol. Adding or dropping a decisive one changes the claim."""

    form: str
    decisive: bool
    start: int
    end: int
    is_foreign: bool = False


class Vocabulary:
    """One class's words, which tell a misspelling from a different word.

    >>> vocabulary = Vocabulary(["The plates sink.", "A plate dosen't sink 3 km", "It doesn't"], "en")
    >>> [term.form for term in vocabulary.terms("A plate dosen't sink 3 km")]
    ['plate', 'not', 'sink', '3', 'km']
    """

    def __init__(self, texts: Iterable[str], language: str) -> None:
        self.language = language
        texts = list(texts)
        self._users = Counter(word for text in texts for word in set(words(text)))
        self._by_shortening: dict[str, list[str]] = defaultdict(list)
        for word in filter(_may_be_misspelt, self._users):
            if self._users[word] >= _ESTABLISHED or _is_word(word, self.language):
                for shortened in _shortenings(word):
                    self._by_shortening[shortened].append(word)
        self._forms = {word: self._read_word(word) for word in self._users}
        unknown = sum(users for word, users in self._users.items() if self._forms[word][2])
        self._is_foreign = unknown > _FOREIGN_SHARE * self._users.total() or self._lacks(texts)

    def terms(self, text: str) -> list[Term]:
        """The text's terms, without articles, forms of "to be", punctuation and bullets.

        In another language any word may be a negation, so there all are kept as written, and are decisive.
        """
        is_formula = "(" in text and _OPERATOR.search(text)
        found: list[Term] = []
        matches = list(_TOKEN.finditer(text))
        previous, after_number, unknown = "", False, 0
        for match in matches:
            token = match[0]
            if match.lastgroup in ("leads", "per"):
                # An arrow, or a slash between words, is shorthand for a word rather than an operator.
                form, decisive = str(match.lastgroup), False
            elif match.lastgroup == "variable":
                form, decisive = "a", True
            elif match.lastgroup != "word":
                is_aside = match.lastgroup == "bullet" or (token in "()" and not is_formula)
                form, decisive = "" if is_aside else token.replace("−", "-").replace("–", "-"), True
            elif after_number and len(token) <= _UNIT_LETTERS and not token.islower():
                # A unit's case matters: mW and MW, Mb and MB.
                form, decisive = token, True
            elif token == "A" and found and not _ENDS_SENTENCE.search(text, found[-1].end, match.start()):
                form, decisive = "a", True
            else:
                if token not in self._forms:
                    self._forms[token] = self._read_word(token)
                form, decisive, is_unknown = self._forms[token]
                unknown += is_unknown
                if previous in BE and token.endswith("ed") and form != token:
                    # What "is scratched" is not what "scratches".
                    form += "+ed"
            if form:
                found.append(Term(form, decisive or after_number, *match.span()))
            after_number = match.lastgroup == "number" or (form.isdigit() and form != "1")
            previous = previous if form == "not" else token
        if self._is_foreign or unknown > _FOREIGN_SHARE * len(matches) or (unknown and self._lacks([text])):
            return [Term(plain_form(match[0]), True, *match.span(), True) for match in matches]
        return found

    def _lacks(self, texts: list[str]) -> bool:
        """Whether texts taken for English are not. Many Spanish or French words are in its dictionary."""
        return self.language == "en" and not is_english(texts)

    def _read_word(self, token: str) -> tuple[str, bool, bool]:
        """A word's form, whether it is decisive, and whether the dictionary lacks it."""
        word = self._corrected(plain_form(token))
        is_unknown = word.isalpha() and not _is_word(word, self.language)
        word = SAME_AS.get(word, word)
        if word in FILLERS[self.language]:
            return ("", False, False)
        if word in DECISIVE or not word.replace("'", "").isalpha():
            return (word, True, False)
        if len(word) <= 2 and word not in STOP_WORDS[self.language] and word not in ("go", "up"):
            # A label, a variable or a formula: bulb B, genotypes Aa and aa.
            return (token if len(word) == 2 else word, True, is_unknown)
        form = lemma(word, self.language) if len(word) > 3 else word
        return (form, form in DECISIVE, is_unknown)

    def _corrected(self, word: str) -> str:
        if not _may_be_misspelt(word) or _is_word(word, self.language):
            return word
        near = {other for shortened in _shortenings(word) for other in self._by_shortening.get(shortened, ())}
        meant = [other for other in near if self._is_slip(word, other)]
        return max(sorted(meant), key=self._users.__getitem__) if meant else word

    def _is_slip(self, word: str, meant: str) -> bool:
        """Whether an unknown word is a commoner one with a letter dropped, added or moved.

        A changed letter is no slip: it also parts alkane from alkene, and absorb from adsorb.
        """
        return (
            word != meant
            and word[0] == meant[0]
            and (len(word) != len(meant) or sorted(word) == sorted(meant))
            and self._users[word] <= self._users[meant]
            and (_is_word(meant, self.language) or self._users[word] < _ESTABLISHED)
        )


@lru_cache(maxsize=2**16)
def _is_word(word: str, language: str) -> bool:
    return word in DECISIVE or word in SAME_AS or is_known(word, language)


def _may_be_misspelt(word: str) -> bool:
    return _SHORTEST_MISSPELLING <= len(word) <= _LONGEST_MISSPELLING and word.replace("'", "").isalpha()


def _shortenings(word: str) -> Iterator[str]:
    """The word, and the word less each letter. Words one slip apart have one of these in common."""
    yield word
    yield from (word[:position] + word[position + 1 :] for position in range(len(word)))
