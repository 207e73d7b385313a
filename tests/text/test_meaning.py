import os
import subprocess
import sys

import numpy as np
import pytest

from eduanalytics.text import sentence_model as model
from eduanalytics.text.meaning import basis_for, embed
from tests.driving import COMMAND
from tests.hub import hub

TEXTS = ["The physician was late.", "A doctor did not come on time.", "Lava cools into basalt."]


def download(folder, environment):
    environment = os.environ | environment | {"EDUANALYTICS_MODEL": str(folder), "HF_TOKEN": "hf_private"}
    return subprocess.run([*COMMAND, "download-model"], env=environment, capture_output=True, text=True)


def test_like_meanings_are_close_whatever_their_markup_or_company(sentence_model):
    found = embed([*TEXTS, "<p>The <b>physician</b> was late.</p>", " [image] "])
    cosines = found.cosines(found)
    assert cosines[0, 1] > 0.5 > 0.1 > cosines[0, 2]
    assert cosines[0, 3] == pytest.approx(1)
    assert not found.vectors[4].any()
    assert np.array_equal(embed(TEXTS[2:]).vectors[0], found.vectors[2])


def test_a_text_is_read_once(sentence_model, monkeypatch):
    memory, read, encode = {}, [], model.encode
    monkeypatch.setattr(model, "encode", lambda texts, progress: read.extend(texts) or encode(texts))
    embed(TEXTS[:2] * 2, memory=memory)
    embed(TEXTS, memory=memory)
    assert read == TEXTS


def test_a_damaged_model_is_no_model(no_model):
    (no_model / "onnx").mkdir(parents=True)
    for name in ("tokenizer.json", "onnx/model_quantized.onnx"):
        (no_model / name).write_text("cut short")
    found = embed(TEXTS)
    assert (found.basis, found.cosines(found.embed(["doctor"])).tolist()) == ("no model", [[0]] * 3)


@pytest.mark.parametrize(
    "text",
    [
        "Warum sinkt die Platte in den Mantel?",
        "¿Cuál es la causa?",
        "板块为什么下沉",
        "Perché il magma sale?",
    ],
)
def test_other_languages_go_by_words(text):
    assert basis_for([text]) == "not English"


def test_running_it_leaves_no_telemetry(sentence_model, tmp_path):
    """With its telemetry on, ONNX Runtime writes a device id and a queue of events under the home folder."""
    folders = dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(tmp_path))
    environment = os.environ | folders | {"EDUANALYTICS_MODEL": str(model.model_folder())}
    environment.pop("ORT_DISABLE_TELEMETRY", None)
    program = "from eduanalytics.text.meaning import embed; assert embed(['A rock']).has_meaning"
    subprocess.run([sys.executable, "-c", program], env=environment, check=True)
    assert list(tmp_path.iterdir()) == []


def test_it_is_downloaded_once_and_anonymously(sentence_model, tmp_path):
    with hub(lambda name: (model.model_folder() / name).read_bytes()) as (environment, requests):
        assert download(tmp_path, environment).returncode == 0
        assert all(model.REVISION in path and "hf_private" not in str(sent) for path, sent in requests)
        requests.clear()
        assert str(tmp_path) in download(tmp_path, environment).stdout
        assert requests == []


def test_a_download_of_something_else_is_refused(no_model):
    with hub(lambda _: b"<html>Sign in to the campus network</html>") as (environment, _):
        result = download(no_model, environment)
    assert (result.returncode, model.has_model()) == (1, False)
    assert "not the sentence model" in result.stderr
    assert "Traceback" not in result.stderr
