import pytest


@pytest.mark.parametrize(
    ("name", "linked", "view", "label"),
    [
        ("skills", "Threshold curve", "Method", "If this threshold moved"),
        ("topics", "Refit", "Method", "Number of topics"),
        ("summaries", "Evaluation", "Method", "Measure"),
        ("answers", "Comments", "Rubric", "Rubric"),
    ],
)
def test_a_released_link_opens_its_view(open_page, monkeypatch, name, linked, view, label):
    monkeypatch.setattr("eduanalytics.workspace.topics.start_missing", lambda *_, **__: (None, None))
    page = open_page("courses")
    page.query_params["view"] = linked
    page.switch_page(f"pages/{name}.py").run()
    assert page.segmented_control[0].value == view
    assert label in " ".join(str(getattr(node, "proto", "")) for node in page.main)
