"""A whole text for paper, with its marks and the reviewer's comments."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from aradash.i18n import Translator
from aradash.presentation.blocks import Prose, Run, RunStyle
from aradash.presentation.excerpts import UNSEEN, direction, painted, tidy, trimmed
from aradash.text import Document, PartKind, Span
from aradash.text.span import merge_spans

_LINE_END = re.compile(r"[\n\f\u2028\u2029]+")
# A text without line breaks is cut at sentences, since a typesetter slows down on an endless paragraph.
_LONGEST_PARAGRAPH = 3000
_COMMENTED: dict[RunStyle, RunStyle] = {
    "plain": "commented",
    "shared": "shared commented",
    "uncounted": "uncounted commented",
}


class Highlight(NamedTuple):
    """Later ones cover earlier ones."""

    span: Span
    colour: str
    number: str = ""
    """Printed where it starts."""
    counts: bool = True


def whole_text(
    document: Document, highlights: Sequence[Highlight], comments: Mapping[Span, str], t: Translator
) -> Iterator[Prose]:
    """Each comment's words follow the paragraph in which its passage ends."""
    before: dict[int, list[Run]] = defaultdict(list)
    for each in highlights:
        if each.number:
            before[each.span.start].append(Run(each.number, "number", each.colour))
    after: dict[int, list[tuple[str, str]]] = defaultdict(list)
    commented = [_whole_words(document, span) for span in comments]
    for number, (span, words) in enumerate(zip(commented, comments.values(), strict=True), start=1):
        after[span.end].append((t("comment.label", number=number), words))

    pages = {offset: t("unit.page", page=label) for offset, label in document.page_breaks if label}
    breaks = _paragraph_starts(document.text, list(pages))
    underlined = merge_spans(commented)
    layers = [(("shared" if each.counts else "uncounted", each.colour), [each.span]) for each in highlights]
    cuts = [*breaks, *before, *after, *(span.start for span in underlined)]
    headings = {span.start for span in document.spans(PartKind.HEADING)}

    runs: list[Run] = []
    remarks: list[tuple[str, str]] = []
    start = 0
    for piece, paint in painted(document, Span(0, len(document.text)), layers, cuts):
        while underlined and underlined[0].end <= piece.start:
            underlined.pop(0)
        is_commented = bool(underlined) and underlined[0].start <= piece.start
        runs += before.get(piece.start, ())
        runs.append(_run(piece.of(document.text), paint, is_commented))
        runs += (Run(label, "comment") for label, _ in after.get(piece.end, ()))
        remarks += after.get(piece.end, ())
        if piece.end in breaks:
            if shown := _joined(runs):
                way = direction(document, Span(start, piece.end))
                yield Prose(shown, way, start in headings, pages.get(start, ""), remarks)
            elif start in pages:
                pages.setdefault(piece.end, pages[start])
            runs, remarks, start = [], [], piece.end


def _run(text: str, paint: tuple[RunStyle, str] | RunStyle | PartKind, is_commented: bool) -> Run:
    if isinstance(paint, PartKind):
        return Run(UNSEEN[paint])
    style, colour = paint if isinstance(paint, tuple) else (paint, "")
    return Run(text, _COMMENTED.get(style, style) if is_commented else style, colour)


def _joined(runs: Sequence[Run]) -> list[Run]:
    """Neighbours in one style are one run, so that their letters join. Labels stay apart."""
    joined: list[Run] = []
    for (style, colour), same in groupby((run for run in runs if run.text), key=lambda run: run[1:]):
        if style in ("number", "comment"):
            joined += same
        else:
            joined.append(Run(tidy("".join(run.text for run in same)), style, colour))
    return trimmed(joined)


def _whole_words(document: Document, span: Span) -> Span:
    """A label inside a word would part its letters."""
    tokens = document.tokens
    first, stop = int(tokens.ends.searchsorted(span.start, side="right")), tokens.within(span).stop
    start, end = tokens.span(first, stop) if first < stop else span
    return Span(min(start, span.start), min(max(end, span.end), len(document.text)))


def _paragraph_starts(text: str, page_starts: Sequence[int]) -> set[int]:
    """The text's end is among them."""
    starts = {0, len(text), *page_starts, *(found.end() for found in _LINE_END.finditer(text))}
    for start, end in pairwise(sorted(starts)):
        while end - start > _LONGEST_PARAGRAPH:
            within = start + _LONGEST_PARAGRAPH // 2, start + _LONGEST_PARAGRAPH
            start = text.rfind(". ", *within) + 1 or text.rfind(" ", *within) + 1 or within[1]
            starts.add(start)
    return starts
