"""The table of methods, and the settings that choose among them.

Flags, screens, lessons and reports all read this table. The catalogue words a method as `method.NAME`,
and its parameters under `parameter.NAME`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from aradash.matching.matcher import MatchSettings
from aradash.matching.published import PaperSettings
from aradash.review.cache import Cache
from aradash.review.decisions import Scope
from aradash.review.matchers import PublishedMatcher, WordingMatcher
from aradash.review.meaning import MeaningMatcher, MeaningSettings
from aradash.review.style_view import MapsMethod, StyleView, view_detector, view_maps, view_ngrams
from aradash.style.ngram import NgramSettings
from aradash.style.verdict import Sensitivity
from aradash.text import Document, Progress, no_progress
from aradash.text.parameters import parameters, with_values


@dataclass(frozen=True)
class Method:
    name: str
    default: Any
    """Its default settings. Their type tells which method some settings are for."""
    run: Any
    """A `Matcher`, or the function that gives a `StyleView`."""
    published: bool = False
    """It runs alone, as in its paper, and does not compare classmates."""
    supplement: bool = False
    """It is never chosen, but adds its matches to the default matcher's."""

    @property
    def printed(self) -> Any:
        """The settings as its paper prints them, if they differ from the default."""
        return self.default.printed() if hasattr(self.default, "printed") else None


# In each table the first is the default.
MATCHING_METHODS = [
    Method("own", MatchSettings(), WordingMatcher),
    Method("meaning", MeaningSettings(), MeaningMatcher, supplement=True),
    Method("paper", PaperSettings(), PublishedMatcher, published=True),
]
STYLE_METHODS = [
    Method("detector", Sensitivity.STANDARD, view_detector),
    Method("ngram", NgramSettings(), view_ngrams, published=True),
    Method("som", MapsMethod(), view_maps, published=True),
]
SUPPLEMENTS = frozenset(method.name for method in MATCHING_METHODS if method.supplement)


def method_named(name: str) -> Method:
    return {method.name: method for method in MATCHING_METHODS + STYLE_METHODS}[name]


def method_of(settings: Any) -> Method:
    return {type(method.default): method for method in MATCHING_METHODS + STYLE_METHODS}[type(settings)]


def view_style(
    document: Document, settings: Any, cache: Cache, progress: Progress = no_progress
) -> StyleView:
    """A change of threshold reuses the slow step from `cache`."""
    return method_of(settings).run(document, settings, cache, progress)


@dataclass(frozen=True)
class Settings:
    """The type of a method's settings chooses the method."""

    matching: Any = field(default_factory=MatchSettings)
    style: Any = Sensitivity.STANDARD
    """None leaves the style out."""
    classmates: bool = True
    """Whether several texts are also compared with each other."""
    without: frozenset[str] = frozenset()
    """The names of supplementary matchers to leave out."""

    @property
    def class_matching(self) -> Any:
        """The chosen matcher's settings if it compares classmates, or else the default one's."""
        return MATCHING_METHODS[0].default if method_of(self.matching).published else self.matching

    def with_supplements(self, chosen: Any) -> list[Any]:
        """The settings of every matcher that contributes to one result. Earlier ones win a passage."""
        if method_of(chosen).published:
            return [chosen]
        added = (each for each in MATCHING_METHODS if each.supplement and each.name not in self.without)
        return [chosen, *(method.default for method in added)]

    def by_meaning(self, scope: Scope) -> bool:
        chosen = self.matching if scope is Scope.SOURCES else self.class_matching
        return MeaningSettings() in self.with_supplements(chosen)

    def to_dict(self) -> dict[str, Any]:
        """Plain values, fit for JSON."""
        return {
            "matching": _described(self.matching),
            "style": self.style and _described(self.style),
            "classmates": self.classmates,
            "without": sorted(self.without),
        }

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        matching, style = (
            values and with_values(method_named(values["method"]).default, values)
            for values in (saved["matching"], saved["style"])
        )
        return cls(matching, style, saved["classmates"], frozenset(saved["without"]))


def _described(settings: Any) -> dict[str, Any]:
    return {"method": method_of(settings).name, **{each.name: each.value for each in parameters(settings)}}
