"""Headings, tables and verse, recognised from the lines of a text that has no markup."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from aradash.style.verdict import SetAside
from aradash.text import Document, Span
from aradash.text.regions import Kind
from aradash.text.regions.layout import visible_text
from aradash.text.regions.verse import CAESURA, LINE_WORDS, are_halves

_LINE = re.compile(r"\S(?:[^\n\r\f\u2028\u2029]*\S)?")
_CLOSED = re.compile(r"[.!?؟…:][\W_]*$")
_RUNS_ON = re.compile(r"[،,؛;]\W*$")
_CELL_BORDER = re.compile(r"[\t|]")
_NOT_ARABIC_LETTER = re.compile("[پچژگٹڈڑ]")
_BULLET = re.compile(r"[•◦▪●*-]|\(?\d{1,2} ?[.)-]")

_WIDEST_PRINTED_LINE = 170
_FULL_LINE = 0.8
_HEADING_WORDS = 12
_CELL_WORDS = 6
_LIST_LINES = 3


class _Paragraph(NamedTuple):
    span: Span
    text: str
    words: list[str]

    @property
    def is_open(self) -> bool:
        """It ends with no punctuation, as prose never does."""
        ending = self.text[-8:]
        return not _CLOSED.search(ending) and not _RUNS_ON.search(ending)

    @property
    def is_item(self) -> bool:
        """A short entry after a bullet or a number."""
        return len(self.words) <= _HEADING_WORDS and bool(_BULLET.match(self.text))


def find_layout(document: Document) -> list[SetAside]:
    """The paragraphs that are not running prose. Neighbours of one kind come as one."""
    paragraphs = list(_paragraphs(document))
    kinds = [_kind(paragraphs, place) for place in range(len(paragraphs))]
    found = []
    for kind, run in groupby(zip(kinds, paragraphs, strict=True), key=lambda pair: pair[0]):
        spans = [paragraph.span for _, paragraph in run]
        if kind is Kind.HEADING and len(spans) > _LIST_LINES:
            kind = Kind.TABLE
        if kind:
            found.append(SetAside(kind, Span(spans[0].start, spans[-1].end)))
    return found


def _paragraphs(document: Document) -> Iterator[_Paragraph]:
    """The lines, joined again wherever one ended only because it was full."""
    text, words = visible_text(document), document.tokens.words()
    lines = np.array([line.span() for line in _LINE.finditer(text)], dtype=np.int32).reshape(-1, 2)
    bounds = document.tokens.starts.searchsorted(lines)
    worded = bounds[:, 1] > bounds[:, 0]
    lines, bounds = lines[worded], bounds[worded]
    if not len(lines):
        return
    letters = np.cumsum([0, *(len(word) + 1 for word in words)])
    next_word = np.append(np.diff(letters), 0)[bounds[:, 1]]
    full = np.zeros(len(lines), dtype=np.bool_)
    # A page wraps by letters; an editor also counts the vowel marks.
    for widths in (np.diff(letters[bounds]).ravel(), np.diff(lines).ravel()):
        usual = np.quantile(widths, 0.8, weights=widths, method="inverted_cdf")
        full |= (usual <= _WIDEST_PRINTED_LINE) & (widths + next_word >= _FULL_LINE * usual)

    first = 0
    for last, (start, end) in enumerate(lines.tolist()):
        line = text[start:end]
        follows = last + 1 < len(lines) and text.count("\n", end, lines[last + 1, 0]) < 2
        if follows and full[last] and not _CLOSED.search(line[-8:]) and "\t" not in line:
            continue
        span = Span(int(lines[first, 0]), end)
        yield _Paragraph(span, span.of(text), words[bounds[first, 0] : bounds[last, 1]])
        first = last + 1


def _kind(paragraphs: list[_Paragraph], place: int) -> Kind | None:
    paragraph, neighbours = paragraphs[place], paragraphs[max(0, place - 2) : place + 3]
    if _is_persian_or_urdu(paragraph):
        return Kind.FOREIGN
    if _has_caesura(paragraph):
        return Kind.VERSE
    if _is_row(paragraph):
        return Kind.TABLE
    if any(_rhyme(paragraph, other) for other in neighbours):
        return Kind.VERSE
    if paragraph.is_item and sum(other.is_item for other in neighbours) >= _LIST_LINES:
        return Kind.TABLE
    if len(paragraph.words) <= _HEADING_WORDS and paragraph.is_open:
        return Kind.HEADING
    return None


def _is_persian_or_urdu(paragraph: _Paragraph) -> bool:
    """Letters that Arabic lacks, and hardly an article. Foreign names in Arabic prose have only the first."""
    letters, words = len(_NOT_ARABIC_LETTER.findall(paragraph.text)), paragraph.words
    articles = sum("ال" in word[:3] for word in words)
    return letters >= max(2, 0.03 * len(words)) and articles < 0.05 * len(words)


def _word_counts(pieces: list[str]) -> list[int]:
    counts = (sum(any(map(str.isalnum, word)) for word in piece.split()) for piece in pieces)
    return [count for count in counts if count]


def _has_caesura(paragraph: _Paragraph) -> bool:
    """Two halves of about one length with a gap between them: a line of classical verse."""
    if len(paragraph.words) not in LINE_WORDS or any(map(str.isdigit, paragraph.words)):
        return False
    return are_halves(_word_counts(CAESURA.split(paragraph.text)))


def _is_row(paragraph: _Paragraph) -> bool:
    """Short cells between tabs or bars, or mostly numbers."""
    if _CELL_BORDER.search(paragraph.text):
        cells = _word_counts(_CELL_BORDER.split(paragraph.text))
        if len(cells) > 1 and sum(cells) <= _CELL_WORDS * len(cells):
            return True
    numbers = sum(map(str.isdigit, paragraph.words))
    return numbers > 2 and numbers >= 0.4 * len(paragraph.words)


def _rhyme(one: _Paragraph, other: _Paragraph) -> bool:
    """Two unpunctuated lines of about one length that end in the same letter of different words."""
    return (
        all(len(line.words) in LINE_WORDS and line.is_open for line in (one, other))
        and abs(len(one.words) - len(other.words)) <= 3
        and one.words[-1] != other.words[-1]
        and one.words[-1][-1] == other.words[-1][-1] >= "ء"
    )
