"""Charts whose selections pick out stretches of the text."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import streamlit as st

from aradash.presentation.charts.curves import BRUSH, PICK
from aradash.text import Document, Span


def selectable(chart: alt.Chart | alt.LayerChart, key: str, description: str) -> dict[str, Any]:
    """Draw the chart, and return its selection if it is the chart that was touched last."""

    def touched() -> None:
        st.session_state["touched"] = key

    event = st.altair_chart(chart, width="stretch", key=key, on_select=touched, alt=description)
    return dict(event["selection"]) if st.session_state.get("touched") == key else {}


def newly_chosen(key: str, value: object) -> bool:
    """Whether this widget, rather than a chart, was touched last."""
    if st.session_state.get(f"last-{key}") != value:
        st.session_state[f"last-{key}"], st.session_state["touched"] = value, key
    return st.session_state.get("touched") == key


def selected_text(selection: dict[str, Any], document: Document, windows: Sequence[Span]) -> list[Span]:
    """The brushed words, or else the clicked window."""
    if words := (selection.get(BRUSH) or {}).get("word"):
        last = len(document.tokens) - 1
        first, final = (min(last, max(0, round(word))) for word in sorted(words))
        return [document.tokens.span(first, final + 1)]
    return [
        windows[point["window"]]
        for point in selection.get(PICK) or ()
        if point.get("window", len(windows)) < len(windows)
    ]
