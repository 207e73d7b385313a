"""A knowledge map as CXL, the format that CmapTools imports."""

import networkx as nx
from lxml import etree
from lxml.builder import ElementMaker

from eduanalytics.summaries import Collection
from eduanalytics.summaries.knowledge.arrangement import arrange

_CMAP, _DUBLIN_CORE = "http://cmap.ihmc.us/xml/cmap/", "http://purl.org/dc/elements/1.1/"
_COLUMN, _ROW, _MARGIN = 240.0, 140.0, 120.0


def map_cxl(title: str, graph: nx.DiGraph, collection: Collection) -> bytes:
    """Concepts and linking phrases, laid out, each with its sentence and source as the mouse-over note."""
    make = ElementMaker(namespace=_CMAP, nsmap={None: _CMAP, "dc": _DUBLIN_CORE})
    pixels = {name: (_MARGIN + _COLUMN * x, _MARGIN + _ROW * y) for name, (x, y) in arrange(graph).items()}
    ids = {name: f"concept-{number}" for number, name in enumerate(graph)}
    concepts, phrases, connections, concept_places, phrase_places = lists = [
        make(f"{kind}-list")
        for kind in (
            "concept",
            "linking-phrase",
            "connection",
            "concept-appearance",
            "linking-phrase-appearance",
        )
    ]

    def note(position: int) -> dict[str, str]:
        sentence = collection.sentences[position]
        return {"short-comment": _printable(f"{sentence.text} ({sentence.source})")}

    for name, position in graph.nodes(data="sentence"):
        x, y = pixels[name]
        concepts.append(make("concept", note(position), id=ids[name], label=name))
        concept_places.append(make("concept-appearance", id=ids[name], x=f"{x:.0f}", y=f"{y:.0f}"))
    for number, (source, target, link) in enumerate(graph.edges(data=True)):
        phrase = f"link-{number}"
        x, y = ((start + end) / 2 for start, end in zip(pixels[source], pixels[target], strict=True))
        phrases.append(make("linking-phrase", note(link["evidence"]), id=phrase, label=link["relation"]))
        phrase_places.append(make("linking-phrase-appearance", id=phrase, x=f"{x:.0f}", y=f"{y:.0f}"))
        connections.append(
            make("connection", {"id": f"{phrase}-in", "from-id": ids[source], "to-id": phrase})
        )
        connections.append(
            make("connection", {"id": f"{phrase}-out", "from-id": phrase, "to-id": ids[target]})
        )
    about = make("res-meta", make(f"{{{_DUBLIN_CORE}}}title", _printable(title)))
    root = make("cmap", about, make("map", *lists))
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))
