import time

import pytest
import streamlit as st

from eduanalytics.dashboard.runtime import visitors

DIRECT = {"Host": "localhost:8501", "Origin": "http://localhost:8501"}
LOCAL_SETTINGS = {
    "server.address": "127.0.0.1",
    "server.allowedHosts": ["localhost"],
    "server.enableCORS": True,
    "server.corsAllowedOrigins": [],
    "browser.serverAddress": "localhost",
}


@pytest.mark.parametrize(
    ("headers", "address", "local"),
    [
        ({}, None, True),
        ({}, "192.0.2.1", False),
        ({"X-Forwarded-For": "192.0.2.1"}, None, False),
        ({"Forwarded": "for=192.0.2.1"}, None, False),
        ({"Host": "demo.example.org", "Origin": "https://demo.example.org"}, None, False),
        ({"Origin": "https://demo.example.org"}, None, False),
        ({"Origin": "http://localhost:3000"}, None, False),
    ],
)
def test_only_a_direct_visit_is_local(headers, address, local):
    assert visitors.visit_is_local(DIRECT | headers, address) is local


@pytest.mark.parametrize(
    ("settings", "local"),
    [
        ({}, True),
        ({"server.address": "0.0.0.0"}, False),
        ({"server.address": None}, False),
        ({"server.allowedHosts": []}, False),
        ({"server.allowedHosts": ["localhost", "demo.example.org"]}, False),
        ({"server.enableCORS": False}, False),
        ({"server.corsAllowedOrigins": ["https://demo.example.org"]}, False),
        ({"browser.serverAddress": "demo.example.org"}, False),
    ],
)
def test_any_setting_that_lets_others_in_makes_everyone_a_guest(monkeypatch, settings, local):
    monkeypatch.setattr(st, "get_option", (LOCAL_SETTINGS | settings).__getitem__)
    assert visitors.server_is_local() is local


def test_a_guest_keeps_their_shelf_until_idle(monkeypatch):
    shelf = visitors.guest_shelf("a")
    visitors.forget_idle_guests()
    assert visitors.guest_shelf("a") is shelf is not visitors.guest_shelf("b")
    later = time.time() + visitors.GUEST_HOURS * 3600 + 1
    monkeypatch.setattr(time, "time", lambda: later)
    visitors.forget_idle_guests()
    assert visitors.guest_shelf("a") is not shelf
