"""What each sentence of some readings needs before it, to be quoted.

A summary weighs thousands of sentences and quotes a few, so each is judged only when asked about.
"""

import re
from itertools import accumulate

import numpy as np

from eduanalytics.summaries.layout import Layout, Sentences
from eduanalytics.summaries.selection.references import unintroduced
from eduanalytics.summaries.selection.standalone import is_course_talk, is_unquotable, is_whole, leans
from eduanalytics.text.terms import TermIndex

_NO_TEACHING = re.compile(
    r"\W*[\d. ]*(?:(?:learning |chapter )?(?:objectives?|outcomes|goals)|references|bibliography|further reading"
    r"|acknowledge?ments?|(?:review )?(?:questions|exercises)|solutions?|answers?|external links|see also"
    r"|competing interests|grant information|author contributions|(?:open peer|referee) re\w+"
    r"|lernziele|literatur|aufgaben)\W*",
    re.I,
)
# A reading with less of its text than this in full sentences is slides or notes, and gives its fragments.
_PROSE_SHARE = 0.3
LONGEST_LEAD_IN = 2


class Context:
    """Judges sentences by their position, and remembers its verdicts."""

    def __init__(self, sentences: Sentences, layout: Layout, terms: TermIndex) -> None:
        self._sentences, self._layout, self._texts, self._terms = sentences, layout, layout.texts, terms
        self._quotable: dict[int, bool] = {}
        self._leaning: dict[int, bool] = {}
        self._alone: dict[int, bool] = {}
        self._lead_ins: dict[int, range] = {}
        self._notes: dict[int, bool] = {}

    def is_quotable(self, position: int) -> bool:
        """Whether a sentence states something, and reads well after all those before it."""
        if position not in self._quotable:
            text, language = self._texts[position], self._terms.language
            self._quotable[position] = not (
                is_unquotable(text, language) or _NO_TEACHING.fullmatch(self._sentences.heading(position))
            ) and (is_whole(text, language) or self._is_notes(self._layout.document.item(position)))
        return self._quotable[position]

    def is_course_talk(self, position: int) -> bool:
        return is_course_talk(self._texts[position], self._terms.language)

    def leans(self, position: int) -> bool:
        """Whether its wording alone shows that a sentence needs the one before it, which is quick to tell."""
        if position not in self._leaning:
            self._leaning[position] = leans(self._texts[position], self._terms.language)
        return self._leaning[position]

    def stands_alone(self, position: int) -> bool:
        if position not in self._alone:
            self._alone[position] = not self.leans(position) and self.follows(position, position)
        return self._alone[position]

    def follows(self, first: int, position: int) -> bool:
        """Whether a sentence reads well when its paragraph is quoted from `first`."""
        before = " ".join(self._texts[first:position])
        return self.is_quotable(position) and not (
            self._terms.language == "en" and unintroduced(self._texts[position], self._terms, before)
        )

    def with_lead_in(self, position: int) -> range:
        """A sentence with those that it leans on. Empty if they do not lead back to one that stands alone."""
        if position not in self._lead_ins:
            self._lead_ins[position] = self._lead_in(position)
        return self._lead_ins[position]

    def _lead_in(self, position: int) -> range:
        section = self._layout.section
        for first in range(position, max(position - LONGEST_LEAD_IN, 0) - 1, -1):
            # An unquotable sentence breaks the run, so there is no need to look behind it.
            if section[first] != section[position] or (first < position and not self.is_quotable(first + 1)):
                break
            if self.stands_alone(first) and all(self.follows(first, at + 1) for at in range(first, position)):
                return range(first, position + 1)
        return range(0)

    def _is_notes(self, document: int) -> bool:
        if document not in self._notes:
            first, end = np.searchsorted(self._layout.document, [document, document + 1])
            texts = self._texts[first:end]
            prose = (len(text) for text in texts if text[-1] in "?:" or is_whole(text, self._terms.language))
            least = _PROSE_SHARE * sum(map(len, texts))
            self._notes[document] = all(so_far < least for so_far in accumulate(prose))
        return self._notes[document]
