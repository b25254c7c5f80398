"""Reference lists and bibliographic footnotes. Each entry must look like one, so prose cannot hide there."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from enum import IntEnum

from aradash.text.document import Document, PartKind
from aradash.text.regions.layout import layout_of, visible_text
from aradash.text.span import Span

_ORDINAL = "اولا|ثانيا|ثالثا|رابعا|خامسا|سادسا|سابعا|ثامنا|تاسعا|عاشرا"
_HEADING = re.compile(
    rf"(?:\d+ |(?:{_ORDINAL}) |\w )?(?:(?:قايمه|ثبت|فهرس|لايحه|اهم|list of|liste des|selected) )*"
    r"(?:(?:و ?)?ب?(?:ال)?(?:مراجع|مصادر|هوامش|حواشي|احالات|ب[ي]?بليوغرافيا) ?){1,3}"
    r"(?:(?:و ?)?(?:ال)?(?:عربيه|اجنبيه|انجليزيه|بحث|دراسه|كتاب|معتمده|مستخدمه|الكترونيه)\b ?|باللغه )*"
    r"|(?:\d+ )?(?:list of |selected )?(?:references?|bibliograph(?:y|ie)|works cited|sources|(?:end|foot)?notes)"
)
_OTHER_SECTION = re.compile(
    r"(?:\d+ )?(?:(?:ال)?(?:ملحق|ملاحق|فصل|باب|مبحث|مطلب|ملخص|فهرس|محتويات)|appendi\w+|annexe?s?|chapter|abstract)\b"
)
_NUMBERED = re.compile(r"[^\w\n]{0,4}\d{1,3}[^\w\n]{0,2}[-–.)\]]|\s{0,4}[-–•*]\s")
_NOTE_NUMBER = re.compile(r"[^\w\n]{0,3}(?:[(\[]\s?\d{1,3}\s?[)\]]|[¹²³⁰⁴-⁹])")
_FIELD_BREAK = re.compile(r"[،,.:؛;()\[\]«»\"“”/|–—-]")
_ADDRESS = re.compile(r"(?:https?://|www\.|doi:)[!-~]+")
_SAME_SOURCE = re.compile(
    r"\b(?:(?:ال)?(?:مرجع|مصدر) (?:نفسه|(?:ال)?سابق|سبق)|نفس (?:المرجع|المصدر)|ibid|op cit)\b"
)
_DETAILS = tuple(
    re.compile(rf"\b(?:{pattern})\b")
    for pattern in (
        r"1[2-9]\d\d|20\d\d|د ت|(?:بدون|دون|بلا) تاريخ|n d",
        r"(?:ص|صص|ج|مج|ع|الصفحه|صفحه|الجزء|المجلد|العدد|رقم|pp?|vol|no) \d+",
        r"ط \d+|د ط|الطبعه|طبعه|تحقيق|تح|ترجمه|eds?|edition|trans",
        r"دار|مكتبه|مطبعه|منشورات|موسسه|للنشر|مجله|جريده|ماجستير|دكتوراه|رواه|اخرجه|press|journal|editions|publish\w+",
    )
)
# Words that sentences need and titles seldom have.
_PROSE_WORD = re.compile(
    r"\b(?:[وف]?(?:ان|انه|انها|كان|كانت|كانوا|يكون|تكون|قد|لقد|لم|لن|لا|ليس|الذي|التي|الذين|هذا|هذه|ذلك|تلك|هو|هي"
    r"|لكن|لان|لانه|لانها|اذا|اذ|حيث|حين|عندما|بينما|ثم|بل|كما|مما|ما|حتي|فيه|فيها|منه|منها|به|بها|له|لها|عليه|عليها"
    r"|يمكن|يعد|تعد|يعتبر|تعتبر)|is|are|was|were|that|this|which|has|have|it|we|they|est|sont|qui|que)\b"
)
_BLESSING = re.compile("صلي الله عليه|عليه السلام")
MOST_ENTRY_WORDS = 60
_MOST_FIELD_WORDS, _MOST_MEAN_FIELD_WORDS, _MOST_BARE_WORDS, _MOST_TITLE_WORDS = 24, 7, 14, 6
_MOST_STRAY_PARAGRAPHS = 4


class _Look(IntEnum):
    PROSE = 0
    TITLE = 1
    """A few words: a subheading, or a work known by its name alone."""
    BARE = 2
    """An author and a title."""
    DETAILED = 3
    """With a year, a publisher, an edition, a page or an address."""
    FULL = 4
    """With several of these."""


def find_references(document: Document) -> list[Span]:
    reader = _Reader(document)
    notes = [span for span in document.spans(PartKind.FOOTNOTE) if reader.look(span) >= _Look.DETAILED]
    typed_notes = [
        line
        for line in reader.lines
        if _NOTE_NUMBER.match(reader.text, *line) and reader.look(line) == _Look.FULL
    ]
    regions: list[Span] = []
    for span in sorted([*notes, *typed_notes, *reader.lists()]):
        if regions and not reader.words_in(Span(regions[-1].end, span.start)):
            regions[-1] = Span(regions[-1].start, max(regions[-1].end, span.end))
        else:
            regions.append(span)
    return regions


class _Reader:
    def __init__(self, document: Document) -> None:
        self.text, self.tokens = visible_text(document), document.tokens
        self.words = self.tokens.words()
        layout = layout_of(document)
        self.lines = [line for line in layout.lines if line.length]
        self.paragraph_starts = {paragraph.start for paragraph in layout.paragraphs}

    def words_in(self, span: Span) -> list[str]:
        return self.words[self.tokens.within(span)]

    def lists(self) -> Iterator[Span]:
        """The headings and entries of every list."""
        firsts = self.tokens.starts.searchsorted(self.lines).tolist() if self.lines else []
        headings = [
            index
            for index, (first, stop) in enumerate(firsts)
            if 0 < stop - first <= _MOST_TITLE_WORDS + 1
            and _HEADING.fullmatch(" ".join(self.words[first:stop]))
        ]
        for heading, stop in zip(headings, [*headings[1:], len(self.lines)], strict=False):
            entries = list(self._entries(self.lines[heading + 1 : stop]))
            if entries:
                yield from (self.lines[heading], *entries)

    def _entries(self, lines: list[Span]) -> Iterator[Span]:
        titles: list[Span] = []
        strays = 0
        for group in self._paragraphs(lines):
            span = Span(group[0].start, group[-1].end)
            words = self.words_in(span)
            if not words:
                continue
            look = self.look(span)
            if strays > _MOST_STRAY_PARAGRAPHS or (
                look < _Look.FULL and _OTHER_SECTION.match(" ".join(words[:2]))
            ):
                return
            if look >= _Look.DETAILED or (look == _Look.BARE and not strays):
                yield from (*titles, span)
                titles, strays = [], 0
            elif look == _Look.TITLE and not strays and len(titles) < _MOST_STRAY_PARAGRAPHS:
                titles.append(span)
            else:
                # Entries without a closing full stop pass for the wrapped lines of one paragraph.
                entries = [line for line in group if self.look(line) >= _Look.DETAILED]
                if 2 * len(entries) > len(group):
                    yield from (*titles, *entries)
                else:
                    strays += 1
                titles = []

    def _paragraphs(self, lines: list[Span]) -> Iterator[list[Span]]:
        group: list[Span] = []
        for line in lines:
            opens = line.start in self.paragraph_starts or _NUMBERED.match(self.text, *line)
            if group and (opens or self.look(group[-1]) == _Look.FULL):
                yield group
                group = []
            group.append(line)
        if group:
            yield group

    def look(self, span: Span) -> _Look:
        inside = self.tokens.within(span)
        if inside.stop - inside.start > 2 * MOST_ENTRY_WORDS:
            return _Look.PROSE
        addresses = [Span(*found.span()) for found in _ADDRESS.finditer(self.text, *span)]
        breaks = [found.start() for found in _FIELD_BREAK.finditer(self.text, *span)]
        fields: dict[int, list[str]] = {}
        for start, word in zip(self.tokens.starts[inside].tolist(), self.words[inside], strict=True):
            if not any(address.start <= start < address.end for address in addresses):
                fields.setdefault(bisect_left(breaks, start), []).append(word)
        plain = " ".join(word for field in fields.values() for word in field)
        sizes = [size for field in fields.values() if (size := sum(not word.isdigit() for word in field))]
        size, prose = sum(sizes), len(_PROSE_WORD.findall(_BLESSING.sub("", plain)))
        details = sum(bool(detail.search(plain)) for detail in _DETAILS)
        details += 2 * bool(addresses or _SAME_SOURCE.search(plain))
        if (
            size > MOST_ENTRY_WORDS
            or max(sizes, default=0) > _MOST_FIELD_WORDS
            or prose > min(details - 1, 2) > -1
        ):
            return _Look.PROSE
        if details and size <= _MOST_MEAN_FIELD_WORDS * len(sizes) + 3 * (details - 1):
            if details > 1:
                return _Look.FULL
            if size <= MOST_ENTRY_WORDS // 2:
                return _Look.DETAILED
        if prose or size > _MOST_BARE_WORDS:
            return _Look.PROSE
        if len(sizes) > 1 and sizes[0] <= _MOST_TITLE_WORDS:
            return _Look.BARE
        return _Look.TITLE if size <= _MOST_TITLE_WORDS else _Look.PROSE
