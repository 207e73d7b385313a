"""A visitor without a browser, so that many can share two cores with the server."""

import json
import time

from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect

TIMEOUT_SECONDS = 180


class Client:
    """One session over Streamlit's WebSocket.

    `widgets` has the ids of the last run's widgets, by label or component, and `progress` its progress bar's value.
    """

    def __init__(self, port):
        self._connecting = connect(
            f"ws://127.0.0.1:{port}/_stcore/stream", proxy=None, max_size=None, ping_interval=None
        )
        self.page, self.widgets, self._values = "", {}, {}

    def __enter__(self):
        self._socket = self._connecting.__enter__()
        return self

    def __exit__(self, *_):
        self._socket.close()

    def open(self, page, query=""):
        """Each of these returns the seconds until the page has run."""
        self.page, self._values = page, {}
        return self.wait(self.send(query=query))

    def slide(self, setting, value):
        """Move the handle of "good", "weak" or "pass_mark"."""
        message = [{"event": "moved", "value": {"id": time.time(), "moves": {setting: value}}}]
        self.fill("widgets_handles", json_value="{}")
        trigger = _make_trigger_id(self.widgets["widgets_handles"], "events")
        self._values[trigger] = WidgetState(id=trigger, json_trigger_value=json.dumps(message))
        asked = self.send()
        del self._values[trigger]
        taken = self.wait(asked)
        if self.confirmed != message[0]["value"]["id"]:
            raise RuntimeError(f"/{self.page} did not take the move.")
        return taken

    def fill(self, label, **value):
        """Give a widget a value, for the next request."""
        self._values[label] = WidgetState(id=self.widgets[label], **value)

    def send(self, press=None, query=""):
        """Ask for a run, pressing a button if one is named. Returns when it was asked."""
        request = BackMsg(rerun_script={"page_name": self.page, "query_string": query})
        request.rerun_script.widget_states.widgets.extend(self._values.values())
        if press:
            request.rerun_script.widget_states.widgets.add(id=self.widgets[press], trigger_value=True)
        asked = time.perf_counter()
        self._socket.send(request.SerializeToString())
        return asked

    def wait(self, asked):
        """Read a run to its end. An error on the page is raised."""
        self.widgets, self.progress, self.confirmed = {}, None, None
        while True:
            reply = ForwardMsg.FromString(self._socket.recv(TIMEOUT_SECONDS))
            if reply.HasField("script_finished") and reply.script_finished == reply.FINISHED_SUCCESSFULLY:
                return time.perf_counter() - asked
            if kind := reply.delta.new_element.WhichOneof("type"):
                element = getattr(reply.delta.new_element, kind)
                if kind == "exception" or (kind == "alert" and element.format == element.ERROR):
                    raise RuntimeError(f"/{self.page} shows {element}")
                if kind == "progress":
                    self.progress = element.value
                if kind == "bidi_component":
                    self.widgets[element.component_name] = element.id
                    if element.component_name == "widgets_handles":
                        self.confirmed = json.loads(element.json)["confirmed"]
                if hasattr(element, "id") and hasattr(element, "label"):
                    self.widgets[element.label] = element.id
