"""Whether a sentence can be understood away from the text around it."""

import re
from enum import IntEnum

from eduanalytics.text.blocks import has_gap

_EXHIBIT = (
    r"(?:Fig(?:ure)?s?|Tables?|Chapters?|Sections?|Appendix|Equations?|Eq|Box|Exhibit"
    r"|Abb(?:ildung)?|Tab(?:elle)?|Kap(?:itel)?)"
)
_CLOSING_POINTER = re.compile(
    rf" ?\((?:(?:see|siehe|vgl\.) [^()]{{1,60}}|(?:s\. )?{_EXHIBIT}"
    rf"(?:[a-z]?|\.? ?(?:\d|[A-Z]\b|\[reference)[^()]{{0,30}}))\)(?=\.\Z)",
    re.I,
)
# Both begin at a space, which the search can skip ahead to. A bracket is made a space first.
_NAMES_EXHIBIT = re.compile(rf" (?:(?:Figure|Table)s?[a-z]?\b(?! [A-Z][a-z])|{_EXHIBIT}\.? ?(?:\d|[A-Z]\b))")
_POINTS_AWAY = re.compile(
    r" (?:(?:figure|table|fig\.|chapter|section|question|step|page|abbildung|tabelle|kapitel) \d"
    r"|(?:this|that|next|previous|last|following|preceding|earlier|later|another)"
    r" (?:chapter|section|figure|table|lesson|module|video|episode|example|question|link|paper|article|page|book)s?\b"
    r"|[io]n the (?:figure|diagram|photo|chapter|section|graph)\b|the following\b|as follows"
    r"|our (?:figure|diagram|graph|plot|table|picture|example|discussion)s?\b|as (?:discussed|described|explained) in"
    r"|(?:above|below) (?:gives|shows|is|are|lists)\b"
    r"|(?:see|shown|described|discussed|mentioned|noted|listed|seen|saw|stated|learned|explained)"
    r" (?:above|below|earlier|later|previously|here|before)|(?:previously|just) (?:described|discussed|mentioned)"
    r"|as (?:we|you) (?:have|can see)|we (?:saw|learned|discussed|will|shall)\b|(?:above|below)[.,)]"
    r"|click\b|https?://|www\.|doi:"
    r"|siehe\b|(?:wie|weiter) (?:oben|unten)|(?:diese[msr]|nächsten|vorigen) (?:kapitel|abschnitt|abbildung))"
)
# What speaks of the course, the book or the reader's tasks, and not of the subject.
_HOUSEKEEPING = re.compile(
    r" (?:(?:(?:in|on|using|to) canvas|moodle|quiz|homework|syllabus|worksheets?|handout|due (?:on|by|date)"
    r"|office hours|all rights reserved|creative commons|copyright|we thank|by the end of this"
    r"|(?:was|is) (?:funded by|supported by (?:nsf|nih|grant|an? grant))"
    r"|you (?:will|may|should|must) (?:be able|learn|select|submit|answer|complete|use|explore|now)"
    r"|your (?:answers?|instructor|responses?)|the module\b(?= (?:web|using|to))"
    r"|(?:this|our) (?:activity|exercise|app|web app|assignment)|(?:this|our|the) (?:website|animation|video)"
    r"|(?:the|this) (?:illustration|figure)|(?:we|you)[’']ll"
    r"|we (?:have (?:seen|discussed|already|just|now)|discuss|turn)"
    r"|this text(?:book)?|(?:last|next|previous|preceding) (?:two|three|few) (?:sections|chapters)"
    r"|we describe|we[’']ve (?:seen|already|just|now)|(?:on|in|from) the (?:plot|chart|table|slide)"
    r"|(?:given|defined|introduced) (?:previously|earlier)|help us understand|if so,? )\b)"
)
_POINTS_BACK = re.compile(
    r" (?:the (?:latter|former)\b|in th(?:is|at) (?:case|way)|as well\.|(?:like|of|do|does) (?:this|that|so)\."
    r"|(?:is|are) (?:also (?!known|called|referred)|another\b)|(?:may|can|will) also\b|we(?: are| can| have) now\b"
    r"|(?:of|for|from|with|at|by|during) that (?!of |which |is )"
    r"|such an? (?!.* (?:that|as) ))"
)
_LEANING_OPENERS = {
    "en": r"this|that|these|those|it|its|they|their|them|he|she|his|her|such|here|then|thus|hence|therefore"
    r"|however|but|and|or|nor|so|yet|also|instead|moreover|furthermore|further|additionally|consequently"
    r"|nevertheless|nonetheless|similarly|likewise|conversely|finally|lastly|next|again|still|otherwise"
    r"|meanwhile|indeed|besides|rather|alternatively|accordingly|subsequently|together|now|others?|another"
    r"|appropriately,|(?:during|in|at) the next"
    r"|specifically|herein|optionally|something (?:similar|else|like)|if (?:so|not),|in effect|putting"
    r"|the (?:answer|same)|(?:more|most) (?:importantly|precisely)|in (?:short|summary|any case|each case)"
    r"|(?:first|second|third|fourth)(?:ly)?,|both (?:are|have|can)|each (?:is|has)|some (?:are|have)"
    r"|one (?:example )?is|for (?:example|instance)"
    r"|in (?:particular|addition|contrast|comparison|turn|fact|other words|either case|both cases)"
    r"(?! to| with)|by (?:contrast|comparison)|as a (?:result|consequence),|as such|on the other hand"
    r"|even so|even more \w+,|after all,|of course|from there|once there|at the same time|the (?:other|same"
    r"|rest|second|third|result|answer|reason|problem) (?:is|was|are)|the (?:other|second|third)"
    r"|an? (?:second|third|similar)|recall|remember|notice",
    "de": r"dies|diese[mnrs]?|das (?:ist|sind|heißt|bedeutet|führt|gilt|war)|er|sie|ihre?[mnrs]?|seine?[mnrs]?"
    r"|es(?! gibt)|solche[mnrs]?|hier\w{0,5}|dort|dann"
    r"|da(?:bei|durch|für|gegen|her|mit|nach|rum|von|zu|raus|rauf|rin)"
    r"|deshalb|deswegen|somit|also|aber|und|oder|doch|jedoch|denn|auch|außerdem|zudem|ebenso|so|trotzdem|dennoch"
    r"|folglich|schließlich|anschließend|stattdessen|andere[mnrs]?|letztere[mnrs]?|zum beispiel|beispielsweise",
}
_LEANS = {language: re.compile(rf"\W?(?:{words})(?![\w-])") for language, words in _LEANING_OPENERS.items()}
_VERB = (
    r"(?:select|choose|write|provide|compare|evaluate|interpret|explain|describe|define|discuss|calculate|confirm"
    r"|enter|submit|identify|determine|navigate|examine|summari[sz]e|predict|download|solve|find"
    r"|learn|understand|analy[sz]e|demonstrate|distinguish|construct|translate|create|apply)"
)
_VERB_OR_NOUN = (
    r"(?:round|watch|answer|open|record|look|use|work|check|plot|list|name|estimate|sketch|draw|read|complete"
    r"|go|type|run|save|fill|view|explore|review|visit|see|outline|state)"
)
# The answers and instructions of an exercise.
_SETS_A_TASK = re.compile(
    r"\W?(?:(?:yes|no|hint|answer|true|false)[:,]|let[’']?s|let us|note that|take care"
    r"|think|imagine|suppose|consider|try|be sure|make sure|please|looking at"
    r"|(?:use|visit|view|read|see|check|go|list|explore|outline)"
    r"(?= (?!of |and |is |are |cases? |(?:\w+ ){1,2}(?:is|are|was|were|has|have|can) ))"
    r"|(?:(?:if|when|once|in|for|using) [^,;]{1,80}, |(?:first|then|next|now),? )?"
    rf"(?:{_VERB}|{_VERB_OR_NOUN}(?= (?:the|an?|your|all|one|out|at|how|why|what|each|whether|through|that we)\b)))"
    r"(?![\w-])"
)
# A demonstrative this early has nothing in its own sentence to refer to.
_EARLY_DEMONSTRATIVE = re.compile(
    r"(?:[^\s,;]+ ){1,10}(?<! and )(?<! but )(?:this|these)\b|(?:[^\s,;]+ ){1,4}(?<! and )(?:thus|therefore|then)\b"
    r"|(?:(?:\S+ ){1,3}|(?:[^\s,]+ ){1,6}[^\s,]+, )(?:this|these|such(?! as| that)|diese[mnrs]?|solche[mnrs]?)\b"
    r"|(?:if|when|because|although|as|once|since|while) (?:it|they|he|she)\b"
    r"|(?:[^\s,]+ ){0,5}[^\s,]+, (?:however|though|therefore|then|too|in contrast|for example|on the other hand),"
)
# A verb and then the formal "Sie": "Berechnen Sie", "Für x = 2 skizzieren Sie".
_GERMAN_INSTRUCTION = re.compile(r"\b(?!(?i:können|müssen|sollten|werden|haben|den|denen)\b)\w+[elr]n Sie\b")
_FILE_NAME = re.compile(r"\w\.(?:pdf|docx?|pptx?|xls[xm]?|png|jpe?g|zip|mp[34])\W{0,2}\Z", re.I)
_COMPLETE = re.compile(r"[.!][\"'”’“»«)]{0,2}\Z")
# With a capital in its first word (pH, t-SNE) or a number, but not with citations such as "5–8 show".
_OPENS = re.compile(r"(?:[a-z]{1,2}-?)?[A-ZÀ-Þ]|\d(?!\d*[–,]\d{1,2} )")
# A label and its value, or a purpose with no main clause: "Day 2: Version control.", "To meet people."
# Or a line of a timetable, a title, or a heading such as "Lack of technical skill."
_VERBLESS = re.compile(
    r"(?:\S+ ){0,3}\S+: (?:\S+ ){0,2}\S+\Z|To (?!.*(?:,| is | are | means ))|(?:Day|Week|Session) \d[^:]{0,8}:"
    r"|\w+ of \w+ \w+\.\Z"
    r"|(?=.*[a-z])(?:(?:[A-Z\d]\S*|of|to|and|in|the|for|an?|on|with) ){4,}[A-Z\d]\S*\Z"
)
_PAIRED_MARK = re.compile('[()"“”„«»]')
_FEWEST_WORDS = 4
MOST_WORDS = 80


class Standing(IntEnum):
    """How well a sentence reads on its own. Higher is better."""

    DANGLING = 0  # leans on its neighbours, points at a figure or file, sets a task or has a gap
    FRAGMENT = 1  # no full sentence, such as a slide's bullet
    ALONE = 2


def without_pointer(sentence: str) -> str:
    """A sentence without a closing pointer to a figure, so still one unbroken quotation.

    >>> without_pointer("The crust is thin (see Figure 2.1).")
    'The crust is thin.'
    """
    return _CLOSING_POINTER.sub("", sentence) if sentence.endswith(").") else sentence


def standing(sentence: str, language: str = "en") -> Standing:
    """Judge a sentence by how it opens, how it ends and what it points at.

    >>> [standing(s).name for s in ("The crust is thin.", "This makes it weak.", "Two kinds of crust")]
    ['ALONE', 'DANGLING', 'FRAGMENT']
    """
    if is_unquotable(sentence, language) or leans(sentence, language):
        return Standing.DANGLING
    return Standing.ALONE if _is_whole(sentence) else Standing.FRAGMENT


def can_follow(sentence: str, language: str = "en") -> bool:
    """Whether a sentence reads well once the one before it has been read.

    >>> can_follow("This makes it weak."), can_follow("If so, explain why.")
    (True, False)
    """
    return _is_whole(sentence) and not is_unquotable(sentence, language)


def leans(sentence: str, language: str = "en") -> bool:
    """Whether a sentence needs the one before it."""
    lower = sentence.lower()
    return bool(
        _LEANS[language].match(lower) or _EARLY_DEMONSTRATIVE.match(lower) or _POINTS_BACK.search(f" {lower}")
    )


def is_unquotable(sentence: str, language: str = "en") -> bool:
    """Whether a sentence fails even after those before it: it asks, sets a task, points away or has a gap."""
    spaced = " " + sentence.replace("(", " ")
    lower = spaced.lower()
    return bool(
        (language == "en" and _SETS_A_TASK.match(sentence.lower()))
        or _NAMES_EXHIBIT.search(spaced)
        or _POINTS_AWAY.search(lower)
        or _HOUSEKEEPING.search(lower)
        or "?" in sentence[-2:]
        or sentence.endswith(":")
        or not _is_balanced(sentence)
        or has_gap(sentence)
        or _FILE_NAME.search(sentence[-8:])
        or (language == "de" and " Sie" in sentence and _GERMAN_INSTRUCTION.search(sentence))
    )


def _is_whole(sentence: str) -> bool:
    return bool(
        _FEWEST_WORDS <= sentence.count(" ") + 1 <= MOST_WORDS
        and _COMPLETE.search(sentence[-3:])
        and _OPENS.match(sentence)
        and not _VERBLESS.match(sentence)
    )


def _is_balanced(sentence: str) -> bool:
    marks = _PAIRED_MARK.findall(sentence)
    return marks.count("(") == marks.count(")") and len(marks) % 2 == 0
