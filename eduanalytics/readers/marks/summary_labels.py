"""Labels such as "Max score per question", which no list of whole headings could hold."""

import re

from eduanalytics.readers.marks.vocabulary import fold, words

_WORD = re.compile(r"[^\W\d_]+|%")
_OF_STATISTICS = words(
    "average, avg, mean, median, min, minimum, highest, lowest, top, best, high, low, st, std, dev, deviation,"
    "rate, success, percent, percentage, %, number, count, attempted, answered, correct, facility, difficulty,"
    "discrimination, durchschnitt, mittlere, erreichte, anzahl, moyenne, taux, réussite, promedio, média,"
    "gemiddelde"
)
_OF_MAXIMA = words(
    "max, maximum, maximal, maximale, máximo, máxima, poss, possible, possibles, posibles, available, allocated,"
    "allotted, full, perfect, value, worth, scheme, mögliche, erreichbare, points, pts, marks, punkte, puntos,"
    "pontos, punten"
)
_OF_EITHER = words(
    "total, score, scores, mark, point, grade, question, questions, item, student, students, class, per, of,"
    "each, for, the, out, standard, index, punktzahl, pro, je, aufgabe, des, de, par, note, por, pregunta,"
    "puntuación, vraag, aantal"
)
_ALSO_NAMES = words("max, máximo, máxima, min, mark, marks, best, high, low, top, dev, per, de, worth, mean")
_SUMMARY_WORDS = _OF_STATISTICS | _OF_MAXIMA | _OF_EITHER


def summary_key(label: str) -> str | None:
    """The folded heading that a label of several words comes to, if they are all words of summaries.

    >>> summary_key("Points per question"), summary_key("Lowest score"), summary_key("Max Low")
    ('outof', 'average', None)
    """
    parts = [fold(word) for word in _WORD.findall(label[:80])]
    if len(parts) < 2 or not _SUMMARY_WORDS.issuperset(parts) or _ALSO_NAMES.issuperset(parts):
        return None
    if not _OF_STATISTICS.isdisjoint(parts):
        return "average"
    return None if _OF_MAXIMA.isdisjoint(parts) else "outof"
