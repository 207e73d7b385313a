import pytest

from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.readers.documents import read_document, read_goals, read_pasted
from eduanalytics.summaries import prepare

FOLDER = SAMPLES_FOLDER / "earth_science"


@pytest.fixture(scope="session")
def documents():
    return [read_document(path) for path in sorted((FOLDER / "readings").iterdir())]


@pytest.fixture(scope="session")
def sample(documents):
    return prepare(documents, read_goals(FOLDER / "goals.txt"))


@pytest.fixture(scope="session")
def reference():
    return (FOLDER / "reference_summary.txt").read_text("utf-8")


@pytest.fixture(scope="session")
def prepared():
    """Prepare readings given as Markdown or plain text."""
    return lambda *texts, **options: prepare(map(read_pasted, texts), **options)
