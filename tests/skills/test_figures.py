import json

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

from eduanalytics.skills import Marks, Thresholds, assess, build_lattice
from eduanalytics.skills.decisions.figures import student_lattice_figure
from eduanalytics.skills.figures import heatmap_figure, lattice_figure
from eduanalytics.skills.layout import FOCUS_NEIGHBOURS, draw_focus, draw_whole
from eduanalytics.skills.ordering import find_students, order_by_score, searchable
from tests.skills.simulated_classes import profile_of


def random_profile(questions, skills, density):
    rng = np.random.default_rng(1)
    table = pd.DataFrame(rng.random((questions, skills)) < density).add_prefix("K").add_prefix("Q", axis=0)
    return assess(
        Marks.from_frame(pd.DataFrame(rng.integers(2, size=(30, questions)), columns=table.index)),
        build_lattice(table),
    )


@pytest.mark.parametrize("shape", [(1, 1, 1), (3, 2, 0.5), (12, 4, 0.5), (22, 7, 0.35)])
def test_every_edge_points_down_and_no_two_nodes_meet(shape):
    drawing = draw_whole(random_profile(*shape).lattice)
    nodes = {node.position: node for node in drawing.nodes}
    assert all(nodes[upper].y < nodes[lower].y for upper, lower in drawing.edges)
    assert len({(node.x, node.y) for node in drawing.nodes}) == len(nodes)


def test_a_middling_lattice_names_each_skill_once():
    drawing = draw_whole(random_profile(22, 7, 0.35).lattice)
    assert len(drawing.nodes) > 24
    assert sorted(name for node in drawing.nodes[1:] for name in node.names) == [f"K{j}" for j in range(7)]


def test_a_large_lattice_is_drawn_around_one_concept():
    profile = random_profile(400, 30, 0.15)
    assert len(profile.labels) > 2000
    assert draw_whole(profile.lattice) is None
    drawing = draw_focus(profile.lattice, profile.lattice.positions["K3"])
    assert [node.names[0] for node in drawing.nodes[:2]] == ["K3", "without K3"]
    assert sum(node.names[0].startswith("+ K") for node in drawing.nodes) == FOCUS_NEIGHBOURS
    assert "13 with fewer questions are not drawn" in drawing.note
    assert len(lattice_figure(profile).data[-1].x) == 1 + FOCUS_NEIGHBOURS


def test_colour_follows_the_thresholds_and_markup_stays_text():
    marks = Marks.from_frame(pd.DataFrame({"Q1": [1, 1], "Q2": [0, 1]}, ["<i>Al</i>", "007"]))
    profile = assess(marks, build_lattice(pd.DataFrame({"<b>": True}, ["Q1", "Q2"])))
    circles = lattice_figure(profile).data[-1]
    assert (circles.marker.color, circles.text) == ((0.5,), ("&lt;b&gt;",))
    assert lattice_figure(profile.with_thresholds(Thresholds(weak=50))).data[-1].marker.color == (0,)
    heatmap = heatmap_figure(profile)
    assert heatmap.layout.yaxis.ticktext == ("007 · 100%", "&lt;i&gt;Al&lt;/i&gt; · 50%")
    assert heatmap.data[0].z.tolist() == [[1], [2]]


def test_students_are_found_without_accents_and_no_mark_sorts_last():
    marks = Marks.from_frame(pd.DataFrame({"Q1": [None, 1, 0]}, ["Zoë Ash", "Bo (x", "Cy"]))
    tally = assess(marks, build_lattice(pd.DataFrame({"A": True}, ["Q1"]))).tally
    assert find_students(searchable(marks), "ASH zoe").tolist() == [True, False, False]
    assert find_students(searchable(marks), "(x").tolist() == [False, True, False]
    assert order_by_score(marks, tally, 0, descending=True).tolist() == [1, 2, 0]
    assert order_by_score(marks, tally, None, descending=False).tolist() == [2, 1, 0]


def test_the_unchecked_lattice_passes_plotlys_checks():
    profile = profile_of([[1, 0, 1], [0, 1, 1]], ["A", "B", "AB"])
    for figure in (lattice_figure(profile, selected="A"), student_lattice_figure(profile, "0")):
        assert json.loads(go.Figure(figure.to_dict()).to_json()) == json.loads(figure.to_json())
