"""The dashboard's only way to the saved collections."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial

import streamlit as st

from aradash.i18n import isolate
from aradash.store import Collection, CollectionSummary, Library, StoreError
from aradash.ui.components import markup, widgets
from aradash.ui.server.exposure import visit_is_shared
from aradash.ui.session import translator, workspace


def library() -> Library | None:
    """None whenever other machines can reach the server."""
    return None if visit_is_shared() else Library()


@contextmanager
def explained() -> Iterator[None]:
    """A problem with the collections becomes a message, and the rest of the screen goes on."""
    try:
        yield
    except StoreError as error:
        markup.notices([explanation(error)], "error")


def explanation(error: StoreError) -> str:
    return translator()(f"store.{error.problem}", **error.values)


def collection_labels(summaries: list[CollectionSummary]) -> dict[str, str]:
    t = translator()
    return {each.name: f"{isolate(each.name)} ({t('unit.texts', count=each.size)})" for each in summaries}


def listed() -> list[CollectionSummary]:
    """The collections. One that is new to this review is ticked, unless it was last unticked."""
    space, store = workspace(), library()
    summaries = store.collections() if store else []
    new = [
        each for each in summaries if space.ticks_by_default and each.name not in space.collections_offered
    ]
    space.collections_offered = {each.name for each in summaries}
    if ticked := [each.name for each in new if each.ticked and each.name not in space.collections]:
        space.collections += tuple(ticked)
    return summaries


def pick_collections(
    role: str = "collections", label: str = "collections.pick", about: str | None = None
) -> None:
    """`role` is the field of the workspace that holds their names."""
    t, space, summaries = translator(), workspace(), []
    with explained():
        summaries = listed()
    if not summaries:
        return
    labels = collection_labels(summaries)

    def pick(names: list[str]) -> None:
        changed = set(names) ^ set(space.collections) if role == "collections" else set()
        setattr(space, role, tuple(names))
        with explained():
            for name in changed.intersection(labels):
                Library().tick(name, name in names)

    widgets.several(role, t(label), labels, getattr(space, role), pick, help=about)
    if role == "collections" and space.collections and space.holds_only_examples:
        st.caption(t("collections.not_for_examples"))


def missing_collections() -> list[str]:
    """Those that the review was checked against, and that are not on this computer."""
    space, store = workspace(), library()
    here = {each.name for each in store.collections()} if store and space.collections else set()
    return [name for name in space.collections if name not in here]


def chosen(role: str = "collections") -> list[CollectionSummary]:
    """An example must give the result that it was written to show."""
    space, summaries = workspace(), []
    if role != "collections" or not space.holds_only_examples:
        # A library that cannot be read stops a check only if some of it is ticked.
        with nullcontext() if getattr(space, role) else suppress(StoreError):
            summaries = listed()
    return [each for each in summaries if each.name in getattr(space, role)]


def unreachable() -> list[str]:
    """What is said of each chosen collection that cannot be read now, and so is not compared."""
    t = translator()
    return [
        f"{t('archive.not_compared', name=isolate(each.name))} {explanation(each.problem)}"
        for each in chosen()
        if each.problem
    ]


def chosen_collections(role: str = "collections") -> tuple[Collection, ...]:
    """The same objects for as long as nothing is written to them."""
    return tuple(
        workspace().cache.get(f"collection {each.name}", each.revision, partial(Library().open, each.name))
        for each in chosen(role)
        if not each.problem
    )
