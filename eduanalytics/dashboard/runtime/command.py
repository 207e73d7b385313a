"""The `eduanalytics` command."""

import sys

from streamlit.web import cli

from eduanalytics.bundled import APP_FOLDER


def main() -> None:
    """Serve the dashboard in this process. Any arguments are Streamlit's options."""
    cli.main(["run", str(APP_FOLDER / "app.py"), *sys.argv[1:]], prog_name="eduanalytics")
