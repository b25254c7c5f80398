"""The slow step: every method run on every text, each result cached."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from aradash.matching.index import SourceIndex
from aradash.matching.matcher import MatchSettings, find_matches
from aradash.matching.merge import merge_comparisons
from aradash.matching.result import Candidate, ClassComparison, Comparison, Match
from aradash.review.cache import Cache, ids_of
from aradash.review.decisions import Scope
from aradash.review.evidence import Matches
from aradash.review.matchers import Matcher
from aradash.review.materials import Materials
from aradash.review.methods import Settings, method_of, view_style
from aradash.review.style_view import StyleView
from aradash.text import Document, Progress, Span, no_progress
from aradash.text.disguise import Sign, find_disguise
from aradash.text.progress import portion
from aradash.text.regions import classify_words

# The wording of an assignment is often a single short line.
_TEMPLATE_SETTINGS = MatchSettings(min_words=5)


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

    def matches(self, scope: Scope) -> Matches | None:
        return self.in_sources if scope is Scope.SOURCES else self.in_classmates


@dataclass(frozen=True, eq=False)
class Analysis:
    materials: Materials
    settings: Settings
    """As they were used."""
    texts: tuple[TextAnalysis, ...]
    """One for each of the materials' texts."""
    documents: Mapping[str, Document]
    """Every upload, and each saved text that the results name, by id."""


Work = Callable[[Document, Progress], TextAnalysis]
Schedule = Callable[[Work, Sequence[Document], Progress], list[TextAnalysis]]


def in_turn(work: Work, texts: Sequence[Document], progress: Progress = no_progress) -> list[TextAnalysis]:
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
    settings, cache = settings or Settings(), cache or Cache()
    if not materials.has_sources:
        settings = replace(settings, matching=settings.class_matching)
    version = materials.sources_version
    analyst = _Analyst(materials, settings, cache, portion(progress, 0, 5))
    analyses = schedule(analyst.analyse_text, materials.texts, lambda done: progress(0.2 + 0.8 * done))
    documents = _documents(materials, analyses, cache)
    if materials.sources_version != version:
        # A saved text turned out to be damaged. It is now left out, and another may hold the same passage.
        return analyse(materials, settings, cache, progress, schedule)
    return Analysis(materials, settings, tuple(analyses), documents)


class _Analyst:
    """Does once what all the texts need. It may then go to another process, so it holds no document."""

    def __init__(self, materials: Materials, settings: Settings, cache: Cache, progress: Progress) -> None:
        self.style, self.cache, self.collections = settings.style, cache, materials.collections

        def matchers(chosen: Any) -> list[Matcher]:
            return [method_of(each).run(each, materials, cache) for each in settings.with_supplements(chosen)]

        self.source_matchers = matchers(settings.matching) if materials.has_sources else []
        for matcher in self.source_matchers:
            matcher.prepare(materials.sources, portion(progress, 0, 2))
        self.in_class = None
        if settings.classmates and len(materials.texts) > 1:
            self.in_class = _among(
                materials.texts, matchers(settings.class_matching), portion(progress, 1, 2)
            )
        self.template_ids = ids_of(materials.templates)
        self.templates = cache.get(
            "templates", self.template_ids, partial(SourceIndex.build, materials.templates)
        )
        self.by_content: dict[str, list[str]] = defaultdict(list)
        for upload in dict.fromkeys((*materials.texts, *materials.sources)):
            self.by_content[upload.content_digest].append(upload.id)

    def analyse_text(self, text: Document, progress: Progress) -> TextAnalysis:
        twins = tuple(
            SavedTwin(entry.id, entry.name, collection.name, entry.saved_on)
            for collection in self.collections
            for entry in collection.identical(text)
        )
        found = self._compare(text, frozenset(twin.id for twin in twins), portion(progress, 0, 2))
        shared = self.in_class.matches[text.id] if self.in_class else None
        return TextAnalysis(
            in_sources=self._classified(text, Scope.SOURCES, found.matches) if found else None,
            candidates=found.candidates if found else (),
            in_classmates=None if shared is None else self._classified(text, Scope.CLASS, shared),
            assignment=self.in_class.assignment[text.id] if self.in_class else (),
            duplicates=tuple(other for other in self.by_content[text.content_digest] if other != text.id),
            saved_twins=twins,
            style=self.style and view_style(text, self.style, self.cache, portion(progress, 1, 2)),
            signs=self.cache.get("disguise", (), partial(find_disguise, text), of=text),
        )

    def _compare(self, text: Document, skip: frozenset[str], progress: Progress) -> Comparison | None:
        found: list[Comparison] = []
        for step, matcher in enumerate(self.source_matchers):
            covered = tuple(match.span for each in found for match in each.matches)
            found.append(
                matcher.find(text, skip, covered, portion(progress, step, len(self.source_matchers)))
            )
        return merge_comparisons(text, found) if found else None

    def _classified(self, text: Document, scope: Scope, found: tuple[Match, ...]) -> Matches:
        def classify() -> Matches:
            spans = [each.span for match in found for each in (match, *match.also)]
            return Matches(text.id, scope, found, classify_words(text, spans, self._template_spans(text)))

        return self.cache.get(f"words in {scope}", (found, self.template_ids), classify, of=text)

    def _template_spans(self, text: Document) -> list[Span]:
        if not self.template_ids:
            return []
        find = partial(find_matches, text, [self.templates], _TEMPLATE_SETTINGS)
        return [match.span for match in self.cache.get("template", self.template_ids, find, of=text).matches]


def _among(texts: Sequence[Document], matchers: Sequence[Matcher], progress: Progress) -> ClassComparison:
    found: list[ClassComparison] = []
    for step, matcher in enumerate(matchers):
        covered = {
            text.id: tuple(match.span for each in found for match in each.matches[text.id]) for text in texts
        }
        found.append(matcher.among(texts, covered, portion(progress, step, len(matchers))))
    merged = {
        text.id: merge_comparisons(text, [Comparison(each.matches[text.id]) for each in found]).matches
        for text in texts
    }
    return replace(found[0], matches=merged)


def _documents(materials: Materials, analyses: Sequence[TextAnalysis], cache: Cache) -> dict[str, Document]:
    uploads = {each.id: each for each in (*materials.texts, *materials.sources)}
    named = {candidate.source_id for each in analyses for candidate in each.candidates}
    for each in analyses:
        for match in each.in_sources.found if each.in_sources else ():
            named.update(partner.source_id for partner in (match, *match.also))
    loaded: dict[str, Document] = cache.get("saved texts", materials.sources_version, dict)
    for collection in materials.collections:
        loaded |= {each.id: each for each in collection.documents(named - loaded.keys())}
    return uploads | dict(sorted(loaded.items()))
