"""Whether a sentence can be understood away from the text around it."""

import re

from eduanalytics.text.blocks import has_gap

_EXHIBIT = (
    r"(?:Fig(?:ure)?s?|Tables?|Chapters?|Sections?|Appendix|Equations?|Eq|Box|Exhibit"
    r"|(?:App|Ch|Chap|Eqs|Refs?|Secs?|Sect)(?=\.)|Abb(?:ildung)?|Tab(?:elle)?|Kap(?:itel)?)"
)
_CLOSING_POINTER = re.compile(
    rf" ?\((?:(?:see|siehe|vgl\.) [^()]{{1,60}}|(?:s\. )?{_EXHIBIT}"
    rf"(?:[a-z]?|\.? ?(?:\d|[A-Z]\b|\[reference)[^()]{{0,30}}))\)(?=\.\Z)",
    re.I,
)
# Both begin at a space, which the search can skip ahead to. A bracket is made a space first.
_NAMES_EXHIBIT = re.compile(
    rf" (?:(?:Figure|Table)s?[a-z]?\b(?! [A-Z][a-z])|{_EXHIBIT}\.? ?(?:[A-Z]?\d|(?:[A-Z]|[IVX]+)\b)"
    r"|(?:Listing|Algorithm|Example|Exercise|Slide)s? \d)"
)
_POINTS_AWAY = re.compile(
    r" (?:(?:figure|table|fig\.|chapter|section|question|step|page|abbildung|tabelle|kapitel) \d"
    r"|(?:this|that|next|previous|last|following|preceding|earlier|later|another)"
    r" (?:chapter|section|figure|table|lesson|module|video|episode|example|question|link|paper|article|page|book)s?\b"
    r"|[io]n the (?:figure|diagram|photo|chapter|section|graph)\b|the following\b|as follows"
    r"|our (?:figure|diagram|graph|plot|table|picture|example|discussion)s?\b|as (?:discussed|described|explained) in"
    r"|(?:shown|pictured|seen) (?:on|at|to) the (?:left|right)\b|(?<=\A )(?:on|at) the (?:left|right)(?:,| is| are)"
    r"|(?:above|below) (?:gives|shows|is|are|lists)\b"
    r"|(?:see|shown|described|discussed|mentioned|noted|listed|seen|saw|stated|learned|explained)"
    r" (?:above|below|earlier|later|previously|here|before|thus far|so far)"
    r"|(?:previously|just) (?:described|discussed|mentioned)"
    r"|as (?:we|you) (?:have|can see)|we (?:saw|learned|discussed|will|shall)\b|(?:above|below)[.,)]"
    r"|discussed (?:shortly|next)|as already|keep in mind|having (?:reviewed|seen|discussed)"
    r"|(?<=  )see |click\b|https?://|www\.|doi:|abschnitt \W?\d"
    r"|siehe\b|(?:wie|weiter) (?:oben|unten)|(?:diese[msr]|nächsten|vorigen) (?:kapitel|abschnitt|abbildung))"
)
# What speaks of the course, the book or the reader's tasks, and not of the subject.
_HOUSEKEEPING = re.compile(
    r" (?:(?:you (?:may|should|will|might) (?:also )?see|here(?=,| we| you)|the output|(?:in|for) our \w+ example)\b"
    r"|(?:(?:in|on|using|to) canvas|moodle|quiz|homework|syllabus|worksheets?|handout|due (?:on|by|date)"
    r"|office hours|all rights reserved|creative commons|copyright|we thank|by the end of this"
    r"|(?:was|is) (?:funded by|supported by (?:nsf|nih|grant|an? grant))"
    r"|you (?:will|may|should|must) (?:be able|learn|select|submit|answer|complete|use|explore|now)"
    r"|see if you can|you (?:need|have) to (?:memori[sz]e|remember)"
    r"|your (?:answers?|calculator|instructor|responses?)|the module\b(?= (?:web|using|to))"
    r"|(?:this|our) (?:activity|exercise|app|web app|assignment)|(?:this|our|the) (?:website|animation|video)"
    r"|(?:the|this) (?:illustration|figure)|(?:we|you)[’']ll"
    r"|we (?:have (?:seen|discussed|already|just|now)|discuss|turn)"
    r"|this text(?:book)?|(?:last|next|previous|preceding) (?:two|three|few) (?:sections|chapters)"
    r"|we describe|we[’']ve (?:seen|already|just|now)|(?:on|in|from) the (?:plot|chart|table|slide)"
    r"|(?:given|defined|introduced) (?:previously|earlier)|help us understand|if so,? )\b)"
)
# The authors' own doings and belongings, unlike "we call this" or "our Galaxy", which are everyone's.
_AUTHORS = re.compile(
    r" (?:(?<=\A )i |my |we\b(?! (?:(?:can|cannot|could|do|not|only|usually|often|now) )*"
    r"(?:call|say|define|mean|refer|write|see|observe|detect|perceive|measure|calculate|estimate|determine|learn"
    r"|know|think|find|get|obtain|use|look|live|breathe|eat)\b)"
    r"|(?:tell|told|ask|asked|contact|join|help|with|for|let) us\b"
    r"|our (?!(?:own )?(?:sun|galaxy|milky|solar|universe|planet|star|moon|local|world|atmosphere|species|societ"
    r"|bod|brain|eye|cell|blood|live|understanding|knowledge|ability|view|telescope|line of sight)))"
)
# Praise, or a promise of what the next sentences will say.
_SAYS_NOTHING = re.compile(
    r" (?:(?:is|are|was|were|be|seems?) (?:an? |quite |very |more |not |so |somewhat |often |a bit )*"
    r"(?:obvious|fascinating|interesting|remarkable|important|complex|complicated|simple|straightforward|clear"
    r"|surprising|different|difficult|easy|mistake|misleading)(?: \w+)?"
    r"|(?:two|three|four|five|several|many|various|different|number of|variety of) (?:\w+ )?"
    r"(?:ways|stages|steps|reasons|factors|types|kinds|categories|groups|parts|forms|functions|things|mechanisms"
    r"|processes|components|classes|methods|features|roles|sources|regions|phases)"
    r"|(?:can|may) (?:help|vary|differ|occur))\.\Z"
    r"| something (?:\w+al|important|interesting|new) about\b"
    r"| there (?:are|is) (?:several|many|a number of|two|three|a (?:way|shortcut"
    r"|reason))\b(?!.*(?:[:—]|such as|includ))"
)
_POINTS_BACK = re.compile(
    r" (?:the (?:latter|former|opposite is|reverse is)\b"
    r"|in th(?:is|at) (?:case|way)|(?:still|too|either|as well)\."
    r"|(?:like|of|do|does) (?:this|that|so)\."
    r"|(?<!one )(?<!to )another\b|one other\b|again\b|however[,.]|though[,.]|instead(?! of)|previously\b"
    r"|(?<!and )(?<!, )then\b|for (?:example|instance)[,.]|we(?: are| can| have)? now\b"
    r"|similar(?:ly)? (?!.*\b(?:to|and)\b)|is the (?:result|reason|answer|case)\.|the two\W*(?:are|is|—)"
    r"|even (?:later|farther|further|earlier|\w+er\.)|will therefore\b|\w+—then\b|an additional problem"
    r"|(?:show|tell|give|teach|help) them\b"
    r"|such (?!as |that |an? .* (?:that|as) ))"
)
# What follows an "it" that stands for nothing.
_IMPERSONAL = (
    r"(?:(?:appears|seems|turns out)(?: likely)? that|takes [^,]{1,40} to"
    r"|is (?:\w+ )?(?:possible|impossible|likely|necessary|difficult|estimated|thought|known) (?:to|that|for)) "
)
# A pronoun with no noun before it, or a person who has not been named.
_EARLY_PRONOUN = re.compile(
    r"(?:(?:(?!before |after |when |as |because |if |until |and )\S+ ){1,3}"
    r"|(?:in|at|on|for|by|with|from|during|after|like|unlike|\w+(?:ly|ing|ed)) [^,]*, )"
    rf"(?:it(?! {_IMPERSONAL})|they|them)\b"
    r"|[^,]{0,40}, (?:its|their) |(?:compared|\w+ing) [^,]*, (?:this|that) (?:is|was) "
)
_UNNAMED = re.compile(r"\S++(?= )[^A-Z]* (?:he|she|his|her|him)\b")
_LEANING_OPENERS = {
    "en": rf"this|that|these|those|it(?! {_IMPERSONAL})|its|they|their|them|he|she|his|her|such"
    r"|here|then|thus|hence|therefore"
    r"|however|but|and|or|nor|so|yet|also|instead|moreover|furthermore|further|additionally|consequently"
    r"|nevertheless|nonetheless|similarly|likewise|conversely|finally|lastly|next|again|still|otherwise"
    r"|meanwhile|indeed|besides|rather|alternatively|accordingly|subsequently|together|now|others?|another"
    r"|in (?:a few|rare|other) cases|(?:all|most|many|some)(?: of)? the other|(?:more|less) \w+ (?:is|are)(?!.* than )"
    r"|(?:(?:un)?fortunately|luckily|interestingly|(?:not )?surprisingly),|there (?:are|is) (?:also|other)|the final"
    r"|(?:appropriately|eventually|later|afterwards?|in response|in return|in general terms),"
    r"|(?:during|in|at|over|for) the next"
    r"|specifically|herein|optionally|something (?:similar|else|like)|if (?:so|not),|in effect|putting"
    r"|the (?:answer|same)|(?:more|most) (?:importantly|precisely)|in (?:any case|each case)"
    r"|(?:first|second|third|fourth)(?:ly)?,|both (?:are|have|can)|each (?:is|has)|some (?:are|have)"
    r"|one (?:example )?is|for (?:example|instance)"
    r"|in (?:particular|addition|contrast|comparison|turn|fact|other words|either case|both cases)"
    r"(?! to| with)|by (?:contrast|comparison)|as a (?:result|consequence),|as such|on the other hand"
    r"|even so|even more \w+,|(?:\S+ ){0,3}after all,|of course|from there|once there"
    r"|at the same time|the (?:other|same"
    r"|rest|second|third|result|answer|reason|problem) (?:is|was|are)|the (?:other|second|third)(?![ -](?:most|\w+est))"
    r"|(?:\w+ )?other (?!than )\w+|the (?:remainder|rest) of|both the \w+ and the|all that|alas|one issue"
    r"|there,|(?:some|most|many) of the \w+ (?:is|are|\w+ate)"
    r"|in the same way|what th|each (?:point|one)|an? (?:second|third|similar)|recall|remember|notice",
    "de": r"dies|diese[mnrs]?|das (?:ist|sind|heißt|bedeutet|führt|gilt|war)|er|sie|ihre?[mnrs]?|seine?[mnrs]?"
    r"|es(?! gibt)|solche[mnrs]?|hier\w{0,5}|dort|dann"
    r"|da(?:bei|durch|für|gegen|her|mit|nach|rum|von|zu|raus|rauf|rin)"
    r"|deshalb|deswegen|somit|also|aber|und|oder|doch|jedoch|denn|auch|außerdem|zudem|ebenso|so|trotzdem|dennoch"
    r"|d\. ?h\.|darüber|weitere[mnrs]?"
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
    r"\W?(?:(?:yes|no|hint|answer|true|false)[:,]|(?:ok(?:ay)?,? )?let[’']?s|let us|note that|take care"
    r"|think|imagine|suppose|consider|try|be sure|make sure|please|looking at"
    r"|(?:use|visit|view|read|see|check|go|list|explore|outline)"
    r"(?= (?!of |and |is |are |cases? |(?:\w+ ){1,2}(?:is|are|was|were|has|have|can) ))"
    r"|(?:(?:if|when|once|in|for|using) [^,;]{1,80}, |(?:first|then|next|now),? )?"
    rf"(?:{_VERB}|{_VERB_OR_NOUN}(?= (?:the|an?|your|all|one|out|at|how|why|what|each|whether|through|that we)\b)))"
    r"(?![\w-])"
)
# A demonstrative this early has nothing in its own sentence to refer to.
_EARLY_DEMONSTRATIVE = re.compile(
    r"(?:[^\s,;]++ ){1,10}(?<! and )(?<! but )(?:this|these)\b"
    r"|(?:(?:\S++ ){1,3}|(?:[^\s,]++ ){1,6}+[^\s,]++, )(?:this|these|such(?! as| that)|diese[mnrs]?|solche[mnrs]?)\b"
    r"|(?:if|when|because|although|as|once|since|while) (?:it|they|he|she)\b"
    r"|(?:[^\s,]++ ){0,5}+[^\s,]++, (?:however|though|therefore|then|too|in contrast|for example|on the other hand),"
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
    r"(?:\S+ ){0,3}\S+: (?:\S+ ){0,2}\S+\Z|To (?!.*(?:,(?! or| and)| is | are | means ))"
    r"|(?:Day|Week|Session) \d[^:]{0,8}:"
    r"|\w+ of \w+ \w+\.\Z"
    r"|(?=.*[a-z])(?:(?:[A-Z\d]\S*|of|to|and|in|the|for|an?|on|with) ){4,}[A-Z\d]\S*\Z"
)
# Almost every English statement has one of these words or endings. A title or an order often has none.
_FINITE = re.compile(
    r"\b(?:are|were|have|had|do|did|can|cannot|could|may|might|must|will|would|should|we|they|you|people"
    r"|became|began|made|found|gave|took|wrote|grew|led|came|went)\b|(?:s|ed|n['’]t)\b",
    re.I,
)
_WORKED_SUM = re.compile(r"[\d)] ?= ?\(?\d")
_PAIRED_MARK = re.compile('[()"“”„«»]')
_FEWEST_WORDS = 4
MOST_WORDS = 80


def without_pointer(sentence: str) -> str:
    """A sentence without a closing pointer to a figure, so still one unbroken quotation.

    >>> without_pointer("The crust is thin (see Figure 2.1).")
    'The crust is thin.'
    """
    pointer = sentence.endswith(").") and _CLOSING_POINTER.search(sentence, sentence.rfind("(") - 1)
    return sentence[: pointer.start()] + "." if pointer else sentence


def leans(sentence: str, language: str = "en") -> bool:
    """Whether a sentence needs the one before it."""
    lower = sentence.lower()
    return bool(
        _LEANS[language].match(lower)
        or _EARLY_DEMONSTRATIVE.match(lower)
        or (
            language == "en"
            and (_POINTS_BACK.search(f" {lower}") or _EARLY_PRONOUN.match(lower) or _UNNAMED.match(sentence))
        )
    )


def is_course_talk(sentence: str, language: str = "en") -> bool:
    """Whether a sentence asks, sets a task or speaks of the course, so that its words teach nothing."""
    lower = sentence.lower()
    return bool(
        "?" in sentence[-2:]
        or _HOUSEKEEPING.search(" " + lower.replace("(", " "))
        or (language == "en" and _SETS_A_TASK.match(lower))
        or (language == "de" and " Sie" in sentence and _GERMAN_INSTRUCTION.search(sentence))
    )


def is_unquotable(sentence: str, language: str = "en") -> bool:
    """Whether a sentence fails even after those before it: it teaches nothing, points away or has a gap."""
    spaced = " " + sentence.replace("(", " ")
    lower = spaced.lower()
    return bool(
        is_course_talk(sentence, language)
        or _NAMES_EXHIBIT.search(spaced)
        or _POINTS_AWAY.search(lower)
        or (language == "en" and (_AUTHORS.search(lower) or _SAYS_NOTHING.search(lower)))
        or sentence.endswith(":")
        or not _is_balanced(sentence)
        or has_gap(sentence)
        or ("=" in sentence and _WORKED_SUM.search(sentence))
        or _FILE_NAME.search(sentence[-8:])
    )


def is_whole(sentence: str, language: str = "en") -> bool:
    """Whether it is a full sentence, unlike a slide's bullet or a title."""
    return bool(
        _FEWEST_WORDS <= sentence.count(" ") + 1 <= MOST_WORDS
        and _COMPLETE.search(sentence[-3:])
        and _OPENS.match(sentence)
        and not _VERBLESS.match(sentence)
        and (language != "en" or "s " in sentence or _FINITE.search(sentence))
    )


def _is_balanced(sentence: str) -> bool:
    marks = _PAIRED_MARK.findall(sentence)
    return marks.count("(") == marks.count(")") and len(marks) % 2 == 0
