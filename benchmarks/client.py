"""A visitor without a browser, so that many can share two cores with the server."""

import json
import secrets
import time
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie

from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect

TIMEOUT_SECONDS = 300


class Client:
    """One session over Streamlit's WebSocket.

    `widgets` has the ids of the last run's widgets, by label or component, and `progress` its progress bar's value.
    `exams` are the names that were last offered.
    A `guest` has cookies, as a browser does, and keeps the last run's errors and warnings in `alerts`.
    """

    def __init__(self, port, guest=False, headers=()):
        self._port, self._is_guest, self._headers = port, guest, dict(headers)
        if guest and not headers:
            cookies = SimpleCookie(
                "; ".join(self._request("GET", "/_stcore/health").headers.get_all("Set-Cookie"))
            )
            self._headers["Cookie"] = "; ".join(f"{name}={one.value}" for name, one in cookies.items())
            self._headers["X-Xsrftoken"] = cookies["_streamlit_xsrf"].value
        self._connecting = connect(
            f"ws://127.0.0.1:{port}/_stcore/stream",
            additional_headers=self._headers,
            proxy=None,
            max_size=None,
            ping_interval=None,
        )
        self.page, self.widgets, self._values = "", {}, {}

    def __enter__(self):
        self._socket = self._connecting.__enter__()
        return self

    def __exit__(self, *_):
        self._socket.close()

    def new_tab(self):
        return Client(self._port, self._is_guest, self._headers)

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

    def drop(self, files):
        """Drop files, by name, into the box of the Add files page. False if the server turns one away."""
        self.open("upload")
        infos = []
        for name, content in files.items():
            file_id = secrets.token_hex(16)
            head = f'--{file_id}\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
            parts = [head.encode(), content, f"\r\n--{file_id}--\r\n".encode()]
            headers = {
                "Content-Type": f"multipart/form-data; boundary={file_id}",
                "Content-Length": sum(map(len, parts)),
            }
            if (
                self._request("PUT", f"/_stcore/upload_file/{self._session}/{file_id}", parts, headers).status
                == 413
            ):
                return False
            infos.append({"name": name, "size": len(content), "file_id": file_id})
        box = next(label for label in self.widgets if label.startswith("Drop any files"))
        self.fill(box, file_uploader_state_value={"uploaded_file_info": infos})
        asked, self._values = self.send(), {}
        self.wait(asked)
        return True

    def _request(self, method, path, body=None, headers=()):
        with closing(HTTPConnection("127.0.0.1", self._port, TIMEOUT_SECONDS)) as connection:
            connection.request(method, path, body, self._headers | dict(headers))
            return connection.getresponse()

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
        self.widgets, self.progress, self.confirmed, self.alerts = {}, None, None, []
        while True:
            reply = ForwardMsg.FromString(self._socket.recv(TIMEOUT_SECONDS))
            if reply.HasField("script_finished") and reply.script_finished == reply.FINISHED_SUCCESSFULLY:
                return time.perf_counter() - asked
            if reply.HasField("new_session"):
                self._session = reply.new_session.initialize.session_id
            if kind := reply.delta.new_element.WhichOneof("type"):
                element = getattr(reply.delta.new_element, kind)
                if kind == "alert" and self._is_guest and "went wrong" not in element.body:
                    self.alerts.append(element.body)
                elif kind == "exception" or (kind == "alert" and element.format == element.ERROR):
                    raise RuntimeError(f"/{self.page} shows {element}")
                if kind == "selectbox" and element.label == "Exam":
                    self.exams = list(element.options)
                if kind == "progress":
                    self.progress = element.value
                if kind == "bidi_component":
                    self.widgets[element.component_name] = element.id
                    if element.component_name == "widgets_handles":
                        self.confirmed = json.loads(element.json)["confirmed"]
                if hasattr(element, "id") and hasattr(element, "label"):
                    self.widgets[element.label] = element.id
