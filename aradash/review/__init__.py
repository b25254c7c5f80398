"""Analyse (slow, cached), decide, summarise (instant)."""

from aradash.review.analysis import Analysis, analyse
from aradash.review.cache import Cache
from aradash.review.decisions import Decisions, Scope
from aradash.review.evidence import Evidence, Finding
from aradash.review.marking import Detail, Status
from aradash.review.materials import Materials
from aradash.review.methods import Settings
from aradash.review.summary import Pair, Review, TextReview, summarise
from aradash.text.regions import Kind

__all__ = [
    "Analysis",
    "Cache",
    "Decisions",
    "Detail",
    "Evidence",
    "Finding",
    "Kind",
    "Materials",
    "Pair",
    "Review",
    "Scope",
    "Settings",
    "Status",
    "TextReview",
    "analyse",
    "summarise",
]
