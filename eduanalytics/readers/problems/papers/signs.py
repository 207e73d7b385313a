"""How a paper marks its headings, options and answers."""

import re
from collections.abc import Iterator
from itertools import chain

# Two of Unicode's noncharacters start the lines that a document's own markup calls a heading or a solution.
HEADING, SOLUTION = "\ufdd8", "\ufdd9"

WORD = (
    "questions?|problem[ae]?|problème|exercise|task|item|aufgabe|frage|übung|exercice|pregunta|ejercicio|"
    "questão|exercício|domanda|esercizio|vraag|opgave|uppgift|oppgave|zadanie|soal|câu|вопрос|задача|qn|q"
)
_ANSWER_WORD = (
    r"(?:(?:correct|right|model|sample|selected|suggested|richtige) )?"
    r"(?:answers?|solutions?|antwort(?:en)?|(?:muster)?lösung(?:en)?|réponses?|respuestas?|resposta|risposta|antwoord)"
    r"|ans|soln|marking scheme|mark scheme|key|correct|explanation|feedback|rationale"
    r"|erklärung|corrigé|solución|soluzione"
)
_WORTH = r" ?[(\[]\d[\d.]* ?(?:\+|marks?|points?|pts|punkte?)[^\n:]{0,60}[)\]]"

OPTION = re.compile(r"[ \t]*+(?:\*\ ?)?(?:\(?[A-Ha-h][.)]|[-*] \[[ xX]\]|[○◯☐□•-])[ \t]++\S")
FIRST_OPTION = re.compile(r"^[ \t]*+\*?\(?[Aa][.)][ \t]", re.MULTILINE)
PART = re.compile(r"[ \t]*+\(?([a-z]|[ivx]{1,4})\)[ \t]")
RIGHT_OPTION = re.compile(
    r"""[ \t]*+(?: (?:[*✓✔]\ ?|\[[xX*]\]\ ?)(?P<starred>\(?(?:[A-Za-z]|\d\d?)[.)]\s.*)
                 | (?P<bullet>[-*•])\ \[[xX]\]\ (?P<ticked>.*)
                 | (?P<trailed>\(?[A-Ha-h][.)]\s[^*]*?\S)
                   (?:\ ?[✓✔]|\ \*|\ [(\[](?i:correct|richtig)(?:\ answer)?[)\]]) )""",
    re.VERBOSE,
)
ANSWER = re.compile(
    rf"[ \t]*+(?:{HEADING}|\*\*)?(?:(?:{_ANSWER_WORD})(?:\(s\)|{_WORTH})?(?:\*\*)? ?"
    r"(?::|\.(?<!key\.)(?=\s|$)|[-–=] |$)(?:\*\*)?|\^ )[ \t]*+",
    re.IGNORECASE,
)
INLINE_KEY = re.compile(
    r"(?<=[?.)] )[(\[]?(?:correct answer|answer|ans|antwort|lösung): ([^\n_]*?)[)\]]?$", re.IGNORECASE
)
SKILLS = re.compile(
    r"[ \t]*+(?:skills?|topics?|tags?|category|thema|kompetenz(?:en)?): *+(.+)", re.IGNORECASE
)
PART_HEADING = re.compile(
    rf"^(?:{HEADING}|\#{{1,6}} )?"
    r"(?:(?i:part|section|teil|abschnitt|partie|parte) (?P<name>[A-H]|[IVX]{1,4}|\d\d?)(?:(?:[.:]| [-–—(]).{0,100})?"
    r"|(?i:multiple[ -]choice|true ?(?:/|or) ?false|short[ -]answer|essay)(?i: questions)?:?)$",
    re.MULTILINE,
)
SECTION = re.compile(rf"^(?:{HEADING}|\#{{1,6}} ).*|{PART_HEADING.pattern}", re.MULTILINE)
INSTRUCTIONS = re.compile(
    r"^.{0,30}(?:instructions|directions|rules|hinweise|consignes|instrucciones)\b[^.?\n]{0,30}\s*+\Z",
    re.IGNORECASE | re.MULTILINE,
)
KEY_HEADING = re.compile(
    rf"^(?:{HEADING}|\#{{1,6}} |\*\*)?(?:(?:.{{1,40}}[-–—:] )?(?:answer key|answer section|mark(?:ing)? scheme)|"
    r"answers|solutions|key|(?:muster)?lösungen|corrigé|respuestas|gabarito):?(?:\*\*)?[ \t]*+$",
    re.IGNORECASE | re.MULTILINE,
)
SHARED = re.compile(
    r"^(?![^\w\n]*+\d)(?=.{0,120}(?:refer|use |based|following|read |passage|beziehen))"
    r".{0,80}?\b(?:questions|problems|items|aufgaben|fragen) (\d+) ?(?:[-–]|to|through|and|bis|und) ?(\d+)",
    re.IGNORECASE | re.MULTILINE,
)


def lines_matching(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """`finditer` for a pattern that starts a line. A search for the line break is several times faster."""
    breaks = re.finditer(rf"\n(?={pattern.pattern})", text, pattern.flags)
    starts = chain([0], (found.end() for found in breaks))
    return filter(None, (pattern.match(text, start) for start in starts))
