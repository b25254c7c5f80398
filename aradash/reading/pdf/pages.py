"""One page's text layer, and whether it can be trusted."""

from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

import numpy as np

from aradash.reading.direction import direction_class
from aradash.reading.pdf.glyphs import Drawing, Glyph, turn
from aradash.reading.pdf.legibility import is_garbled
from aradash.reading.pdf.lines import Line, rows_of
from aradash.reading.pdf.order import in_reading_order
from aradash.reading.pdf.pictures import Picture, Pictures
from aradash.text import PartKind

_PREVIEW_DPI = 72
_FAINTEST_INK = 24
_LEAST_INK = 0.001
_CURVES_IN_A_FEW_LINES = 1500
# A page may be a scan if pictures cover at least this share of it, and it has fewer words than this.
_SCANS = ((0.5, 60), (0.1, 15))


class State(Enum):
    SOUND = auto()
    PICTURED = auto()
    """Its text is sound, but there is little of it beside a picture that may hold more."""
    GARBLED = auto()


class PageText(NamedTuple):
    lines: list[Line]
    state: State

    @property
    def words(self) -> int:
        return sum(len(line.text.split()) for line in self.lines)


def page_text(drawing: Drawing, pictures: Pictures, index: int) -> PageText:
    if any(glyph.kind is PartKind.WHITE for glyphs in drawing.glyphs.values() for glyph in glyphs):
        picture, scale = pictures.render(index, _PREVIEW_DPI)
        for quarters, glyphs in drawing.glyphs.items():
            _clear_visible(glyphs, quarters, picture, scale)
    # Text that stands sideways to most of the page follows it.
    layers = sorted(drawing.glyphs.values(), key=len, reverse=True)
    page = PageText([line for glyphs in layers for line in _lines(glyphs)], State.SOUND)
    if is_garbled(" ".join(text for line in page.lines for text, kind in line.pieces if kind is None)):
        return PageText([], State.GARBLED)
    # Letters turned into outlines are a picture too.
    covered = drawing.picture_share + (drawing.curves > _CURVES_IN_A_FEW_LINES) / 2
    if any(covered >= share and page.words < words for share, words in _SCANS):
        picture, _ = pictures.render(index, _PREVIEW_DPI)
        if np.mean(np.abs(picture - np.median(picture)) > _FAINTEST_INK) > _LEAST_INK:
            return PageText(page.lines, State.PICTURED)
    return page


def _lines(glyphs: list[Glyph]) -> list[Line]:
    classes = [direction_class(glyph.text) for glyph in glyphs]
    arabic = classes.count("R") > classes.count("L") / 4
    rows = in_reading_order(rows_of(glyphs), right_to_left=arabic)
    return [row.line(on_arabic_page=arabic) for row in rows]


def _clear_visible(glyphs: list[Glyph], quarters: int, picture: Picture, scale: float) -> None:
    """Pale text counts as white only where the page shows nothing."""
    for (kind, _), group in groupby(glyphs, key=lambda glyph: (glyph.kind, round(glyph.y))):
        if kind is not PartKind.WHITE:
            continue
        run = list(group)
        top, bottom = run[0].y - 0.6 * run[0].size, run[0].y
        corners = [
            turn(min(glyph.left for glyph in run), top, -quarters),
            turn(max(glyph.right for glyph in run), bottom, -quarters),
        ]
        (left, top), (right, bottom) = (
            np.sort(np.clip(np.array(corners) * scale, 0, 1e6), axis=0).round().astype(int)
        )
        patch = picture[int(top) : int(bottom) + 1, left : right + 1]
        # The tails of visible letters nearby may reach into it.
        if patch.size and np.mean(np.abs(patch - np.median(patch)) > _FAINTEST_INK) > 0.05:
            for glyph in run:
                glyph.kind = None
