"""The one result that pages, reports and the command line show."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from aradash.review.analysis import Analysis, TextAnalysis
from aradash.review.decisions import Decisions, Scope
from aradash.review.evidence import Evidence, Matches
from aradash.review.scoring import weigh, with_twins
from aradash.text import Document, Span

# Fewer than the smallest match: what is left where two matches' edges differ.
_MOST_UNEXPLAINED_WORDS = 11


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

    @property
    def strongest(self) -> Evidence | None:
        """The comparison that it scored most in."""
        return max(self.comparisons, key=lambda each: (each.total_share, len(each.findings)), default=None)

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
    first_meaning_share: float
    second_meaning_share: float
    words: int
    """In wording and in meaning."""
    common_sources: tuple[str, ...] = ()
    """The sources that both took it from, if those hold all that they share."""

    @property
    def share(self) -> float:
        return max(self.first_share + self.first_meaning_share, self.second_share + self.second_meaning_share)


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
                back = back or replace(forward, words=0, share=0.0, meaning_words=0, meaning_share=0.0)
                shares_of_each = (forward.share, back.share, forward.meaning_share, back.meaning_share)
                words = max(forward.total_words, back.total_words)
                pairs.append(Pair(first, second, *shares_of_each, words, self._common_sources(first, second)))
        return tuple(sorted(pairs, key=lambda pair: -pair.share))

    @cached_property
    def _saved_copies(self) -> set[str]:
        """A saved copy of one of the submissions explains nothing about the others."""
        return {twin.id for text in self.analysis.texts for twin in text.saved_twins}

    def _common_sources(self, first: str, second: str) -> tuple[str, ...]:
        own, theirs = (self.texts[each].sources for each in (first, second))
        if not own or not theirs:
            return ()
        in_theirs = {each.source_id for each in theirs.counted_sources} - self._saved_copies
        common = tuple(each.source_id for each in own.counted_sources if each.source_id in in_theirs)
        sides = ((first, second), (second, first))
        return common if common and all(self._is_explained(*side, common) for side in sides) else ()

    def _is_explained(self, text_id: str, classmate_id: str, sources: tuple[str, ...]) -> bool:
        text = self.texts[text_id]
        assert text.analysis.in_classmates
        counted = text.analysis.in_classmates.words.mask(self.decisions.counted)
        shared = counted & text.document.tokens.mask(_spans_with(text.classmates, [classmate_id]))
        left = shared & ~text.document.tokens.mask(_spans_with(text.sources, sources))
        return bool(left.sum() <= min(_MOST_UNEXPLAINED_WORDS, shared.sum() / 4))

    @cached_property
    def groups(self) -> tuple[tuple[str, ...], ...]:
        """Submissions joined by a chain of pairs that no source explains, the largest group first."""
        group_of: dict[str, list[str]] = {}
        for pair in (each for each in self.pairs if not each.common_sources):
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
        return weigh(matches, self.decisions, classmate_id, by_meaning=_by_meaning(self.analysis, matches))


def _spans_with(evidence: Evidence | None, partners: Collection[str]) -> list[Span]:
    standing = [each for each in evidence.findings if not each.dismissed] if evidence else []
    return [match.span for finding in standing for match in finding.partners if match.source_id in partners]


def _by_meaning(analysis: Analysis, matches: Matches) -> bool:
    if not analysis.settings.by_meaning(matches.scope):
        return False
    return analysis.is_covered(matches.text_id, matches.scope) or any(
        each.by_meaning for each in matches.found
    )


def summarise(analysis: Analysis, decisions: Decisions | None = None) -> Review:
    decisions, texts = decisions or Decisions(), {}
    for document, text in zip(analysis.materials.texts, analysis.texts, strict=True):
        sources, classmates = (
            weigh(each, decisions, by_meaning=_by_meaning(analysis, each)) if each else None
            for each in map(text.matches, Scope)
        )
        if sources and text.saved_twins:
            sources = with_twins(
                sources, [analysis.documents[each.id] for each in text.saved_twins], document, decisions
            )
        texts[document.id] = TextReview(document, text, sources, classmates)
    return Review(analysis, decisions, texts)
