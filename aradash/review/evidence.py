"""One text's matches, before and after the reviewer's decisions."""

from collections.abc import Mapping
from dataclasses import dataclass

from aradash.matching.result import Match
from aradash.review.decisions import Key, Scope
from aradash.text import Span
from aradash.text.regions import Attribution, Kind, Verses, WordKinds


@dataclass(frozen=True, eq=False)
class Matches:
    """What was found in the sources, or among the classmates."""

    text_id: str
    scope: Scope
    found: tuple[Match, ...]
    words: WordKinds


@dataclass(frozen=True)
class Finding:
    """A matched passage after the reviewer's decisions."""

    key: Key
    number: int
    """No decision changes it."""
    match: Match
    """Its best source that was not dismissed."""
    pieces: tuple[tuple[Kind, Span], ...]
    """The passage, cut where its kind changes."""
    verses: tuple[Verses, ...]
    attribution: Attribution | None
    """None if all its words are set aside."""
    weight: int
    """The words that count unless it is dismissed. By meaning, only those not matched in wording."""
    dismissed: bool
    """Itself, or along with its sources."""
    note: str

    @property
    def counted_words(self) -> int:
        return 0 if self.dismissed else self.weight

    @property
    def cited(self) -> bool:
        return self.attribution in (Attribution.QUOTED_AND_ATTRIBUTED, Attribution.ATTRIBUTED)

    @property
    def kinds(self) -> tuple[Kind, ...]:
        return tuple(dict.fromkeys(kind for kind, _ in self.pieces))

    @property
    def partners(self) -> tuple[Match, ...]:
        return (self.match, *self.match.also)


@dataclass(frozen=True)
class SourceShare:
    """The counted words that one source holds, whether or not it is their best source."""

    key: Key
    source_id: str
    words: int
    share: float
    matches: int
    dismissed: bool
    note: str
    meaning_words: int = 0
    meaning_share: float = 0.0
    identical: bool = False
    """A saved text with the very same words. All of them count, until it is called the same submission."""

    @property
    def total_words(self) -> int:
        return self.words + self.meaning_words


@dataclass(frozen=True)
class Evidence:
    """Shares are of all the text's words, and each word counts once."""

    scope: Scope
    findings: tuple[Finding, ...]
    sources: tuple[SourceShare, ...]
    """Largest first, the dismissed ones last."""
    words: int
    matched: Mapping[Kind, int]
    groups: Mapping[Attribution, int]
    """The matched words that are not set aside."""
    counted_words: int
    """Matched in wording."""
    meaning_words: int | None
    """Counted, and matched only by meaning. None if the text was not compared so."""

    @property
    def share(self) -> float:
        """The headline."""
        return self.counted_words / max(1, self.words)

    @property
    def meaning_share(self) -> float | None:
        return None if self.meaning_words is None else self.meaning_words / max(1, self.words)

    @property
    def total_share(self) -> float:
        """In wording and in meaning. No word is in both."""
        return self.share + (self.meaning_share or 0.0)

    def share_of(self, kind: Kind) -> float:
        return self.matched[kind] / max(1, self.words)

    @property
    def counted_sources(self) -> list[SourceShare]:
        return [source for source in self.sources if source.total_words and not source.dismissed]

    def partners_at(self, span: Span) -> tuple[str, ...]:
        """Those that match here, if together they cover a fifth of the span or more."""
        here = [each.match for each in self.findings if not each.dismissed and each.match.span.overlap(span)]
        if 5 * sum(match.span.overlap(span) for match in here) < span.length:
            return ()
        return tuple(dict.fromkeys(match.source_id for match in here))
