"""Text between quotation marks."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import numpy as np

from aradash.text.document import Document
from aradash.text.normalise import fold_character
from aradash.text.regions.layout import layout_of, visible_text
from aradash.text.span import Span, merge_spans

MOST_QUOTED_WORDS = 150
MOST_LINKING_WORDS = 3
"""Quotations with no more words than this between them are one passage."""

_MARK = re.compile(r'«|»|"|“|”|„|‟|\(\(|\)\)')
# Right-to-left typing turns curly marks either way, so only their order tells which one opens.
_FAMILY = {"«": "«»", "»": "«»", "((": "(())", "))": "(())"}
_CONTEXT = 12

_Pair = tuple[int, int | None]
"""Where a quotation starts, and where it ends if it is closed."""


def find_quotations(document: Document) -> list[Span]:
    """Each quotation with its marks, but for those too long to be one."""
    text = visible_text(document)
    layout = layout_of(document)
    block_starts = [block.start for block in layout.blocks]
    paragraph_ends = [paragraph.end for paragraph in layout.paragraphs]
    groups: dict[tuple[int, str | None], list[re.Match[str]]] = defaultdict(list)
    for mark in _MARK.finditer(text):
        groups[bisect_right(block_starts, mark.start()), _FAMILY.get(mark[0])].append(mark)
    spans = [
        Span(start, end or paragraph_ends[bisect_left(paragraph_ends, start)])
        for (_, family), marks in groups.items()
        for start, end in (_nested(marks) if family else _alternating(marks))
    ]
    return _short_enough(document, spans)


def _lean(mark: re.Match[str]) -> int:
    """1 for a mark that touches only the word after it, -1 for one that touches only what comes before."""
    before = "".join(map(fold_character, mark.string[max(0, mark.start() - _CONTEXT) : mark.start()]))
    after = "".join(map(fold_character, mark.string[mark.end() : mark.end() + _CONTEXT]))
    ends_sentence = mark.string.endswith((".", "!", "؟", "?"), 0, mark.start())
    return after[:1].isalnum() - (before[-1:].isalnum() or ends_sentence)


def _alternating(marks: list[re.Match[str]]) -> Iterator[_Pair]:
    if len(marks) % 2:
        # The odd one out may close an earlier paragraph's quotation, or stand for inches.
        stray = next((mark for mark in marks[::2] if _lean(mark) < 0), None)
        marks = [mark for mark in marks if mark is not stray]
    for index in range(0, len(marks), 2):
        yield marks[index].start(), marks[index + 1].end() if index + 1 < len(marks) else None


def _nested(marks: list[re.Match[str]]) -> Iterator[_Pair]:
    # Text from a PDF often has its marks mirrored.
    mirrored = len(marks) > 1 and marks[0][0] != marks[1][0] and _lean(marks[0]) >= 0 >= _lean(marks[1])
    openers = (marks[0][0],) if mirrored else ("«", "((")
    open_at: list[int] = []
    for mark in marks:
        if mark[0] in openers:
            open_at.append(mark.start())
        elif open_at:
            yield open_at.pop(), mark.end()
    for start in open_at:
        yield start, None


def _short_enough(document: Document, spans: list[Span]) -> list[Span]:
    tokens = document.tokens
    sizes = np.diff(tokens.starts.searchsorted(np.reshape(spans, (-1, 2)))).ravel().tolist()
    spans = merge_spans(
        span for span, size in zip(spans, sizes, strict=True) if 0 < size <= MOST_QUOTED_WORDS
    )
    passages: list[list[Span]] = []
    quoted: list[int] = []
    previous_stop = 0
    for span in spans:
        inside = tokens.within(span)
        between = tokens.starts[previous_stop : inside.start]
        linking = (start for start in between if not document.text[start].isdigit())
        if not passages or any(islice(linking, MOST_LINKING_WORDS, None)):
            passages.append([])
            quoted.append(0)
        passages[-1].append(span)
        quoted[-1] += inside.stop - inside.start
        previous_stop = inside.stop
    return [
        span
        for passage, size in zip(passages, quoted, strict=True)
        if size <= MOST_QUOTED_WORDS
        for span in passage
    ]
