import numpy as np
import pytest

from eduanalytics.course import Course
from eduanalytics.course.records import readings
from eduanalytics.course.records.meaning import VECTORS
from eduanalytics.summaries import Document, Paragraph
from eduanalytics.text import sentence_model as model
from eduanalytics.text.meaning import embed
from eduanalytics.workspace import Workspace, samples, vectors

FAULTS = ("A fault is a crack in the crust.", "The rock on each side of it has slipped.")


def add(workspace, *texts):
    reading = Document("a.txt", "Geology", tuple(map(Paragraph, texts)))
    workspace.change("Add a reading", readings.add_reading, reading)


@pytest.fixture
def read(sentence_model, monkeypatch):
    """Every text that the model is given in this process."""
    given, encode = [], model.encode
    monkeypatch.setattr(model, "encode", lambda texts, *rest: given.extend(texts) or encode(texts, *rest))
    return given


def test_each_text_is_read_once_even_across_a_restart(read, tmp_path):
    path = tmp_path / "a.course"
    path.write_bytes(Course.new("Geology").to_bytes())
    workspace = Workspace.open(path)
    add(workspace, *FAULTS)
    vectors.awaited(workspace, "readings")
    add(workspace, "Basalt is a dark rock.", FAULTS[0])
    vectors.awaited(workspace, "readings")
    found = vectors.ready(Workspace.open(path), "readings")
    assert sorted(read) == sorted([*FAULTS, "Basalt is a dark rock."])
    expected = embed([*FAULTS, "Basalt is a dark rock.", FAULTS[0]])
    np.testing.assert_allclose(found.vectors, expected.vectors, atol=1e-3)


def test_vectors_are_no_part_of_the_history(read):
    workspace = Workspace(Course.new("Geology"))
    add(workspace, *FAULTS)
    workspace.change("Rename", Course.rename, "Rocks")
    workspace.course.undo()
    vectors.awaited(workspace, "readings")
    assert workspace.course.redoable.sentence == "Rename"
    workspace.course.undo()
    workspace.course.redo()
    assert vectors.ready(workspace, "readings")
    assert len(read) == 2


def test_a_long_reading_is_read_by_a_worker(read):
    workspace = Workspace(Course.new("Geology"))
    add(workspace, *(f"Layer {number} of the rock is old. " * 150 for number in range(6)))
    assert vectors.ready(workspace, "readings") is None
    assert vectors.awaited(workspace, "readings").vectors.shape == (6, 384)
    assert not read


def test_a_full_course_still_gets_its_vectors(read):
    workspace = Workspace(Course.new("Geology"))
    add(workspace, *FAULTS)
    workspace.course.size_limit = 1
    assert vectors.awaited(workspace, "readings").has_meaning
    assert not workspace.course.items(VECTORS)


def test_the_sample_is_shipped_with_all_of_its_vectors(read):
    workspace = Workspace(samples.earth_science())
    assert all(vectors.ready(workspace, part).has_meaning for part in ("readings", "bank"))
    assert not read, "run scripts/make_sample_vectors.py"


def test_without_the_model_nothing_is_started(no_model):
    workspace = Workspace(Course.new("Geology"))
    add(workspace, *FAULTS)
    assert vectors.ready(workspace, "readings").basis == "no model"
    assert vectors.job(workspace, "readings") is None
