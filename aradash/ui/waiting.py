"""Waiting for a job on screen, with progress and a way to cancel."""

from collections.abc import Callable, Hashable
from typing import TypeVar

import streamlit as st

from aradash.text import Progress
from aradash.ui.jobs import Job
from aradash.ui.session import translator, workspace

T = TypeVar("T")

_QUIET_SECONDS = 0.6
_REFRESH_SECONDS = 0.25


def watch(job: Job, name: str, label: str) -> None:
    """Returns once the job has ended or was cancelled. A click elsewhere ends this run, but not the job."""
    place = st.empty()
    if job.cancelled or job.wait(_QUIET_SECONDS):
        return
    with place.container(border=True, horizontal=True, vertical_alignment="center"):
        bar = st.progress(job.share_done, label)
        st.button(translator()("job.cancel"), key=f"cancel-{name}", on_click=job.cancel)
    while not job.wait(_REFRESH_SECONDS):
        bar.progress(job.share_done, label)
    place.empty()


def result_of(name: str, inputs: Hashable, work: Callable[[Progress], T]) -> T:
    """The work's result, computed again only when `inputs` change. `work` must not call Streamlit."""
    t, jobs = translator(), workspace().jobs

    def forget() -> None:
        jobs.pop(name, None)

    job = workspace().job(name, inputs, work)
    watch(job, name, t(f"job.{name}"))
    if job.cancelled:
        st.info(t("job.cancelled"), icon=":material/pause_circle:")
        st.button(t("job.resume"), key=f"resume-{name}", type="primary", on_click=forget)
        st.stop()
    try:
        return job.result()
    except Exception:
        # A failure that may pass, such as a busy collection, is not remembered.
        forget()
        raise
