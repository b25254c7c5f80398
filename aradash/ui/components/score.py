"""The switches that count each kind of match in or out, and the ranked sources."""

from functools import partial

import streamlit as st

from aradash.presentation.drafts import ShownDraft, as_draft
from aradash.presentation.matches import kinds_table, source_figures, sources_table
from aradash.presentation.presenter import Presenter
from aradash.review import Decisions, Evidence, TextReview
from aradash.review.evidence import SourceShare
from aradash.ui.components import drafts, markup, notes, widgets
from aradash.ui.session import choices, translator, workspace

_SOURCES_IN_A_ROW = 3


def kind_switches(presenter: Presenter, evidence: Evidence) -> None:
    t, space, table = translator(), workspace(), kinds_table(presenter, evidence)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(t("score.counted"), width="content", help=t("score.counted_help"))
        for kind, (name, share, *_) in zip(table.keys, table.rows, strict=True):
            label, counted = f"{name.text} **{share.text}**", kind in space.decisions.counted
            widgets.bound(
                st.toggle,
                f"count-{kind}",
                label,
                counted,
                partial(space.decide, Decisions.with_counted, kind),
            )


def ranked_sources(presenter: Presenter, text: TextReview, evidence: Evidence) -> None:
    t, table = presenter.t, sources_table(presenter, text, evidence)
    # Two rows if that shows them all; otherwise one, which keeps the passages in sight.
    rows = 2 if len(table.rows) <= 2 * _SOURCES_IN_A_ROW else choices().get("source rows", 1)
    shown = rows * _SOURCES_IN_A_ROW
    with st.container(key="source-cards"):
        for source, (name, share, *_) in zip(evidence.sources, table.rows[:shown], strict=False):
            with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
                matches = t("unit.matches", count=source.matches)
                markup.show("share", name, share.bar, source_figures(presenter, source), matches, source)
                _source_menu(source, as_draft(presenter, text, source.source_id))
    if len(table.rows) > shown:
        label = t("score.more_sources", count=len(table.rows) - shown)
        st.button(
            label,
            key="more-sources",
            type="tertiary",
            on_click=widgets.choose,
            args=("source rows", rows * 5),
        )


def _source_menu(source: SourceShare, draft: ShownDraft) -> None:
    t, space, key = translator(), workspace(), f"{source.key.target.text_id}-{source.source_id}"

    dismiss = partial(space.decide, Decisions.with_dismissal, source.key)
    with st.popover(t("score.source_menu"), type="tertiary", key=f"menu-{key}"):
        widgets.bound(st.toggle, f"dismiss-{key}", t("score.dismiss_source"), source.dismissed, dismiss)
        notes.show_note(f"note-{key}", source.key, source.note)
        drafts.draft_button("menu", draft)
