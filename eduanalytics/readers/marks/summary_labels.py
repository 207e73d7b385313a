"""Labels such as "Max score per question" and "Answer key B", which no list of whole headings could hold."""

from eduanalytics.readers.marks.vocabulary import folded_words, words

_OF_STATISTICS = words(
    "average, avg, mean, median, min, minimum, highest, lowest, top, best, high, low, st, std, dev,"
    "deviation, rate, success, percent, percentage, %, number, count, attempted, answered, correct,"
    "facility, difficulty, discrimination, durchschnitt, mittlere, erreichte, anzahl, moyenne, taux,"
    "réussite, promedio, média, gemiddelde, ratio, variance, accuracy, incorrect, wrong, unattempted,"
    "biserial, alpha, attempts, efficiency, guess, attempting"
)
_OF_MAXIMA = words(
    "max, maximum, maximal, maximale, máximo, máxima, poss, possible, possibles, posibles, available,"
    "allocated, allotted, full, perfect, value, worth, scheme, mögliche, erreichbare, points, pts, marks,"
    "punkte, puntos, pontos, punten"
)
_OF_EITHER = words(
    "total, score, scores, mark, point, grade, question, questions, item, student, students, class, per,"
    "of, each, for, the, out, standard, index, punktzahl, pro, je, aufgabe, des, de, par, note, por,"
    "pregunta, puntuación, vraag, aantal, pass, passed, passing"
)
_ALSO_NAMES = words(
    "alpha, max, máximo, máxima, min, mark, marks, best, high, low, top, dev, per, de, worth, mean"
)
_OF_KEYS = words(
    "key, keys, answerkey, answer, answers, ans, solution, solutions, correct, master, lösung, lösungen,"
    "musterlösung, schlüssel, lösungsschlüssel, corrigé, clé, clave, solución, correcta, correctas,"
    "gabarito, chave, chiave, soluzione, sleutel, antwoordsleutel, facit, klucz, kunci, anahtarı, ключ,"
    "正解, 答案, 정답"
)
_BESIDE_KEYS = words(
    "the, right, model, official, scoring, sheet, row, option, options, choice, response, responses,"
    "version, form, de, respuesta, respuestas, jawaban, cevap"
)
_SUMMARY_WORDS = _OF_STATISTICS | _OF_MAXIMA | _OF_EITHER


def summary_key(label: str) -> str | None:
    """The folded heading that a label of several words comes to, if they are all words of summaries.

    >>> summary_key("Points per question"), summary_key("Lowest score"), summary_key("Max Low")
    ('outof', 'average', None)
    """
    parts = folded_words(label)
    if len(parts) < 2 or not _SUMMARY_WORDS.issuperset(parts):
        return None
    if _ALSO_NAMES.issuperset(parts) and label != label.capitalize():
        return None
    if not _OF_STATISTICS.isdisjoint(parts):
        return "average"
    return None if _OF_MAXIMA.isdisjoint(parts) else "outof"


def has_statistic_word(label: str) -> bool:
    """Whether a label has a word such as "count" or "deviation", which nobody is called."""
    return not (_OF_STATISTICS - _ALSO_NAMES).isdisjoint(folded_words(label))


def is_key_label(label: str) -> bool:
    """Whether a label is made of words such as "Answer key", with at most a version's letter or number.

    >>> is_key_label("KEY"), is_key_label("Answer key B"), is_key_label("Ann Key")
    (True, True, False)
    """
    parts = {word for word in folded_words(label) if len(word) > 1 or not word.isascii() or word == "%"}
    return not _OF_KEYS.isdisjoint(parts) and parts <= _OF_KEYS | _BESIDE_KEYS
