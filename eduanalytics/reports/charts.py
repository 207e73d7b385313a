"""The Skills page's charts as a web page that opens offline."""

from eduanalytics.reports.handout import render
from eduanalytics.reports.lattice_picture import lattice_picture
from eduanalytics.skills.decisions.findings import skill_summary
from eduanalytics.skills.decisions.wording import measure
from eduanalytics.skills.figures import heatmap_figure
from eduanalytics.skills.ratings import Profile


def charts_page(profile: Profile, title: str) -> bytes:
    """The lattice, or bars where it is flat or too large, and the heatmap. Plotly's script is inside the file."""
    config = {"displaylogo": False, "responsive": True}
    return render(
        "charts.html",
        title=title,
        thresholds=profile.thresholds,
        picture=lattice_picture(profile),
        counts=profile.counts.to_numpy()[:, :3].tolist(),
        skills=skill_summary(profile),
        measure=measure(profile.thresholds),
        heatmap=heatmap_figure(profile).to_html(config, full_html=False),
    ).encode()
