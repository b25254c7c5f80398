"""The self-organizing maps, linked to the text."""

from functools import partial

import streamlit as st

from aradash.presentation.charts.curves import style_curve
from aradash.presentation.colours import FLAGGED
from aradash.presentation.phrases import reading_problems
from aradash.review.methods import method_named, view_style
from aradash.review.style_view import Line, StyleView, paper_maps
from aradash.style.maps import Series, cumulative_error
from aradash.style.style_map import StyleMap, train_style_map
from aradash.text import Document, Progress
from aradash.ui import current
from aradash.ui.components import linking, map_views, markup, parameters, widgets
from aradash.ui.components.viewer import Mark, show_viewer
from aradash.ui.components.waiting import result_of
from aradash.ui.session import translator, workspace

t, space = translator(), workspace()


def style_map(document: Document, name: str) -> None:
    def train(progress: Progress) -> StyleMap | None:
        return space.cache.get(
            "style map", (), lambda: train_style_map(document, progress=progress), of=document
        )

    result = result_of("style_map", document, train)
    if result is None:
        markup.answer(t("maps.too_short_for_style"))
        return
    markup.answer(t("maps.groups", count=result.groups), t("maps.groups_help"))
    selection = map_views.show_map("style", document, result.windows, result.map)
    shades = map_views.cluster_shades(document, result.windows, result.map) if result.groups > 1 else []
    show_viewer("maps", document, name, shades=shades, selection=selection)


def published_maps(document: Document, name: str) -> None:
    method = space.settings_of(method_named("som"))
    maps = result_of("maps", (document, method.maps), partial(paper_maps, document, method.maps, space.cache))
    if maps is None:
        markup.answer(t("maps.too_short", minimum=method.maps.minimum_words))
        return
    view = view_style(document, method, space.cache)
    markup.answer(t("maps.flagged", count=len(view.flagged)), t("maps.no_verdict"))
    views = {"cumulative": t("chart.value.som")} | {each.value: t(f"series.{each}") for each in Series}
    shown = widgets.switch("series", t("maps.which"), views)
    shades = []
    if shown != "cumulative":
        trained = maps.maps[Series(shown)]
        limits = cumulative_error(maps, method.errors).limits[Series(shown)]
        lines = {Line.UPPER_LIMIT: limits.upper, Line.LOWER_LIMIT: limits.lower}
        view = StyleView("error", maps.windows, trained.errors, lines)
    chart = style_curve(document, view, t, selectable=True)
    picked = linking.selectable(chart, f"errors-{shown}-{document.id}", views[shown])
    selection = linking.selected_text(picked, document, maps.windows)
    if shown != "cumulative":
        selection = map_views.show_map(shown, document, maps.windows, trained) or selection
        shades = map_views.cluster_shades(document, maps.windows, trained)
    st.caption(t("style.chart_help"))
    marks = [Mark(n + 1, span, FLAGGED, [t("style.flagged")]) for n, span in enumerate(view.flagged)]
    show_viewer("maps", document, name, marks=marks, shades=shades, selection=selection)


current.require_texts("two_voices", "single_voice")
with st.container(horizontal=True, vertical_alignment="center"):
    text = current.pick_text()
    kind = widgets.switch(
        "maps", t("app.method"), {each: t(f"maps.method.{each}") for each in ("style", "paper")}
    )
    if kind == "paper":
        parameters.panel(method_named("som"))
markup.notices(reading_problems(text, t))
(style_map if kind == "style" else published_maps)(text, current.text_names()[text.id])
