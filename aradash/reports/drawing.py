"""The fonts of a printed report, and the dashboard's charts as SVG."""

import re
from functools import cache
from typing import Any

import fontpkg_amiri
import fontpkg_ibm_plex_sans_arabic

SANS, SERIF = "IBM Plex Sans Arabic", "Amiri"
_SANS_FOLDER, _SERIF_FOLDER = fontpkg_ibm_plex_sans_arabic.ROOT / "files", fontpkg_amiri.ROOT / "files"
FONT_FOLDERS = (_SANS_FOLDER, _SERIF_FOLDER)
FONT_FILES = (
    (SANS, 400, _SANS_FOLDER / "IBMPlexSansArabic-Regular.ttf"),
    (SANS, 600, _SANS_FOLDER / "IBMPlexSansArabic-SemiBold.ttf"),
    (SERIF, 400, _SERIF_FOLDER / "Amiri-Regular.ttf"),
)

_INK, _RULE = "#3e4c59", "#e4e7eb"
_GUIDE = {
    "labelColor": _INK,
    "titleColor": _INK,
    "labelFontSize": 11,
    "titleFontSize": 11,
    "titleFontWeight": 400,
}
_CONFIG = {
    "font": SANS,
    "aria": False,
    "axisBand": {"labelPadding": 7},
    "view": {"stroke": None},
    "axis": {"gridColor": _RULE, "domainColor": _RULE, "tickColor": _RULE, **_GUIDE},
    "legend": _GUIDE,
}


def to_svg(chart: Any, width: int, height: int) -> str:
    """A layered Altair chart with a plot of this size. The page scales it, labels and all, to fit."""
    import altair as alt

    # Named data bypasses Altair's transformer, which stops at 5,000 rows and which Streamlit swaps at will.
    datasets: dict[str, Any] = {}
    for part in (chart, *chart.layer):
        if part.data is not alt.Undefined:
            name = f"rows{len(datasets)}"
            datasets[name], part.data = part.data.to_dict("records"), alt.NamedData(name=name)
    spec = chart.to_dict(validate=False)
    spec |= {"datasets": datasets, "width": width, "height": height, "config": _CONFIG}
    svg = _converter().vegalite_to_svg(spec, allowed_base_urls=[])
    # Vega numbers its gradients through the life of the process, and the same review must give the same file.
    return re.sub(r'(?<=url\(#)gradient_\d+|(?<= id=")gradient_\d+', "gradient", svg)


@cache
def _converter() -> Any:
    import vl_convert

    # It measures each label, to leave room for it.
    vl_convert.register_font_directory(str(_SANS_FOLDER))
    return vl_convert
