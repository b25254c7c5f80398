"""Citations and footnote marks, and whether one belongs to a passage."""

import re
from bisect import bisect_left, bisect_right

from aradash.text.document import Document, PartKind
from aradash.text.regions.layout import layout_of, visible_text
from aradash.text.regions.memory import per_document
from aradash.text.regions.mushaf import mushaf
from aradash.text.span import Span, merge_spans

MOST_WORDS_TO_CITATION = 4
"""A match seldom ends exactly where the borrowed sentence does."""

_CANDIDATE = re.compile(r"[(\[][^()\[\]]{1,400}[)\]]|(?<![A-Za-z\d])(?<!\b[مك])(?<!\b[كس]م)[¹²³⁰⁴-⁹]+")
_YEAR = r"(?:1[2-9]\d\d|20\d\d)"
_NOTE_NUMBERS = re.compile(r"\d{1,3}(?: \d{1,3}){0,5}")
_AUTHOR_AND_YEAR = re.compile(rf"(?:[^\W\d]+ ){{1,8}}(?:{_YEAR}|د ت|n d)\b")
_DATE = re.compile(
    r"\b(?:عام|سنه|ت|توفي|المتوفي|ولد|منذ|حتي|حوالي|نحو|من|في|بين|يناير|فبراير|مارس|ابريل|مايو|يونيو|يوليو|اغسطس"
    r"|سبتمبر|اكتوبر|نوفمبر|ديسمبر|in|since|from|born|died|[bdc]) \d"
)
_SOURCE = re.compile(
    r"\b(?:ص|ج|صفحه|الصفحه|الايه|ايه|pp?) \d|^(?:رواه|اخرجه|سوره|متفق عليه|ibid)\b"
    r"|(?:مرجع|مصدر) (?:نفسه|(?:ال)?سابق)"
)
_SENTENCE_END = re.compile("[.!?؟]")


def is_cited(document: Document, span: Span) -> bool:
    """Whether a citation or a footnote mark ends the passage, or follows it within its sentence."""
    citations, tokens = _citations(document), document.tokens
    after = bisect_left(citations, (span.end, 0))

    def is_near(gap: Span) -> bool:
        between = tokens.within(gap)
        return between.stop - between.start <= MOST_WORDS_TO_CITATION

    if (
        after
        and citations[after - 1].start > span.start
        and is_near(Span(citations[after - 1].end, span.end))
    ):
        return True
    if after == len(citations) or not is_near(gap := Span(span.end, citations[after].start)):
        return False
    between = tokens.within(gap)
    if between.start == between.stop:
        return True
    up_to_last_word = Span(span.end - 1, int(tokens.starts[between.stop - 1]))
    return not _SENTENCE_END.search(visible_text(document), *up_to_last_word)


@per_document
def _citations(document: Document) -> list[Span]:
    text, tokens = visible_text(document), document.tokens
    paragraph_starts = [paragraph.start for paragraph in layout_of(document).paragraphs]
    words = tokens.words()
    unseen = merge_spans(document.spans(PartKind.HIDDEN, PartKind.WHITE))
    citations = [mark for mark in document.spans(PartKind.FOOTNOTE_MARK) if not _starts_in(unseen, mark)]
    for found in _CANDIDATE.finditer(text):
        inside = " ".join(words[tokens.within(Span(*found.span()))])
        if _NOTE_NUMBERS.fullmatch(inside):
            # A number that opens a paragraph belongs to a list, or to the note itself.
            opening = paragraph_starts[bisect_right(paragraph_starts, found.start()) - 1]
            before = tokens.within(Span(opening, found.start()))
            if before.start < before.stop:
                citations.append(Span(*found.span()))
        elif _names_source(inside):
            citations.append(Span(*found.span()))
    return sorted(citations)


def _starts_in(spans: list[Span], mark: Span) -> bool:
    before = bisect_right(spans, mark.start, key=lambda span: span.start)
    return before > 0 and mark.start < spans[before - 1].end


def _names_source(inside: str) -> bool:
    dated = _AUTHOR_AND_YEAR.match(inside) and not _DATE.search(inside)
    return bool(dated or _SOURCE.search(inside)) or mushaf().opens_with_sura(inside.split())
