"""The one result that pages, reports and the command line show."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from aradash.review.analysis import Analysis, TextAnalysis
from aradash.review.decisions import Decisions, shared_key
from aradash.review.evidence import Evidence, Finding
from aradash.text import Document, Span


@dataclass(frozen=True)
class TextReview:
    """One text's evidence. None stands for "not compared", never for 0%."""

    analysis: TextAnalysis
    sources: Evidence | None
    classmates: Evidence | None

    @property
    def document(self) -> Document:
        return self.analysis.document

    def sources_at(self, span: Span) -> tuple[str, ...]:
        """The sources that match here, if together they cover a fifth of the span or more."""
        return _partners_at(self.sources, span)

    def classmates_at(self, span: Span) -> tuple[str, ...]:
        return _partners_at(self.classmates, span)


def _partners_at(evidence: Evidence | None, span: Span) -> tuple[str, ...]:
    findings = evidence.findings if evidence else ()
    here = [each.match for each in findings if not each.dismissed and each.match.span.overlap(span)]
    if 5 * sum(match.span.overlap(span) for match in here) < span.length:
        return ()
    return tuple(dict.fromkeys(match.source_id for match in here))


@dataclass(frozen=True)
class Pair:
    """Two submissions that share counted text. Their order says nothing of who copied."""

    first: str
    second: str
    first_share: float
    second_share: float
    words: int

    @property
    def share(self) -> float:
        return max(self.first_share, self.second_share)


@dataclass(frozen=True, eq=False)
class Review:
    analysis: Analysis
    decisions: Decisions
    texts: Mapping[str, TextReview]
    """By document id, in the order of upload."""

    @cached_property
    def pairs(self) -> tuple[Pair, ...]:
        """Largest share first."""
        shares = {
            (text_id, source.source_id): source
            for text_id, text in self.texts.items()
            for source in (text.classmates.sources if text.classmates else ())
            if source.words and not source.dismissed
        }
        place = {text_id: number for number, text_id in enumerate(self.texts)}
        pairs = []
        for (first, second), forward in shares.items():
            back = shares.get((second, first))
            if not back or place[first] < place[second]:
                words = max(forward.words, back.words if back else 0)
                pairs.append(Pair(first, second, forward.share, back.share if back else 0.0, words))
        return tuple(sorted(pairs, key=lambda pair: -pair.share))

    @cached_property
    def groups(self) -> tuple[tuple[str, ...], ...]:
        """Submissions joined by a chain of pairs, the largest group first."""
        group_of: dict[str, list[str]] = {}
        for pair in self.pairs:
            first, second = (group_of.setdefault(each, [each]) for each in (pair.first, pair.second))
            if first is not second:
                first += second
                group_of.update(dict.fromkeys(second, first))
        return tuple(sorted(dict.fromkeys(map(tuple, group_of.values())), key=lambda group: -len(group)))

    def pair_evidence(self, text_id: str, classmate_id: str) -> Evidence:
        """What one submission shares with one classmate."""
        matches = self.texts[text_id].analysis.in_classmates
        if matches is None:
            raise ValueError("The texts were not compared with each other")
        return matches.weigh(self.decisions, only_source=classmate_id)

    def with_dismissal(self, decisions: Decisions, finding: Finding, dismissed: bool) -> Decisions:
        """A passage shared with classmates is dismissed on their side too, and between no one else."""
        if finding.match.source_id not in self.texts or finding.key in decisions.dismissed:
            return decisions.with_dismissal(finding.key, dismissed)
        text_id = finding.document.id
        for partner in finding.partners:
            decisions = decisions.with_dismissal(shared_key(finding.key, partner.source_id), dismissed)
            for mirror in self.pair_evidence(partner.source_id, text_id).findings:
                if 2 * mirror.match.span.overlap(partner.source_span) > mirror.match.span.length:
                    decisions = decisions.with_dismissal(shared_key(mirror.key, text_id), dismissed)
        return decisions


def summarise(analysis: Analysis, decisions: Decisions | None = None) -> Review:
    decisions = decisions or Decisions()
    texts = {
        text.document.id: TextReview(
            analysis=text,
            sources=text.in_sources.weigh(decisions) if text.in_sources else None,
            classmates=text.in_classmates.weigh(decisions) if text.in_classmates else None,
        )
        for text in analysis.texts
    }
    return Review(analysis, decisions, texts)
