"""Buttons that build a report when clicked."""

from functools import partial

import streamlit as st

from aradash.presentation.presenter import Presenter
from aradash.reports.files import Audience, render, report_name, zip_for_students
from aradash.review import summarise
from aradash.ui.components import marking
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
            if kind == "pdf":
                _student_button(presenter, text_id)
        if text_id:
            marking.report_details(presenter, review.texts[text_id])


def _student_button(presenter: Presenter, text_id: str | None) -> None:
    """Her report has no verdict on style, so it does not wait for one."""
    t, space = presenter.t, workspace()

    def build() -> bytes:
        now = _as_typed(space, presenter)
        return render(now, "pdf", text_id, Audience.STUDENT) if text_id else zip_for_students(now, "pdf")

    st.download_button(
        t("download.student" if text_id else "download.students"),
        build,
        file_name=report_name(presenter, "pdf" if text_id else "zip", text_id, Audience.STUDENT),
        mime=_TYPES["pdf"] if text_id else "application/zip",
        key="download-student" if text_id else "download-students",
        help=t("download.student_help"),
        on_click="ignore",
        disabled=presenter.pending,
        icon=":material/school:",
    )


def _report(space: Workspace, shown: Presenter, kind: str, text_id: str | None) -> bytes:
    return render(_as_typed(space, shown), kind, text_id)


def _as_typed(space: Workspace, shown: Presenter) -> Presenter:
    """With the notes as they are now: one may have been typed since the screen was drawn."""
    review = summarise(shown.unmasked.analysis, shown.review.decisions.with_typing_of(space.decisions))
    return Presenter(review, shown.t, shown.unreadable)
