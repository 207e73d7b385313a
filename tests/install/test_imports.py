import subprocess
import sys

import pytest

SYSTEMS = {f"eduanalytics.{name}" for name in ("skills", "topics", "summaries", "answers")}
TEXT_LIBRARIES = {"gensim", "lxml", "nltk", "numba", "simplemma", "sklearn"}


def loaded_by(statement):
    code = f"import sys; {statement}; print(*sys.modules)"
    return set(
        subprocess.run(
            [sys.executable, "-c", code], check=True, capture_output=True, text=True
        ).stdout.split()
    )


def test_the_package_itself_is_light():
    assert not loaded_by("import eduanalytics.readers") & {"pandas", "numpy", "streamlit"}


@pytest.mark.parametrize("system", sorted(SYSTEMS))
def test_a_system_loads_neither_the_others_nor_streamlit(system):
    assert loaded_by(f"import {system}") & (SYSTEMS | {"streamlit"}) == {system}


def test_marks_and_the_sample_load_no_text_library():
    assert (
        not loaded_by("from eduanalytics.workspace.samples import earth_science; earth_science()")
        & TEXT_LIBRARIES
    )
