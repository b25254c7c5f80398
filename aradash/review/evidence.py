"""From one text's matches and the reviewer's decisions to a fair score."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from aradash.matching.result import Match
from aradash.review.decisions import Decisions, passage_key, shared_key, source_key
from aradash.text import Document, Span
from aradash.text.regions import Kind, Verses, WordKinds, classify_words, is_cited
from aradash.text.span import merge_spans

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
    def word_kinds(self) -> WordKinds:
        spans = [each.span for match in self.found for each in (match, *match.also)]
        return classify_words(self.document, spans, self.template)

    def weigh(self, decisions: Decisions, only_source: str | None = None) -> Evidence:
        """Instant: nothing here compares texts again."""
        tokens = self.document.tokens
        counts = self.word_kinds.mask(decisions.counted)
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
                findings.append(
                    Finding(
                        key=key,
                        number=len(findings) + 1,
                        match=match,
                        pieces=self.word_kinds.pieces(match.span),
                        verses=self.word_kinds.verses(match.span),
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
        return Evidence(
            findings=tuple(findings),
            sources=tuple(sorted(sources, key=lambda source: (source.dismissed, -source.words))),
            words=len(tokens),
            matched=self.word_kinds.count_kinds(tokens.mask(standing)),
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
