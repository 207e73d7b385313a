"""AppTest cannot see into a list or click in it, so these do what the browser would."""

import json

import pandas as pd
from streamlit.components.v2.bidi_component.main import _make_trigger_id


def _components(page):
    return [
        one.proto for one in page.main.get("bidi_component") if "widgets_table" in one.proto.component_name
    ]


def shown_tables(page):
    """The text of each list's cells, by row label and heading."""
    tables = [json.loads(component.json) for component in _components(page)]
    return [
        pd.DataFrame({column["heading"]: column["cells"] for column in table["columns"]}, table["labels"])
        for table in tables
    ]


def click_in_table(page, event, value):
    """Send "sort" with a column's name, or "row" with a row's label."""
    states = page._tree.get_widget_states()
    click = json.dumps([{"event": event, "value": value}])
    states.widgets.add(id=_make_trigger_id(_components(page)[0].id, "events"), json_trigger_value=click)
    assert not page._run(states).exception
    return page
