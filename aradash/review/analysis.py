"""The slow step: every method run on every text, each result cached."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from aradash.matching.classmates import compare_class, from_both_sides
from aradash.matching.index import SourceIndex
from aradash.matching.matcher import MatchSettings, find_matches
from aradash.matching.published import PaperIndex, PaperSettings, find_paper_matches
from aradash.matching.result import Candidate, ClassComparison, Comparison, Match
from aradash.review.cache import Cache
from aradash.review.evidence import Matches
from aradash.review.style_view import StyleSettings, StyleView, view_style
from aradash.style.verdict import Sensitivity
from aradash.text import Document, Progress, Span, no_progress
from aradash.text.disguise import Sign, find_disguise
from aradash.text.progress import portion

if TYPE_CHECKING:
    from aradash.store import Collection

# The wording of an assignment is often a single short line.
_TEMPLATE_SETTINGS = MatchSettings(min_words=5)


@dataclass(frozen=True)
class Materials:
    """What is checked, and against what."""

    texts: tuple[Document, ...] = ()
    sources: tuple[Document, ...] = ()
    collections: tuple["Collection", ...] = ()
    templates: tuple[Document, ...] = ()
    """The assignment's own wording."""


@dataclass(frozen=True)
class Settings:
    """The type of a method's settings chooses the method."""

    matching: MatchSettings | PaperSettings = field(default_factory=MatchSettings)
    style: StyleSettings | None = Sensitivity.STANDARD
    classmates: bool = True
    """Whether several texts are also compared with each other."""


@dataclass(frozen=True)
class SavedTwin:
    """A text in a collection with the same words as the one being checked."""

    id: str
    name: str
    collection: str
    saved_on: str


@dataclass(frozen=True)
class TextAnalysis:
    """None stands for "not compared" or "not analysed", never for "nothing found"."""

    document: Document
    in_sources: Matches | None
    candidates: tuple[Candidate, ...]
    in_classmates: Matches | None
    assignment: tuple[Span, ...]
    """Wording set aside because most of the class has it."""
    duplicates: tuple[str, ...]
    """Ids of other uploads with the same words."""
    saved_twins: tuple[SavedTwin, ...]
    style: StyleView | None
    signs: tuple[Sign, ...]


@dataclass(frozen=True, eq=False)
class Analysis:
    materials: Materials
    settings: Settings
    texts: tuple[TextAnalysis, ...]
    documents: Mapping[str, Document]
    """Every upload, and each saved text that the results name, by id."""


Work = Callable[[Document, Progress], TextAnalysis]
Schedule = Callable[[Work, Sequence[Document], Progress], list[TextAnalysis]]


def in_turn(work: Work, texts: Sequence[Document], progress: Progress) -> list[TextAnalysis]:
    analyses = []
    for step, text in enumerate(texts):
        of_text = portion(progress, step, len(texts))
        of_text(0.0)
        analyses.append(work(text, of_text))
    return analyses


def analyse(
    materials: Materials,
    settings: Settings | None = None,
    cache: Cache | None = None,
    progress: Progress = no_progress,
    schedule: Schedule = in_turn,
) -> Analysis:
    """With the same `cache`, only the steps whose inputs changed run again."""
    return _Analyst(materials, settings or Settings(), cache or Cache()).run(progress, schedule)


def _ids(documents: Iterable[Document]) -> tuple[str, ...]:
    return tuple(document.id for document in documents)


class _Analyst:
    def __init__(self, materials: Materials, settings: Settings, cache: Cache) -> None:
        self.materials, self.settings, self.cache = materials, settings, cache
        own = settings.matching if isinstance(settings.matching, MatchSettings) else MatchSettings()
        # A larger smallest match is only a filter, so raising it compares nothing again.
        self.min_words = own.min_words
        self.own_settings = replace(own, min_words=min(own.min_words, MatchSettings().min_words))
        self.method = self.own_settings if own is settings.matching else settings.matching
        revisions = tuple((collection.name, collection.revision) for collection in materials.collections)
        self.library = (_ids(materials.sources), revisions)
        self.uploads = {each.id: each for each in (*materials.texts, *materials.sources)}
        self.by_content: dict[str, list[str]] = {}
        for upload in self.uploads.values():
            self.by_content.setdefault(upload.content_digest, []).append(upload.id)

    def run(self, progress: Progress, schedule: Schedule) -> Analysis:
        texts = self.materials.texts
        sources = self.source_index(portion(progress, 0, 10))
        in_class = self.compare_class(portion(progress, 1, 10))
        # Only now, since indexing is what finds damaged texts.
        if not self.materials.sources and not any(each.size for each in self.materials.collections):
            sources = None
        analyses = schedule(
            lambda text, of_text: self.analyse_text(text, sources, in_class, of_text),
            texts,
            lambda done: progress(0.2 + 0.8 * done),
        )
        documents = self.documents(analyses)
        if documents is None:
            # The collection now leaves that text out, and another source may hold the same passage.
            return _Analyst(self.materials, self.settings, self.cache).run(progress, schedule)
        return Analysis(self.materials, self.settings, tuple(analyses), documents)

    def source_index(self, progress: Progress) -> Sequence[SourceIndex] | PaperIndex | None:
        sources, collections, method = self.materials.sources, self.materials.collections, self.method
        if not sources and not any(collection.size for collection in collections):
            return None
        if isinstance(method, PaperSettings):

            def build() -> PaperIndex:
                saved = [document for collection in collections for document in collection.documents()]
                return PaperIndex.build([*sources, *saved], method, progress)

            return self.cache.get("paper index", (self.library, method), build)
        saved = [index for collection in collections for index in collection.indexes]
        return [self.index("index", sources, progress), *saved] if sources else saved

    def index(
        self, step: str, documents: Sequence[Document], progress: Progress = no_progress
    ) -> SourceIndex:
        return self.cache.get(step, _ids(documents), lambda: SourceIndex.build(documents, progress=progress))

    def compare_class(self, progress: Progress) -> ClassComparison | None:
        texts = self.materials.texts
        if not self.settings.classmates or len(texts) < 2:
            return None
        compare = partial(compare_class, texts, self.own_settings, progress=progress)
        found = self.cache.get("class", (_ids(texts), self.own_settings), compare)
        if self.min_words == self.own_settings.min_words:
            return found
        long_enough = {text_id: self.long_enough(matches) for text_id, matches in found.matches.items()}
        return replace(found, matches=from_both_sides(long_enough, texts))

    def analyse_text(
        self,
        text: Document,
        sources: Sequence[SourceIndex] | PaperIndex | None,
        in_class: ClassComparison | None,
        progress: Progress,
    ) -> TextAnalysis:
        twins = tuple(
            SavedTwin(entry.id, entry.name, collection.name, entry.saved_on)
            for collection in self.materials.collections
            for entry in collection.identical(text)
        )
        comparison = None if sources is None else self.compare(text, sources, twins, portion(progress, 0, 2))
        template = self.template_spans(text)
        shared = in_class.matches[text.id] if in_class else ()
        style = self.settings.style
        return TextAnalysis(
            document=text,
            in_sources=Matches(text, "sources", comparison.matches, template) if comparison else None,
            candidates=comparison.candidates if comparison else (),
            in_classmates=Matches(text, "class", shared, template) if in_class else None,
            assignment=in_class.assignment[text.id] if in_class else (),
            duplicates=tuple(other for other in self.by_content[text.content_digest] if other != text.id),
            saved_twins=twins,
            style=view_style(text, style, self.cache, portion(progress, 1, 2)) if style else None,
            signs=self.cache.get("disguise", (), lambda: find_disguise(text), of=text),
        )

    def compare(
        self,
        text: Document,
        sources: Sequence[SourceIndex] | PaperIndex,
        twins: Sequence[SavedTwin],
        progress: Progress,
    ) -> Comparison:
        inputs, skip = (self.library, self.method), {twin.id for twin in twins}
        if isinstance(sources, PaperIndex):
            assert isinstance(self.method, PaperSettings)
            published = partial(find_paper_matches, text, sources, self.method, skip=skip, progress=progress)
            return self.cache.get("paper matches", inputs, published, of=text)
        own = partial(find_matches, text, sources, self.own_settings, skip=skip, progress=progress)
        return Comparison(self.long_enough(self.cache.get("matches", inputs, own, of=text).matches))

    def long_enough(self, matches: tuple[Match, ...]) -> tuple[Match, ...]:
        if self.min_words == self.own_settings.min_words:
            return matches
        kept = (match for match in matches if match.words >= self.min_words)
        return tuple(replace(match, also=self.long_enough(match.also)) for match in kept)

    def template_spans(self, text: Document) -> tuple[Span, ...]:
        templates = self.materials.templates
        if not templates:
            return ()
        find = partial(find_matches, text, [self.index("template index", templates)], _TEMPLATE_SETTINGS)
        return tuple(
            match.span for match in self.cache.get("template", _ids(templates), find, of=text).matches
        )

    def documents(self, analyses: Sequence[TextAnalysis]) -> dict[str, Document] | None:
        """None if a saved text that the results name turns out to be damaged."""
        named = {candidate.source_id for each in analyses for candidate in each.candidates}
        for each in analyses:
            for match in each.in_sources.found if each.in_sources else ():
                named.update(partner.source_id for partner in (match, *match.also))
        loaded: dict[str, Document] = self.cache.get("saved texts", self.library, dict)
        wanted = named - self.uploads.keys() - loaded.keys()
        for collection in self.materials.collections:
            loaded |= {each.id: each for each in collection.documents(wanted)}
        if wanted - loaded.keys():
            return None
        return self.uploads | dict(sorted(loaded.items()))
