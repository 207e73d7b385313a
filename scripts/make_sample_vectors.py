"""Write the vectors that are shipped with the sample, so that a first visit waits for none.

Run it after changing the sample's readings or problems, or the sentence model.
"""

from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.course.records.meaning import SAMPLE_VECTORS, VECTORS
from eduanalytics.course.storage.encoding import encode
from eduanalytics.workspace import Workspace, samples, vectors

if __name__ == "__main__":
    workspace = Workspace(samples.earth_science().copy(("course.", "readings.", "bank.")))
    for part in ("readings", "bank"):
        assert vectors.awaited(workspace, part).has_meaning, "Run `eduanalytics download-model` first."
    content = encode(dict(workspace.course.items(VECTORS)))
    (SAMPLES_FOLDER / "earth_science" / SAMPLE_VECTORS).write_bytes(content)
