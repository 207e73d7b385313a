"""An install and a home that cannot be written. Permissions do not bind root, so files stand where folders would go."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import eduanalytics

PROGRAM = """
import eduanalytics
from eduanalytics.summaries.evaluation.rouge import rouge_l
from eduanalytics.topics import survey_bank
from eduanalytics.workspace.worker import Worker

texts = ["alpha", "beta", "gamma", "delta", "omega"]
survey = Worker().run(survey_bank, texts, 2, progress=lambda done, stage: None)
print(eduanalytics.__file__, len(survey.topics.numbers), rouge_l("red fox", "red old grey fox").recall, sep="|")
"""


def test_compiled_functions_run_with_nowhere_to_cache_them(tmp_path):
    package = tmp_path / "eduanalytics"
    shutil.copytree(Path(eduanalytics.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    for module in list(package.rglob("__init__.py")):
        (module.parent / "__pycache__").touch()
    (home := tmp_path / "home").touch()
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("NUMBA_", "XDG_"))
    }
    environment |= {"HOME": str(home), "PYTHONPATH": str(tmp_path)}
    run = subprocess.run(
        [sys.executable, "-c", PROGRAM], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert run.stdout.strip() == f"{package / '__init__.py'}|2|0.5", run.stderr
