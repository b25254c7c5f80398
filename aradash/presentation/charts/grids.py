"""Texts against texts."""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import pandas as pd

from aradash.i18n import Translator
from aradash.presentation.colours import HEAT
from aradash.review import Review

CELL = "cell"
"""The name of the selection, whose fields are `row_id` and `column_id`."""

_MOST_LABELLED = 45
_MOST_NUMBERED = 12


def class_heat_map(
    review: Review, names: Mapping[str, str], t: Translator, part: slice = slice(None)
) -> alt.LayerChart:
    """The share of each row's text that each column has too, for a part of the texts, group by group."""
    order = [text_id for group in review.groups for text_id in group][part]
    shown = set(order)
    pairs = [pair for pair in review.pairs if pair.first in shown and pair.second in shown]
    cells = [(pair.first, pair.second, pair.first_share + pair.first_meaning_share) for pair in pairs]
    cells += [(pair.second, pair.first, pair.second_share + pair.second_meaning_share) for pair in pairs]
    return heat_map(cells, order, names, t("chart.shared"), ".0%", top=1.0)


def heat_map(
    cells: Sequence[tuple[str, str, float]],
    order: Sequence[str],
    names: Mapping[str, str],
    title: str,
    number: str,
    top: float | None = None,
) -> alt.LayerChart:
    """`cells` holds a row's id, a column's id and a value; `number` is the value's d3 format.

    `top` is the value of the strongest colour, by default the largest one.
    """
    frame = pd.DataFrame(cells, columns=["row_id", "column_id", "value"])
    frame["row"], frame["column"] = frame["row_id"].map(names), frame["column_id"].map(names)
    top = top or max((value for _, _, value in cells), default=0) or 1.0
    frame["ink"] = (frame["value"] > 0.65 * top).map({True: "#ffffff", False: "#102a2a"})
    scale = alt.Scale(domain=[names[each] for each in order], paddingInner=0.06)
    labelled = len(order) <= _MOST_LABELLED
    axis: dict[str, Any] = {
        "title": None,
        "labels": labelled,
        "ticks": False,
        "grid": labelled,
        "tickBand": "extent",
        "labelLimit": 150,
        "labelOverlap": False,
    }
    numbered = len(order) <= _MOST_NUMBERED
    angle = -40 if numbered else -90
    base = alt.Chart(frame).encode(
        x=alt.X("column:N", scale=scale, axis=alt.Axis(orient="top", labelAngle=angle, **axis)),
        y=alt.Y("row:N", scale=scale, axis=alt.Axis(**axis)),
        tooltip=[
            alt.Tooltip("row:N", title="↔"),
            alt.Tooltip("column:N", title="↕"),
            alt.Tooltip("value:Q", title=title, format=number),
        ],
    )
    legend = alt.Legend(title=title, format=number, orient="bottom", titleLimit=0, tickCount=3)
    colour = alt.Color("value:Q", scale=alt.Scale(range=HEAT, domain=[0, top]), legend=legend)
    pick = alt.selection_point(name=CELL, fields=["row_id", "column_id"], toggle=False)
    # Unnamed, a layer with a selection is named after a hash of its data, ids included.
    layers = [base.mark_rect().encode(color=colour).properties(name="cells").add_params(pick)]
    if numbered:
        text = alt.Text("value:Q", format=number)
        layers.append(base.mark_text().encode(text=text, color=alt.Color("ink:N", scale=None)))
    height = min(820, 200 + 38 * len(order))
    return alt.LayerChart(layer=layers, height=height).resolve_scale(color="independent")
