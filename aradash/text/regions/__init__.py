"""Wording that a writer is expected to share with others. The rules are in docs/regions.md."""

from aradash.text.regions.attribution import Attribution
from aradash.text.regions.citations import is_cited
from aradash.text.regions.cover import is_cover
from aradash.text.regions.finders import find_regions, find_scripture
from aradash.text.regions.personal import find_personal_details
from aradash.text.regions.region import MATCH_KINDS, Kind, Region, Verses
from aradash.text.regions.word_kinds import WordKinds, classify_words, quoted_share

__all__ = [
    "MATCH_KINDS",
    "Attribution",
    "Kind",
    "Region",
    "Verses",
    "WordKinds",
    "classify_words",
    "find_personal_details",
    "find_regions",
    "find_scripture",
    "is_cited",
    "is_cover",
    "quoted_share",
]
