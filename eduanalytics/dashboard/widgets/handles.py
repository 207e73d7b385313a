"""The control for good, weak and the pass mark, which reports its handles while they move."""

from collections.abc import Callable

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.skills import Profile, Thresholds
from eduanalytics.skills.figures import RATING_COLOURS
from eduanalytics.skills.ratings import AVERAGE, GOOD, RATING_NAMES, WEAK
from eduanalytics.skills.what_if import spread_of_shares
from eduanalytics.text.phrasing import percentage

SETTINGS = {"good": range(1, 101), "weak": range(100), "pass_mark": range(101)}
_COLOURS = {RATING_NAMES[code]: RATING_COLOURS[code] for code in (WEAK, AVERAGE, GOOD)}


def show_handles(
    thresholds: Thresholds, profile: Profile | None, *, key: str, on_move: Callable[[], object]
) -> None:
    """Draw the handles over a profile's results, if there is one. `on_move` should call `take_moves`."""
    data = {
        "key": key,
        "values": {setting: getattr(thresholds, setting) for setting in SETTINGS},
        "byPoints": thresholds.by_points,
        "confirmed": st.session_state.get(f"{key}-confirmed"),
        "colours": _COLOURS,
        "spread": session.cached(spread_of_shares, profile.tally) if profile else [],
        "split": _split(profile) if profile else [],
    }
    widgets.component(__file__)(key=key, data=data, on_moved_change=on_move)


def take_moves(key: str) -> dict[str, int]:
    """The settings that the handles have just been moved to. Each message is given out once."""
    message = st.session_state.get(key, {}).get("moved")
    if not message or message["id"] == st.session_state.get(f"{key}-confirmed"):
        return {}
    st.session_state[f"{key}-confirmed"] = message["id"]
    return {
        setting: value for setting, value in message["moves"].items() if value in SETTINGS.get(setting, ())
    }


def _split(profile: Profile) -> list[str]:
    good, average, weak, _ = profile.counts.to_numpy().sum(axis=0).tolist()
    if not (rated := good + average + weak):
        return []
    return [f"{percentage(100 * weak / rated)} of ratings are weak", f"{percentage(100 * good / rated)} good"]
