"""Wording that a writer is expected to share with others. The rules are in docs/regions.md."""

from aradash.text.regions.citations import is_cited
from aradash.text.regions.finders import find_regions, find_scripture
from aradash.text.regions.region import MATCH_KINDS, Kind, Region, Verses
from aradash.text.regions.word_kinds import WordKinds, classify_words

__all__ = [
    "MATCH_KINDS",
    "Kind",
    "Region",
    "Verses",
    "WordKinds",
    "classify_words",
    "find_regions",
    "find_scripture",
    "is_cited",
]
