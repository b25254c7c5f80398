"""Values along a text. The horizontal axis counts its words, in the direction of the interface."""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from aradash.i18n import Translator
from aradash.presentation.colours import CATEGORIES, CURVE, FLAGGED, NEUTRAL
from aradash.review.style_view import Line, StyleView
from aradash.style.lattice import TrainedMap
from aradash.text import Document, Span

PICK, BRUSH = "pick", "brush"
"""Names of the selections: a clicked `window`, and a range of `word`."""

# More than a screen has pixels for.
_MOST_POINTS = 1500
_LINE_STYLES = {
    Line.THRESHOLD: (FLAGGED, [7, 4]),
    Line.FURTHER_THRESHOLD: (FLAGGED, [2, 3]),
    Line.NGRAM_THRESHOLD: (FLAGGED, [7, 4]),
    Line.UPPER_LIMIT: (FLAGGED, [7, 4]),
    Line.LOWER_LIMIT: (NEUTRAL, [2, 3]),
    Line.MEAN: (NEUTRAL, [1, 0]),
    Line.ABOVE_MEAN: (NEUTRAL, [2, 3]),
    Line.BELOW_MEAN: (NEUTRAL, [6, 3, 1, 3]),
}


def style_curve(
    document: Document, view: StyleView, t: Translator, *, selectable: bool = False, height: int = 300
) -> alt.LayerChart:
    """The curve with its lines, and a band behind each flagged stretch."""
    shown = thinned(view.values)
    frame = pd.DataFrame({"window": shown, "word": word_places(document, view.windows)[shown]})
    frame["value"] = view.values[shown]
    x, title = word_axis(document, t), t(f"chart.value.{view.method}")
    y = alt.Y("value:Q", title=title, scale=alt.Scale(zero=False), axis=side_axis(t, tickCount=5))

    flagged = [document.tokens.within(span) for span in view.flagged]
    bands = pd.DataFrame({"word": [each.start for each in flagged], "end": [each.stop for each in flagged]})
    band = alt.Chart(bands).mark_rect(color=FLAGGED, opacity=0.16).encode(x=x, x2="end:Q")
    points = alt.Chart(frame).encode(x=x, y=y)
    layers = [band, points.mark_line(color=CURVE, strokeWidth=2)]
    if view.lines:
        layers.append(_rules(view.lines, t).encode(y=y))
    if selectable:
        tooltip = [
            alt.Tooltip("word:Q", title=t("chart.word")),
            alt.Tooltip("value:Q", title=title, format=".3f"),
        ]
        pick, brush = _selections()
        dots = points.mark_circle(color=CURVE, size=110).encode(tooltip=tooltip)
        layers.append(
            dots.encode(opacity=alt.condition(pick, alt.value(1), alt.value(0))).add_params(pick, brush)
        )
    return alt.LayerChart(layer=layers, height=height)


def winners_chart(
    document: Document, windows: Sequence[Span], trained: TrainedMap, t: Translator
) -> alt.Chart:
    """Each window's winning neuron, in its cluster's colour and shape."""
    shown = np.arange(0, len(windows), -(-len(windows) // _MOST_POINTS))
    frame = pd.DataFrame({"window": shown, "word": word_places(document, windows)[shown]})
    frame["neuron"], frame["cluster"] = trained.winners[shown] + 1, trained.window_clusters[shown] + 1
    clusters = list(range(1, int(trained.neuron_clusters.max()) + 2))
    legend = alt.Legend(title=t("chart.cluster"), orient="top", titleOrient="left")
    return (
        alt.Chart(frame, height=260)
        .mark_point(filled=True, size=55 if len(shown) < 400 else 22, opacity=0.9)
        .encode(
            x=word_axis(document, t),
            y=alt.Y("neuron:Q", title=t("chart.winner"), axis=side_axis(t, format="d", tickCount=5)),
            color=alt.Color("cluster:N", scale=alt.Scale(domain=clusters, range=CATEGORIES), legend=legend),
            shape=alt.Shape("cluster:N", scale=alt.Scale(domain=clusters), legend=legend),
            tooltip=[
                alt.Tooltip(f"{name}:Q", title=t(f"chart.{name}")) for name in ("word", "neuron", "cluster")
            ],
        )
        .add_params(*_selections())
    )


def _rules(lines: Mapping[Line, float], t: Translator) -> alt.Chart:
    names = [t(f"chart.line.{line}") for line in lines]
    colours, dashes = zip(*map(_LINE_STYLES.__getitem__, lines), strict=True)
    legend = alt.Legend(title=None, orient="top", symbolType="stroke", symbolSize=500, labelLimit=0)
    return (
        alt.Chart(pd.DataFrame({"line": names, "value": list(lines.values())}))
        .mark_rule(strokeWidth=1.5)
        .encode(
            color=alt.Color("line:N", scale=alt.Scale(domain=names, range=colours), legend=legend),
            strokeDash=alt.StrokeDash("line:N", scale=alt.Scale(domain=names, range=dashes), legend=legend),
        )
    )


def _selections() -> tuple[alt.Parameter, alt.Parameter]:
    return (
        alt.selection_point(name=PICK, fields=["window"], nearest=True, empty=False, toggle=False),
        alt.selection_interval(name=BRUSH, encodings=["x"]),
    )


def word_axis(document: Document, t: Translator) -> alt.X:
    scale = alt.Scale(domain=[0, len(document.tokens)], nice=False, reverse=t.direction == "rtl")
    axis = alt.Axis(tickCount={"expr": "ceil(width / 140)"}, grid=False)
    return alt.X("word:Q", title=t("chart.position"), scale=scale, axis=axis)


def side_axis(t: Translator, **options: Any) -> alt.Axis:
    """A vertical axis, on the side where the text begins."""
    return alt.Axis(orient="right" if t.direction == "rtl" else "left", **options)


def word_places(document: Document, windows: Sequence[Span]) -> NDArray[np.intp]:
    middles = np.fromiter(((start + end) // 2 for start, end in windows), dtype=np.int32, count=len(windows))
    return document.tokens.starts.searchsorted(middles)


def thinned(values: NDArray[np.floating], most: int = _MOST_POINTS) -> NDArray[np.intp]:
    """The points to draw: the highest and lowest of each run, so that thinning loses no peak."""
    if len(values) <= most:
        return np.arange(len(values))
    runs = np.array_split(np.arange(len(values)), most // 2)
    return np.unique([run[pick(values[run])] for run in runs for pick in (np.argmin, np.argmax)])
