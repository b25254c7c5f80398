"""This script run's visitor, workspace and language."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from aradash.i18n import Translator
from aradash.presentation.masking import Mask
from aradash.review.cache import ids_of
from aradash.text import Document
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


def as_shown(document: Document) -> Document:
    """With the students' names masked, if names are hidden."""
    space = workspace()
    if not space.decisions.anonymous:
        return document
    mask = space.cache.get("mask", ids_of(space.texts), partial(Mask, space.texts))
    # A cached result must not hold its own document, or that would never be freed.
    return space.cache.get("masked", mask, lambda: replace(mask.document(document)), of=document)


def browser_language() -> str:
    return "ar" if str(st.context.locale).lower().split("-")[0] == "ar" else "en"


def translator() -> Translator:
    return Translator(choices().get("language") or browser_language())
