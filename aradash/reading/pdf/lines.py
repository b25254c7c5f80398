"""Glyphs to lines of text in reading order."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from operator import attrgetter
from statistics import median_low

from aradash.reading.direction import direction_class, reading_order
from aradash.reading.pdf.fonts import UNKNOWN
from aradash.reading.pdf.glyphs import WIDTHLESS, Glyph
from aradash.text import PartKind
from aradash.text.normalise import TATWEEL

Piece = tuple[str, PartKind | None]

# Distances are in ems.
_SAME_BASELINE = 0.6
_SPACE = 0.15
_WIDE_GAP = 0.9
_TOUCHING = 0.5
_RAISED = 0.15
_SUPERSCRIPT_SIZE = 0.85
_SHORT_RUN = 25
_RECENT_ROWS = 200
# Justification stretches words with tatweel; the «هـ» of a date is the writer's own.
_STRETCHING = re.compile(f"(?<=[^\\W\\d_]ه){TATWEEL}+|(?<=[^\\W\\d_ه]){TATWEEL}+|{TATWEEL}+(?=[^\\W\\d_])")
_SPACES = re.compile("  +")


@dataclass(frozen=True)
class Line:
    left: float
    right: float
    y: float
    size: float
    pieces: tuple[Piece, ...]
    right_to_left: bool

    @cached_property
    def text(self) -> str:
        return "".join(text for text, _ in self.pieces)


class Row:
    """Glyphs on one baseline, from left to right, with their vowel marks joined to them."""

    def __init__(self, glyphs: list[Glyph]) -> None:
        self.glyphs = sorted(glyphs, key=lambda glyph: glyph.left + glyph.right)
        self.left = min(map(attrgetter("left"), glyphs))
        self.right = max(map(attrgetter("right"), glyphs))
        self.y = median_low(map(attrgetter("y"), glyphs))
        self.size = median_low(map(attrgetter("size"), glyphs))

    @cached_property
    def wide_gaps(self) -> list[tuple[float, float]]:
        gaps, reached, wide = [], self.right, _WIDE_GAP * self.size
        for glyph in reversed(self.glyphs):
            if glyph.text != " ":
                if reached - glyph.right > wide:
                    gaps.append((glyph.right, reached))
                reached = glyph.left
        return gaps

    def line(self, *, on_arabic_page: bool) -> Line:
        units = self._units()
        texts = [text for text, _ in units]
        classes = "".join(map(direction_class, texts))
        arabic, latin = classes.count("R"), classes.count("L")
        right_to_left = arabic > latin or (on_arabic_page and (arabic > 0 or latin == 0))
        ordered = reading_order(texts, right_to_left=right_to_left)
        pieces = [
            (_SPACES.sub(" ", _STRETCHING.sub("", "".join(text for _, text in run))), kind)
            for kind, run in groupby(ordered, key=lambda unit: units[unit[0]][1])
        ]
        return Line(self.left, self.right, self.y, self.size, tuple(pieces), right_to_left)

    def _units(self) -> list[Piece]:
        """From left to right, with a space wherever the eye sees one."""
        units: list[Piece] = []
        reached, previous, space = self.left, self.glyphs[0], None
        raised, small = self.y - _RAISED * self.size, _SUPERSCRIPT_SIZE * self.size
        for glyph in self.glyphs:
            if glyph.text == " ":
                space = glyph
                continue
            gap = glyph.left - reached
            # A space that lies under letters is none.
            if units and (gap > _SPACE * glyph.size or (space and gap > 0.1 * (space.right - space.left))):
                units.append((" ", glyph.kind if glyph.kind is previous.kind else None))
            elif (
                units
                and glyph.text == previous.text
                and abs(glyph.left - previous.left) < 0.25 * (glyph.right - glyph.left)
            ):
                continue  # Drawn twice, to look bold.
            if glyph.text:
                superscript = glyph.size < small and glyph.y < raised and direction_class(glyph.text) in "Nb"
                units.append((glyph.text, glyph.kind or (PartKind.FOOTNOTE_MARK if superscript else None)))
            reached, previous, space = max(reached, glyph.right), glyph, None
        return units


def rows_of(glyphs: list[Glyph]) -> list[Row]:
    """In the order in which the page first draws on each."""
    runs: list[list[Glyph]] = []
    y = size = 0.0
    for glyph in _with_marks_joined(glyphs):
        if not runs or abs(glyph.y - y) > _SAME_BASELINE * max(size, glyph.size):
            runs.append([])
            size = 0
        if glyph.size > size:
            y, size = glyph.y, glyph.size
        runs[-1].append(glyph)

    rows: list[Row] = []
    for run in runs:
        if not any(glyph.text.strip() for glyph in run):
            continue
        row = Row(run)
        recent = range(max(0, len(rows) - _RECENT_ROWS), len(rows))
        place = next((place for place in recent if _continues(rows[place], row)), None)
        if place is None:
            rows.append(row)
        else:
            rows[place] = Row(rows[place].glyphs + run)
    return rows


def _continues(row: Row, later: Row) -> bool:
    """Some programs come back to a line for its Latin or bold words."""
    if abs(row.y - later.y) > 0.3 * row.size:
        return False
    gap = max(row.left, later.left) - min(row.right, later.right)
    return gap < -row.size or (
        gap < _TOUCHING * row.size and min(len(row.glyphs), len(later.glyphs)) < _SHORT_RUN
    )


@lru_cache(4096)
def _is_mark(text: str) -> bool:
    return bool(text) and all(unicodedata.category(character) == "Mn" for character in text)


def _with_marks_joined(glyphs: list[Glyph]) -> list[Glyph]:
    """A vowel mark is drawn just before its letter or, by some programs, just after."""
    letters: list[Glyph] = []
    waiting: list[Glyph] = []
    for glyph in glyphs:
        if _is_mark(glyph.text) or glyph.right - glyph.left < WIDTHLESS:
            if glyph.text.strip(UNKNOWN + " "):
                waiting.append(glyph)
        else:
            letters.append(glyph)
            while waiting:
                _join(waiting.pop(), letters)
    for mark in waiting:
        _join(mark, letters)
    return letters


def _join(mark: Glyph, letters: list[Glyph]) -> None:
    for letter in letters[:-_SHORT_RUN:-1]:
        over = letter.left - _TOUCHING * letter.size < mark.left < letter.right + 0.1 * letter.size
        if not over or abs(mark.y - letter.y) > letter.size or not letter.text[:1].isalpha():
            continue
        if _is_mark(mark.text):
            letter.text += mark.text if mark.text not in letter.text else ""
            return
        # Some programs give the letter's text to its marks and dots as well.
        if mark.text[0] == letter.text[0]:
            letter.text = max(letter.text, mark.text, key=len)
            return
    if not _is_mark(mark.text):
        letters.append(mark)
