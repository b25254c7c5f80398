"""This script run's visitor, workspace and language."""

import streamlit as st

from aradash.i18n import Translator
from aradash.ui.visitors import COOKIE, VISITORS, Visitor
from aradash.ui.workspace import Workspace


def visitor() -> Visitor:
    """A browser that refuses the cookie keeps its work for as long as its tab stays open."""
    token = st.context.cookies.get(COOKIE)
    return (
        VISITORS[token]
        if isinstance(token, str) and token
        else st.session_state.setdefault("visitor", Visitor())
    )


def workspace() -> Workspace:
    return visitor().workspace


def browser_language() -> str:
    return "ar" if str(st.context.locale).lower().split("-")[0] == "ar" else "en"


def translator() -> Translator:
    return Translator(workspace().choices.get("language") or browser_language())
