"""What LaTeX's common commands and environments do to the text: those of beamer and exam papers too."""

from typing import TypeVar

from eduanalytics.text.blocks import BASELINE, BOLD, LOWERED, RAISED, TEX, UNBOLD, UNTEX, Role

T = TypeVar("T")


def _each(names: str, value: T) -> dict[str, T]:
    return dict.fromkeys(names.split(), value)


HEADINGS = {"chapter": 2, "section": 3, "subsection": 4, "subsubsection": 5, "frametitle": 6, "paragraph": 7}
WRAPPERS = {
    **_each("textbf alert structure", (BOLD, UNBOLD)),
    "textsuperscript": (RAISED, BASELINE),
    "textsubscript": (LOWERED, BASELINE),
    "enquote": ("“", "”"),
    **_each("ensuremath ce", (TEX, UNTEX)),
}
# How many arguments print nothing. Any after those are ordinary text.
UNPRINTED = {
    **_each(
        "label index vspace hspace color textcolor colorbox pagestyle thispagestyle bibliography "
        "bibliographystyle addbibresource usepackage documentclass usetheme usecolortheme usetikzlibrary "
        "hypersetup graphicspath lstset tikzset geometry pagenumbering nocite phantom hphantom vphantom "
        "thanks author date institute subtitle title titlegraphic logo sout st xout deleted todo note "
        "scalebox raisebox rotatebox parbox column cline cmidrule rowcolor cellcolor stepcounter "
        "newcounter fillwithlines fillwithdottedlines makeemptybox hyperlink hypertarget foreignlanguage "
        "selectlanguage linespread theoremstyle setbeamercovered setlist captionsetup pointname "
        "lhead chead rhead lfoot cfoot rfoot fancyhead fancyfoot markright cite citep parencite autocite "
        "footcite supercite",
        1,
    ),
    **_each(
        "setlength addtolength setcounter addtocounter rule multicolumn multirow resizebox fcolorbox "
        "fontsize setbeamertemplate setbeamercolor setbeamerfont newtheorem numberwithin markboth addtocontents",
        2,
    ),
    **_each(
        "definecolor addcontentsline header footer firstpageheader runningheader firstpagefooter runningfooter",
        3,
    ),
}
SILENT = frozenset(
    "maketitle titlepage tableofcontents listoffigures listoftables printbibliography centering raggedright "
    "raggedleft noindent indent pause onslide tiny scriptsize footnotesize small normalsize large Large "
    "LARGE huge Huge it em rm sf tt sc sl itshape rmfamily sffamily ttfamily scshape slshape upshape "
    "mdseries normalfont selectfont hline toprule midrule bottomrule smallskip medskip bigskip vfill protect "
    "relax xspace nobreak allowbreak linebreak nopagebreak sloppy appendix qed qedhere fi else leavevmode "
    "strut tightlist printanswers noprintanswers addpoints droppoints gradetable bf bfseries - / @ !".split()
)
BREAKS = frozenset("par newpage clearpage cleardoublepage pagebreak".split())
SIGNS = {
    **_each("hfill quad qquad enspace thinspace space , ; :", " "),
    **_each("fillin answerline hrulefill dotfill", "____"),
    " ": " ",
    "\n": " ",
    "newline": "\n",
    "LaTeX": "LaTeX",
    "TeX": "TeX",
    "glqq": "„",
    "grqq": "“",
    "textquotesingle": "'",
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "slash": "/",
}
ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
CROSS_REFERENCES = frozenset(
    "ref eqref pageref autoref cref Cref vref nameref citet textcite citeauthor".split()
)
INCLUSIONS = frozenset("input include subfile lstinputlisting verbatiminput".split())
# The labels that a list gives its items, by how many such lists it is inside.
LISTS = {
    **_each("enumerate compactenum inparaenum tasks", ("1.", "(a)", "i.", "A.")),
    **_each("itemize compactitem list checkboxes oneparcheckboxes", ("•",)),
    **_each("choices oneparchoices", ("A.",)),
    "questions": ("1.",),
    "parts": ("(a)",),
    "subparts": ("i.",),
    "description": ("",),
    "thebibliography": ("",),
}
CORRECT_CHOICES = frozenset({"CorrectChoice", "correctchoice"})
ITEMS = CORRECT_CHOICES | frozenset(
    "item task question bonusquestion titledquestion part bonuspart subpart choice bibitem".split()
)
MATHS = frozenset("equation align alignat flalign gather multline eqnarray displaymath math".split())
PICTURES = frozenset("tikzpicture picture pspicture circuitikz asy forest tikzcd".split())
TABLES = {"tabular": 1, "longtable": 1, "tabularx": 2, "tabulary": 2}  # with their arguments
LAYOUT_ARGUMENTS = {
    **_each("minipage column multicols subfigure thebibliography", 1),
    "wrapfigure": 2,
    "list": 2,
}
BOXES = frozenset("block alertblock exampleblock".split())
ROLES = {
    **_each("solution solutionorbox solutionorlines solutionordottedlines solutionbox answer", Role.SOLUTION),
    **_each("algorithmic algorithm", Role.CODE),
    "thebibliography": Role.NOTE,
}
RESERVED = frozenset({*HEADINGS, *ITEMS})
