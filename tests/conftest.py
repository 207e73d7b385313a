import os
from pathlib import Path

import pytest
from hypothesis import settings

from eduanalytics.text.sentence_model import has_model

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def do_without(reason):
    """Skip on a developer's machine. CI must run everything."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def shared_data():
    """Other people's data, which the project may read but not hold."""
    if not SHARED_DATA.is_dir():
        do_without("../shared/data is not beside this checkout")
    return SHARED_DATA


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty folder of saved courses, so that no test touches real ones."""
    for name in [name for name in os.environ if name.startswith("EDUANALYTICS_")]:
        if name != "EDUANALYTICS_MODEL":
            monkeypatch.delenv(name)
    monkeypatch.setenv("EDUANALYTICS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def sentence_model():
    """For a test that holds only with the sentence model, which `make test` fetches."""
    if not has_model():
        do_without("run `eduanalytics download-model`")


@pytest.fixture
def no_model(tmp_path, monkeypatch):
    """A machine without the sentence model."""
    monkeypatch.setenv("EDUANALYTICS_MODEL", str(tmp_path / "model"))
    return tmp_path / "model"
