"""AppTest cannot see into the sheet view or click in it, so these do what the browser would."""

import json

from streamlit.components.v2.bidi_component.main import _make_trigger_id


def _component(page):
    [sheet] = [one for one in page.main.get("bidi_component") if "cells" in json.loads(one.proto.json)]
    return sheet.proto


def shown_sheet(page):
    return json.loads(_component(page).json)


def give_role(page, axis, number, role):
    """Choose a role for a "row" or a "column"."""
    send_edit(page, _component(page), {"axis": axis, "line": number, "role": role})


def send_edit(page, component, edit):
    edit = edit | {"number": json.loads(component.json)["seen"] + 1}
    states = page._tree.get_widget_states()
    click = json.dumps([{"event": "edits", "value": [edit]}])
    states.widgets.add(id=_make_trigger_id(component.id, "events"), json_trigger_value=click)
    assert not page._run(states).exception
