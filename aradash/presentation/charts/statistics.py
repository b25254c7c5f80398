"""Several texts' statistics side by side."""

from collections.abc import Mapping, Sequence

import altair as alt
import pandas as pd

from aradash.i18n import Translator
from aradash.presentation.colours import CATEGORIES
from aradash.text.statistics import Frequency, TextStatistics

_LONGEST_WORD = 12


def word_length_chart(statistics: Mapping[str, TextStatistics], t: Translator) -> alt.Chart:
    """`statistics` is by the text's name."""
    lengths = range(1, _LONGEST_WORD + 1)
    rows = [
        (name, length, each.length_share(length)) for name, each in statistics.items() for length in lengths
    ]
    names = list(statistics)
    legend = alt.Legend(title=None, orient="top", columns=2, labelLimit=220)
    return (
        alt.Chart(pd.DataFrame(rows, columns=["text", "length", "share"]), height=320)
        .mark_line(point=alt.OverlayMarkDef(size=70, filled=True))
        .encode(
            x=alt.X("length:O", title=t("chart.word_length"), axis=alt.Axis(labelAngle=0)),
            y=alt.Y("share:Q", title=t("chart.word_share"), axis=alt.Axis(format=".0%")),
            color=alt.Color("text:N", scale=alt.Scale(domain=names, range=CATEGORIES), legend=legend),
            shape=alt.Shape("text:N", scale=alt.Scale(domain=names), legend=legend),
            tooltip=[
                alt.Tooltip("text:N", title=t("column.text")),
                alt.Tooltip("share:Q", title=t("chart.word_share"), format=".2%"),
            ],
        )
    )


def frequency_chart(frequencies: Sequence[Frequency], colour: str, t: Translator) -> alt.Chart:
    frame = pd.DataFrame(frequencies, columns=list(Frequency._fields))
    return (
        alt.Chart(frame, height=26 * len(frequencies) + 50)
        .mark_bar(color=colour, cornerRadiusEnd=3)
        .encode(
            x=alt.X("occurrences:Q", title=t("chart.count"), axis=alt.Axis(tickCount=3, format="d")),
            y=alt.Y("term:N", title=None, sort=None, axis=alt.Axis(labelFontSize=14, labelOverlap=False)),
            tooltip=[
                alt.Tooltip("latin:N", title=t("chart.latin")),
                alt.Tooltip("occurrences:Q", title=t("chart.count")),
            ],
        )
    )
