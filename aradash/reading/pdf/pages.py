"""One page's text layer, and whether it can be trusted."""

from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

import numpy as np

from aradash.reading.direction import direction_class
from aradash.reading.legibility import is_garbled
from aradash.reading.pdf.glyphs import Drawing, Glyph, turn
from aradash.reading.pdf.lines import Line, rows_of
from aradash.reading.pdf.order import in_reading_order
from aradash.reading.pdf.pictures import Picture, Pictures
from aradash.text import PartKind

_PREVIEW_DPI = 72
_FAINTEST_INK = 24
# White on a light tint is poor design, and no disguise.
_FAINTEST_TINT, _PAPER = 6, 245
_LEAST_INK = 0.001
_CURVES_IN_A_FEW_LINES = 1500


class State(Enum):
    SOUND = auto()
    ILLUSTRATED = auto()
    """Its text is sound, but there is next to none of it, beside a picture that may hold more."""
    SCANNED = auto()
    """Mostly a picture, with at most a stamp or a caption as text."""
    GARBLED = auto()


# A page's state if pictures cover at least this share of it, and it has fewer words than this.
_PICTURED = ((State.SCANNED, 0.5, 60), (State.ILLUSTRATED, 0.1, 15))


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
            _clear_visible(glyphs, quarters, picture, scale, drawing.corner)
    # Text that stands sideways to most of the page follows it.
    layers = sorted(drawing.glyphs.values(), key=len, reverse=True)
    page = PageText([line for glyphs in layers for line in _lines(glyphs)], State.SOUND)
    if is_garbled(" ".join(text for line in page.lines for text, kind in line.pieces if kind is None)):
        return PageText([], State.GARBLED)
    # Letters turned into outlines are a picture too.
    covered = drawing.picture_share + (drawing.curves > _CURVES_IN_A_FEW_LINES) / 2
    for state, share, words in _PICTURED:
        if covered >= share and page.words < words:
            picture, _ = pictures.render(index, _PREVIEW_DPI)
            return PageText(page.lines, state) if _inked(picture, _FAINTEST_INK) > _LEAST_INK else page
    return page


def _inked(picture: Picture, contrast: int) -> float:
    return float(np.mean(np.abs(picture - np.median(picture)) > contrast))


def _lines(glyphs: list[Glyph]) -> list[Line]:
    classes = [direction_class(glyph.text) for glyph in glyphs]
    arabic = classes.count("R") > classes.count("L") / 4
    rows = in_reading_order(rows_of(glyphs), right_to_left=arabic)
    return [row.line(on_arabic_page=arabic) for row in rows]


def _clear_visible(
    glyphs: list[Glyph], quarters: int, picture: Picture, scale: float, corner: tuple[float, ...]
) -> None:
    """Pale text counts as white only where the page shows nothing."""
    for (kind, _), group in groupby(glyphs, key=lambda glyph: (glyph.kind, round(glyph.y))):
        if kind is not PartKind.WHITE:
            continue
        run = list(group)
        box = (
            turn(min(glyph.left for glyph in run), run[0].y - 0.6 * run[0].size, -quarters),
            turn(max(glyph.right for glyph in run), run[0].y, -quarters),
        )
        pixels = ((np.sort(box, axis=0) - corner) * scale).clip(0, max(picture.shape))
        (left, top), (right, bottom) = pixels.round().astype(int)
        patch = picture[top : bottom + 1, left : right + 1]
        # The tails of visible letters nearby may reach into it.
        if (
            patch.size
            and _inked(patch, _FAINTEST_INK if np.median(patch) > _PAPER else _FAINTEST_TINT) > 0.05
        ):
            for glyph in run:
                glyph.kind = None
