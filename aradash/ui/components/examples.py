"""The sample texts, each loaded in one click."""

from collections.abc import Sequence
from functools import cache

import streamlit as st

from aradash.reading import read_paths
from aradash.text import Document
from aradash.ui.server.launcher import APP_FOLDER
from aradash.ui.session import choices, translator, workspace
from aradash.ui.state import Shelf

EXAMPLES = {
    "essay": "compare",
    "rewritten": "translate",
    "two_voices": "record_voice_over",
    "single_voice": "person",
    "class": "groups",
}
"""Each example's folder, and its icon."""


def read_example(name: str, shelf: Shelf = Shelf.TEXTS) -> tuple[Document, ...]:
    folder = APP_FOLDER / "sample_texts" / name / shelf
    return read_paths([folder]).documents if folder.is_dir() else ()


@cache
def kept_example(name: str, shelf: Shelf = Shelf.TEXTS) -> tuple[Document, ...]:
    """The same documents on every call, so that the lessons' results stay cached."""
    return read_example(name, shelf)


def offer(names: Sequence[str] = tuple(EXAMPLES)) -> None:
    t = translator()
    with st.container(horizontal=True):
        for name in names:
            icon = f":material/{EXAMPLES[name]}:"
            st.button(t(f"example.{name}"), key=f"example-{name}", icon=icon, on_click=_load, args=(name,))
    st.caption(t("example.note"))


def _load(name: str) -> None:
    """Takes the place of the last example, and leaves the user's own files."""
    space = workspace()
    loaded = {shelf: read_example(name, shelf) for shelf in Shelf}
    space.remove(space.example_ids)
    space.example_ids = [document.id for documents in loaded.values() for document in documents]
    for shelf, documents in loaded.items():
        space.add(shelf, documents)
    choices()["text"] = loaded[Shelf.TEXTS][0].id
