"""A text's place among its student's known writing and other writers."""

from collections.abc import Sequence

import altair as alt
import pandas as pd

from aradash.i18n import Translator
from aradash.presentation.charts.curves import side_axis
from aradash.presentation.colours import CURVE, FLAGGED, NEUTRAL
from aradash.style.known.verdict import KnownAnswer, KnownVerdict

_MOST_PIECES = 300
_MARGIN = 0.15


def likeness_chart(verdict: KnownVerdict, names: Sequence[str], t: Translator) -> alt.LayerChart:
    """For a verdict that is not "too short". `names` are the known texts'."""
    text, known, others = (t(f"known.chart.{row}") for row in ("text", "known", "others"))
    pieces = verdict.pieces[:: 1 + len(verdict.pieces) // _MOST_PIECES]
    points = [
        (text, text, verdict.likeness, 420, 1.0),
        *((known, names[piece.document], piece.likeness, 130, 0.75) for piece in pieces),
        *((others, t("known.chart.other"), likeness, 70, 0.45) for likeness in verdict.other_writers),
    ]
    frame = pd.DataFrame(points, columns=["row", "name", "likeness", "size", "opacity"])
    rows = list(frame["row"].unique())
    colours = {
        text: FLAGGED if verdict.answer is KnownAnswer.DIFFERS else CURVE,
        known: CURVE,
        others: NEUTRAL,
    }
    shapes = {text: "diamond", known: "square", others: "circle"}

    ends = [min(0, frame["likeness"].min()) - _MARGIN, max(1, frame["likeness"].max()) + _MARGIN]
    scale = alt.Scale(domain=ends, nice=False, reverse=t.direction == "rtl")
    x = alt.X("likeness:Q", title=t("known.chart.axis"), scale=scale, axis=alt.Axis(tickCount=6, grid=False))
    axis = side_axis(t, grid=True, labelLimit=200, ticks=False, labelPadding=8)
    dots = (
        alt.Chart(frame)
        .mark_point(filled=True)
        .encode(
            x=x,
            y=alt.Y("row:N", title=None, scale=alt.Scale(domain=rows), axis=axis),
            color=alt.Color(
                "row:N", scale=alt.Scale(domain=rows, range=[colours[row] for row in rows]), legend=None
            ),
            shape=alt.Shape(
                "row:N", scale=alt.Scale(domain=rows, range=[shapes[row] for row in rows]), legend=None
            ),
            size=alt.Size("size:Q", scale=None),
            opacity=alt.Opacity("opacity:Q", scale=None),
            tooltip=[
                alt.Tooltip("name:N", title=t("column.text")),
                alt.Tooltip("likeness:Q", title=t("known.chart.likeness"), format=".2f"),
            ],
        )
    )
    threshold = alt.Chart(pd.DataFrame({"likeness": [verdict.threshold]}))
    rule = threshold.mark_rule(color=FLAGGED, strokeDash=[7, 4], strokeWidth=1.5).encode(x=x)
    return alt.LayerChart(layer=[rule, dots], height=230)


def likeness_caption(verdict: KnownVerdict, t: Translator) -> str:
    sentences = [t("known.chart.help")]
    if not verdict.pieces:
        sentences.append(t("known.chart.no_pieces"))
    elif any(piece.same_document for piece in verdict.pieces):
        sentences.append(t("known.chart.same_document"))
    return " ".join(sentences)
