"""Each method's settings as widgets. The defaults come from the settings' own dataclasses."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

import streamlit as st

from aradash.matching.matcher import MatchSettings
from aradash.matching.published import PaperSettings
from aradash.reports.parameters import catalogue_group
from aradash.style.maps import ErrorSettings, MapsSettings, Series
from aradash.style.ngram import NgramSettings
from aradash.style.som import SomSettings
from aradash.ui.session import translator, workspace
from aradash.ui.widgets import bound

S = TypeVar("S")


class Range(NamedTuple):
    low: float
    high: float
    step: float = 1


# A field without a range is a switch.
_FIELDS: dict[type, dict[str, Range | None]] = {
    MatchSettings: {"min_words": Range(5, 100)},
    PaperSettings: {
        "jaccard_threshold": Range(0.0, 1.0, 0.001),
        "similarity_threshold": Range(0.3, 1.0, 0.05),
        "fingerprint_words": Range(1, 8),
        "segment_words": Range(3, 30),
        "segment_overlap": Range(0, 29),
        "merge_gap": Range(0, 2000, 50),
        "remove_stop_words": None,
    },
    NgramSettings: {
        "sensitivity": Range(0.0, 6.0, 0.1),
        "n": Range(1, 8),
        "window": Range(200, 10000, 100),
        "step": Range(10, 2000, 10),
        "shortest_window": Range(100, 10000, 100),
        "minimum_deviation": Range(0.0, 0.1, 0.005),
        "divide_by_distinct": None,
    },
    ErrorSettings: {"alpha": Range(0.01, 0.2, 0.01)},
    MapsSettings: {
        "window": Range(5, 400, 5),
        "step": Range(2, 200),
        "clusters": Range(1, 8),
        "logarithmic": None,
        "sort_windows": None,
    },
    SomSettings: {
        "side": Range(2, 20),
        "learning_rate": Range(0.01, 1.0, 0.01),
        "final_learning_rate": Range(0.01, 1.0, 0.01),
        "radius": Range(0.5, 20.0, 0.5),
        "final_radius": Range(0.1, 5.0, 0.1),
        "passes": Range(1, 50),
        "seed": Range(0, 9999),
    },
}
_MOST_SLIDER_STEPS = 200


def current(kind: type[S]) -> S:
    return workspace().choices.get(kind.__name__) or kind()


def maps_settings() -> MapsSettings:
    return replace(current(MapsSettings), som=current(SomSettings))


def panel(*kinds: Any) -> None:
    """A closed panel with the widgets for these settings classes."""
    t, choices = translator(), workspace().choices
    with st.popover(t("parameter.title"), icon=":material/tune:", key="parameters"), st.container(width=340):
        with st.container(horizontal=True):
            defaults = {kind.__name__: kind() for kind in kinds}
            st.button(t("parameter.reset"), key="reset", on_click=choices.update, args=(defaults,))
            if printed := {kind.__name__: kind.printed() for kind in kinds if hasattr(kind, "printed")}:
                st.button(t("parameter.printed"), key="printed", on_click=choices.update, args=(printed,))
        for kind in kinds:
            _widgets(kind)


def _widgets(kind: Any) -> None:
    t, settings = translator(), current(kind)
    group = catalogue_group(kind)
    for name, limits in _FIELDS[kind].items():
        options: dict[str, Any] = {"help": t(f"parameter.{group}.{name}.help")}
        widget: Any = st.toggle
        if limits:
            options |= {
                "min_value": limits.low,
                "max_value": limits.high,
                "step": limits.step,
                "format": "%g",
            }
            optional = getattr(kind(), name) is None
            fine = (limits.high - limits.low) / limits.step > _MOST_SLIDER_STEPS
            widget = st.number_input if optional or fine else st.slider
            if optional:
                widget, options["placeholder"] = _optional_number, t("parameter.automatic")
        label, value = t(f"parameter.{group}.{name}.label"), getattr(settings, name)
        bound(widget, f"{group}-{name}", label, value, partial(_change, kind, name), **options)
    if kind is ErrorSettings:
        for index, series in enumerate(Series):
            _weight_slider(settings.weights, index, t("parameter.weight.label", series=t(f"series.{series}")))


def _optional_number(label: str, **options: Any) -> None:
    st.number_input(label, value=None, **options)


def _weight_slider(weights: tuple[float, ...], index: int, label: str) -> None:
    def save(weight: float) -> None:
        now = current(ErrorSettings).weights
        _change(ErrorSettings, "weights", (*now[:index], weight, *now[index + 1 :]))

    options = {"min_value": 0.0, "max_value": 1.0, "step": 0.0001, "format": "%.4f"}
    bound(
        st.slider,
        f"weight-{index}",
        label,
        weights[index],
        save,
        help=translator()("parameter.weight.help"),
        **options,
    )


def _change(kind: Any, name: str, value: Any) -> None:
    try:
        workspace().choices[kind.__name__] = replace(current(kind), **{name: value})
    except ValueError:
        st.toast(translator()("parameter.rejected"), icon=":material/undo:")
