"""The one result that pages, reports and the command line show."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from aradash.review.analysis import Analysis, TextAnalysis
from aradash.review.decisions import Decisions, Scope
from aradash.review.evidence import Evidence
from aradash.review.scoring import weigh
from aradash.text import Document, Span


@dataclass(frozen=True)
class TextReview:
    """One text's evidence. None stands for "not compared", never for 0%."""

    document: Document
    analysis: TextAnalysis
    sources: Evidence | None
    classmates: Evidence | None

    def evidence(self, scope: Scope) -> Evidence | None:
        return self.sources if scope is Scope.SOURCES else self.classmates

    @property
    def comparisons(self) -> list[Evidence]:
        """Those that were made."""
        return [evidence for evidence in (self.sources, self.classmates) if evidence]

    def partners_at(self, span: Span) -> list[str]:
        """The sources and classmates that match a good part of this span."""
        return [partner for evidence in self.comparisons for partner in evidence.partners_at(span)]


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
    def is_class(self) -> bool:
        return any(text.classmates for text in self.texts.values())

    @cached_property
    def pairs(self) -> tuple[Pair, ...]:
        """Largest share first."""
        shares = {
            (text_id, source.source_id): source
            for text_id, text in self.texts.items()
            for source in (text.classmates.counted_sources if text.classmates else ())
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
        return weigh(matches, self.decisions, only_source=classmate_id)


def summarise(analysis: Analysis, decisions: Decisions | None = None) -> Review:
    decisions = decisions or Decisions()
    texts = {
        document.id: TextReview(
            document,
            text,
            sources=weigh(text.in_sources, decisions) if text.in_sources else None,
            classmates=weigh(text.in_classmates, decisions) if text.in_classmates else None,
        )
        for document, text in zip(analysis.materials.texts, analysis.texts, strict=True)
    }
    return Review(analysis, decisions, texts)
