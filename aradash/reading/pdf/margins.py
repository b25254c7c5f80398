"""What stands around the body of a page: running heads, page numbers and footnotes."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

from aradash.reading.pdf.lines import Line
from aradash.text import PartKind
from aradash.text.normalise import fold

_NEARBY_PAGES = 4
_ROWS_IN_A_MARGIN = 3
_NUMBER = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(r"((ال)?صفحه |ص |page )?(\d{1,4}|[ivx]{1,6}|[^\W\d])( (من |of )?\d{1,4})?")
_NOTE_START = re.compile(r"\W{0,3}(\d{1,3})(?!\d)|\W{0,2}\*")
_SMALLER = 0.95


def body_size(pages: list[list[Line]]) -> float:
    sizes: Counter[float] = Counter()
    for line in (line for page in pages for line in page):
        sizes[round(line.size, 1)] += sum(len(text) for text, kind in line.pieces if kind is None)
    return max(sizes, key=sizes.__getitem__, default=12)


def line_pitch(lines: list[Line]) -> float:
    """The usual distance from one baseline to the next."""
    steps = sorted(below.y - line.y for line, below in pairwise(lines) if below.y > line.y + 1)
    return steps[len(steps) // 3] if steps else 0


def running_heads(pages: list[list[Line]], size: float) -> list[list[Line]]:
    """Each page's outermost lines that are a page number, or recur at the same height on a page nearby."""
    margins = [(_margin(page, size, 1), _margin(page, size, -1)) for page in pages]
    wordings = [[(_wording(line), line.y) for line in top + bottom] for top, bottom in margins]
    heads: list[list[Line]] = []
    for number, sides in enumerate(margins):
        others = wordings[max(0, number - _NEARBY_PAGES) : number] + wordings[number + 1 :][:_NEARBY_PAGES]
        nearby = [entry for page in others for entry in page]
        heads.append([])
        for side in sides:
            for line in side:
                wording = _wording(line)
                recurs = any(wording == other and abs(line.y - y) < size / 3 for other, y in nearby)
                if recurs or (abs(line.y - side[0].y) < size and _PAGE_NUMBER.fullmatch(fold(line.text))):
                    heads[-1].append(line)
    return heads


def _wording(line: Line) -> list[str]:
    """A page number changes its value, and on facing pages its side."""
    return sorted(_NUMBER.sub(" ", fold(line.text)).split())


def _margin(page: list[Line], size: float, downwards: int) -> list[Line]:
    """The outermost lines, as far in as the first clear gap that sets them off from the body."""
    inwards = sorted(page, key=lambda line: downwards * line.y)
    pitch = line_pitch([line for line in page if abs(line.size - size) < 0.1 * size]) or size
    for count, (line, inner) in enumerate(pairwise(inwards[: _ROWS_IN_A_MARGIN + 2]), 1):
        gap = abs(inner.y - line.y)
        if gap > size / 2 and (gap > 1.3 * pitch or abs(line.size - inner.size) > 0.1 * size):
            return _without_notes(inwards[:count]) if downwards < 0 else inwards[:count]
    # A head may also sit as close as any line; it is then alone and short.
    return [line for line in inwards[:1] if len(line.text.split()) < 8]


def _without_notes(lines: list[Line]) -> list[Line]:
    """«المصدر نفسه» may well end page after page."""
    return [line for line in lines if not (_NOTE_START.match(line.text) and re.search(r"\.\W*$", line.text))]


def without_scraps(lines: list[Line]) -> list[Line]:
    """Browsers draw the tallest letters of a line again, out of sight, on the page before or after."""
    edges = lines[:1] + lines[-1:]
    return [line for line in lines if line not in edges or not _is_scrap(line)]


def _is_scrap(line: Line) -> bool:
    words = fold(line.text).split()
    return (
        bool(words)
        and sum(map(len, words)) < 1.5 * len(words)
        and line.right - line.left > 2 * line.size * len(words)
    )


def split_notes(column: list[Line], size: float, *, continued: bool) -> tuple[list[Line], list[Line]]:
    """A column's body and the footnotes under it. `continued` says that a note may run on from before."""
    marks = {fold(text) for line in column for text, kind in line.pieces if kind is PartKind.FOOTNOTE_MARK}
    small = len(column)
    while small and column[small - 1].size < _SMALLER * size:
        small -= 1
    pitch = median([line_pitch(column[:small]) or size, line_pitch(column) or size])
    for place in range(1, len(column)):
        set_off = column[place].y - column[place - 1].y > 1.15 * pitch
        number = note_number(column[place])
        if place >= small > 0:
            starts = number is not None or (place == small and continued and set_off)
        else:
            # Notes as large as the body are known by a mark above that bears their number.
            above = (piece for line in column[:place] for piece in line.pieces)
            starts = (
                number in marks
                and set_off
                and column[place].size < size / _SMALLER
                and any(kind is PartKind.FOOTNOTE_MARK and fold(text) == number for text, kind in above)
            )
        if starts:
            return column[:place], column[place:]
    return column, []


def note_number(line: Line) -> str | None:
    found = _NOTE_START.match(line.text)
    return fold(found[0]) if found else None
