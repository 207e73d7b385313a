"""A bank's lattice as a Plotly figure."""

import plotly.graph_objects as go

from eduanalytics import charts
from eduanalytics.skills.hasse import hasse_figure
from eduanalytics.skills.layout import Drawing
from eduanalytics.study.coverage import BankLattice
from eduanalytics.text.phrasing import counted


def bank_lattice_figure(bank: BankLattice, drawing: Drawing) -> go.Figure:
    """Skill sets sized by their problems. One that is tested and has none is an orange cross."""
    sizes = [bank.problems[node.position] for node in drawing.nodes]
    hovers = [
        f"<b>{charts.plain(bank.lattice.concepts[node.position].label, 40)}</b><br>{counted(size, 'problem')}"
        for node, size in zip(drawing.nodes, sizes, strict=True)
    ]
    marker = {
        "color": [charts.GOOD if size else charts.WEAK for size in sizes],
        "symbol": ["circle" if size else "x" for size in sizes],
    }
    return hasse_figure(drawing, sizes, hovers, marker)
