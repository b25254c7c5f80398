"""The switches that count each kind of match in or out, and the ranked sources."""

from dataclasses import replace
from functools import partial

import streamlit as st

from aradash.reports.subject import Subject
from aradash.reports.wording import percent
from aradash.review import Evidence, Kind, TextReview
from aradash.review.decisions import source_key
from aradash.review.evidence import SourceShare
from aradash.text.regions import MATCH_KINDS
from aradash.ui import markup, widgets
from aradash.ui.match_viewer import source_colours
from aradash.ui.session import translator, workspace

_SOURCES_IN_A_ROW = 3


def kind_switches(evidence: Evidence) -> None:
    t, space = translator(), workspace()

    def count(kind: Kind, counted: bool) -> None:
        now = space.decisions.counted
        space.decisions = replace(space.decisions, counted=now | {kind} if counted else now - {kind})

    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(t("score.counted"), width="content", help=t("score.counted_help"))
        for kind in (
            each for each in MATCH_KINDS if evidence.matched[each] or each in (Kind.TEXT, Kind.QUOTATION)
        ):
            label = f"{t(f'kind.{kind}')} **{percent(evidence.share_of(kind))}**"
            widgets.bound(
                st.toggle, f"count-{kind}", label, kind in space.decisions.counted, partial(count, kind)
            )


def ranked_sources(words: Subject, text: TextReview, evidence: Evidence, scope: str) -> None:
    t, choices = words.t, workspace().choices
    # Two rows if that shows them all; otherwise one, which keeps the passages in sight.
    rows = 2 if len(evidence.sources) <= 2 * _SOURCES_IN_A_ROW else choices.get("source rows", 1)
    shown = rows * _SOURCES_IN_A_ROW
    colours = source_colours(text, scope)
    with st.container(key="source-cards"):
        for source in evidence.sources[:shown]:
            with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
                detail = t("fact.dismissed") if source.dismissed else t("unit.matches", count=source.matches)
                name = words.names[source.source_id]
                markup.show(
                    "share",
                    name,
                    source.share,
                    detail,
                    colours[source.source_id],
                    source.dismissed,
                    source.note,
                )
                _source_menu(text, source)
    if len(evidence.sources) > shown:
        more = {"source rows": rows * 5}
        label = t("score.more_sources", count=len(evidence.sources) - shown)
        st.button(label, key="more-sources", type="tertiary", on_click=choices.update, args=(more,))


def _source_menu(text: TextReview, source: SourceShare) -> None:
    t, space, key = translator(), workspace(), source_key(text.document.id, source.source_id)

    def note(value: str) -> None:
        space.decisions = space.decisions.with_note(key, value)

    def dismiss(value: bool) -> None:
        # The second key is the classmate's side of the pair. For a source it names nothing.
        for side in (key, source_key(source.source_id, text.document.id)):
            space.decisions = space.decisions.with_dismissal(side, value)

    with st.popover(t("score.source_menu"), type="tertiary", key=f"menu-{key}"):
        widgets.bound(st.toggle, f"dismiss-{key}", t("score.dismiss_source"), source.dismissed, dismiss)
        widgets.bound(st.text_input, f"note-{key}", t("viewer.note"), source.note, note, width=280)
