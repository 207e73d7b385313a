"""Charts as a web page that opens offline."""

import html
from collections.abc import Mapping

import plotly.graph_objects as go


def charts_page(title: str, figures: Mapping[str, go.Figure]) -> bytes:
    """One HTML file with each figure under its heading, and Plotly's script inside it."""
    config = {"displaylogo": False, "responsive": True}
    sections = [
        f"<h2>{html.escape(heading)}</h2>{figure.to_html(config, full_html=False, include_plotlyjs=position == 0)}"
        for position, (heading, figure) in enumerate(figures.items())
    ]
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{html.escape(title)}</title>'
        '<body style="font-family: system-ui, sans-serif; max-width: 70rem; margin: 2rem auto">'
        f"<h1>{html.escape(title)}</h1>{''.join(sections)}</body></html>"
    ).encode()
