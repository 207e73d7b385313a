"""A callback that is still at work when the next request comes."""

import sys
import time
from pathlib import Path

import pytest

from benchmarks.client import Client
from tests.driving import Server

APP = """
import time
import streamlit as st
from eduanalytics.dashboard.runtime import callbacks

if {shielded}:
    callbacks.shield()

def edit():
    open("started", "w").close()
    time.sleep(1)
    st.session_state["edited"] = True

st.button("Edit", on_click=edit)
st.button("Edited" if "edited" in st.session_state else "Not edited")
"""


@pytest.mark.parametrize(("shielded", "outcome"), [(True, "Edited"), (False, "Not edited")])
def test_the_next_click_loses_an_edit_only_without_the_shield(home, shielded, outcome):
    home.mkdir(exist_ok=True)
    (home / "slow.py").write_text(APP.format(shielded=shielded))
    command = (str(Path(sys.executable).with_name("streamlit")), "run", "slow.py")
    options = ("--server.address=127.0.0.1", "--browser.gatherUsageStats=false", "--runner.fastReruns=false")
    with Server(home, *options, command=command) as server, Client(server.port) as client:
        client.open("")
        client.send("Edit")
        while not (home / "started").exists():
            time.sleep(0.01)
        client.wait(client.send())
        assert outcome in client.widgets
