"""What the sentence model made of a course's texts. It can be computed again, so it is no part of the history."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from eduanalytics.course.storage.encoding import decode
from eduanalytics.course.storage.store import Course, Record
from eduanalytics.text.sentence_model import REVISION

SAMPLE_VECTORS = "vectors.msgpack"


@dataclass(frozen=True, eq=False)
class Vectors:
    """Half-precision vectors, and the `digests` of their texts in ascending order."""

    digests: np.ndarray
    vectors: np.ndarray


VECTORS = Record[Vectors]("meaning.vectors", Vectors)  # by part: "readings" or "bank"


def digests_of(texts: Iterable[str]) -> np.ndarray:
    """64 bits for each text, which differ under another model."""
    digests = (
        hashlib.blake2b(text.encode(errors="replace"), digest_size=8, key=REVISION.encode()).digest()
        for text in texts
    )
    return np.frombuffer(b"".join(digests), "<u8")


def load_folder(course: Course, folder: Path) -> None:
    """Add the vectors that are shipped with a sample."""
    for part, vectors in decode((folder / SAMPLE_VECTORS).read_bytes(), dict[str, Vectors]).items():
        course.put(VECTORS, vectors, key=part)
