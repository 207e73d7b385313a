"""The `eduanalytics` command."""

import socket
import sys
from collections.abc import Callable
from functools import partial

from eduanalytics.bundled import APP_FOLDER
from eduanalytics.errors import InputError


def main() -> None:
    """Serve the dashboard in this process, with any arguments as Streamlit's options. Or `download-model`."""
    if sys.argv[1:] == ["download-model"]:
        _download_model()
    else:
        from streamlit.web import cli
        from streamlit.web.server.starlette import starlette_server

        starlette_server._bind_socket = partial(_bind_without_delay, starlette_server._bind_socket)
        cli.main(["run", str(APP_FOLDER / "app.py"), *sys.argv[1:]], prog_name="eduanalytics")


def _bind_without_delay(bind: Callable[..., socket.socket], *arguments: object) -> socket.socket:
    """Streamlit's socket names no protocol, so asyncio leaves Nagle's algorithm on for its connections.

    All but the first message of a run would then wait 40 ms for the browser's delayed acknowledgement.
    """
    listener = bind(*arguments)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _download_model() -> None:
    from eduanalytics.text.sentence_model import download_model

    try:
        print(f"The sentence model is in {download_model()}")
    except InputError as error:
        sys.exit(str(error))
