"""Buttons that build a report when clicked."""

from dataclasses import replace
from functools import partial

import streamlit as st

from aradash.presentation.presenter import Presenter
from aradash.reports.files import render, report_name
from aradash.review import summarise
from aradash.ui.session import workspace
from aradash.ui.state import Workspace

_TYPES = {"pdf": "application/pdf", "html": "text/html", "csv": "text/csv", "json": "application/json"}


def report_buttons(presenter: Presenter, text_id: str | None = None) -> None:
    """For one text, or for all of them."""
    t, review = presenter.t, presenter.review
    # A report waits for every step, unless the user cancelled it.
    styled = review.analysis.settings.style is not None
    waiting = presenter.pending or not (styled or workspace().jobs["styles"].cancelled)
    with st.container(horizontal=True, vertical_alignment="center"):
        for kind, mime in _TYPES.items():
            st.download_button(
                t("download.text" if text_id else "download.class") if kind == "pdf" else kind.upper(),
                partial(_report, workspace(), presenter, kind, text_id),
                file_name=report_name(presenter, kind, text_id),
                mime=mime,
                key=f"download-{'text' if text_id else 'class'}-{kind}",
                on_click="ignore",
                disabled=waiting,
                type="primary" if kind == "pdf" else "secondary",
                icon=":material/download:",
            )


def _report(space: Workspace, shown: Presenter, kind: str, text_id: str | None) -> bytes:
    """With the notes as they are now: one may have been typed since the screen was drawn."""
    review = summarise(shown.unmasked.analysis, replace(shown.review.decisions, notes=space.decisions.notes))
    return render(Presenter(review, shown.t, shown.unreadable), kind, text_id)
