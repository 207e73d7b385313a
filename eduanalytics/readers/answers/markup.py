"""Whether the HTML in a question's answers is an editor's, or what the students were asked to write."""

import re
from dataclasses import replace

from eduanalytics.answers.questions import Question
from eduanalytics.doubts import Doubt, Replies, settled
from eduanalytics.text.markup import html_to_text
from eduanalytics.text.phrasing import quoted

_MARKED_UP = re.compile(r"<(?:p|div|ul|ol|span|pre|h\d)\b.*>", re.IGNORECASE | re.DOTALL)
_PARAGRAPH = re.compile(r"<p[\s>]", re.IGNORECASE)
_ABOUT_MARKUP = re.compile(
    r"\b(?:x?html\d?|xml|css|markup|tags?|web ?page|(?:paragraph|list|heading) element)\b", re.IGNORECASE
)


def as_seen(question: Question) -> Question:
    """With an editor's HTML as the text that each student saw."""
    return replace(
        question, answers={student: html_to_text(text) for student, text in question.answers.items()}
    )


def is_editors_html(question: Question, replies: Replies, doubts: list[Doubt]) -> bool:
    """An editor wraps most answers in paragraphs. Other markup may have been typed, and is kept meanwhile."""
    marked_up = [text for text in question.answers.values() if _MARKED_UP.fullmatch(text)]
    if 2 * len(marked_up) <= question.answered:
        return False
    is_wrapped = 2 * sum(bool(_PARAGRAPH.match(text)) for text in marked_up) > len(marked_up)
    is_asked_for = bool(_ABOUT_MARKUP.search(f"{question.label} {question.text}"))
    if is_wrapped != is_asked_for:
        return is_wrapped
    options = {"typed": "Yes, keep the tags", "editor": "No, an editor added them: show only the text"}
    asked = (
        f"Answers to {question.label} have tags, as in {quoted(marked_up[0])}. Did the students type them?"
    )
    return settled(Doubt(f"tags in {question.label}", asked, options), replies, doubts) == "editor"
