"""What Word and PowerPoint files share: their packaging, and their equations (Office Math, or OMML)."""

from collections.abc import Iterator
from contextlib import contextmanager

from lxml import etree

from eduanalytics import limits
from eduanalytics.errors import InputError
from eduanalytics.readers.documents.sizes import check_package
from eduanalytics.readers.files import File, damaged, opened_zip
from eduanalytics.summaries.documents import check_words
from eduanalytics.text import formulas

Element = etree._Element

MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
OFF = ("0", "false", "off")

_REMOVED = (f"{WORD}del", f"{WORD}moveFrom")


@contextmanager
def opening(file: File, library_error: type[Exception]) -> Iterator[None]:
    """Check the file's size, and turn what the libraries raise while opening it into InputError."""
    check_package(file)
    with opened_zip(file) as archive:
        try:
            yield
        except InputError:
            raise
        except (
            KeyError,
            ValueError,
            AttributeError,
            TypeError,
            library_error,
            etree.XMLSyntaxError,
        ) as error:
            if "Text node too long" in str(error):
                check_words(limits.READING_WORDS + 1, file.name)
            is_strict = "_rels/.rels" in archive.namelist() and b"purl.oclc.org" in archive.read(
                "_rels/.rels"
            )
            if is_strict or "content type is" in str(error):
                problem = "This is a template, a slide show, a file with macros or a “strict” Office file."
                raise InputError(problem, "Save it as an ordinary .docx or .pptx.", file=file.name) from error
            raise damaged(file) from error


def equation(element: Element) -> str:
    """An `oMath` or `oMathPara` on one line."""
    if element.tag == f"{MATH}oMathPara":
        return "; ".join(map(equation, element.iterfind(f"{MATH}oMath")))
    return formulas.finished(_row(element))


def _row(element: Element | None) -> str:
    return "" if element is None else "".join(map(_term, element))


def _term(element: Element) -> str:
    name = str(element.tag).rpartition("}")[2]
    if name.endswith("Pr") or element.tag in _REMOVED or _is_struck(element, name):
        return ""
    if name == "t":
        return (element.text or "").replace("&", "")

    def part(child: str) -> str:
        return _row(element.find(MATH + child))

    def setting(child: str, default: str) -> str:
        found = element.find(f"{MATH}{name}Pr/{MATH}{child}")
        return default if found is None else found.get(f"{MATH}val", "")

    match name:
        case "f" if setting("type", "") == "noBar":
            return formulas.binomial(part("num"), part("den"))
        case "f":
            return formulas.fraction(part("num"), part("den"))
        case "sSup" | "sSub" | "sSubSup":
            return formulas.scripts(part("e"), part("sub"), part("sup"))
        case "sPre":
            return formulas.scripts("", part("sub"), part("sup")) + part("e")
        case "rad":
            return formulas.root(part("e"), part("deg"))
        case "nary":
            return f"{formulas.scripts(setting('chr', '∫'), part('sub'), part('sup'))} {part('e')}"
        case "d":
            inner = setting("sepChr", "|").join(map(_row, element.iterfind(f"{MATH}e")))
            return setting("begChr", "(") + inner + setting("endChr", ")")
        case "func":
            argument = formulas.grouped(part("e"))
            return f" {part('fName')}{'' if argument.startswith('(') else ' '}{argument} "
        case "limLow":
            return formulas.scripts(part("e"), part("lim"))
        case "limUpp":
            return formulas.scripts(part("e"), above=part("lim"))
        case "acc" | "bar":
            return formulas.accented(part("e"), setting("chr", "^" if name == "acc" else "¯"))
        case "groupChr" if "←" <= setting("chr", "") <= "⇿":
            return f" {formulas.scripts(setting('chr', ''), above=part('e'))} "
        case "m":
            return formulas.matrix(
                map(_row, row.iterfind(f"{MATH}e")) for row in element.iterfind(f"{MATH}mr")
            )
        case "eqArr":
            return formulas.matrix([_row(row)] for row in element.iterfind(f"{MATH}e"))
        case "phant" if setting("show", "") in OFF:
            return ""
    return _row(element)


def _is_struck(element: Element, name: str) -> bool:
    strike = element.find(f"{WORD}rPr/{WORD}strike") if name == "r" else None
    return strike is not None and strike.get(f"{WORD}val") not in OFF
