"""One class's answers to one question, divided into segments."""

from collections.abc import Collection, Iterable

import pandas as pd

from eduanalytics import limits
from eduanalytics.answers.segmenting.cohesion import segment_by_cohesion
from eduanalytics.answers.segmenting.keywords import find_keywords, segment_by_keywords
from eduanalytics.answers.segmenting.pieces import Segment, clause_pieces
from eduanalytics.conventions import checked, labelled_like
from eduanalytics.errors import InputError
from eduanalytics.text.language import choose_language
from eduanalytics.text.phrasing import listed

METHODS = ("cohesion", "keywords", "sentences")


@checked
def segment_answers(
    texts: Iterable[str],
    method: str = "cohesion",
    *,
    language: str | None = None,
    keywords: Iterable[str] | None = None,
) -> list[list[Segment]] | pd.Series:
    """For each answer, its segments: offsets, in order, that cover everything but white space.

    Args:
        texts: One class's answers to one question. The methods learn from all of them together.
        method: "cohesion" cuts where the class's vocabulary and the student's layout suggest a new point.
            "keywords" is the method of Bernius et al. "sentences" cuts at every sentence and long clause.
        language: "en" or "de". It is detected unless given.
        keywords: For the method "keywords", words to use in place of the class's ten commonest.

    Raises:
        InputError: If the method or language is unknown, or the answers are past a limit.

    >>> text = "- The rock is young at ridges\\n- Stripes mirror each other"
    >>> [text[start:end] for start, end in segment_answers([text])[0]]
    ['- The rock is young at ridges', '- Stripes mirror each other']
    """
    answers = list(texts)
    check_answers(answers)
    language = choose_language(answers, language)
    match method:
        case "cohesion":
            segments = segment_by_cohesion(answers, language)
        case "keywords":
            chosen = find_keywords(answers, language) if keywords is None else keywords
            segments = segment_by_keywords(answers, chosen, language)
        case "sentences":
            segments = [clause_pieces(text, language) for text in answers]
        case _:
            raise InputError(f'There is no method "{method}".', f"The methods are {listed(METHODS)}.")
    return labelled_like(texts, segments)


def check_answers(texts: Collection[str], label: str = "the question") -> None:
    """Raise an InputError unless these answers to one question are within the limits."""
    if len(texts) > limits.ANSWERS_PER_QUESTION:
        raise InputError(
            f"There are {len(texts):,} answers to {label}, and the limit is {limits.ANSWERS_PER_QUESTION:,}.",
            "Divide the class.",
        )
    for number, text in enumerate(texts, 1):
        if len(text) > limits.ANSWER_CHARACTERS:
            size = f"Answer {number:,} to {label} has {len(text):,} characters"
            raise InputError(
                f"{size}, and the limit is {limits.ANSWER_CHARACTERS:,}.", "Shorten it or leave it out."
            )
    if (total := sum(map(len, texts))) > limits.QUESTION_CHARACTERS:
        size = f"The answers to {label} have {total:,} characters in all"
        raise InputError(f"{size}, and the limit is {limits.QUESTION_CHARACTERS:,}.", "Divide the class.")
