"""Saved sources and past submissions."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from aradash.i18n import isolate
from aradash.presentation.blocks import Cell, Table
from aradash.review import Decisions, Scope
from aradash.review.decisions import source_key
from aradash.review.submissions import gather_submissions
from aradash.store import Added, Library
from aradash.store.library import tidy_name
from aradash.text import Document, Progress
from aradash.ui.components import markup, saved, shelves, summaries, table, uploads, widgets
from aradash.ui.components.waiting import watch
from aradash.ui.jobs import Job
from aradash.ui.session import choices, translator, workspace
from aradash.ui.state import Shelf

_TEXTS_LISTED = 300
t, space = translator(), workspace()


def start_change(work: Callable[[Progress], Added | int | None], name: str) -> None:
    """A change is a job, so that it goes on while the user looks at another screen."""
    space.saving = Job(name, work)


def finish_change() -> None:
    job = space.saving
    if job is None:
        return
    watch(job, "saving", t("job.saving"))
    space.saving = None
    if job.cancelled:
        return
    name, result = tidy_name(str(job.key)), job.result()
    if isinstance(result, Added):
        choices()["collection"] = name
        counts = {"added": result.added, "known": result.already_there}
        markup.notices([t("collections.saved", name=isolate(name), **counts)], "done")
    else:
        # Deleted texts leave the memory too.
        space.drop_results()


def add_to_collection(
    library: Library, name: str, documents: Sequence[Document], on_shelf: list[str], progress: Progress
) -> Added:
    """The saved copy of a text that is being checked is the same submission."""
    added, collection = library.add(name, documents, progress=progress), library.open(name)
    space.remove(on_shelf)
    for text in set(space.texts).intersection(documents):
        for twin in collection.identical(text):
            if twin.name == text.name:
                space.decide(Decisions.with_dismissal, source_key(text.id, Scope.SOURCES, twin.id))
    return added


def saving_form(library: Library) -> None:
    shelves.show_shelf(Shelf.TO_SAVE)
    documents = gather_submissions(space.shelves[Shelf.TO_SAVE], space.cache, by_folder=False)
    for shelf, held in ((Shelf.SOURCES, space.shelves[Shelf.SOURCES]), (Shelf.TEXTS, space.texts)):
        if held and st.checkbox(t(f"collections.what.{shelf}", count=len(held)), key=f"save-{shelf}"):
            documents += held

    # Another tab may add files before this one's Save is pressed. Those stay.
    on_shelf = [each.id for each in space.shelves[Shelf.TO_SAVE]]

    def save() -> None:
        name = st.session_state["collection-name"]
        start_change(partial(add_to_collection, library, name, documents, on_shelf), name)

    with st.form("saving", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(t("collections.name_hint"), key="collection-name")
        label = t("collections.save_button")
        st.form_submit_button(
            label, key="save", type="primary", icon=":material/save:", disabled=not documents, on_click=save
        )


def offer_deletion(label: str, key: str, what: str, delete: Callable[[], int | None]) -> None:
    """`key` must name what is deleted, so that a press can reach nothing else."""
    with st.popover(label, icon=":material/delete:", key=f"open-{key}"):
        markup.notices([t("collections.delete_warning", name=isolate(what))])
        arguments = (lambda _: delete(), what)
        st.button(t("collections.delete_yes"), key=key, type="primary", on_click=start_change, args=arguments)


def manage(library: Library, name: str, label: str) -> None:
    key = name.encode().hex()
    with (
        st.popover(t("collections.rename"), icon=":material/edit:"),
        st.form(f"renaming-{key}", border=False),
    ):
        markup.show("line", label)
        new_name = st.text_input(t("collections.new_name"), key=f"new-name-{key}")
        renaming = st.form_submit_button(t("collections.rename"), key=f"rename-{key}", type="primary")
    if renaming:
        library.rename(name, new_name)
        choices()["collection"] = new_name = tidy_name(new_name)
        space.rename_collection(name, new_name)
        st.rerun()
    export = partial(library.export, name)
    st.download_button(
        t("collections.export"),
        export,
        "collection.zip",
        "application/zip",
        key="export",
        on_click="ignore",
        icon=":material/download:",
    )
    offer_deletion(t("collections.delete"), f"delete-{key}", label, partial(library.remove, name))


def browse(library: Library, name: str) -> None:
    query = widgets.remembered(st.text_input, "search", t("collections.search"), "", icon=":material/search:")
    texts = library.texts(name, query, _TEXTS_LISTED)
    if not texts:
        st.caption(t("collections.no_results"))
        return
    st.caption(
        t("collections.first_shown", count=len(texts))
        if len(texts) == _TEXTS_LISTED
        else t("collections.open_hint")
    )
    names = {
        each.id: t("name.source", number=n) if space.decisions.anonymous else each.name
        for n, each in enumerate(texts, start=1)
    }
    damaged = [t("store.text_damaged", text=names[each.id], name=name) for each in texts if each.damaged]
    markup.notices(damaged, "error")
    rows = {each.id: [Cell(names[each.id]), Cell.number(each.words), Cell(each.saved_on)] for each in texts}
    headings, opened = (
        [t(f"column.{each}") for each in ("text", "words", "saved_on")],
        choices().get("saved text"),
    )
    table.show_table(
        "saved",
        Table.of(t("collections.browse"), headings, rows),
        partial(widgets.choose, "saved text"),
        opened,
    )
    if opened in rows:
        delete = partial(library.remove_texts, name, [opened])
        offer_deletion(t("collections.delete_text"), f"delete-{opened}", names[opened], delete)
        summaries.show_as_read(library.open(name).document(opened), names[opened], ())


store = saved.library()
if store is None:
    markup.answer(t("collections.shared"))
    st.stop()
lead = st.container()
uploads.finish_reading()
with st.container(), saved.explained():
    finish_change()
collections = store.collections()
with lead:
    texts_saved = t("unit.texts", count=sum(each.size for each in collections))
    markup.answer(
        t("collections.some", count=len(collections), texts=texts_saved)
        if collections
        else t("collections.none"),
        t("collections.purpose"),
    )
with st.container(border=True):
    st.subheader(t("collections.save"), anchor=False)
    saving_form(store)
if collections:
    st.subheader(t("collections.browse"), anchor=False)
    labels = saved.collection_labels(collections)
    with saved.explained(), st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = widgets.chosen(st.selectbox, "collection", t("collections.name"), labels, width=340)
        manage(store, chosen, labels[chosen])
    with saved.explained():
        browse(store, chosen)
