"""Clicks and keys from our own components. `assets/actions.js` sends each again until it is confirmed."""

from collections.abc import Callable
from typing import Any

import streamlit as st


def confirmed(key: str) -> float:
    """When the last action that was taken from this component happened, by the browser's clock."""
    return st.session_state.get(f"confirmed-{key}", 0)


def take(key: str, apply: Callable[[str, str, Any], None]) -> None:
    """`apply` gets each new action's name, what it is about, and its value."""
    for each in st.session_state.get(key, {}).get("decisions") or ():
        if each["at"] > confirmed(key):
            st.session_state[f"confirmed-{key}"] = each["at"]
            apply(each["action"], each.get("key"), each.get("value"))
