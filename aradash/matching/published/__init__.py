"""Alzahrani's word correlation method, as published."""

from aradash.matching.published.method import (
    PaperIndex,
    PaperSettings,
    correlate_segments,
    find_paper_matches,
)

__all__ = ["PaperIndex", "PaperSettings", "correlate_segments", "find_paper_matches"]
