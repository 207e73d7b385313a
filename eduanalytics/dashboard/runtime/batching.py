"""A run's messages reach the browser together.

Streamlit sends each element as it is made, and the browser lays out and paints the whole page for every few
that arrive. A quick run that arrives at once is painted once, and a slow one a few times a second.
A tab's first run is not held, since the browser fetches each kind of element's code only when it meets one.
"""

import asyncio
from collections import deque
from contextlib import suppress

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

LONGEST_WAIT_SECONDS = 0.1


def batch_runs(app: ASGIApp) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        await app(scope, receive, _Batch(send).add if scope["type"] == "websocket" else send)

    return serve


class _Batch:
    def __init__(self, send: Send) -> None:
        self._send = send
        self._held: deque[Message] = deque()
        self._sending = asyncio.Lock()
        self._timer: asyncio.Task[None] | None = None
        self._is_running = self._has_run = False
        self._running_status: Message | None = None

    async def add(self, message: Message) -> None:
        content = ForwardMsg.FromString(message.get("bytes") or b"")
        if content.HasField("new_session"):
            self._is_running = True
        elif content.HasField("session_status_changed"):
            self._is_running = content.session_status_changed.script_is_running
            if self._is_running:
                self._running_status = message
            elif self._running_status and self._running_status in self._held:
                # Told of a run before it has the run's elements, the browser would paint the page as out of date.
                self._held.remove(self._running_status)
                self._held.append(self._running_status)
        self._has_run |= content.HasField("script_finished")
        self._held.append(message)
        if self._has_run and self._is_running and message["type"] == "websocket.send":
            self._timer = self._timer or asyncio.create_task(self._flush_later())
        else:
            if self._timer:
                self._timer.cancel()
            await self._flush()

    async def _flush_later(self) -> None:
        await asyncio.sleep(LONGEST_WAIT_SECONDS)
        # The tab has closed, which Streamlit learns from the same socket.
        with suppress(OSError, RuntimeError):
            await self._flush()

    async def _flush(self) -> None:
        self._timer = self._running_status = None
        async with self._sending:
            while self._held:
                await self._send(self._held.popleft())
