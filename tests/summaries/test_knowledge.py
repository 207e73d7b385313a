import networkx as nx
import pytest

from eduanalytics.readers.documents import read_pasted
from eduanalytics.summaries import focus, knowledge_map, prepare
from eduanalytics.summaries.figures import map_figure
from eduanalytics.summaries.knowledge.arrangement import arrange
from eduanalytics.summaries.knowledge.concepts import key_of


@pytest.fixture(scope="module")
def graph(sample):
    return knowledge_map(sample)


@pytest.mark.parametrize(
    ("source", "relation", "target"),
    [
        ("San Andreas Fault", "example of", "Transform boundary"),
        ("Mariana Trench", "example of", "Trench"),
        ("Liquefaction", "example of", "Hazards"),
        ("Mid-ocean ridge", "elaborates", "Divergent boundary"),
        ("Spreading rate", "elaborates", "Rate"),
        ("Intensity", "related", "Magnitude"),
    ],
)
def test_relations_in_the_sample(graph, source, relation, target):
    assert graph.edges[source, target]["relation"] == relation


def test_a_concepts_sentence_is_its_definition(graph, sample):
    for concept, opening in (
        ("Lithosphere", "The lithosphere is the cool"),
        ("Epicentre", "The epicentre is the"),
    ):
        assert sample.sentences[graph.nodes[concept]["sentence"]].text.startswith(opening)


def test_every_link_has_evidence_that_names_both_ends(graph, sample):
    for source, target, position in graph.edges(data="evidence"):
        headings = sample.layout.headings[sample.layout.section[position]]
        stems = set(key_of(" ".join((sample.sentences[position].text, *headings)), "en"))
        assert stems >= set(key_of(f"{source} {target}", "en"))


def test_a_qualified_phrase_is_no_example(prepared):
    graph = knowledge_map(prepared("A **seismometer** is a **wave** detector. A **tsunami** is a **wave**."))
    assert [(a, b) for a, b, kind in graph.edges(data="relation") if kind == "example of"] == [
        ("Tsunami", "Wave")
    ]


def test_german_concepts(prepared):
    graph = knowledge_map(
        prepared("Ein Vulkan wie der Vesuv ist nicht erloschen. Der Vulkan wird auch überwacht.")
    )
    assert list(graph.edges(data="relation")) == [("Vesuv", "Vulkan", "example of")]


def test_focus_is_small_and_expands(graph):
    part, wider = focus(graph), focus(graph, expanded=["Transform boundary", "No such concept"])
    assert len(part) == 30
    assert part.size() <= 39
    assert nx.number_weakly_connected_components(part) == nx.number_weakly_connected_components(
        graph.subgraph(part)
    )
    assert wider.has_edge("San Andreas Fault", "Transform boundary")
    assert "San Andreas Fault" not in part


@pytest.mark.parametrize("size", [1, 2, 30])
def test_each_concept_has_a_place_of_its_own_in_the_figure(graph, size):
    part = focus(graph, size)
    *links, concepts = map_figure(part, arrange(part)).data
    assert len(set(zip(concepts.x, concepts.y, strict=True))) == size
    assert sum(trace.x.count(None) for trace in links) == part.size()


def test_a_path_is_laid_out_between_neighbouring_slots():
    path = nx.path_graph(list("abcdefgh"), nx.DiGraph)
    places = arrange(path)
    assert all(
        abs(places[a][0] - places[b][0]) <= 1 >= abs(places[a][1] - places[b][1]) for a, b in path.edges
    )


def test_a_lone_letter_is_no_concept():
    text = "The **L** option lists each **file**. Use the L option on a file."
    concepts = knowledge_map(prepare([read_pasted(text)]))
    assert "File" in concepts and "L" not in concepts
