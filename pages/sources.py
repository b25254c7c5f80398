"""The text beside its sources."""

import streamlit as st

from aradash.matching.published import PaperSettings
from aradash.ui import current, markup, parameters, score, shelves, summaries, table, widgets
from aradash.ui.match_viewer import show_matches
from aradash.ui.session import translator, workspace
from aradash.ui.viewer import show_viewer
from aradash.ui.workspace import Shelf

t, space = translator(), workspace()
texts = current.require_texts("essay", "class")
if "with" in st.query_params:
    space.choices["scope"] = st.query_params.pop("with")

with st.container(horizontal=True, vertical_alignment="center"):
    document, scope = current.pick_text(), "sources"
    if len(texts) > 1:
        if not space.shelves[Shelf.SOURCES] and not space.choices.get("collections"):
            space.choices.setdefault("scope", "class")
        scope = widgets.switch(
            "scope", t("sources.scope"), {each: t(f"sources.with.{each}") for each in ("sources", "class")}
        )
    if scope == "sources":
        widgets.switch(
            "matching", t("app.method"), {each: t(f"sources.method.{each}") for each in ("own", "paper")}
        )
    settings = current.matching_settings()
    parameters.panel(type(settings))

words = current.reviewed()
text = words.review.texts[document.id]
evidence = text.sources if scope == "sources" else text.classmates
published = scope == "sources" and isinstance(settings, PaperSettings)
preset = {PaperSettings(): "adjusted", PaperSettings.printed(): "printed"}.get(settings, "custom")  # type: ignore[arg-type]
markup.answer(
    words.headline(evidence, scope), words.compared(), t(f"sources.paper.{preset}") if published else ""
)
summaries.show_cautions(words, text)
if evidence is None:
    shelves.show_shelf(Shelf.SOURCES)
    st.stop()

score.ranked_sources(words, text, evidence, scope)
if evidence.findings:
    score.kind_switches(evidence)
    show_matches(words, text, evidence, scope)
    st.caption(t("sources.legend"))
else:
    show_viewer(scope, document, words.names[document.id])

if published:
    st.subheader(t("sources.candidates"), anchor=False)
    st.caption(t("sources.candidates_help"))
    headings = [t(f"column.{name}") for name in ("source", "jaccard", "kept")]
    rows = {
        each.source_id: [
            words.names[each.source_id],
            table.number(each.jaccard, ".4f"),
            t(f"column.kept_{each.kept}".lower()),
        ]
        for each in text.analysis.candidates
    }
    table.show_table("candidates", t("sources.candidates"), headings, rows)
