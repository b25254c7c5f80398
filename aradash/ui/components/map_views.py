"""One trained map on screen: its winners, its lattice, and the text in its clusters' colours."""

from collections.abc import Sequence
from itertools import compress, pairwise

import streamlit as st

from aradash.matching.arrays import groups
from aradash.presentation.charts.curves import winners_chart
from aradash.presentation.charts.lattice import NEURON, LatticeView, lattice_chart
from aradash.presentation.colours import colour
from aradash.style.lattice import TrainedMap
from aradash.text import Document, Span
from aradash.text.span import merge_spans
from aradash.ui.components import linking, widgets
from aradash.ui.components.viewer import Shade
from aradash.ui.session import translator


def show_map(name: str, document: Document, windows: Sequence[Span], trained: TrainedMap) -> list[Span]:
    """Draw the winners and the lattice, and return the text of the selected window, neuron or cluster."""
    t, key = translator(), f"{name}-{document.id}"
    along, lattice = st.columns([3, 2])
    with along:
        st.subheader(t("maps.winners"), anchor=False, help=t("maps.winners_help"))
        used = sorted(set(trained.window_clusters.tolist()))
        clusters = {-1: t("maps.no_cluster")} | {each: t("maps.cluster", number=each + 1) for each in used}
        cluster = widgets.switch(f"cluster-{name}", t("chart.cluster"), clusters)
        chart = winners_chart(document, windows, trained, t)
        picked = linking.selectable(chart, f"winners-{key}", t("maps.winners"))
    with lattice:
        st.subheader(t("maps.lattice"), anchor=False, help=t("maps.lattice_help"))
        views = {each: t(f"chart.{each}") for each in LatticeView}
        view = widgets.switch("lattice", t("maps.lattice"), views)
        grid = lattice_chart(trained, view, t)
        cells = linking.selectable(grid, f"lattice-{view}-{key}", t("maps.lattice"))
    if linking.newly_chosen(f"cluster-{key}", cluster) and cluster >= 0:
        return merge_spans(compress(windows, trained.window_clusters == cluster))
    for cell in cells.get(NEURON) or ():
        return merge_spans(compress(windows, trained.winners == cell[NEURON] - 1))
    return linking.selected_text(picked, document, windows)


def cluster_shades(document: Document, windows: Sequence[Span], trained: TrainedMap) -> list[Shade]:
    """Overlapping windows part halfway, so that each character gets one colour and a label."""
    t = translator()
    starts = document.tokens.starts
    halfway = starts.searchsorted([(a.end + b.start) // 2 for a, b in pairwise(windows)])
    edges = [windows[0].start, *starts.take(halfway, mode="clip").tolist(), windows[-1].end]
    shades = []
    for first, size in zip(*groups(trained.window_clusters), strict=True):
        cluster, span = int(trained.window_clusters[first]), Span(edges[first], edges[first + size])
        shades.append(Shade(span, "group", t("maps.cluster", number=cluster + 1), colour(cluster)))
    return shades
