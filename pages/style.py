"""The style curve, linked to the text."""

from functools import partial

import streamlit as st

from aradash.charts.curves import style_curve
from aradash.charts.palette import FLAGGED
from aradash.reports.wording import describe_reason, pages_of, percent, set_aside_facts, verdict_caution
from aradash.review.style_view import view_style
from aradash.style.detector import error_rates
from aradash.style.ngram import NgramSettings
from aradash.style.verdict import Sensitivity
from aradash.ui import current, linking, markup, parameters, widgets
from aradash.ui.session import translator, workspace
from aradash.ui.viewer import Mark, Shade, show_viewer
from aradash.ui.waiting import result_of

t, space = translator(), workspace()
current.require_texts("two_voices", "single_voice")

with st.container(horizontal=True, vertical_alignment="center"):
    document = current.pick_text()
    method = widgets.switch(
        "style", t("app.method"), {each: t(f"style.method.{each}") for each in ("detector", "ngram")}
    )
    if method == "ngram":
        parameters.panel(NgramSettings)
    else:
        level = current.sensitivity()
        with st.popover(
            t("style.sensitivity_is", level=t(f"sensitivity.{level}")),
            icon=":material/tune:",
            key="parameters",
        ):
            rates = [error_rates()[each] for each in Sensitivity]
            widgets.remembered(
                st.radio,
                "sensitivity",
                t("style.sensitivity"),
                Sensitivity.STANDARD,
                options=list(Sensitivity),
                format_func=lambda each: t(f"sensitivity.{each}"),
                captions=[
                    t("style.cost", alarms=percent(r.false_alarms), found=percent(r.detections))
                    for r in rates
                ],
                help=t("style.sensitivity_help"),
            )
            st.button(
                t("parameter.reset"), key="reset", on_click=space.choices.pop, args=("sensitivity", None)
            )

words = current.reviewed(wait_for_style=True)
text = words.review.texts[document.id]
view = text.analysis.style
if method == "ngram":
    settings = parameters.current(NgramSettings)
    view = result_of("style", (document, settings), partial(view_style, document, settings, space.cache))
assert view is not None

if view.verdict:
    markup.answer(words.style(text), verdict_caution(view.verdict, t))
    facts = [words.stretch_facts(text, stretch) for stretch in view.verdict.stretches]
    reasons = [
        [describe_reason(reason, t) for reason in stretch.reasons] for stretch in view.verdict.stretches
    ]
else:
    lead = (
        t("style.p_disc", p_disc=f"{view.p_disc:.1f}%")
        if view.windows
        else t("style.ngram_short", letters=settings.minimum_letters)
    )
    markup.answer(lead, t("style.no_verdict"))
    facts = [[t("style.flagged"), *filter(None, [pages_of(document, span, t)])] for span in view.flagged]
    reasons = []
markup.notices(words.warnings(text))

selection = []
if view.windows:
    chart = style_curve(document, view, t, selectable=True)
    picked = linking.selectable(chart, f"curve-{method}-{document.id}", t("style.chart"))
    selection = linking.selected_text(picked, document, view.windows)
    st.caption(t("style.chart_help"))

beside, reading = st.columns([1, 2]) if reasons else (None, st.container())
if beside:
    with beside, st.container(height=560 if len(reasons) > 2 else "content", border=False):
        markup.show("stretches", list(zip(facts, reasons, strict=True)), FLAGGED)
with reading:
    marks = [Mark(f"{method}{n}", n + 1, span, FLAGGED, facts[n]) for n, span in enumerate(view.flagged)]
    shades = [Shade(each.span, "aside", t(f"aside.{each.kind}")) for each in view.set_aside]
    show_viewer("style", document, words.names[document.id], marks=marks, shades=shades, selection=selection)
    if view.set_aside:
        markup.show("line", t("style.set_aside", **set_aside_facts(document, view.set_aside, t)))
