"""Function words, in lower case. Negations and words of amount or direction carry meaning, and are not here.

>>> "the" in STOP_WORDS["en"], "not" in STOP_WORDS["en"], "nicht" in NEGATIONS["de"]
(True, False, True)
"""

_ENGLISH = """
    a an the this that these those such some any each every either both all other others another own same
    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
    she her hers herself it its itself they them their theirs themselves
    who whom whose which what when where why how whether whatever whenever wherever
    am is are was were be been being have has had having do does did doing
    can could may might must shall should will would
    i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he's she's it's
    they're they've they'd they'll that's there's here's what's who's let's
    and or but if then else so because as since although though while whereas unless until than yet
    however therefore thus hence moreover furthermore
    of to in on at by for with from into onto upon about across along among around between through
    throughout during toward towards within via out off
    there here also too very just quite rather even again already still now etc
"""
_GERMAN = """
    der die das den dem des ein eine einer einen einem eines dieser diese dieses diesen diesem dies
    jener jene jenes jenen jenem jeder jede jedes jeden jedem alle aller alles allen allem beide beiden
    solche solcher solches solchen solchem andere anderer anderes anderen anderem einige einigen einiger
    ich mich mir mein meine meiner meinen meinem meines du dich dir dein deine deiner deinen deinem deines
    er ihn ihm sein seine seiner seinen seinem seines sie ihr ihre ihrer ihren ihrem ihres ihnen es
    wir uns unser unsere unserer unseren unserem unseres euch euer eure man sich selbst etwas
    wer wen wem wessen was wann wo warum wie welche welcher welches welchen welchem dessen deren denen
    bin bist ist sind seid war waren wäre wären sei gewesen habe hast hat haben habt hatte hatten hätte hätten
    werde wirst wird werden wurde wurden würde würden worden geworden
    kann kannst können konnte konnten könnte könnten muss müssen musste mussten müsste
    soll sollen sollte sollten darf dürfen will wollen mag möchte
    und oder aber sondern denn doch dass daß ob wenn falls weil da als obwohl während indem sodass sowie
    also daher deshalb deswegen somit jedoch außerdem zudem dann so bzw usw
    in im ins an am ans auf aus bei beim mit von vom zu zum zur für durch um bis seit zwischen nach
    dabei dadurch dafür damit daran darauf daraus darin davon dazu wobei wodurch
    hier dort auch sehr noch schon nun ja eben wieder mal
"""
_ENGLISH_NEGATIONS = """
    no not never none nothing nobody nowhere neither nor without cannot can't couldn't won't wouldn't
    don't doesn't didn't isn't aren't wasn't weren't hasn't haven't hadn't shouldn't mustn't needn't
"""
_GERMAN_NEGATIONS = """
    nein nicht nichts nie niemals niemand nirgends weder ohne
    kein keine keiner keinen keinem keines keins keinerlei keineswegs
"""

STOP_WORDS = {"en": frozenset(_ENGLISH.split()), "de": frozenset(_GERMAN.split())}
NEGATIONS = {"en": frozenset(_ENGLISH_NEGATIONS.split()), "de": frozenset(_GERMAN_NEGATIONS.split())}
