"""Analyse (slow, cached), decide, summarise (instant)."""

from aradash.review.analysis import Analysis, Materials, Settings, analyse
from aradash.review.cache import Cache
from aradash.review.decisions import Decisions
from aradash.review.evidence import Evidence, Finding
from aradash.review.summary import Pair, Review, TextReview, summarise
from aradash.text.regions import Kind

__all__ = [
    "Analysis",
    "Cache",
    "Decisions",
    "Evidence",
    "Finding",
    "Kind",
    "Materials",
    "Pair",
    "Review",
    "Settings",
    "TextReview",
    "analyse",
    "summarise",
]
