import asyncio

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from eduanalytics.dashboard.runtime import batching

START, RUNNING, ELEMENT, FINISHED, END, REPLY = (
    {"type": "websocket.send", "bytes": ForwardMsg(**content).SerializeToString()}
    for content in (
        {"new_session": {"name": "app"}},
        {"session_status_changed": {"script_is_running": True}},
        {"delta": {"new_element": {"text": {"body": "x"}}}},
        {"script_finished": ForwardMsg.FINISHED_SUCCESSFULLY},
        {"session_status_changed": {"script_is_running": False}},
        {"file_urls_response": {"response_id": "1"}},
    )
)
CLOSE = {"type": "websocket.close"}


def talk(script):
    """Run `script(send, received)` as the app behind the middleware."""
    received = asyncio.Queue()
    app = batching.batch_runs(lambda _scope, _receive, send: script(send, received))
    asyncio.run(asyncio.wait_for(app({"type": "websocket"}, None, received.put), 30))


def test_a_later_run_is_held_until_it_ends_and_nothing_else_is(monkeypatch):
    monkeypatch.setattr(batching, "LONGEST_WAIT_SECONDS", 1000)

    async def script(send, received):
        for group in (
            [START],
            [ELEMENT],
            [FINISHED, END],
            [REPLY],
            [START, ELEMENT, END],
            [REPLY],
            [START, ELEMENT, CLOSE],
        ):
            for message in group:
                assert received.empty()
                await send(message)
            assert [received.get_nowait() for _ in group] == group
        for message in (START, RUNNING, ELEMENT, END):
            await send(message)
        assert [received.get_nowait() for _ in range(4)] == [START, ELEMENT, RUNNING, END]

    talk(script)


def test_a_slow_run_shows_what_it_has(monkeypatch):
    monkeypatch.setattr(batching, "LONGEST_WAIT_SECONDS", 0)

    async def script(send, received):
        for group in ([FINISHED], [START, RUNNING, ELEMENT], [ELEMENT], [END]):
            for message in group:
                await send(message)
            assert [await received.get() for _ in group] == group

    talk(script)
