"""Reads scanned and garbled pages from their pictures."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

import numpy as np

from aradash.reading import tesseract
from aradash.reading.pdf.fonts import clean
from aradash.reading.pdf.legibility import is_garbled
from aradash.reading.pdf.lines import Line
from aradash.reading.pdf.pictures import Picture, Pictures
from aradash.text import Progress

_DPI = 300
_MOST_AT_ONCE = 4
_LEAST_CONFIDENCE = 55
# The language and the quarter turns to try, until the page is legible.
_ATTEMPTS = (("ara", 0), ("eng", 0), ("ara", 1), ("ara", 3), ("ara", 2))
_LINE, _BOX, _CONFIDENCE, _TEXT = slice(2, 5), slice(6, 10), 10, 11
_ARABIC = re.compile("[\u0621-\u064a]")


def recognise_pages(
    pictures: Pictures, indexes: list[int], size: float, progress: Progress
) -> dict[int, list[Line]]:
    """The lines of each page that could be made out. They all get the given size."""
    languages = tesseract.languages()

    def recognise(index: int) -> list[Line]:
        picture, scale = pictures.render(index, _DPI)
        for language, quarters in _ATTEMPTS:
            if language in languages and (
                lines := _lines(np.rot90(picture, quarters), scale, language, size)
            ):
                return lines
        return []

    recognised = {}
    pool = ThreadPoolExecutor(min(_MOST_AT_ONCE, os.cpu_count() or 1))
    try:
        for step, (index, lines) in enumerate(zip(indexes, pool.map(recognise, indexes), strict=True), 1):
            if lines:
                recognised[index] = lines
            progress(step / len(indexes))
    finally:
        pool.shutdown(cancel_futures=True)
    return recognised


def _lines(picture: Picture, scale: float, language: str, size: float) -> list[Line]:
    height, width = picture.shape
    rows = tesseract.recognise(
        b"P5 %d %d 255\n" % (width, height) + picture.tobytes(), language, round(scale * 72)
    )
    words = [row for row in rows if len(row) > _TEXT and clean(row[_TEXT]).strip()]
    if not words or np.median([float(word[_CONFIDENCE]) for word in words]) < _LEAST_CONFIDENCE:
        return []
    lines = []
    for _, group in groupby(words, key=lambda word: word[_LINE]):
        in_line = list(group)
        left, top, wide, tall = np.array([word[_BOX] for word in in_line], dtype=float).T / scale
        text = " ".join(clean(word[_TEXT]) for word in in_line)
        y = float(np.median(top + 0.7 * tall))
        lines.append(
            Line(left.min(), (left + wide).max(), y, size, ((text, None),), bool(_ARABIC.search(text)))
        )
    return [] if is_garbled(" ".join(line.text for line in lines)) else lines
