"""Loading Plotly's script early.

Streamlit asks for its 4.7 MB only when a chart arrives, which leaves a hole in a finished page for a second.
So a page that opens on a chart loads it before it connects, and any other does once it is drawn and idle.
"""

from functools import cache
from importlib.resources import files

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_OPEN_ON_A_CHART = ("skills", "exam")
_STREAMLITS_SCRIPT = b'<script type="module"'
# These would get a reply that is packed, partial or empty.
_UNWANTED_HEADERS = (b"accept-encoding", b"if-modified-since", b"if-none-match", b"range")

_AT_ONCE = '<script type="module" src="SOURCE"></script>'
_WHEN_IDLE = """<script>
{
  let idle = 0;
  for (const event of ["pointerdown", "keydown"]) addEventListener(event, () => { idle = 0; }, true);
  const timer = setInterval(() => {
    const drawn = document.querySelector("[data-test-script-state=notRunning] [data-testid=stMain] h1");
    idle = drawn ? idle + 1 : 0;
    if (idle > 6) { clearInterval(timer); import("SOURCE"); }
  }, 250);
}
</script>"""


def add_chart_script(app: ASGIApp) -> ASGIApp:
    """Middleware that adds the script to Streamlit's own page, and to nothing else."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if not (_asks_for_page(scope) and _source()):
            await app(scope, receive, send)
            return
        held: list[Message] = []

        async def hold(message: Message) -> None:
            held.append(message)

        headers = [header for header in scope["headers"] if header[0] not in _UNWANTED_HEADERS]
        await app({**scope, "headers": headers}, receive, hold)
        start, *parts = held
        tag = _AT_ONCE if scope["path"].rpartition("/")[2] in _OPEN_ON_A_CHART else _WHEN_IDLE
        scripts = tag.replace("SOURCE", _source()).encode() + _STREAMLITS_SCRIPT
        page = b"".join(part["body"] for part in parts).replace(_STREAMLITS_SCRIPT, scripts, 1)
        MutableHeaders(scope=start)["Content-Length"] = str(len(page))
        await send(start)
        await send({"type": "http.response.body", "body": page})

    return serve


def _asks_for_page(scope: Scope) -> bool:
    """Downloads can be web pages too, but their addresses end in an extension."""
    return (
        scope.get("method") == "GET"
        and Headers(scope=scope).get("accept", "").startswith("text/html")
        and "." not in scope["path"]
    )


@cache
def _source() -> str:
    scripts = (files("streamlit") / "static" / "static" / "js").iterdir()
    return next((f"./static/js/{each.name}" for each in scripts if each.name.startswith("PlotlyChart.")), "")
