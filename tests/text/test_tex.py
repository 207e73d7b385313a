import random

from pylatexenc.latexwalker import LatexWalker
from pylatexenc.macrospec import LatexContextDb

from eduanalytics.text.tex import parse

PIECES = [
    *("a", "b c", " ", "\n", "\n\n", "% c\n", "&", "[", "]", "{", "}", "$", "$$", r"\[", r"\]", r"\\", r"\%"),
    *(r"\x", r"\x ", r"\begin", r"\begin{e_1}", r"\end{e_1}", r"\begin {f*}", r"\end{f*}"),
]


def tree(nodes):
    return [(type(node), node.latex_verbatim(), tree(getattr(node, "nodelist", ()))) for node in nodes]


def test_source_is_parsed_as_by_the_librarys_own_tokeniser():
    rng = random.Random(0)
    for _ in range(2_000):
        source = "".join(rng.choices(PIECES, k=rng.randint(1, 10)))
        nodes, _, _ = LatexWalker(source, LatexContextDb(), tolerant_parsing=True).get_latex_nodes()
        assert tree(parse(source)) == tree(nodes), source


def test_prose_and_environments_never_reach_the_tokeniser_that_copies_the_source(monkeypatch):
    asked, get_token = [], LatexWalker.get_token
    monkeypatch.setattr(
        LatexWalker,
        "get_token",
        lambda self, pos, **options: asked.append(pos) or get_token(self, pos, **options),
    )
    source = "Warm rock rises.\n\n\\begin{quote}Plates sink.\\end{quote}" * 100
    assert len(parse(source)) == 200
    assert asked == [len(source)]
