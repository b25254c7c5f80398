"""Reads scanned and garbled pages from their pictures."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import groupby
from statistics import median

import numpy as np

from aradash.reading import tesseract
from aradash.reading.direction import mend_brackets
from aradash.reading.legibility import is_garbled
from aradash.reading.pdf.fonts import clean
from aradash.reading.pdf.lines import Line
from aradash.reading.pdf.pictures import Picture, Pictures
from aradash.text import Progress

_DPI = 300
_MOST_AT_ONCE = 4
# The Arabic model is less sure of itself, and the English one finds words in anything.
_LEAST_CONFIDENCE = {"ara": 55, "eng": 85}
_LEAST_IN_A_LINE = 25
# The language, the quarter turns, and whether to look for columns and pictures, until the page is legible.
_ATTEMPTS = (
    ("ara", 0, False),
    ("ara", 0, True),
    ("eng", 0, True),
    *(("ara", turns, True) for turns in (1, 3, 2)),
)
# Tesseract takes «،» for «ء», which hardly follows these letters.
_MISREAD_COMMA = re.compile(r"(?<=[ةتثجحخذسصضظعغقكمنهى])ء(?!\w)")
_LINE, _BOX, _CONFIDENCE, _TEXT = slice(2, 5), slice(6, 10), 10, 11
_ARABIC = re.compile("[\u0621-\u064a]")


def recognise_pages(
    pictures: Pictures, indexes: list[int], size: float, progress: Progress
) -> dict[int, list[Line]]:
    """The lines of each page that could be made out. They all get the given size."""
    languages = tesseract.languages()

    def recognise(index: int) -> list[Line]:
        picture, scale = pictures.render(index, _DPI)
        for language, quarters, find_layout in _ATTEMPTS:
            # Looking for a layout loses lines of plain prose, so it is left out where there is no need.
            if language in languages and (find_layout or not _has_gutter(picture)):
                words = _words(np.rot90(picture, quarters), scale, language, find_layout)
                if lines := _lines(words, scale, size):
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


def _has_gutter(picture: Picture) -> bool:
    """Whether a blank strip runs down the middle of the page."""
    height, width = picture.shape
    middle = picture[height // 4 : height * 5 // 6, width * 3 // 10 : width * 7 // 10]
    ink = np.convolve(
        (np.abs(middle - np.median(middle)) > 60).sum(axis=0), np.ones(width // 100 + 1), "valid"
    )
    return bool(ink.min() < 0.3 * np.median(ink))


def _confidence(words: list[list[str]]) -> float:
    return median(float(word[_CONFIDENCE]) for word in words)


def _words(picture: Picture, scale: float, language: str, find_layout: bool) -> list[list[str]]:
    height, width = picture.shape
    portable_greymap = b"P5 %d %d 255\n" % (width, height) + picture.tobytes()
    rows = tesseract.recognise(portable_greymap, language, round(scale * 72), find_layout=find_layout)
    words = [row for row in rows if len(row) > _TEXT and clean(row[_TEXT]).strip()]
    return words if words and _confidence(words) >= _LEAST_CONFIDENCE[language] else []


def _lines(words: list[list[str]], scale: float, size: float) -> list[Line]:
    lines = []
    for _, group in groupby(words, key=lambda word: word[_LINE]):
        in_line = list(group)
        if _confidence(in_line) < _LEAST_IN_A_LINE:
            continue
        left, top, wide, tall = np.array([word[_BOX] for word in in_line], dtype=float).T / scale
        text = _MISREAD_COMMA.sub("،", " ".join(clean(word[_TEXT]) for word in in_line))
        y = float(np.median(top + 0.7 * tall))
        lines.append(
            Line(left.min(), (left + wide).max(), y, size, ((text, None),), bool(_ARABIC.search(text)))
        )
    page = mend_brackets("\n".join(line.text for line in lines))
    if is_garbled(page):
        return []
    return [
        replace(line, pieces=((text, None),)) for line, text in zip(lines, page.split("\n"), strict=False)
    ]
