"""The sentence model: where it is kept, how it is fetched, and running it. Only `download_model` uses the network."""

import hashlib
import os
import threading
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import platformdirs

from eduanalytics.errors import InputError
from eduanalytics.text.progress import Progress, unwatched

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
DIMENSIONS = 384

_TOKENIZER, _NETWORK = "tokenizer.json", "onnx/model_quantized.onnx"
_SHA256 = {
    _TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    _NETWORK: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}
# The length that the model was trained to read.
_MOST_TOKENS = 256
_TEXTS_PER_REPORT = 20
_loading = threading.Lock()


def model_folder() -> Path:
    """EDUANALYTICS_MODEL, or a folder in the user's cache."""
    if named := os.environ.get("EDUANALYTICS_MODEL"):
        return Path(named).expanduser()
    return platformdirs.user_cache_path("eduanalytics", False) / f"model-{REVISION[:7]}"


def has_model() -> bool:
    """Whether the model is here, and whole. Make it a part of the key of any result that is kept."""
    return all(map(_is_whole, _SHA256))


def download_model(progress: Progress = unwatched) -> Path:
    """Fetch what is missing of the model, 23 MB in all, from Hugging Face. Returns its folder."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    folder = model_folder()
    for done, name in enumerate(name for name in _SHA256 if not _is_whole(name)):
        from huggingface_hub import hf_hub_download

        progress(done / len(_SHA256), "Downloading the sentence model")
        try:
            (folder / name).unlink(missing_ok=True)
            hf_hub_download(REPOSITORY, name, revision=REVISION, local_dir=folder, token=False)
        # The client lets through the errors of several libraries, which have no common base.
        except Exception as error:
            raise _not_downloaded(
                f"huggingface.co cannot be reached, or {folder} cannot be written to."
            ) from error
        if not _is_whole(name):
            raise _not_downloaded("What arrived is not the sentence model.")
    return folder


def encode(texts: Sequence[str], progress: Progress = unwatched) -> np.ndarray:
    """Texts x DIMENSIONS: the mean of each text's token vectors."""
    progress(0, "Reading for meaning")
    with _loading:
        encode_one = _load(model_folder())
    vectors = np.empty((len(texts), DIMENSIONS), np.float32)
    # The model rounds to a scale that a whole batch shares, so a text's vector would depend on its neighbours.
    for row, text in enumerate(texts):
        if row and row % _TEXTS_PER_REPORT == 0:
            progress(row / len(texts), "Reading for meaning")
        vectors[row] = encode_one(text)
    return vectors


@cache
def _load(folder: Path) -> Callable[[str], np.ndarray]:
    # ONNX Runtime reports to Microsoft from the moment it is imported, unless this is set.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from tokenizers import Tokenizer, Truncation

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(folder / _NETWORK, options, ["CPUExecutionProvider"])
    settings = Tokenizer.from_file(folder / _TOKENIZER)
    settings.padding, settings.truncation = None, Truncation(max_length=_MOST_TOKENS)
    tokenizer = settings.compile()

    def encode_one(text: str) -> np.ndarray:
        ids = np.array([tokenizer.encode(text).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return session.run(None, inputs)[0][0].mean(axis=0)

    return encode_one


def _is_whole(name: str) -> bool:
    path = model_folder() / name
    try:
        status = path.stat()
        return _digest(path, status.st_size, status.st_mtime_ns) == _SHA256[name]
    except OSError:
        return False


@cache
def _digest(path: Path, *version: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _not_downloaded(reason: str) -> InputError:
    return InputError(
        reason,
        "Try again later. Without the sentence model, texts are matched by their words alone.",
    )
