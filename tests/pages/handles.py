"""AppTest cannot see into the threshold control or drag it, so these do what the browser would."""

import json
import random

from streamlit.components.v2.bidi_component.main import _make_trigger_id


def _component(page):
    [control] = [
        one for one in page.sidebar.get("bidi_component") if one.proto.component_name.endswith("handles")
    ]
    return control.proto


def shown_handles(page):
    return json.loads(_component(page).json)


def move_handles(page, **moves):
    """Run the page with these moves, together with any click or choice that has not been run yet."""
    states = page._tree.get_widget_states()
    message = json.dumps([{"event": "moved", "value": {"id": random.random(), "moves": moves}}])
    states.widgets.add(id=_make_trigger_id(_component(page).id, "events"), json_trigger_value=message)
    assert not page._run(states).exception
    return page
