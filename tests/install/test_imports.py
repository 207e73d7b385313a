import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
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


def imported_in(patterns):
    for path in (path for pattern in patterns for path in ROOT.glob(pattern)):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module.partition(".")[0]


def project_name(requirement):
    return re.match(r"[\w-]*", requirement)[0].lower().replace("_", "-")


@pytest.mark.parametrize(
    ("patterns", "groups"),
    [
        (["app.py", "pages/*.py", "eduanalytics/**/*.py"], []),
        (["tests/**/*.py"], ["test"]),
        (["benchmarks/*.py", "scripts/*.py"], ["test", "peers"]),
    ],
)
def test_every_imported_package_is_declared(patterns, groups):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["dependency-groups"]
    required = (ROOT / "requirements.txt").read_text().splitlines() + [r for g in groups for r in listed[g]]
    declared, providers = set(map(project_name, required)), packages_distributions()
    outside = set(imported_in(patterns)) - sys.stdlib_module_names - {path.name for path in ROOT.iterdir()}
    assert "numpy" in outside
    assert not {m for m in outside if declared.isdisjoint(map(project_name, providers.get(m, [m])))}
