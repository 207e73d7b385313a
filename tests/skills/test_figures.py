import re

import numpy as np
import pandas as pd
import pytest

from eduanalytics.reports.charts import charts_page
from eduanalytics.reports.class_report import class_report
from eduanalytics.reports.lattice_picture import lattice_picture
from eduanalytics.reports.student_sheets import sheets_to_print
from eduanalytics.skills import Marks, Thresholds, assess, build_lattice
from eduanalytics.skills.figures import heatmap_figure
from eduanalytics.skills.layout import (
    FOCUS_NEIGHBOURS,
    draw_bars,
    draw_focus,
    draw_whole,
    is_flat,
    short_names,
)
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
    depths = {node.position: depth for depth, layer in enumerate(drawing.layers) for node in layer}
    assert all(depths[upper] < depths[lower] for upper, lower in drawing.edges)
    assert len(depths) == len(drawing.nodes)


def test_on_paper_every_circle_names_all_its_skills_or_their_abbreviations():
    rng = np.random.default_rng(1)
    table = pd.DataFrame(rng.random((22, 7)) < 0.35).add_prefix("Understanding_").add_prefix("Q", axis=0)
    profile = assess(Marks.from_frame(pd.DataFrame(1, ["Ann"], table.index)), build_lattice(table))
    picture = lattice_picture(profile)
    assert len(picture.spots) > 24
    assert picture.key
    for spot in picture.spots[1:]:
        named = [picture.key.get(word, word) for word in re.findall(r"\w+", " ".join(spot.lines))]
        assert tuple(named) == profile.lattice.parameters[spot.column].skills


@pytest.mark.parametrize("seed", range(20))
def test_no_two_skills_share_an_abbreviation(seed):
    rng = np.random.default_rng(seed)
    words = ["Map", "Maps", "map", "Map1", "M1", "M", "1", "11", "地図", "+", "?!?!"]
    skills = list(dict.fromkeys(" ".join(rng.choice(words, rng.integers(1, 4))) for _ in range(60)))
    short = short_names(skills)
    assert len({short.get(skill, skill) for skill in skills}) == len(skills)
    assert all(0 < len(name) <= 6 for name in short.values())


def test_one_skill_a_question_gives_bars_in_every_file():
    flat, joined = (
        profile_of({"Ann": [1, 0, 1], "Bo": [1, 0, 0]}, tags) for tags in ("ABC", ["A", "B", "AB"])
    )
    assert is_flat(flat.lattice)
    assert not is_flat(joined.lattice)
    assert [node.names for node in draw_bars(flat.lattice, [100, np.nan, 50]).nodes] == [
        ("C",),
        ("A",),
        ("B",),
    ]
    for make in (class_report, sheets_to_print, charts_page):
        assert b'<svg class="lattice"' in make(joined, "Quiz")
        page = make(flat, "Quiz")
        assert b'<svg class="lattice"' not in page
        assert page.count(b'<div class="bar">') >= 3


def test_a_large_lattice_is_drawn_around_one_concept():
    profile = random_profile(400, 30, 0.15)
    assert len(profile.labels) > 2000
    assert draw_whole(profile.lattice) is None
    drawing = draw_focus(profile.lattice, profile.lattice.positions["K3"])
    assert [(node.prefix, *node.names) for node in drawing.nodes[:2]] == [("without", "K3"), ("", "K3")]
    assert sum(node.prefix == "+" for node in drawing.nodes) == FOCUS_NEIGHBOURS
    assert "13 smaller neighbours are not drawn" in drawing.note


def test_colour_follows_the_thresholds_and_markup_stays_text():
    marks = Marks.from_frame(pd.DataFrame({"Q1": [1, 1], "Q2": [0, 1]}, ["<i>Al</i>", "007"]))
    profile = assess(marks, build_lattice(pd.DataFrame({"<b>": True}, ["Q1", "Q2"])))
    assert b"<td>&lt;b&gt;</td>" in charts_page(profile, "Quiz")
    assert heatmap_figure(profile.with_thresholds(Thresholds(weak=50))).data[0].z.tolist() == [[1], [3]]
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


def test_a_reports_circle_is_split_by_rating():
    profile = profile_of([[1, 1, 1], [1, 1, 1], [1, 1, 0], [0, 0, 0]], ["A", "B", "AB"])
    slices = re.findall(r'stroke-dasharray="0 (\d) (\d) 4"', class_report(profile, "Quiz").decode())
    assert slices[:3] == [("0", "2"), ("2", "1"), ("3", "1")]
