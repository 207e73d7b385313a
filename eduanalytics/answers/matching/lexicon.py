"""The few words that the comparison of statements has to know, in English and German."""

from collections import defaultdict
from functools import lru_cache
from itertools import product

from eduanalytics.text.stop_words import NEGATIONS


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def _aliases(listed: str) -> dict[str, str]:
    """From "a=b=c" to {b: a, c: a}."""
    groups = (group.split("=") for group in listed.split())
    return {alias: first for first, *aliases in groups for alias in aliases}


# Words whose presence never changes a claim. Unlike stop words, they exclude "to", "from", "all" and "or".
FILLERS = {
    "en": _words(
        "a an the am is are was were be been being do does did will would that which also just then and "
        "of it they them this there"
    ),
    "de": _words(
        "der die das den dem des ein eine einer einen einem eines bin ist sind war waren wird werden "
        "wurde wurden werde würde dass auch dann und es"
    ),
}

BE = _words("am is are was were be been being get gets got")

# The lists below mix the languages, because so do some classes.
SAME_AS = _aliases(
    """
    not=no=cannot=can't=cant=couldn't=couldnt=won't=wont=wouldn't=wouldnt=don't=dont=doesn't=doesnt
    not=didn't=didnt=isn't=isnt=aren't=arent=wasn't=wasnt=weren't=werent=hasn't=hasnt=haven't=havent
    not=shouldn't=shouldnt=non it=it's=its they=they're there=there's have=has=had this=these
    because=since so=therefore=thus=hence
    nicht=kein=keine=keiner=keinen=keinem=keines weil=denn deshalb=daher=deswegen=somit
    0=zero 1=one=eins 2=two=zwei 3=three=drei 4=four=vier 5=five=fünf 6=six=sechs 7=seven=sieben
    8=eight=acht 9=nine=neun 10=ten=zehn
    """
)

NEGATING = NEGATIONS["en"] | NEGATIONS["de"]

# Like numbers and symbols, these reverse or scale a claim wherever they stand.
DECISIVE = NEGATING | _words(
    """
    yes true false wrong incorrect untrue myth impossible unlikely unable fail lack absence absent deny
    refuse reject prevent inhibit cease hardly barely scarcely rarely seldom anti inverse inversely
    opposite negative minus half twice triple squared cubed percent hundred thousand million billion
    ja wahr falsch unmöglich unwahrscheinlich fehlen verhindern hemmen aufhören kaum selten umgekehrt
    negativ halb hälfte doppelt prozent hundert tausend milliarde
    """
)

# These change a claim where they are all that sets two texts apart. "By" turns a sentence passive.
QUALIFIERS = _words(
    """
    avoid block stop lose loss remove reduce instead except unless only almost nearly partly partially
    always all some few little less least fewer more most much too counter reverse indirectly against
    plus time double square cube root log per by or before after up down over under above below off out
    vermeiden stoppen verlieren verringern statt anstatt außer nur fast teilweise immer alle einige wenig
    weniger mehr viel entgegen gegen indirekt mal quadrat wurzel pro von oder vor nach über unter ab auf aus
    """
)

# Each entry sets the words before its slash against those after it.
_OPPOSITES = """
    increase,rise,grow,gain,raise,expand,up/decrease,fall,drop,shrink,reduce,sink,decline,contract,down
    high,large,big,great,more,long,wide/low,small,little,less,few,short,narrow fast,quick/slow
    hot,warm,heat/cold,cool old/young,new deep/shallow thick/thin hard/soft,easy strong/weak
    heavy,dense/light loud/quiet tight/loose wet/dry near,close/far,open early,first,before/late,last,after
    positive/negative true,correct,right/false,wrong,left good/bad same,equal,similar/different
    above,over,top/below,under,bottom inside,inner/outside,outer north/south east/west on/off
    together,toward,towards/apart,away push,repel/pull,attract send,sender/receive,receiver
    start,begin/stop,end add/remove,subtract solid,rigid,brittle/liquid,ductile melt/freeze
    convergent,converge/divergent,diverge maximum/minimum all,always/some,sometimes series/parallel
    steigen,zunehmen,wachsen,erhöhen/sinken,fallen,abnehmen,schrumpfen,verringern,senken
    hoch,groß,mehr,viel,lang/niedrig,klein,wenig,weniger,kurz schnell/langsam heiß,warm/kalt,kühl
    alt/jung,neu tief/flach dick/dünn hart/weich stark/schwach schwer/leicht nah/fern,weit
    früh,zuerst,vor,vorher/spät,zuletzt,nach,nachher positiv/negativ richtig,wahr/falsch gut/schlecht
    gleich/verschieden oben,über/unten,unter innen/außen links/rechts offen/geschlossen fest/flüssig
"""
_NEGATING_PREFIXES = ("un", "in", "im", "ir", "il", "dis", "non", "a", "an", "de", "anti", "mis")
_OPPOSED_PREFIXES = (
    *(
        ("in", "de"),
        ("in", "ex"),
        ("im", "ex"),
        ("in", "out"),
        ("en", "de"),
        ("up", "down"),
        ("over", "under"),
    ),
    *(("endo", "exo"), ("hyper", "hypo"), ("inter", "intra"), ("homo", "hetero"), ("micro", "macro")),
    *(("pre", "post"), ("zu", "ab"), ("auf", "ab"), ("ein", "aus"), ("über", "unter"), ("vor", "nach")),
)


def _listed_antonyms() -> dict[str, set[str]]:
    listed = defaultdict(set)
    for entry in _OPPOSITES.split():
        one_side, other_side = (side.split(",") for side in entry.split("/"))
        for one, other in product(one_side, other_side):
            listed[one].add(other)
            listed[other].add(one)
    return dict(listed)


_ANTONYMS = _listed_antonyms()


@lru_cache(maxsize=2**13)
def antonyms(word: str) -> frozenset[str]:
    """The listed opposites of a word, and those that an affix would make, whether or not they exist.

    >>> "sink" in antonyms("rise"), "unstable" in antonyms("stable"), "exothermic" in antonyms("endothermic")
    (True, True, True)
    """
    found = set(_ANTONYMS.get(word, ()))
    if len(word) > 3:
        found.update((prefix + word for prefix in _NEGATING_PREFIXES), [word + "less", word + "los"])
        found.update(other + word[len(one) :] for one, other in _OPPOSED_PREFIXES if word.startswith(one))
    return frozenset(found)
