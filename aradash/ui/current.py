"""The review of whatever is loaded now, and the text that the reviewer is looking at."""

from dataclasses import replace
from functools import partial

import streamlit as st

from aradash.matching.matcher import MatchSettings
from aradash.matching.published import PaperSettings
from aradash.reports.subject import Subject
from aradash.reports.wording import display_names
from aradash.review import Materials, Settings, analyse, summarise
from aradash.style.verdict import Sensitivity
from aradash.text import Document
from aradash.ui import examples, parameters, saved, uploads, widgets
from aradash.ui.session import translator, workspace
from aradash.ui.waiting import result_if_ready, result_of
from aradash.ui.workspace import Shelf

PICKER = {"label_visibility": "collapsed", "width": 300}


def require_texts(*example_names: str, at_least: int = 1) -> tuple[Document, ...]:
    """An empty screen says what to do next, offers examples and stops."""
    uploads.finish_reading()
    texts, t = workspace().texts, translator()
    if len(texts) < at_least:
        st.info(t("empty.texts" if at_least == 1 else "empty.class"), icon=":material/upload_file:")
        uploads.drop_zone(Shelf.TEXTS, t("shelf.texts.label"))
        examples.offer(example_names)
        st.stop()
    return texts


def text_names() -> dict[str, str]:
    space = workspace()
    return display_names(space.texts, (), space.decisions.anonymous, translator())


def pick_text() -> Document:
    texts = workspace().texts
    text_id = widgets.chosen(st.selectbox, "text", translator()("app.text"), text_names(), **PICKER)
    return next(text for text in texts if text.id == text_id)


def sensitivity() -> Sensitivity:
    return Sensitivity(workspace().choices.get("sensitivity", Sensitivity.STANDARD))


def matching_settings() -> MatchSettings | PaperSettings:
    published = workspace().choices.get("matching") == "paper"
    return parameters.current(PaperSettings) if published else parameters.current(MatchSettings)


def reviewed(wait_for_style: bool = False) -> Subject:
    """The review, ready to be put in words. Only what has changed since the last call is computed.

    The style takes longest, so the matches are shown without it until it is ready.
    """
    space, collections = workspace(), saved.chosen_collections()
    materials = Materials(
        space.texts, space.shelves[Shelf.SOURCES], collections, space.shelves[Shelf.TEMPLATES]
    )
    matching = Settings(matching_settings(), style=None)
    analysis = result_of("review", (materials, matching), partial(analyse, materials, matching, space.cache))
    whole = replace(matching, style=sensitivity())
    obtain = result_of if wait_for_style else result_if_ready
    analysis = (
        obtain("styles", (materials, whole), partial(analyse, materials, whole, space.cache)) or analysis
    )
    review = space.cache.get(
        "summary", (analysis, space.decisions), partial(summarise, analysis, space.decisions)
    )
    return Subject(review, translator(), space.failures[Shelf.TEXTS] + space.failures[Shelf.SOURCES])
