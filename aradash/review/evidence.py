"""From one text's matches and the reviewer's decisions to a fair score."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from aradash.matching.result import Match
from aradash.review.decisions import Decisions, Kind, passage_key, shared_key, source_key
from aradash.text import Document, Span
from aradash.text.normalise import fold
from aradash.text.regions import Verses, find_regions, is_cited
from aradash.text.span import merge_spans

_KINDS = tuple(Kind)
# A few shared words around a verse or a quotation, such as "he said", belong to it.
_STRAY_WORDS, _LONGEST_FRAME = 3, 24
# So do the words with which everyone introduces a verse or a hadith, and says where it stands.
_FRAMING = frozenset(
    fold(
        "قال وقال فقال يقول ويقول قوله وقوله لقوله بقوله كما حيث الله تعالى سبحانه في كتابه الكريم الكريمة "
        "العزيز الحكيم محكم التنزيل تنزيله آياته القرآن سورة الآية آية الآيات الآيتان رقم رسول الرسول النبي "
        "الحديث الشريف عن أن أنه رواه أخرجه البخاري مسلم ومسلم متفق عليه صحيح"
    ).split()
)
_SAME_PASSAGE = 0.8


@dataclass(frozen=True)
class Finding:
    """A matched passage after the reviewer's decisions."""

    key: str
    match: Match
    """Its best source that was not dismissed."""
    pieces: tuple[tuple[Kind, Span], ...]
    """The passage, cut where its kind changes."""
    verses: tuple[Verses, ...]
    document: Document
    number: int
    counted_words: int
    dismissed: bool
    note: str

    @property
    def cited(self) -> bool:
        return is_cited(self.document, self.match.span)

    @property
    def kinds(self) -> tuple[Kind, ...]:
        return tuple(dict.fromkeys(kind for kind, _ in self.pieces))

    @property
    def partners(self) -> tuple[Match, ...]:
        return (self.match, *self.match.also)


@dataclass(frozen=True)
class SourceShare:
    """The counted words that one source holds, whether or not it is their best source."""

    source_id: str
    words: int
    share: float
    matches: int
    dismissed: bool
    note: str


@dataclass(frozen=True)
class Evidence:
    """Shares are of all the text's words, and each word counts once."""

    findings: tuple[Finding, ...]
    sources: tuple[SourceShare, ...]
    """Largest first, the dismissed ones last."""
    words: int
    matched: Mapping[Kind, int]
    counted_words: int

    @property
    def share(self) -> float:
        """The headline."""
        return self.counted_words / max(1, self.words)

    def share_of(self, kind: Kind) -> float:
        return self.matched[kind] / max(1, self.words)


@dataclass(frozen=True, eq=False)
class Matches:
    """One text's matches in the sources, or in its classmates, ready to be weighed."""

    document: Document
    scope: str
    found: tuple[Match, ...]
    template: tuple[Span, ...] = ()

    @cached_property
    def word_kinds(self) -> NDArray[np.int8]:
        """Each word's place in `Kind`."""
        tokens = self.document.tokens
        kinds = np.zeros(len(tokens), dtype=np.int8)
        if not self.found:
            return kinds
        regions = [(Kind(region.kind.value), region.span) for region in find_regions(self.document)]
        for kind, span in regions + [(Kind.TEMPLATE, span) for span in self.template]:
            words = kinds[tokens.within(span)]
            np.maximum(words, _KINDS.index(kind), out=words)
        marked = kinds.copy()
        for span in dict.fromkeys(each.span for match in self.found for each in (match, *match.also)):
            place = tokens.within(span)
            plain = np.flatnonzero(marked[place] == 0) + place.start
            if self._only_frame(plain, place.stop - place.start):
                kinds[plain] = np.bincount(marked[place])[1:].argmax() + 1
        return kinds

    def _only_frame(self, plain: NDArray[np.intp], size: int) -> bool:
        """Whether a match's words outside any verse, quotation and the like merely lead in and out of it."""
        if not 0 < len(plain) <= min(_LONGEST_FRAME, 2 * size // 3):
            return False
        tokens = self.document.tokens
        words = (fold(tokens.span(word, word + 1).of(self.document.text)) for word in plain.tolist())
        own = sum(word not in _FRAMING and not word.isdigit() for word in words)
        return own <= min(_STRAY_WORDS, size // 3)

    @cached_property
    def _verses(self) -> list[tuple[Span, Verses]]:
        return [(region.span, region.verses) for region in find_regions(self.document) if region.verses]

    def weigh(self, decisions: Decisions, only_source: str | None = None) -> Evidence:
        """Instant: nothing here compares texts again."""
        tokens = self.document.tokens
        counts = np.array([kind in decisions.counted for kind in _KINDS])[self.word_kinds]
        counted_before = np.concatenate(([0], counts.cumsum()))

        def counted_in(spans: Iterable[Span]) -> int:
            slices = map(tokens.within, merge_spans(spans))
            return sum(int(counted_before[words.stop] - counted_before[words.start]) for words in slices)

        findings: list[Finding] = []
        spans_by_source: dict[str, list[Span]] = {}
        for found in self.found:
            key, note = self._decided(found.span, decisions)
            partners = [each for each in (found, *found.also) if only_source in (None, each.source_id)]
            live = [] if key in decisions.dismissed else partners
            live = [each for each in live if shared_key(key, each.source_id) not in decisions.dismissed]
            for partner in partners:
                spans_by_source.setdefault(partner.source_id, [])
            for partner in live:
                spans_by_source[partner.source_id].append(partner.span)
            live, partners = (
                [each for each in group if not self._is_dismissed(each.source_id, decisions)]
                for group in (live, partners)
            )
            dismissed = not live
            for match in _best(live or partners):
                pieces = self._pieces(match.span)
                quran = any(kind is Kind.QURAN for kind, _ in pieces)
                findings.append(
                    Finding(
                        key=key,
                        number=len(findings) + 1,
                        match=match,
                        pieces=pieces,
                        verses=tuple(v for span, v in self._verses if span.overlap(match.span))
                        if quran
                        else (),
                        document=self.document,
                        counted_words=0 if dismissed else counted_in([match.span]),
                        dismissed=dismissed,
                        note=note,
                    )
                )

        sources = [
            SourceShare(
                source_id=source_id,
                words=(words := counted_in(spans)),
                share=words / max(1, len(tokens)),
                matches=len(spans),
                dismissed=self._is_dismissed(source_id, decisions),
                note=decisions.notes.get(source_key(self.document.id, source_id), ""),
            )
            for source_id, spans in spans_by_source.items()
        ]
        standing = [finding.match.span for finding in findings if not finding.dismissed]
        matched = np.bincount(self.word_kinds[tokens.mask(standing)], minlength=len(_KINDS))
        return Evidence(
            findings=tuple(findings),
            sources=tuple(sorted(sources, key=lambda source: (source.dismissed, -source.words))),
            words=len(tokens),
            matched=dict(zip(_KINDS, matched.tolist(), strict=True)),
            counted_words=counted_in(standing),
        )

    def _decided(self, span: Span, decisions: Decisions) -> tuple[str, str]:
        """A passage's key and note. A new source or method may have moved its edges since they were made.

        A dismissal holds only for much the same passage, so that it hides nothing new. A note always stays.
        """
        key = partial(passage_key, self.document.id, self.scope)
        earlier = sorted(filter(span.overlap, decisions.passages.get((self.document.id, self.scope), ())))
        same = [
            each for each in earlier if span.overlap(each) >= _SAME_PASSAGE * max(span.length, each.length)
        ]
        own = key(max(same, key=span.overlap, default=span))
        inherited = " ".join(filter(None, (decisions.notes.get(key(each)) for each in earlier)))
        return own, decisions.notes.get(own, inherited)

    def _is_dismissed(self, source_id: str, decisions: Decisions) -> bool:
        return source_key(self.document.id, source_id) in decisions.dismissed

    def _pieces(self, span: Span) -> tuple[tuple[Kind, Span], ...]:
        tokens = self.document.tokens
        words = tokens.within(span)
        kinds = self.word_kinds[words]
        firsts = [0, *(np.flatnonzero(kinds[1:] != kinds[:-1]) + 1).tolist()]
        edges = [span.start, *(int(tokens.starts[words.start + first]) for first in firsts[1:]), span.end]
        return tuple((_KINDS[kinds[first]], Span(*edges[i : i + 2])) for i, first in enumerate(firsts))


def _best(partners: Sequence[Match]) -> Iterator[Match]:
    """The best partner with the rest as its `also`, and likewise for any part that it leaves uncovered."""
    leaders: list[tuple[Match, list[Match]]] = []
    for partner in partners:
        for leader, followers in leaders:
            if 2 * leader.span.overlap(partner.span) >= partner.span.length:
                followers.append(partner)
                break
        else:
            leaders.append((partner, []))
    for leader, followers in sorted(leaders, key=lambda pair: pair[0].span):
        yield replace(leader, also=tuple(followers))
