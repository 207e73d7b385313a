"""The knowledge map: concepts with their best sentence, linked by relations that point to their evidence."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise

import networkx as nx
import numpy as np

from eduanalytics.conventions import checked
from eduanalytics.summaries.collection import Collection
from eduanalytics.summaries.knowledge.concepts import Concept, Key, Mention, find_concepts, key_of

ELABORATES, EXAMPLE_OF, RELATED = RELATIONS = ("elaborates", "example of", "related")

# What stands between two mentions.
_GIVES_EXAMPLE = re.compile(
    r",? \(?(?:such as|for example,?|for instance,?|e\.g\.,?|wie(?: etwa| zum beispiel| z\. ?b\.)?|zum beispiel)"
    r"(?: the| an?| de[rmn]| die| das)? "
)
_IS_EXAMPLE = re.compile(
    r" (?:(?:is|are) (?:an?|one|(?:an? |one )?(?:\w+ )?(?:examples?|types?|kinds?) of(?: an?)?)"
    r"|(?:ist|sind) (?:eine?|(?:ein )?beispiele? für(?: eine?n?)?)) "
)
_LIST_GOES_ON = re.compile(r"(?:,|,? (?:and|or|und|oder))(?: the| an?| de[rmn]| die| das)? ")
_ENDS_PHRASE = re.compile(
    r"[,.;:)]| (?:that|which|where|in|on|at|between|with|and|or|whose|der|die|das|zwischen)\b"
)
_SUBJECT = re.compile(r"(?:(?:the|an?|der|die|das|eine?) )?")
_DEFINES = re.compile(r"(?: \([^()]*\))? (?:is|are|refers to|means|ist|sind|bezeichnet)\b")
_LINKS_PER_CONCEPT = 1.3
_NEIGHBOURS_ADDED = 6


@checked
def knowledge_map(collection: Collection, concepts: int = 300) -> nx.DiGraph:
    """The key concepts as nodes, named by their labels and in order of weight.

    A node has `weight` and `sentence`, the position of its best one. An edge reads "source `relation` target"
    and has `evidence`, the position of a sentence with both, or with the source under a heading that names the
    target, and `strength`, the Dice coefficient of the sentences that use them.

    >>> from eduanalytics.summaries import Document, Paragraph, prepare
    >>> text = Paragraph("Subduction makes a trench, such as the Java Trench.", bold=((19, 25),))
    >>> list(knowledge_map(prepare([Document("a.txt", "Plates", (text,))])).edges(data="relation"))
    [('Java Trench', 'Trench', 'example of')]
    """
    found, mentions = find_concepts(collection, concepts)
    scores = collection.features.to_numpy() @ [
        collection.model.sentence[name] for name in collection.features
    ]
    stands_alone = [bool(some) and collection.context.stands_alone(at) for at, some in enumerate(mentions)]
    merit = scores + 10 * np.array(stands_alone)
    best = {key: _best_sentence(key, concept, collection, mentions, merit) for key, concept in found.items()}
    shared: defaultdict[frozenset[Key], list[int]] = defaultdict(list)
    for position, mentioned in enumerate(mentions):
        for pair in combinations(sorted({mention.concept for mention in mentioned}), 2):
            shared[frozenset(pair)].append(position)

    graph = nx.DiGraph()
    for key, concept in found.items():
        graph.add_node(concept.label, weight=concept.weight, sentence=best[key])
    for relation, links in (
        (EXAMPLE_OF, _examples(collection, found, mentions)),
        (ELABORATES, _elaborations(collection, found, best)),
        (RELATED, _companions(shared, merit)),
    ):
        for source, target, evidence in links:
            ends = found[source].label, found[target].label
            if source != target and not graph.has_edge(*ends) and not graph.has_edge(*reversed(ends)):
                together = len(shared.get(frozenset((source, target)), ()))
                strength = 2 * together / (len(found[source].mentions) + len(found[target].mentions))
                graph.add_edge(*ends, relation=relation, evidence=evidence, strength=strength)
    return graph


@checked
def focus(graph: nx.DiGraph, size: int = 30, expanded: Iterable[str] = ()) -> nx.DiGraph:
    """A readable part of a map: its first concepts, some neighbours of the `expanded`, and their best links."""
    shown = dict.fromkeys(list(graph)[:size])
    opened = []
    for concept in filter(graph.has_node, expanded):
        new = [link for link in links_of(graph, concept) if not shown.keys() >= set(link)][:_NEIGHBOURS_ADDED]
        opened += new
        shown |= dict.fromkeys([concept, *(end for link in new for end in link)])
    ranked = _ranked(graph, [link for link in graph.edges if shown.keys() >= set(link)])
    # A spanning forest first, so that no concept is left alone that has a link at all.
    groups, kept = nx.utils.UnionFind(), dict.fromkeys(opened)
    for source, target in ranked:
        if groups[source] != groups[target]:
            groups.union(source, target)
            kept[source, target] = None
    others = [link for link in ranked if link not in kept]
    part = nx.DiGraph()
    part.add_nodes_from((concept, graph.nodes[concept]) for concept in shown)
    room = max(round(_LINKS_PER_CONCEPT * len(shown)) - len(kept), 0)
    part.add_edges_from((*link, graph.edges[link]) for link in (*kept, *others[:room]))
    return part


def links_of(graph: nx.DiGraph, concept: str) -> list[tuple[str, str]]:
    """A concept's links in either direction, the most telling first."""
    return _ranked(graph, [*graph.out_edges(concept), *graph.in_edges(concept)])


def _ranked(graph: nx.DiGraph, links: list[tuple[str, str]]) -> list[tuple[str, str]]:
    return sorted(
        links, key=lambda link: (graph.edges[link]["relation"] == RELATED, -graph.edges[link]["strength"])
    )


def _best_sentence(
    key: Key, concept: Concept, collection: Collection, mentions: list[list[Mention]], merit: np.ndarray
) -> int:
    """The sentence that defines a concept or sets it in bold, or else the best that uses it."""

    def rank(position: int) -> float:
        text, bolded = collection.layout.texts[position], collection.sentences.with_bold.get(position)
        _, start, end = next(mention for mention in mentions[position] if mention.concept == key)
        is_subject = bool(_SUBJECT.fullmatch(text[:start].lower()))
        defines = is_subject and bool(_DEFINES.match(text, end))
        is_bold = bolded is not None and any(
            key_of(term, collection.language) == key for term in bolded.bold_terms
        )
        return merit[position] + 4 * is_bold + 2 * defines + is_subject

    return max(concept.mentions, key=rank)


def _examples(
    collection: Collection, found: dict[Key, Concept], mentions: list[list[Mention]]
) -> Iterator[tuple[Key, Key, int]]:
    """Hearst's patterns: "X such as Y and Z", and "Y is an X"."""
    for position, mentioned in enumerate(mentions):
        text, kind = collection.layout.texts[position].lower(), None
        for first, second in pairwise(mentioned):
            between, whole = text[first.end : second.start], _ENDS_PHRASE.match(text, second.end)
            if _GIVES_EXAMPLE.fullmatch(between):
                kind = first.concept
            elif not _LIST_GOES_ON.fullmatch(between):
                kind = None
            if kind and (whole or found[second.concept].is_place):
                yield second.concept, kind, position
            elif whole and _IS_EXAMPLE.fullmatch(between) and _SUBJECT.fullmatch(text[: first.start]):
                yield first.concept, second.concept, position


def _elaborations(
    collection: Collection, found: dict[Key, Concept], best: dict[Key, int]
) -> Iterator[tuple[Key, Key, int]]:
    """A concept elaborates the one that ends its name, and the one whose heading it is introduced under."""
    for key, concept in found.items():
        if concept.is_place:
            continue
        if broader := next((key[start:] for start in range(1, len(key)) if key[start:] in found), None):
            yield key, broader, best[key]
        sentence = collection.sentences[best[key]]
        if any(key_of(phrase, collection.language) == key for phrase in sentence.bold_terms):
            headings = collection.layout.headings[collection.layout.section[best[key]]]
            topics = (key_of(heading, collection.language) for heading in reversed(headings))
            topics = (topic[1:] if topic[:1] == ("the",) else topic for topic in topics)
            if topic := next((topic for topic in topics if topic in found and topic != key), None):
                yield key, topic, best[key]


def _companions(shared: dict[frozenset[Key], list[int]], merit: np.ndarray) -> Iterator[tuple[Key, Key, int]]:
    for pair, positions in shared.items():
        first, second = sorted(pair)
        yield first, second, max(positions, key=merit.__getitem__)
