"""LaTeX source made ready to parse: comments out, code set aside and the author's own commands expanded."""

import re
from dataclasses import dataclass

_LITERAL = re.compile(
    r"\\begin\{(?P<name>verbatim\*?|Verbatim|semiverbatim|alltt|lstlisting|minted|comment)\}"
    r"(?:\[[^\n]*?\])?(?:\{\w+\})?(?P<block>.*?)(?:\\end\{(?P=name)\}|\Z)"
    r"|\\(?:verb\*?|lstinline)(?P<fence>[^\w\s{\[])(?P<inline>[^\n]*?)(?P=fence)"
    r"|\\(?:url|lstinline|path)\{(?P<address>[^{}\n]*)\}|\\href\{[^{}\n]*\}"
    r"|(?P<escaped>\\[%\\])|%[^\n]*(?:\n[ \t]*+(?!\n))?|\\iffalse\b.*?(?:\\else\b|\\fi\b|\Z)",
    re.DOTALL,
)
_DEFINITION = re.compile(
    r"\\(?P<kind>(?:re)?newcommand|providecommand|DeclareRobustCommand|DeclareMathOperator|[gex]?def)\*?"
    r"\s*\{?\s*\\(?P<name>[a-zA-Z@]+)\s*\}?\s*(?:\[(?P<count>\d)\]\s*(?:\[(?P<default>[^\]]*)\])?|(?P<slots>(?:#\d)*))"
    r"\s*(?=\{)|\\(?:re)?newenvironment\*?\s*\{[^{}]*\}(?:\s*\[[^\]]*\]){0,2}"
)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_SINGLE_TOKEN = re.compile(r"\s*(\\[a-zA-Z]+|\\?.)", re.DOTALL)
_OPTION = re.compile(r"\s*\[([^\[\]]{0,500})\]")
_COMMAND = re.compile(r"\\([a-zA-Z]+|.)", re.DOTALL)
_SLOT = re.compile(r"#(\d)")
_ROUNDS = 6
_LONGEST_ARGUMENT = 20_000
_GROWTH = 2**20  # on top of three times the source, which ends a command that calls itself


@dataclass(frozen=True)
class _Macro:
    body: str
    arguments: int
    default: str | None


def prepared(source: str, reserved: frozenset[str]) -> tuple[str, list[str]]:
    r"""The source, and the literal texts that its `\literal{n}` and `\literalblock{n}` stand for.

    Commands in `reserved` keep their usual meaning, even if the source defines them.

    >>> prepared(r"\newcommand{\pair}[2]{(#1, #2)}\pair{a}{b} \verb|50%| % unseen", frozenset())
    ('(a, b) \\literal{0} ', ['50%'])
    """
    literals: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        literal = found["block"] or found["inline"] or found["address"]
        if not literal or found["name"] == "comment":
            return found["escaped"] or ""
        literals.append(literal)
        return f"\\{'literalblock' if found['name'] else 'literal'}{{{len(literals) - 1}}}"

    text, macros = _without_definitions(_LITERAL.sub(set_aside, source))
    macros = {name: macro for name, macro in macros.items() if name not in reserved}
    for _ in range(_ROUNDS if macros else 0):
        text, before = _expanded(text, macros, 3 * len(source) + _GROWTH), text
        if text == before:
            break
    return text, literals


def argument_at(text: str, start: int) -> tuple[str, int]:
    """The group or single token that begins here, without its braces, and where it ends."""
    token = _SINGLE_TOKEN.match(text, start)
    if token is None:
        return "", start
    if token[1] == "{":
        depth = 0
        for brace in _BRACE.finditer(text, token.start(1), start + _LONGEST_ARGUMENT):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if not depth:
                return text[token.end() : brace.start()], brace.end()
    return token[1], token.end()


def _without_definitions(text: str) -> tuple[str, dict[str, _Macro]]:
    pieces, macros, position = [], {}, 0
    while found := _DEFINITION.search(text, position):
        pieces.append(text[position : found.start()])
        body, position = argument_at(text, found.end())
        if body == "{":  # it never closes
            break
        if not found["kind"]:
            position = argument_at(text, position)[1]
            continue
        body = rf"\operatorname{{{body}}}" if found["kind"] == "DeclareMathOperator" else body
        macros[found["name"]] = _Macro(
            body, int(found["count"] or found["slots"].count("#")), found["default"]
        )
    return "".join([*pieces, text[position:]]), macros


def _expanded(text: str, macros: dict[str, _Macro], longest: int) -> str:
    pieces, copied, position, size = [], 0, 0, len(text)
    while size < longest and (found := _COMMAND.search(text, position)):
        position = found.end()
        if macro := macros.get(found[1]):
            body, position = _call(macro, text, position)
            pieces += [text[copied : found.start()], body]
            copied, size = position, size + len(body)
    return "".join([*pieces, text[copied:]])


def _call(macro: _Macro, text: str, position: int) -> tuple[str, int]:
    arguments = []
    if macro.default is not None:
        option = _OPTION.match(text, position)
        arguments.append(option[1] if option else macro.default)
        position = option.end() if option else position
    while len(arguments) < macro.arguments:
        argument, position = argument_at(text, position)
        arguments.append(argument)
    slots = {str(number): argument for number, argument in enumerate(arguments, start=1)}
    body = _SLOT.sub(lambda slot: slots.get(slot[1], ""), macro.body)
    # A body that ends in a command must not run into the letters after it.
    return body + " " * (text[position : position + 1].isalpha() and "\\" in body[-20:]), position
