"""A refusal is drawn beside the control that caused it. A callback runs before the page, so it has to wait."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from eduanalytics.dashboard.runtime import session
from eduanalytics.errors import InputError

T = TypeVar("T")


def beside(control: Callable[..., T], *arguments: Any, name: str = "", **options: Any) -> T:
    """Draw a control, and under it any InputError that its callbacks raised or showed.

    It is known by its `name`, which must outlast a change to what it shows, or else by its key or label.
    """
    visit, name = session.visit(), name or options.get("key") or arguments[0]
    for option, callback in options.items():
        if option.startswith("on_") and callable(callback):
            options[option] = partial(_call_for, visit, name, callback)
    value = control(*arguments, **options)
    for refusal in [each for each in visit.refusals if each.control == name]:
        visit.refusals.remove(refusal)
        if refusal.place:
            refusal.place.empty()
        st.error(refusal.message, icon=":material/error:")
    return value


def waiting() -> list[str]:
    """The names of the controls that have a refusal still to be drawn."""
    return [refusal.control for refusal in session.visit().refusals]


def show_until_placed() -> None:
    """The frame's place for a refusal whose control has gone, as when another tab removed its subject."""
    visit, place = session.visit(), st.empty()
    visit.refusals = [refusal for refusal in visit.refusals if not refusal.place]
    for refusal in visit.refusals:
        refusal.place = place
    if visit.refusals:
        place.error("\n\n".join(refusal.message for refusal in visit.refusals), icon=":material/error:")


def _call_for(
    visit: session.Visit, name: str, callback: Callable[..., object], /, *arguments: object, **options: object
) -> None:
    visit.acting = name
    try:
        callback(*arguments, **options)
    except InputError as error:
        session.show_error(error)
    finally:
        visit.acting = ""
