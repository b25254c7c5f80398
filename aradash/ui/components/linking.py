"""Charts whose selections pick out stretches of the text."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import altair as alt
import streamlit as st

from aradash.presentation.charts.curves import BRUSH, PICK
from aradash.presentation.selections import Selection, select_words
from aradash.text import Document, Span

Reading = Callable[[Mapping[str, Any]], Selection]
"""From Vega's selections, by name."""


@dataclass
class Link:
    """A screen's one selection. The control that is touched sets it, and all the others let go."""

    subject: str
    settings: object
    selection: Selection = field(default_factory=Selection)
    holder: str = ""
    """The chart on which the browser is drawing the selection."""
    turns: Counter[str] = field(default_factory=Counter)
    """Part of each chart's key. Only a new key makes the browser forget a chart's selection."""

    @classmethod
    def of(cls, place: str, document: Document, settings: object = None) -> Self:
        """With other `settings`, chosen words stay chosen, but a neuron or a cluster no longer exists."""
        subject = f"{place}-{document.id}"
        link = st.session_state.get("link")
        if link is None or link.subject != subject:
            link = st.session_state["link"] = cls(subject, settings)
        if link.settings != settings:
            of_map = link.selection.cluster is not None or link.selection.neuron is not None
            link.choose(Selection() if of_map else link.selection)
            link.settings = settings
        return link

    def choose(self, selection: Selection, holder: str = "") -> None:
        if holder != self.holder:
            self.turns[self.holder] += 1
        self.selection, self.holder = selection, holder

    def chart(
        self,
        name: str,
        chart: alt.Chart | alt.LayerChart,
        description: str,
        read: Reading,
        redrawn: bool = False,
    ) -> None:
        """A chart that is `redrawn` is built with the selection in it, so the browser need not hold that."""
        key = f"{name}-{self.subject}-{self.turns[name]}"

        def touched() -> None:
            if key not in st.session_state:
                return
            selection = read(st.session_state[key]["selection"])
            if selection != Selection() or self.holder == name:
                self.choose(selection, name)
                if redrawn:
                    self.choose(selection)

        st.altair_chart(chart, width="stretch", key=key, on_select=touched, alt=description)


def along_text(document: Document, windows: Sequence[Span]) -> Reading:
    """The brushed words, or else the clicked window."""

    def read(selections: Mapping[str, Any]) -> Selection:
        if ends := (selections.get(BRUSH) or {}).get("word"):
            return select_words(document, ends)
        clicked = (point.get("window", len(windows)) for point in selections.get(PICK) or ())
        return Selection(tuple(windows[each] for each in clicked if each < len(windows)))

    return read
