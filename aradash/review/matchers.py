"""Each matching method behind one interface, with its slow steps cached."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from aradash.matching.classmates import compare_class
from aradash.matching.index import SourceIndex
from aradash.matching.matcher import MatchSettings, find_matches
from aradash.matching.published import PaperIndex, find_paper_matches
from aradash.matching.result import Comparison, Match
from aradash.matching.wording.index import Searchable
from aradash.review.cache import Cache, ids_of
from aradash.review.materials import Materials
from aradash.text import Document, Progress, Span

Spans = Mapping[str, tuple[Span, ...]]
"""By the text's id."""


class Matcher(ABC):
    """Once prepared, it may be sent to another process, so it keeps no more than it needs."""

    def __init__(self, settings: Any, materials: Materials, cache: Cache) -> None:
        self.settings, self.cache = settings, cache
        self.collections, self.sources_version = materials.collections, materials.sources_version

    @staticmethod
    def can_run() -> bool:
        """A supplement that cannot is left out, and the result says so."""
        return True

    @staticmethod
    def covers(document: Document) -> bool:
        """Whether it knows the document's language."""
        return True

    @abstractmethod
    def prepare(self, sources: Sequence[Document], progress: Progress) -> None:
        """Index the loaded sources and the collections."""

    @abstractmethod
    def find(
        self, text: Document, skip: frozenset[str], covered: tuple[Span, ...], progress: Progress
    ) -> Comparison:
        """`skip` names sources to ignore, and `covered` is what earlier matchers found."""

    def among(
        self, texts: Sequence[Document], set_aside: Spans, covered: Spans, progress: Progress
    ) -> Mapping[str, tuple[Match, ...]]:
        """The texts against each other. A published method is never asked."""
        raise NotImplementedError

    def kept(self, matches: tuple[Match, ...]) -> tuple[Match, ...]:
        """The chosen matcher's last word on a merged result."""
        return matches


class WordingMatcher(Matcher):
    @property
    def _searched(self) -> MatchSettings:
        """A larger smallest match is only a filter, so raising it compares nothing again."""
        return replace(self.settings, min_words=self.settings.shortest_run)

    def prepare(self, sources: Sequence[Document], progress: Progress) -> None:
        build = partial(SourceIndex.build, sources, progress)
        self._loaded = [self.cache.get("index", ids_of(sources), build)] if sources else []
        # A stale index is rebuilt here, once, and not in every process.
        for collection in self.collections:
            collection.prepare_indexes(progress)
        self._indexes()

    def _indexes(self) -> list[Searchable]:
        return [*self._loaded, *(index for collection in self.collections for index in collection.indexes)]

    def find(
        self, text: Document, skip: frozenset[str], covered: tuple[Span, ...], progress: Progress
    ) -> Comparison:
        search = partial(find_matches, text, self._indexes(), self._searched, skip=skip, progress=progress)
        return self.cache.get("matches", (self.sources_version, self._searched, skip), search, of=text)

    def among(
        self, texts: Sequence[Document], set_aside: Spans, covered: Spans, progress: Progress
    ) -> Mapping[str, tuple[Match, ...]]:
        compare = partial(compare_class, texts, self._searched, set_aside=set_aside, progress=progress)
        return self.cache.get("class", (ids_of(texts), self._searched), compare).matches

    def kept(self, matches: tuple[Match, ...]) -> tuple[Match, ...]:
        if self.settings == self._searched:
            return matches
        long_enough = (match for match in matches if match.words >= self.settings.min_words)
        return tuple(replace(match, also=self.kept(match.also)) for match in long_enough)


class PublishedMatcher(Matcher):
    def prepare(self, sources: Sequence[Document], progress: Progress) -> None:
        def build() -> PaperIndex:
            saved = [document for collection in self.collections for document in collection.all_in_memory()]
            return PaperIndex.build([*sources, *saved], self.settings, progress)

        self._index = self.cache.get("paper index", (self.sources_version, self.settings), build)

    def find(
        self, text: Document, skip: frozenset[str], covered: tuple[Span, ...], progress: Progress
    ) -> Comparison:
        search = partial(find_paper_matches, text, self._index, self.settings, skip=skip, progress=progress)
        return self.cache.get("paper matches", (self.sources_version, self.settings, skip), search, of=text)
