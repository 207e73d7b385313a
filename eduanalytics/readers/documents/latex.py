"""LaTeX source: articles, beamer slides and exam papers. Nothing is run, and no other file is opened."""

import re
import unicodedata
from dataclasses import replace

from pylatexenc import latexwalker as tex

from eduanalytics.errors import InputError
from eduanalytics.readers.documents import latex_commands as commands
from eduanalytics.readers.documents.content import Content
from eduanalytics.readers.documents.latex_arguments import Nodes, source_of, take, take_argument, take_option
from eduanalytics.readers.documents.latex_source import argument_at, prepared
from eduanalytics.readers.documents.sizes import check_markup, check_text
from eduanalytics.text import blocks
from eduanalytics.text.blocks import BOLD, TEX, UNBOLD, UNTEX, Block, Role
from eduanalytics.text.phrasing import listed
from eduanalytics.text.tex import character, parse

_BODY = re.compile(r"\\begin\s*\{document\}(.*?)(?:\\end\s*\{document\}|\Z)", re.DOTALL)
_TITLE = re.compile(r"\\title\b\s*(?:\[[^\]]*\])?")
_OVERLAY = re.compile(r"\*?(?:<[\d+.,|\- ]*(?:[a-z]+[@:][\d+\-]+)?>)?")
_BLANK_LINE = re.compile(r"\n\s*\n")
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "~": " ", '"`': "„", "\"'": "“"}
_LIGATURE = re.compile("|".join(_LIGATURES))
_LABEL_PATTERN = re.compile(r"\\(alph|Alph|roman|Roman|arabic)\*")
_NUMERALS = {"alph": "a", "Alph": "A", "roman": "i", "Roman": "I", "arabic": "1"}
_UNKNOWN = "\ufde8"  # a command that may or may not print something
_BETWEEN_SENTENCES = re.compile(rf"(?:\A|(?<=[.:!?]))(\s*)(?:{_UNKNOWN}\s*+)++(?![a-z,])")


def read_latex(source: str, name: str = "") -> Content:
    r"""A document or a part of one. Formulas stay as written, with the author's own commands expanded.

    >>> read_latex(r"\begin{enumerate}\item Halve $\frac{3}{x}$. \item Caf\'e\end{enumerate}").text
    '1. Halve $\\frac{3}{x}$.\n2. Café'
    """
    check_text(source, name)
    check_markup(2 * (source.count("\\") + source.count("{")), name)
    text, literals = prepared(source, commands.RESERVED)
    body, title = _BODY.search(text), _TITLE.search(text)
    writer = _Writer(literals)
    try:
        heading = writer.inline(parse(argument_at(text, title.end())[0])) if title else ""
        writer.footnotes.clear()
        writer.write(parse(body[1] if body else text))
    except RecursionError:
        problem = "The braces or environments in this LaTeX file do not close."
        raise InputError(problem, "Mend them, or add the PDF instead.", file=name) from None
    writer.flush()
    missing = f"Not read, as they are other files: {listed(writer.included)}." if writer.included else ""
    return Content(
        writer.blocks + writer.footnotes,
        title=blocks.plain(heading).partition("\n")[0].strip(),
        notes=(missing,) if missing else (),
    )


class _Writer:
    def __init__(self, literals: list[str]) -> None:
        self.blocks: list[Block] = []
        self.footnotes: list[Block] = []
        self.included: list[str] = []
        self._literals = literals
        self._pieces: list[str] = []
        self._answers: list[Block] = []  # to the blanks in the paragraph being written
        self._block = Block("")  # what the next block will be, but for its text
        self._lists: list[tuple[str, str, int]] = []  # each open list's name, label pattern and count
        self._rows = 0

    def write(self, nodes: Nodes) -> None:
        rest = nodes[::-1]
        while rest:
            node = rest.pop()
            if isinstance(node, tex.LatexCharsNode):
                self._characters(node.chars)
            elif isinstance(node, tex.LatexMacroNode):
                self._command(node, rest)
            elif isinstance(node, tex.LatexGroupNode):
                is_bold = bool(node.nodelist) and getattr(node.nodelist[0], "macroname", "") in (
                    "bf",
                    "bfseries",
                )
                self._wrapped(node.nodelist, (BOLD, UNBOLD) if is_bold else ("", ""))
            elif isinstance(node, tex.LatexMathNode):
                self._formula(source_of(node.nodelist))
            elif isinstance(node, tex.LatexEnvironmentNode):
                self._environment(node)

    def inline(self, nodes: Nodes) -> str:
        """The nodes as text, apart from the paragraph being written."""
        inner = _Writer(self._literals)
        inner.footnotes = self.footnotes
        inner.write(nodes)
        inner.flush()
        return " ".join(block.marked for block in inner.blocks)

    def flush(self) -> None:
        lines = (" ".join(line.split()) for line in "".join(self._pieces).split("\n"))
        self._pieces.clear()
        text = "\n".join(filter(None, lines))
        if _UNKNOWN in text:
            text = _BETWEEN_SENTENCES.sub(r"\1", text).replace(_UNKNOWN, blocks.SYMBOL).strip()
        if blocks.unbolded(text).strip():
            self.blocks.append(replace(self._block, marked=text, depth=len(self._lists)))
            self._block.label, self._block.correct = "", False
        self.blocks += self._answers
        self._answers.clear()

    def _characters(self, characters: str) -> None:
        for number, paragraph in enumerate(_BLANK_LINE.split(characters)):
            if number:
                self.flush()
            for column, text in enumerate(paragraph.split("&")):
                if column and self._block.cell:
                    self.flush()
                    self._block.cell = self._block.cell[0], self._block.cell[1] + 1
                self._pieces.append(
                    _LIGATURE.sub(lambda found: _LIGATURES[found[0]], text.replace("\n", " "))
                )

    def _formula(self, source: str) -> None:
        self._pieces.append(TEX + " ".join(source.split()) + UNTEX)

    def _wrapped(self, nodes: Nodes, marks: tuple[str, str]) -> None:
        self._pieces.append(marks[0])
        self.write(nodes)
        self._pieces.append(marks[1])

    def _own_block(self, text: str, role: Role, level: int = 0) -> None:
        self.flush()
        if text.strip():
            self.blocks.append(Block(text, role, level, depth=len(self._lists), cell=self._block.cell))

    def _command(self, node: tex.LatexMacroNode, rest: Nodes) -> None:
        name = node.macroname
        if name.isalpha() or name == "\\":
            take(rest, _OVERLAY)
        if name in commands.ITEMS and (self._lists or name != "part"):
            self._item(name, rest)
        elif name in commands.HEADINGS or name in ("caption", "part"):
            role = Role.CAPTION if name == "caption" else Role.HEADING
            self._own_block(self.inline(take_argument(rest)), role, commands.HEADINGS.get(name, 1))
        elif name in commands.BREAKS:
            self.flush()
        elif name == "\\":
            take_option(rest)
            self._line_break()
        elif name in commands.WRAPPERS:
            if commands.WRAPPERS[name][0] == TEX:
                self._formula(source_of(take_argument(rest)))
            else:
                self._wrapped(take_argument(rest), commands.WRAPPERS[name])
        elif name in commands.UNPRINTED:
            for _ in range(commands.UNPRINTED[name]):
                take_argument(rest)
            if "cite" in name and self._pieces:
                self._pieces[-1] = self._pieces[-1].rstrip()
        elif name == "literalblock":
            self._own_block(self._literal(rest).strip("\n").rstrip(), Role.CODE)
        elif name not in commands.SILENT:
            self._pieces.append(self._printed(node, rest))

    def _printed(self, node: tex.LatexMacroNode, rest: Nodes) -> str:
        name = node.macroname
        if name in commands.ACCENTS:
            letter = source_of(take_argument(rest)).removeprefix("\\") or take(rest, re.compile(r"\w"))
            if not letter:
                return name if name in "~^" else ""
            return unicodedata.normalize("NFC", letter[0] + commands.ACCENTS[name]) + letter[1:].strip()
        if name in commands.CROSS_REFERENCES:
            take_argument(rest)
            return blocks.REFERENCE
        if name in commands.INCLUSIONS:
            self.included.append(source_of(take_argument(rest)) or take(rest, re.compile(r"\S+")))
            return ""
        match name:
            case "literal":
                return self._literal(rest)
            case "includegraphics":
                take_argument(rest)
                return blocks.IMAGE
            case "footnote" | "footnotetext" | "marginpar" | "sidenote":
                label = f"[^{len(self.footnotes) + 1}]"
                self.footnotes.append(Block(self.inline(take_argument(rest)), Role.NOTE, label=label))
                return label
            case "replaced" | "texorpdfstring":
                shown, _ = take_argument(rest), take_argument(rest)
                return self.inline(shown)
            case "SI" | "qty" | "si" | "unit":
                number = source_of(take_argument(rest)) + " " if name in ("SI", "qty") else ""
                unit = source_of(take_argument(rest))
                return number + (
                    " ".join(unit.replace("\\", " ").split()) if "{" not in unit else TEX + unit + UNTEX
                )
            case "nicefrac" | "sfrac":
                return f"{TEX}\\frac{{{source_of(take_argument(rest))}}}{{{source_of(take_argument(rest))}}}{UNTEX}"
            case "fillin" | "answerline":
                if answer := take_option(rest):
                    self._answers.append(Block(self.inline(parse(answer)), Role.SOLUTION))
                take_option(rest)
        if sign := commands.SIGNS.get(name) or character(name):
            return sign + " " * bool(node.macro_post_space and not sign.isalpha())
        take_option(rest)
        has_text = bool(rest) and isinstance(rest[-1], tex.LatexGroupNode) and rest[-1].nodelist
        return "" if has_text else _UNKNOWN + " " * bool(node.macro_post_space)

    def _literal(self, rest: Nodes) -> str:
        number = source_of(take_argument(rest))
        return self._literals[int(number)] if number.isdecimal() and int(number) < len(self._literals) else ""

    def _line_break(self) -> None:
        if self._block.cell:
            self.flush()
            self._rows += 1
            self._block.cell = self._rows, 0
        else:
            self._pieces.append("\n")

    def _item(self, name: str, rest: Nodes) -> None:
        self.flush()
        if self._block.label not in ("", "•"):  # a question that is only its parts
            self.blocks.append(replace(self._block, depth=len(self._lists) - 1))
        if name == "bibitem":
            take_argument(rest)
        option = take_option(rest)
        kind, pattern, count = self._lists[-1] if self._lists else ("", "•", 0)
        if name == "item" and option is not None:
            term = self.inline(parse(option))
            if kind == "description":
                self._pieces.append(
                    f"{BOLD}{term}{UNBOLD}{' ' if blocks.plain(term).endswith(':') else ': '}"
                )
            self._block.label = "" if kind == "description" else blocks.plain(term)
            return
        if self._lists:
            self._lists[-1] = kind, pattern, count + 1
        self._block.label = re.sub(
            r"\b[1aAiI]\b", lambda style: blocks.numeral(count + 1, style[0]), pattern, count=1
        )
        self._block.correct = name in commands.CORRECT_CHOICES

    def _environment(self, node: tex.LatexEnvironmentNode) -> None:
        name = node.environmentname.rstrip("*")
        if name in commands.MATHS:
            source = source_of(node.nodelist)
            lines = "&" in source or "\\\\" in source
            self._formula(rf"\begin{{aligned}}{source}\end{{aligned}}" if lines else source)
            return
        if name in commands.PICTURES:
            self._pieces.append(blocks.IMAGE)
            return
        self.flush()
        rest = node.nodelist[::-1]
        take(rest, _OVERLAY)
        option = take_option(rest) or ""
        role, cell = self._block.role, self._block.cell
        self._block.role = commands.ROLES.get(name, role)
        for _ in range(commands.LAYOUT_ARGUMENTS.get(name, 0) + commands.TABLES.get(name, 0)):
            take_argument(rest)
        if name == "frame" or name in commands.BOXES:
            level = commands.HEADINGS["frametitle"] + (name != "frame")
            self._own_block(self.inline(take_argument(rest, same_paragraph=True)), Role.HEADING, level)
            self._own_block(self.inline(take_argument(rest, same_paragraph=True)), Role.TEXT)
        elif name in commands.TABLES:
            self._rows += 1
            self._block.cell = self._rows, 0
        elif name in commands.LISTS:
            patterns = commands.LISTS[name]
            nested = sum(kind == name for kind, _, _ in self._lists)
            self._lists.append((name, _label_pattern(option) or patterns[nested % len(patterns)], 0))
        elif (
            option
            and name not in (*commands.ROLES, "figure", "table")
            and re.match(r"[A-Z][a-z][^=]*\Z", option)
        ):
            self._own_block(self.inline(parse(option)), Role.TEXT)  # a theorem's name
        self.write(rest[::-1])
        self.flush()
        self._block.role, self._block.cell = role, cell
        if name in commands.LISTS:
            self._lists.pop()


def _label_pattern(option: str) -> str:
    """From enumitem's "label=(\\alph*)" or the enumerate package's "(a)"."""
    label = re.search(r"label\s*=([^,]*)", option)
    pattern = _LABEL_PATTERN.sub(lambda found: _NUMERALS[found[1]], label[1]) if label else option
    pattern = re.sub(r"\\[a-z]+|[{}]", "", pattern).strip()
    return pattern if "=" not in pattern and "<" not in pattern and re.search(r"\b[1aAiI]\b", pattern) else ""
