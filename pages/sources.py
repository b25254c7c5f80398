"""The text beside its sources."""

import streamlit as st

from aradash.presentation.matches import candidates_table, match_tile
from aradash.review import Scope
from aradash.review.methods import MATCHING_METHODS, method_named, method_of
from aradash.ui import current
from aradash.ui.components import (
    lookup,
    marking,
    markup,
    parameters,
    saved,
    score,
    shelves,
    summaries,
    table,
    widgets,
)
from aradash.ui.components.match_viewer import show_matches
from aradash.ui.session import choices, translator, workspace
from aradash.ui.state import Shelf

t, space = translator(), workspace()
texts = current.require_texts("essay", "rewritten", "class")

with st.container(horizontal=True, vertical_alignment="center"):
    if choices().get("came_from") == "class" and st.button(
        t("class.back"), key="back", icon=":material/groups:"
    ):
        st.switch_page("pages/class.py")
    document, scope = current.pick_text(), Scope.SOURCES
    if len(texts) > 1:
        if not space.shelves[Shelf.SOURCES] and not saved.chosen():
            choices().setdefault("scope", Scope.CLASS)
        scope = widgets.switch(
            "scope", t("sources.scope"), {each: t(f"sources.with.{each}") for each in Scope}
        )
    settings = space.settings.matching if scope is Scope.SOURCES else space.settings.class_matching
    method = method_of(settings)
    if scope is Scope.SOURCES:
        labels = {each.name: t(f"method.{each.name}") for each in MATCHING_METHODS if not each.supplement}
        widgets.bound_switch(
            "matching",
            t("app.method"),
            labels,
            method.name,
            lambda name: space.use_matcher(method_named(name)),
        )
    beside_place = st.container(width="content")
    if method is method_of(space.settings.matching):
        parameters.panel(method)

presenter = current.reviewed()
text = presenter.review.texts[document.id]
evidence = text.evidence(scope)
marking.marking_bar(presenter, text)
preset = {method.default: "adjusted", method.printed: "printed"}.get(settings, "custom")
about_method = t(f"sources.paper.{preset}") if method.published else ""
tile = match_tile(presenter, text, scope)
markup.answer(tile.sentence, " ".join([*tile.details, presenter.compared(text), about_method]))
summaries.show_cautions(presenter, text)
if scope is Scope.SOURCES and not (evidence and evidence.findings):
    lookup.offer(presenter, text)
if evidence is None:
    shelves.show_shelf(Shelf.SOURCES)
    summaries.show_as_read(text.document, presenter.names[document.id], (), comments=True)
    st.stop()

score.ranked_sources(presenter, text, evidence)
others = [each for each in presenter.documents if (each in presenter.review.texts) == (scope is Scope.CLASS)]
with beside_place:
    names = {each: presenter.names[each] for each in others if each != document.id}
    beside = widgets.chosen(
        st.selectbox, "beside", t("sources.beside"), {"": t("sources.beside"), **names}, **current.PICKER
    )
if evidence.findings:
    score.kind_switches(presenter, evidence)
show_matches(presenter, text, evidence, beside)
if evidence.findings:
    st.caption(t("sources.legend"))
if method.published:
    table.show_titled("candidates", candidates_table(presenter, text))
shelves.template_panel()
