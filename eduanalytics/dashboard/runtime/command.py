"""The `eduanalytics` command."""

import sys

from eduanalytics.bundled import APP_FOLDER
from eduanalytics.errors import InputError


def main() -> None:
    """Serve the dashboard in this process, with any arguments as Streamlit's options. Or `download-model`."""
    if sys.argv[1:] == ["download-model"]:
        _download_model()
    else:
        from streamlit.web import cli

        cli.main(["run", str(APP_FOLDER / "app.py"), *sys.argv[1:]], prog_name="eduanalytics")


def _download_model() -> None:
    from eduanalytics.text.sentence_model import download_model

    try:
        print(f"The sentence model is in {download_model()}")
    except InputError as error:
        sys.exit(str(error))
