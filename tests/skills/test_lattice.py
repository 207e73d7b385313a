import itertools

import concepts
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from eduanalytics import InputError, limits
from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.skills import Marks, assess, build_lattice
from eduanalytics.skills.lattice import TooManySkillSets

tables = arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=8), fill=st.nothing()).map(
    lambda cells: pd.DataFrame(cells).add_prefix("K").add_prefix("Q", axis=0)
)


def named(lattice):
    found = {frozenset(c.skills): frozenset(c.questions) for c in lattice.concepts}
    assert len(found) == len(lattice.concepts)
    skills = list(found)
    edges = {(skills[upper], skills[lower]) for upper, lower in lattice.edges}
    assert len(edges) == len(lattice.edges)
    return found, edges


@given(tables)
def test_agrees_with_the_concepts_package(table):
    peer = concepts.Context(list(table.index), list(table.columns), table.to_numpy().tolist()).lattice
    expected = {frozenset(c.intent): frozenset(c.extent) for c in peer}
    edges = {(frozenset(c.intent), frozenset(lower.intent)) for c in peer for lower in c.lower_neighbors}
    assert named(build_lattice(table)) == (expected, edges)


@given(tables, st.integers(2, 4))
def test_a_minimum_keeps_the_large_concepts_and_their_order(table, minimum):
    everything = named(build_lattice(table))[0]
    ends = (min(everything, key=len), max(everything, key=len))
    expected = {
        skills: found for skills, found in everything.items() if len(found) >= minimum or skills in ends
    }
    order = nx.DiGraph((a, b) for a, b in itertools.permutations(expected, 2) if a < b)
    lattice = build_lattice(table, minimum)
    assert named(lattice) == (expected, set(nx.transitive_reduction(order).edges))
    assert all(concept.size >= minimum for concept in lattice.parameters)


def test_the_papers_lattice():
    lattice = build_lattice(pd.read_csv(SAMPLES_FOLDER / "paper/exam_skills.csv", index_col=0))
    assert (len(lattice.concepts), len(lattice.parameters), len(lattice.edges)) == (20, 18, 37)
    assert lattice.concepts[lattice.positions["Analytical + Mental + Numerical"]].questions == (
        "Q5",
        "Q6",
        "Q7",
    )
    graph = lattice.to_networkx()
    assert nx.dag_longest_path_length(graph) == 5
    assert graph.nodes[0]["label"] == "All questions"


@pytest.mark.parametrize("students", [1, 50])
@pytest.mark.parametrize("seed", range(12))
def test_a_refusal_names_the_least_minimum_that_works(monkeypatch, seed, students):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.random((40, 11)) < rng.uniform(0.55, 0.85)).rename(index="Q{}".format)
    marks = Marks.from_frame(pd.DataFrame(1, range(students), table.index))
    whole = build_lattice(table)
    sizes = np.array([concept.size for concept in whole.concepts[1:]])
    monkeypatch.setattr(limits, "CONCEPTS", 100)
    monkeypatch.setattr(limits, "RATINGS", 2000)
    with pytest.raises(TooManySkillSets) as refusal:
        build_lattice(table, students=students)
    enough = refusal.value.min_questions
    assert f"per skill set to {enough}," in str(refusal.value)
    assert len(assess(marks, build_lattice(table, enough)).labels)
    assert (sizes >= enough - 1).sum() > (98 if students == 1 else 39)
    if students > 1:
        with pytest.raises(TooManySkillSets, match="2,000 ratings") as refusal:
            assess(marks, whole)
        enough = refusal.value.min_questions
        assert len(assess(marks, build_lattice(table, enough)).labels)
        assert (sizes >= enough - 1).sum() >= 40


def test_an_exploding_table_is_refused_and_a_minimum_rescues_it():
    table = pd.DataFrame(~np.eye(40, dtype=bool))
    with pytest.raises(InputError, match=f"more than {limits.CONCEPTS:,} skill sets"):
        build_lattice(table)
    assert len(build_lattice(table, min_questions=38).parameters) == 40 + 40 * 39 // 2


def test_a_repeated_label_is_named():
    with pytest.raises(InputError, match="Q1 is listed twice"):
        build_lattice(pd.DataFrame({"A": [1, 0]}, ["Q1", "Q1"]))


def test_a_plus_in_a_name_does_not_make_two_labels_alike():
    lattice = build_lattice(pd.DataFrame({"A": [1, 0], "B": [1, 0], "A + B": [0, 1]}))
    assert sorted(concept.label for concept in lattice.parameters) == ["(A + B)", "A + B"]


def test_a_table_without_skills_has_nothing_to_rate():
    lattice = build_lattice(pd.DataFrame(index=["Q1"]))
    assert (len(lattice.concepts), lattice.parameters, lattice.edges) == (1, (), ())
