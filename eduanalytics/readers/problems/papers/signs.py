"""How a paper marks its headings, options and answers."""

import re

# Two of Unicode's noncharacters start the lines that a document's own markup calls a heading or a solution.
HEADING, SOLUTION = "\ufdd8", "\ufdd9"

WORD = (
    "questions?|problem[ae]?|problème|exercise|task|item|aufgabe|frage|übung|exercice|pregunta|ejercicio|"
    "questão|exercício|domanda|esercizio|vraag|opgave|uppgift|oppgave|zadanie|qn|q"
)
_ANSWER_WORD = (
    r"(?:(?:correct|right|model|sample|suggested|richtige) )?"
    r"(?:answers?|solutions?|antwort(?:en)?|(?:muster)?lösung(?:en)?|réponses?|respuestas?|resposta|risposta|antwoord)"
    r"|ans|key|correct|explanation|feedback|rationale|erklärung|corrigé|solución|soluzione"
)

OPTION = re.compile(r"[ \t]*+(?:\*\ ?)?(?:\(?[A-Ha-h][.)]|[-*] \[[ xX]\]|[○◯☐□•-])[ \t]++\S")
FIRST_OPTION = re.compile(r"^[ \t]*+\*?\(?[Aa][.)][ \t]", re.MULTILINE)
PART = re.compile(r"[ \t]*+\(?([a-z]|[ivx]{1,4})\)[ \t]")
RIGHT_OPTION = re.compile(
    r"""[ \t]*+(?: (?:[*✓✔]\ ?|\[[xX*]\]\ ?)(?P<starred>\(?(?:[A-Za-z]|\d\d?)[.)]\s.*)
                 | [-*]\ \[[xX]\]\ (?P<ticked>.*)
                 | (?P<trailed>\(?[A-Ha-h][.)]\s[^*]*?\S)
                   (?:\ ?[✓✔]|\ \*|\ [(\[](?i:correct|richtig)(?:\ answer)?[)\]]) )""",
    re.VERBOSE,
)
ANSWER = re.compile(
    rf"[ \t]*+(?:{HEADING}|\*\*)?(?:(?:{_ANSWER_WORD})(?:\(s\))?(?:\*\*)? ?"
    r"(?::|\.(?<!key\.)(?=\s|$)|[-–=] |$)(?:\*\*)?|\^ )[ \t]*+",
    re.IGNORECASE,
)
INLINE_KEY = re.compile(
    r"(?<=[?.)] )[(\[]?(?:correct answer|answer|ans|antwort|lösung): ([^\n_]*?)[)\]]?$", re.IGNORECASE
)
SKILLS = re.compile(
    r"[ \t]*+(?:skills?|topics?|tags?|category|thema|kompetenz(?:en)?): *+(.+)", re.IGNORECASE
)
SECTION = re.compile(
    rf"^(?:{HEADING}.*|\#{{1,6}} .*|(?i:part|section|teil|abschnitt|partie|parte) (?P<name>[A-H]|[IVX]{{1,4}}|\d\d?)"
    r"(?:[.:]| [-–—(]|$).{0,100}"
    r"|(?i:multiple[ -]choice|true ?(?:/|or) ?false|short[ -]answer|essay)(?i: questions)?:?)$",
    re.MULTILINE,
)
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
    r"^(?!\W*\d).{0,80}?\b(?:questions|problems|items|aufgaben|fragen) (\d+) ?(?:[-–]|to|through|and|bis|und) ?(\d+)",
    re.IGNORECASE | re.MULTILINE,
)
