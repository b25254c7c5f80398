"""Watch a map unfold, and four errors become one."""

import streamlit as st

from aradash.charts.lesson import stacked_errors, unfolding_map
from aradash.review.style_view import paper_maps
from aradash.style.maps import MapsSettings, PaperMaps, Series, cumulative_error, window_vectors
from aradash.style.som import SelfOrganizingMap
from aradash.text import Document, Progress
from aradash.ui import markup, table, widgets
from aradash.ui.session import translator, workspace
from aradash.ui.waiting import result_of

_SNAPSHOTS = 25
_SERIES = Series.CHARACTER_3GRAMS


def map_training(document: Document, _name: str) -> None:
    t, settings, cache = translator(), MapsSettings(), workspace().cache
    if len(document.tokens) < settings.minimum_words:
        st.info(t("learn.too_short"))
        return
    vectors = cache.get(
        "lesson vectors", (), lambda: window_vectors(document, _SERIES, settings), of=document
    )

    def train(progress: Progress) -> tuple[SelfOrganizingMap, PaperMaps | None]:
        som = SelfOrganizingMap(settings.som).fit(vectors, snapshots=_SNAPSHOTS)
        return som, paper_maps(document, settings, cache, progress)

    som, maps = result_of("lesson", (document, settings), train)
    picture, steps = st.columns([3, 2])
    with steps:
        snapshot = som.snapshots_[
            widgets.position(f"training-{document.id}", t("learn.training.slider"), len(som.snapshots_))
        ]
        figures = {
            "updates": snapshot.updates,
            "total": som.updates_,
            "rate": snapshot.learning_rate,
            "radius": snapshot.radius,
        }
        markup.show("line", t("learn.training.state", **figures))
        st.latex(r"w \leftarrow w+\eta\,e^{-d/\sigma^2}(x-w)")
        st.write(t("learn.training.rule"))
    with picture:
        st.altair_chart(
            unfolding_map(vectors, snapshot.weights, som.side_),
            width="stretch",
            alt=t("learn.training.picture"),
        )
        st.caption(t("learn.training.picture"))
    if maps:
        _four_errors(document, maps)


def _four_errors(document: Document, maps: PaperMaps) -> None:
    t, error = translator(), cumulative_error(maps)
    st.subheader(t("learn.training.sum_title"), anchor=False)
    st.write(t("learn.training.sum"))
    index = widgets.position(f"error-{document.id}", t("learn.window.slider"), len(maps.windows))
    picture, working = st.columns([3, 2])
    picture.altair_chart(
        stacked_errors(document, maps, error, index, t), width="stretch", alt=t("chart.value.som")
    )
    rows = {}
    for series, trained in maps.maps.items():
        own, weight = float(trained.errors[index]), error.weights[series]
        rows[series.value] = [
            t(f"series.{series}"),
            *(f"{value:.3f}" for value in (own, weight, own * weight)),
        ]
    rows["sum"] = [t("chart.value.som"), "", "", f"{error.values[index]:.3f}"]
    rows["threshold"] = [t("chart.line.threshold"), "", "", f"{error.threshold:.3f}"]
    headings = [
        t(key)
        for key in ("maps.which", "chart.value.error", "learn.training.weight", "learn.training.product")
    ]
    with working:
        table.show_table("errors", t("chart.value.som"), headings, rows, sortable=False)
