"""Fonts that draw other signs in the places of letters, so that "m" is seen as μ."""

import re

from eduanalytics.text.blocks import SYMBOL

# Office stores such a character at its code, or at the same place in the private use area.
_CODED = re.compile("[ -\x9f\xa1-\xff\uf020-\uf0ff]")
_SYMBOL_FONT = {
    **dict(enumerate(" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾", 0x20)),
    **dict(enumerate("αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼", 0x61)),
    **dict(enumerate("ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑", 0xA1)),
    0xF1: "⟩",
    0xF2: "∫",
}
_WINGDINGS = {
    0x20: " ",
    0x4A: "☺",
    0x4C: "☹",
    0x6C: "•",
    0x6E: "▪",
    0x6F: "☐",
    0x71: "☐",
    0x76: "•",
    0xA7: "▪",
    0xA8: "☐",
    0xD8: "•",
    0xDF: "←",
    0xE0: "→",
    0xE1: "↑",
    0xE2: "↓",
    0xE7: "←",
    0xE8: "→",
    0xF0: "⇒",
    0xF3: "⇔",
    0xFB: "✗",
    0xFC: "✓",
    0xFD: "☒",
    0xFE: "☑",
}


def is_symbol_font(font: str) -> bool:
    return font.lower().strip("'\" ").startswith(("symbol", "wingdings", "webdings", "mt extra"))


def in_unicode(text: str, font: str) -> str:
    """What is seen of text in a symbol font.

    >>> in_unicode("m", "Symbol"), in_unicode("\\uf0e0", "Wingdings"), in_unicode("a", "Webdings")
    ('μ', '→', '[symbol]')
    """
    name = font.lower().strip("'\" ")
    signs = _SYMBOL_FONT if name.startswith("symbol") else _WINGDINGS if name == "wingdings" else {0x20: " "}
    return _CODED.sub(lambda found: signs.get(ord(found[0]) & 0xFF, SYMBOL), text)
