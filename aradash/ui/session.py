"""This script run's visitor, workspace and language."""

from typing import Any

import streamlit as st

from aradash.i18n import Translator
from aradash.ui.server.visitors import COOKIE, VISITORS, Visitor
from aradash.ui.state import Workspace


def visitor() -> Visitor:
    """A browser that refuses the cookie keeps its work for as long as its tab stays open."""
    token = st.context.cookies.get(COOKIE)
    if isinstance(token, str) and token:
        return VISITORS[token]
    return st.session_state.setdefault("visitor", Visitor())


def workspace() -> Workspace:
    return visitor().workspace


def choices() -> dict[str, Any]:
    """What this tab is looking at. Each tab has its own, so that a button acts on what its tab shows."""
    space = workspace()
    own = space.choices = st.session_state.setdefault(f"choices-{space.id}", dict(space.choices))
    return own


def browser_language() -> str:
    return "ar" if str(st.context.locale).lower().split("-")[0] == "ar" else "en"


def translator() -> Translator:
    return Translator(choices().get("language") or browser_language())
