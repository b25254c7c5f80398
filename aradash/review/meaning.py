"""Matching by meaning, as a matcher that adds to the default one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from aradash.matching.meaning import (
    MeaningIndex,
    MeaningUnavailableError,
    compare_class_meaning,
    find_meaning_matches,
    language_of,
)
from aradash.matching.result import Comparison, Match
from aradash.review.cache import ids_of
from aradash.review.matchers import Matcher, Spans
from aradash.text import Document, Progress, Span


@dataclass(frozen=True)
class MeaningSettings:
    """It has no parameter: its thresholds were calibrated with its weights."""


class MeaningMatcher(Matcher):
    @staticmethod
    def can_run() -> bool:
        """Any search loads all the shipped weights."""
        try:
            find_meaning_matches(Document("", "نص"), [MeaningIndex.build([])])
        except MeaningUnavailableError:
            return False
        return True

    @staticmethod
    def covers(document: Document) -> bool:
        return language_of(document).covered

    def prepare(self, sources: Sequence[Document], progress: Progress) -> None:
        build = partial(MeaningIndex.build, sources, progress)
        self._loaded = [self.cache.get("meaning index", ids_of(sources), build)] if sources else []
        # A missing index is built here, once, and not in every process.
        self._indexes()

    def _indexes(self) -> list[MeaningIndex]:
        return [*self._loaded, *(index for each in self.collections for index in each.meaning_indexes)]

    def find(
        self, text: Document, skip: frozenset[str], covered: tuple[Span, ...], progress: Progress
    ) -> Comparison:
        search = partial(
            find_meaning_matches, text, self._indexes(), skip=skip, covered=covered, progress=progress
        )
        return self.cache.get("meaning matches", (self.sources_version, skip, covered), search, of=text)

    def among(
        self, texts: Sequence[Document], set_aside: Spans, covered: Spans, progress: Progress
    ) -> Mapping[str, tuple[Match, ...]]:
        compare = partial(compare_class_meaning, texts, covered, progress, ignored_by_id=set_aside)
        return self.cache.get("meaning in class", (ids_of(texts), tuple(covered.values())), compare)
