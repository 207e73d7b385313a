import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def shared_data():
    """Other people's data, which the project may read but not hold."""
    if not SHARED_DATA.is_dir():
        pytest.skip("../shared/data is not beside this checkout")
    return SHARED_DATA


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty folder of saved courses, so that no test touches real ones."""
    for name in [name for name in os.environ if name.startswith("EDUANALYTICS_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("EDUANALYTICS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
