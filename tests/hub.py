"""A stand-in for Hugging Face on 127.0.0.1."""

import tempfile
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from eduanalytics.text.sentence_model import REVISION


@contextmanager
def hub(content_of=lambda name: None):
    """Yields the environment that points to it, and the requests that it gets. No content is a refusal."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            requests.append((self.path, dict(self.headers)))
            content = content_of(self.path.partition(f"{REVISION}/")[2])
            self.send_response(403 if content is None else 200)
            self.send_header("Content-Length", str(len(content or b"")))
            self.send_header("X-Repo-Commit", REVISION)
            self.send_header("ETag", '"1"')
            self.end_headers()
            return content or b""

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    with (
        ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server,
        tempfile.TemporaryDirectory() as empty_cache,
    ):
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield (
            {
                "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
                "HF_HUB_CACHE": empty_cache,
                "NO_PROXY": "127.0.0.1",
            },
            requests,
        )
        server.shutdown()
